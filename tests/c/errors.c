// Each mistake gets its own status and a message, and loses nothing.
#include <errno.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fixtures.h"

#define FAILS(call, status, word) CHECK((call) == (status) && strstr(lrr_last_error(), word))
#define IS_NULL(call, name) FAILS(call, LRR_ERROR_NULL_ARGUMENT, name)

static void null_arguments_are_named() {
    lrr_options *options = lrr_options_new();
    IS_NULL(lrr_options_set(nullptr, "delimiter", "x"), "options");
    IS_NULL(lrr_options_set(options, nullptr, "x"), "name");
    IS_NULL(lrr_options_set(options, "delimiter", nullptr), "value");
    IS_NULL(lrr_options_set_split(nullptr, 0, 1), "options");
    IS_NULL(lrr_options_set_delimiter(options, nullptr, 1), "bytes");
    lrr_options_free(options);
    lrr_options_free(nullptr);

    lrr_reader *reader;
    IS_NULL(lrr_open(nullptr, nullptr, &reader), "path");
    IS_NULL(lrr_open("file", nullptr, nullptr), "out");
    IS_NULL(lrr_open_memory(nullptr, 1, nullptr, &reader), "data");
    IS_NULL(lrr_open_callbacks(nullptr, nullptr, &reader), "callbacks");

    lrr_record record;
    size_t count = 1;
    IS_NULL(lrr_next(nullptr, &record), "reader");
    IS_NULL(lrr_next_batch(nullptr, &record, 1, &count), "reader");
    CHECK(count == 0);
    IS_NULL(lrr_read(nullptr, &record, 1, &count), "reader");
    IS_NULL(lrr_tell(nullptr, &record.offset), "reader");
    IS_NULL(lrr_seek(nullptr, 0), "reader");
    IS_NULL(lrr_mark(nullptr, 0), "reader");
    IS_NULL(lrr_reset(nullptr), "reader");
    lrr_close(nullptr);

    reader = open_text("kept\n", nullptr);
    IS_NULL(lrr_next(reader, nullptr), "out");
    IS_NULL(lrr_next_batch(reader, nullptr, 1, &count), "out");
    IS_NULL(lrr_next_batch(reader, &record, 1, nullptr), "count");
    IS_NULL(lrr_read(reader, nullptr, 1, &count), "buffer");
    IS_NULL(lrr_tell(reader, nullptr), "offset");
    CHECK(next_is(reader, 0, "kept"));
    lrr_close(reader);
}

static void arguments_out_of_range_are_refused() {
    lrr_reader *reader;
    FAILS(lrr_open_fd(-1, nullptr, &reader), LRR_ERROR_INVALID_ARGUMENT, "-1");
    lrr_callbacks callbacks = {.read = trickle_read};
    FAILS(lrr_open_callbacks(&callbacks, nullptr, &reader), LRR_ERROR_INVALID_ARGUMENT, "size");
    callbacks.size = sizeof callbacks;
    callbacks.read_at = trickle_read_at;
    FAILS(lrr_open_callbacks(&callbacks, nullptr, &reader), LRR_ERROR_INVALID_ARGUMENT, "one of");

    reader = open_text("a\n", nullptr);
    lrr_record record;
    size_t count;
    FAILS(lrr_next_batch(reader, &record, 0, &count), LRR_ERROR_INVALID_ARGUMENT, "out");
    FAILS(lrr_read(reader, &record, SIZE_MAX, &count), LRR_ERROR_INVALID_ARGUMENT, "buffer");
    lrr_close(reader);
}

static void bad_options_change_nothing() {
    lrr_options *options = lrr_options_new();
    FAILS(lrr_options_set(options, "size", "1"), LRR_ERROR_INVALID_OPTION, "buffer_size");
    FAILS(lrr_options_set(options, "buffer_size", "0"), LRR_ERROR_INVALID_OPTION, "buffer_size");
    FAILS(lrr_options_set(options, "delimiter", "\xFF"), LRR_ERROR_INVALID_OPTION, "UTF-8");
    FAILS(lrr_options_set_delimiter(options, (const uint8_t *)"", 0), LRR_ERROR_INVALID_OPTION,
          "delimiter");
    lrr_reader *reader = open_text("a\nb", options);
    CHECK(next_is(reader, 0, "a"));
    lrr_close(reader);
    lrr_options_free(options);
}

