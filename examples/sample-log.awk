# Writes the sample log of `make run`: 100,000 lines with mixed endings and some UTF-8.
BEGIN {
    split("/index.html /api/orders /search?q=日志 /café/menu", paths, " ")
    for (i = 0; i < 100000; i++) {
        printf "2026-01-01T%02d:%02d:%02dZ %s request=%d GET %s took %d ms%s", \
            i / 7200, i / 120 % 60, i / 2 % 60, (i % 97 ? "INFO" : "WARN"), i, \
            paths[i % 4 + 1], i * 7919 % 1500, (i % 10 ? "\n" : "\r\n")
    }
}
