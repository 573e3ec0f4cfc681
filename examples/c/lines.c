// Prints each line of a file with its offset.
#include <inttypes.h>
#include <lrr.h>
#include <stdio.h>

int main(int argc, char **argv) {
    lrr_reader *reader;
    lrr_record line;
    lrr_status status = lrr_open(argc > 1 ? argv[1] : "/dev/stdin", nullptr, &reader);
    while (status == LRR_OK && (status = lrr_next(reader, &line)) == LRR_OK)
        printf("%" PRIu64 ": %.*s\n", line.offset, (int)line.len, (const char *)line.data);
    if (status < 0) fprintf(stderr, "%s\n", lrr_last_error());
    lrr_close(reader);
    return status < 0;
}
