// Every source and every read, from C.
#include <pthread.h>
#include <unistd.h>

#include "fixtures.h"

static void records_carry_offset_terminator_and_flags() {
    lrr_options *options = lrr_options_new();
    OK(lrr_options_set(options, "max_line_length", "4"));
    OK(lrr_options_set(options, "long_lines", "truncate"));
    lrr_reader *reader = open_text("\uFEFFone\r\n\ntoo long\rend", options);
    lrr_options_free(options);

    lrr_record record;
    OK(lrr_next(reader, &record));
    CHECK(holds(&record, 0, "one") && record.terminator_len == 2 && record.flags == 0);
    CHECK(next_is(reader, 8, ""));
    OK(lrr_next(reader, &record));
    CHECK(holds(&record, 9, "too ") && record.flags == LRR_RECORD_TRUNCATED);
    OK(lrr_next(reader, &record));
    CHECK(holds(&record, 18, "end") && record.terminator_len == 0);
    CHECK(at_end(reader));
    lrr_close(reader);
}

static void a_batch_fills_at_most_its_capacity() {
    const char *expected[] = {"a", "b", "c", "d", "e"};
    lrr_reader *reader = open_text("a\nb\nc\nd\ne\n", nullptr);
    lrr_record batch[2];
    size_t count, total = 0;
    lrr_status status;
    while ((status = lrr_next_batch(reader, batch, 2, &count)) == LRR_OK) {
        CHECK(count == 1 || count == 2);
        for (size_t i = 0; i < count; i++, total++)
            CHECK(holds(&batch[i], 2 * total, expected[total]));
        CHECK(tell(reader) == 2 * total);
    }
    CHECK(status == LRR_EOF && count == 0 && total == 5);
    lrr_close(reader);
}

static void lines_bytes_and_marks_share_one_position() {
    lrr_reader *reader = open_text("one\ntwo\r\nend", nullptr);
    OK(lrr_seek(reader, 4));
    OK(lrr_mark(reader, 0));
    CHECK(next_is(reader, 4, "two"));
    OK(lrr_reset(reader));
    char bytes[4];
    size_t count;
    OK(lrr_read(reader, bytes, sizeof bytes, &count));
    CHECK(count == 4 && memcmp(bytes, "two\r", 4) == 0 && tell(reader) == 8);
    CHECK(next_is(reader, 8, "") && next_is(reader, 9, "end"));
    CHECK(lrr_read(reader, bytes, sizeof bytes, &count) == LRR_EOF && count == 0);
    lrr_close(reader);
}

static void a_delimiter_may_hold_nul() {
    lrr_options *options = lrr_options_new();
    OK(lrr_options_set_delimiter(options, (const uint8_t[]){0}, 1));
    lrr_reader *reader;
    OK(lrr_open_memory("a\nb\0c", 5, options, &reader));
    CHECK(next_is(reader, 0, "a\nb") && next_is(reader, 4, "c") && at_end(reader));
    lrr_close(reader);
    lrr_options_free(options);
}

static void empty_memory_may_be_null() {
    lrr_reader *reader;
    OK(lrr_open_memory(nullptr, 0, nullptr, &reader));
    CHECK(at_end(reader));
    lrr_close(reader);
}

static void a_pipe_is_read_and_left_open() {
    int ends[2];
    CHECK(pipe(ends) == 0 && write(ends[1], "one\ntwo", 7) == 7 && close(ends[1]) == 0);
    lrr_reader *reader;
    OK(lrr_open_fd(ends[0], nullptr, &reader));
    CHECK(next_is(reader, 0, "one") && next_is(reader, 4, "two") && at_end(reader));
    lrr_close(reader);
    CHECK(close(ends[0]) == 0);
}

static lrr_reader *open_split(int fd, uint64_t start, uint64_t length) {
    lrr_options *options = lrr_options_new();
    OK(lrr_options_set_split(options, start, length));
    lrr_reader *reader;
    OK(lrr_open_fd(fd, options, &reader));
    lrr_options_free(options);
    return reader;
}

static void offsets_pass_four_gibibytes() {
    constexpr off_t far = 5LL << 30;
    FILE *sparse = tmpfile();
    CHECK(sparse && pwrite(fileno(sparse), "\nfar\n", 5, far) == 5);
    lrr_reader *reader = open_split(fileno(sparse), far - 10, UINT64_MAX);
    CHECK(next_is(reader, far + 1, "far") && at_end(reader) && tell(reader) == far + 5);
    lrr_close(reader);
    reader = open_split(fileno(sparse), 2 * far, 100);
    CHECK(at_end(reader));
    lrr_close(reader);
    fclose(sparse);
}

typedef struct {
    pthread_t thread;
    lrr_reader *reader;
    uint64_t count, sum;
} worker;

static void *add_numbers(void *argument) {
    worker *self = argument;
    for (lrr_record record; lrr_next(self->reader, &record) == LRR_OK; self->count++) {
        uint64_t number = 0;
        for (size_t i = 0; i < record.len; i++) number = 10 * number + record.data[i] - '0';
        self->sum += number;
    }
    return nullptr;
}

static void threads_share_one_descriptor() {
    constexpr uint64_t lines = 200'000;
    constexpr size_t threads = 4;
    FILE *file = tmpfile();
    CHECK(file);
    for (uint64_t i = 1; i <= lines; i++) fprintf(file, "%llu\n", (unsigned long long)i);
    CHECK(fflush(file) == 0);
    uint64_t length = (uint64_t)ftell(file) / threads + 1;

    worker workers[threads] = {};
    for (size_t i = 0; i < threads; i++) {
        workers[i].reader = open_split(fileno(file), i * length, length);
        CHECK(pthread_create(&workers[i].thread, nullptr, add_numbers, &workers[i]) == 0);
    }
    uint64_t count = 0, sum = 0;
    for (size_t i = 0; i < threads; i++) {
        CHECK(pthread_join(workers[i].thread, nullptr) == 0);
        count += workers[i].count;
        sum += workers[i].sum;
        lrr_close(workers[i].reader);
    }
    CHECK(count == lines && sum == lines * (lines + 1) / 2);
    fclose(file);
}

int main() {
    CHECK(strcmp(lrr_version(), LRR_VERSION) == 0);
    CHECK(strlen(lrr_kernel()) > 0);
    records_carry_offset_terminator_and_flags();
    a_batch_fills_at_most_its_capacity();
    lines_bytes_and_marks_share_one_position();
    a_delimiter_may_hold_nul();
    empty_memory_may_be_null();
    a_pipe_is_read_and_left_open();
    offsets_pass_four_gibibytes();
    threads_share_one_descriptor();
}
