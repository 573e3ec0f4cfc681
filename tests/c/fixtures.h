// Readers and sources that the C test programs share.
#ifndef FIXTURES_H
#define FIXTURES_H

#include <string.h>

#include "check.h"

static inline lrr_reader *open_text(const char *text, const lrr_options *options) {
    lrr_reader *reader;
    OK(lrr_open_memory(text, strlen(text), options, &reader));
    return reader;
}

static inline bool holds(const lrr_record *record, uint64_t offset, const char *text) {
    return record->offset == offset && record->data && record->len == strlen(text) &&
           memcmp(record->data, text, record->len) == 0;
}

static inline bool next_is(lrr_reader *reader, uint64_t offset, const char *text) {
    lrr_record record;
    return lrr_next(reader, &record) == LRR_OK && holds(&record, offset, text);
}

static inline bool at_end(lrr_reader *reader) {
    return lrr_next(reader, &(lrr_record){}) == LRR_EOF;
}

static inline uint64_t tell(lrr_reader *reader) {
    uint64_t offset;
    OK(lrr_tell(reader, &offset));
    return offset;
}

// Serves `text` a byte at a time. At offset `fault_at` it returns `fault` once, if that is not 0.
typedef struct {
    const char *text;
    uint64_t cursor, fault_at;
    int64_t fault;
} trickle;

static inline int64_t trickle_read_at(void *context, uint64_t offset, uint8_t *buffer, size_t) {
    trickle *source = context;
    if (source->fault != 0 && offset == source->fault_at) {
        int64_t fault = source->fault;
        source->fault = 0;
        return fault;
    }
    if (offset >= strlen(source->text)) return 0;
    buffer[0] = (uint8_t)source->text[offset];
    source->cursor = offset + 1;
    return 1;
}

static inline int64_t trickle_read(void *context, uint8_t *buffer, size_t length) {
    return trickle_read_at(context, ((trickle *)context)->cursor, buffer, length);
}

static inline lrr_reader *open_trickle(trickle *source, bool seekable) {
    char name[] = "store://bucket/key";
    lrr_callbacks callbacks = {.size = sizeof callbacks,
                               .context = source,
                               .read_at = seekable ? trickle_read_at : nullptr,
                               .read = seekable ? nullptr : trickle_read,
                               .name = name};
    lrr_reader *reader;
    OK(lrr_open_callbacks(&callbacks, nullptr, &reader));
    return reader;
}

#endif
