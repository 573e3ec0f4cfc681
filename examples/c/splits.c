// splits FILE [N]: reads FILE as N splits, and checks them record by record against one read of
// the whole file. Exits with 1 if they differ, and with 2 on an error.
#include <inttypes.h>
#include <lrr.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

constexpr long default_splits = 4;
constexpr long max_splits = 1'000'000;
constexpr uint64_t records_shown = 2;
constexpr size_t bytes_shown = 80;

// True for LRR_OK and false for LRR_EOF.
static bool check(lrr_status status) {
    if (status < 0) {
        fprintf(stderr, "splits: %s\n", lrr_last_error());
        exit(2);
    }
    return status == LRR_OK;
}

static lrr_reader *open_split(const char *path, uint64_t start, uint64_t length) {
    lrr_options *options = lrr_options_new();
    lrr_reader *reader;
    check(lrr_options_set_split(options, start, length));
    check(lrr_open(path, options, &reader));
    lrr_options_free(options);
    return reader;
}

// Cuts between UTF-8 characters, and keeps control bytes away from the terminal.
static void show(const lrr_record *record) {
    size_t shown = record->len < bytes_shown ? record->len : bytes_shown;
    while (shown > 0 && shown < record->len && (record->data[shown] & 0xC0) == 0x80) shown--;
    printf("  %10" PRIu64 "  ", record->offset);
    for (size_t i = 0; i < shown; i++)
        putchar(record->data[i] < ' ' || record->data[i] == 0x7F ? '.' : record->data[i]);
    puts(shown < record->len ? "..." : "");
}

static bool is_next(lrr_reader *whole, const lrr_record *record) {
    lrr_record expected;
    return check(lrr_next(whole, &expected)) && expected.offset == record->offset &&
           expected.len == record->len && memcmp(expected.data, record->data, record->len) == 0;
}

// Returns the number of records, and clears *equal unless they are the next ones of `whole`.
static uint64_t read_split(lrr_reader *split, lrr_reader *whole, bool *equal) {
    uint64_t count = 0;
    for (lrr_record record; check(lrr_next(split, &record)); count++) {
        if (count < records_shown) show(&record);
        if (!is_next(whole, &record)) *equal = false;
    }
    return count;
}

int main(int argc, char **argv) {
    char *rest = nullptr;
    long splits = argc == 3 ? strtol(argv[2], &rest, 10) : default_splits;
    if (argc < 2 || argc > 3 || (rest && *rest) || splits < 1 || splits > max_splits) {
        fprintf(stderr, "usage: splits FILE [N], with N from 1 to %ld\n", max_splits);
        return 2;
    }
    const char *path = argv[1];
    struct stat file;
    if (stat(path, &file) != 0) {
        perror(path);
        return 2;
    }
    if (!S_ISREG(file.st_mode)) {
        fprintf(stderr, "splits: %s is not a regular file\n", path);
        return 2;
    }
    uint64_t size = (uint64_t)file.st_size;
    printf("C: lrr %s, %s kernel, %s, %" PRIu64 " bytes\n", lrr_version(), lrr_kernel(), path, size);

    lrr_reader *whole;
    check(lrr_open(path, nullptr, &whole));
    bool equal = true;
    uint64_t total = 0, start = 0;
    for (long left = splits; left > 0; left--) {
        uint64_t length = (size - start) / (uint64_t)left;
        printf("split %ld: bytes [%" PRIu64 ", %" PRIu64 ")\n", splits - left + 1, start,
               start + length);
        lrr_reader *split = open_split(path, start, length);
        uint64_t count = read_split(split, whole, &equal);
        lrr_close(split);
        printf("  %10" PRIu64 " records\n", count);
        total += count;
        start += length;
    }
    lrr_record missed;
    if (check(lrr_next(whole, &missed))) equal = false;
    lrr_close(whole);

    printf("%ld splits, %" PRIu64 " records: %s the whole file\n", splits, total,
           equal ? "equal to" : "DIFFERENT from");
    return equal ? 0 : 1;
}
