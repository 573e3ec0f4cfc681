// Resident memory stays flat over many readers, and over one long stream. Needs Linux.
#include <unistd.h>

#include "fixtures.h"

constexpr long MAX_GROWTH_KIB = 256;
constexpr size_t BLOCK = 8 << 20;
constexpr size_t LONG_LINE = 1 << 20;
constexpr size_t SHORT_LINE = 128;

static long resident_kib() {
    FILE *file = fopen("/proc/self/statm", "r");
    long pages;
    CHECK(file && fscanf(file, "%*d %ld", &pages) == 1 && fclose(file) == 0);
    return pages * (sysconf(_SC_PAGESIZE) / 1024);
}

// Takes `count` steps, and compares the end of each tenth with the end of the first.
static void stays_flat(const char *name, long count, void step(void *), void *state) {
    CHECK(count >= 10);
    resident_kib(); // The first look brings in pages of its own.
    long first = 0, most = 0;
    for (long done = 1; done <= count; done++) {
        step(state);
        if (done % (count / 10) != 0) continue;
        long now = resident_kib();
        if (first == 0) first = now;
        if (now > most) most = now;
    }
    printf("%ld %s: %ld KiB resident after a tenth, %ld at most\n", count, name, first, most);
    CHECK(most - first <= MAX_GROWTH_KIB);
}

// Opens and closes a reader of each kind, and fails to open one.
static void cycle(void *) {
    lrr_reader *reader = open_trickle(&(trickle){.text = "a\nb"}, false);
    CHECK(next_is(reader, 0, "a"));
    lrr_close(reader);

    lrr_options *options = lrr_options_new();
    OK(lrr_options_set(options, "delimiter", "//"));
    OK(lrr_options_set(options, "buffer_size", "64"));
    OK(lrr_open(__FILE__, options, &reader));
    CHECK(next_is(reader, 0, ""));
    lrr_close(reader);

    // "a\n" in one stored block.
    static const uint8_t gzip[] = {0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 3, 1, 2, 0, 0xFD, 0xFF, 'a', '\n',
                                   0x07, 0xA1, 0xEA, 0xDD, 2, 0, 0, 0};
    OK(lrr_options_set(options, "compression", "gzip"));
    OK(lrr_open_memory(gzip, sizeof gzip, options, &reader));
    CHECK(next_is(reader, 0, "a\n"));
    lrr_close(reader);

    OK(lrr_options_set(options, "charset", "UTF-16"));
    CHECK(lrr_open_memory("no", 2, options, &reader) == LRR_ERROR_DAMAGED);
    lrr_options_free(options);
}

// Repeats one block without end. Its long line makes the buffer grow and shrink each time.
typedef struct {
    uint8_t block[BLOCK];
    size_t at;
    uint64_t blocks_read;
    lrr_reader *reader;
} stream;

static int64_t stream_read(void *context, uint8_t *buffer, size_t length) {
    stream *source = context;
    if (length > BLOCK - source->at) length = BLOCK - source->at;
    memcpy(buffer, source->block + source->at, length);
    source->at = (source->at + length) % BLOCK;
    return (int64_t)length;
}

static void read_block(void *state) {
    stream *source = state;
    uint64_t start = source->blocks_read++ * BLOCK;
    lrr_record line;
    for (size_t at = 0; at < BLOCK; at += line.len + 1) {
        OK(lrr_next(source->reader, &line));
        CHECK(line.offset == start + at && line.len + 1 == (at == 0 ? LONG_LINE : SHORT_LINE));
    }
}

int main(int argc, char **argv) {
    if (argc != 3) return fputs("usage: resident CYCLES MEBIBYTES\n", stderr), 2;
    stays_flat("cycles", atol(argv[1]), cycle, nullptr);

    static stream source;
    memset(source.block, 'x', BLOCK);
    for (size_t end = LONG_LINE; end <= BLOCK; end += SHORT_LINE) source.block[end - 1] = '\n';
    lrr_callbacks callbacks = {.size = sizeof callbacks, .context = &source, .read = stream_read};
    OK(lrr_open_callbacks(&callbacks, nullptr, &source.reader));
    stays_flat("blocks of 8 MiB", atol(argv[2]) / 8, read_block, &source);
    lrr_close(source.reader);
}
