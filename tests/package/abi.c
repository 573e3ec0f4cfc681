// The ABI of liblrr.so.0 on 64-bit platforms. Programs in the field depend on every line, so add
// to this file and change nothing in it. The FUNCTION lines are also the list of exported symbols.
#include <lrr.h>

#define TYPE(expression, type) static_assert(_Generic(expression, typeof(type): true, default: false))
#define FUNCTION(name, result, ...) TYPE(&name, result (*)(__VA_ARGS__))
#define MEMBER(parent, name, offset, type)           \
    static_assert(offsetof(parent, name) == offset); \
    TYPE(&((parent *)nullptr)->name, typeof(type) *)

TYPE((lrr_status)0, int32_t);

static_assert(sizeof(lrr_record) == 32);
MEMBER(lrr_record, data, 0, const uint8_t *);
MEMBER(lrr_record, len, 8, size_t);
MEMBER(lrr_record, offset, 16, uint64_t);
MEMBER(lrr_record, terminator_len, 24, uint32_t);
MEMBER(lrr_record, flags, 28, uint32_t);
static_assert(LRR_RECORD_TRUNCATED == 1);

// The two structs that begin with their size may grow at the end.
MEMBER(lrr_callbacks, size, 0, size_t);
MEMBER(lrr_callbacks, context, 8, void *);
MEMBER(lrr_callbacks, read_at, 16, int64_t (*)(void *, uint64_t, uint8_t *, size_t));
MEMBER(lrr_callbacks, read, 24, int64_t (*)(void *, uint8_t *, size_t));
MEMBER(lrr_callbacks, name, 32, const char *);

MEMBER(lrr_counters, size, 0, size_t);
MEMBER(lrr_counters, bytes, 8, uint64_t);
MEMBER(lrr_counters, lines, 16, uint64_t);
MEMBER(lrr_counters, seeks, 24, uint64_t);
MEMBER(lrr_counters, skipped, 32, uint64_t);
MEMBER(lrr_counters, truncated, 40, uint64_t);
MEMBER(lrr_counters, source_errors, 48, uint64_t);
MEMBER(lrr_counters, length_errors, 56, uint64_t);
MEMBER(lrr_counters, encoding_errors, 64, uint64_t);
MEMBER(lrr_counters, damage_errors, 72, uint64_t);
MEMBER(lrr_counters, breaker_errors, 80, uint64_t);
MEMBER(lrr_counters, other_errors, 88, uint64_t);
MEMBER(lrr_counters, line_lengths, 96, uint64_t[32]);

static_assert(LRR_OK == 0);
static_assert(LRR_EOF == 1);
static_assert(LRR_ERROR_NULL_ARGUMENT == -1);
static_assert(LRR_ERROR_INVALID_ARGUMENT == -2);
static_assert(LRR_ERROR_INVALID_OPTION == -3);
static_assert(LRR_ERROR_NOT_FOUND == -4);
static_assert(LRR_ERROR_IS_DIRECTORY == -5);
static_assert(LRR_ERROR_PERMISSION == -6);
static_assert(LRR_ERROR_IO == -7);
static_assert(LRR_ERROR_LINE_TOO_LONG == -8);
static_assert(LRR_ERROR_ENCODING == -9);
static_assert(LRR_ERROR_NOT_SEEKABLE == -10);
static_assert(LRR_ERROR_NO_MARK == -11);
static_assert(LRR_ERROR_MARK_EXPIRED == -12);
static_assert(LRR_ERROR_OUT_OF_MEMORY == -13);
static_assert(LRR_ERROR_PANIC == -14);
static_assert(LRR_ERROR_UNSUPPORTED_CODEC == -15);
static_assert(LRR_ERROR_DAMAGED == -16);
static_assert(LRR_ERROR_TRUNCATED == -17);
static_assert(LRR_ERROR_BREAKER_OPEN == -18);

FUNCTION(lrr_options_new, lrr_options *, void);
FUNCTION(lrr_options_free, void, lrr_options *);
FUNCTION(lrr_options_set, lrr_status, lrr_options *, const char *, const char *);
FUNCTION(lrr_options_set_split, lrr_status, lrr_options *, uint64_t, uint64_t);
FUNCTION(lrr_options_set_delimiter, lrr_status, lrr_options *, const uint8_t *, size_t);
FUNCTION(lrr_open, lrr_status, const char *, const lrr_options *, lrr_reader **);
FUNCTION(lrr_open_fd, lrr_status, int, const lrr_options *, lrr_reader **);
FUNCTION(lrr_open_memory, lrr_status, const void *, size_t, const lrr_options *, lrr_reader **);
FUNCTION(lrr_open_callbacks, lrr_status, const lrr_callbacks *, const lrr_options *, lrr_reader **);
FUNCTION(lrr_next, lrr_status, lrr_reader *, lrr_record *);
FUNCTION(lrr_next_batch, lrr_status, lrr_reader *, lrr_record *, size_t, size_t *);
FUNCTION(lrr_read, lrr_status, lrr_reader *, void *, size_t, size_t *);
FUNCTION(lrr_tell, lrr_status, lrr_reader *, uint64_t *);
FUNCTION(lrr_seek, lrr_status, lrr_reader *, uint64_t);
FUNCTION(lrr_mark, lrr_status, lrr_reader *, size_t);
FUNCTION(lrr_reset, lrr_status, lrr_reader *);
FUNCTION(lrr_stats, lrr_status, lrr_reader *, lrr_counters *);
FUNCTION(lrr_close, void, lrr_reader *);
FUNCTION(lrr_last_error, const char *, void);
FUNCTION(lrr_last_error_code, int64_t, void);
FUNCTION(lrr_version, const char *, void);
FUNCTION(lrr_kernel, const char *, void);