static void a_failed_open_names_the_file_and_clears_the_handle() {
    lrr_reader *earlier = open_text("", nullptr), *reader = earlier;
    FAILS(lrr_open("no/such.log", nullptr, &reader), LRR_ERROR_NOT_FOUND, "no/such.log");
    CHECK(reader == nullptr && lrr_last_error_code() == ENOENT);
    FAILS(lrr_open("tests/c", nullptr, &reader), LRR_ERROR_IS_DIRECTORY, "tests/c");
    lrr_close(earlier);

    char unreadable[] = "/tmp/lrr-XXXXXX";
    umask(0777);
    int fd = mkstemp(unreadable);
    CHECK(fd >= 0 && close(fd) == 0);
    if (geteuid() != 0) // Root may read anything.
        FAILS(lrr_open(unreadable, nullptr, &reader), LRR_ERROR_PERMISSION, unreadable);
    CHECK(unlink(unreadable) == 0);
    CHECK(lrr_open_fd(fd, nullptr, &reader) == LRR_ERROR_IO && lrr_last_error_code() == EBADF);
}

static void a_bad_line_is_reported_once() {
    lrr_options *options = lrr_options_new();
    OK(lrr_options_set(options, "max_line_length", "5"));
    lrr_reader *reader = open_text("\xFF\xFE\nfine\nmuch too long\nlast", options);
    lrr_record batch[8];
    size_t count;
    FAILS(lrr_next(reader, batch), LRR_ERROR_ENCODING, "charset");
    OK(lrr_next_batch(reader, batch, 8, &count));
    CHECK(count == 1 && holds(batch, 3, "fine"));
    FAILS(lrr_next_batch(reader, batch, 8, &count), LRR_ERROR_LINE_TOO_LONG, "8");
    CHECK(count == 0 && tell(reader) == 8 && lrr_last_error_code() == 0);
    CHECK(next_is(reader, 22, "last"));
    lrr_close(reader);
    lrr_options_free(options);
}

static void a_callback_that_fails_once_loses_nothing(bool seekable, int64_t fault) {
    trickle source = {.text = "one\ntwo\n", .fault_at = 6, .fault = fault};
    lrr_reader *reader = open_trickle(&source, seekable);
    CHECK(next_is(reader, 0, "one"));
    FAILS(lrr_next(reader, &(lrr_record){}), LRR_ERROR_IO, "store://bucket/key");
    CHECK(lrr_last_error_code() == (fault < 0 ? fault : 0));
    CHECK(tell(reader) == 4 && next_is(reader, 4, "two") && at_end(reader));
    lrr_close(reader);
}

static void a_stream_goes_back_only_to_a_live_mark() {
    lrr_reader *reader = open_trickle(&(trickle){.text = "one\ntwo\nend"}, false);
    FAILS(lrr_reset(reader), LRR_ERROR_NO_MARK, "mark");
    OK(lrr_mark(reader, 4));
    CHECK(next_is(reader, 0, "one"));
    OK(lrr_reset(reader));
    CHECK(next_is(reader, 0, "one") && next_is(reader, 4, "two"));
    FAILS(lrr_reset(reader), LRR_ERROR_MARK_EXPIRED, "mark");
    FAILS(lrr_seek(reader, 0), LRR_ERROR_NOT_SEEKABLE, "seek");
    CHECK(next_is(reader, 8, "end"));
    lrr_close(reader);
}

static void *fail_elsewhere(void *) {
    CHECK(strcmp(lrr_last_error(), "") == 0);
    IS_NULL(lrr_reset(nullptr), "reader");
    return nullptr;
}

static void each_thread_has_its_own_last_error() {
    IS_NULL(lrr_options_set_split(nullptr, 0, 1), "options");
    pthread_t thread;
    CHECK(pthread_create(&thread, nullptr, fail_elsewhere, nullptr) == 0);
    CHECK(pthread_join(thread, nullptr) == 0 && strstr(lrr_last_error(), "options"));
}

int main() {
    null_arguments_are_named();
    arguments_out_of_range_are_refused();
    bad_options_change_nothing();
    a_failed_open_names_the_file_and_clears_the_handle();
    a_bad_line_is_reported_once();
    a_callback_that_fails_once_loses_nothing(true, -EINTR);
    a_callback_that_fails_once_loses_nothing(false, -12345);
    a_callback_that_fails_once_loses_nothing(true, INT64_MAX); // More than was asked for.
    a_stream_goes_back_only_to_a_live_mark();
    each_thread_has_its_own_last_error();
}
