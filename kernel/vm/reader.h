// kernel/vm/reader.h: the primitives of WebAssembly's binary format.
// The first failure sticks. After it every read returns zero and consumes nothing, so callers check
// only before they use a value as an index.
#ifndef KERNEL_VM_READER_H
#define KERNEL_VM_READER_H

#include "kernel/vm/module.h"

typedef struct {
    const uint8_t *at;
    const uint8_t *end;
    const uint8_t *origin; // Messages give offsets from here.
    Error *err;            // Starts as ERR_NONE; shared with readers of the parts.
} Reader;

static inline Reader reader_over(Bytes part, const uint8_t *origin, Error *err) {
    return (Reader){part.data, part.data + part.size, origin, err};
}

static inline bool reader_ok(const Reader *reader) {
    return reader->err->code == ERR_NONE;
}

static inline uint32_t reader_left(const Reader *reader) {
    return reader_ok(reader) ? (uint32_t)(reader->end - reader->at) : 0;
}

void reader_refuse(Reader *reader, const char *why);
void reader_refuse_count(Reader *reader, uint64_t count, uint32_t limit, const char *what);

// Both return whether the reader is still good.
static inline bool reader_require(Reader *reader, bool condition, const char *otherwise) {
    if (UNLIKELY(!condition)) {
        reader_refuse(reader, otherwise);
        return false;
    }
    return reader_ok(reader);
}

static inline bool reader_limit(Reader *reader, uint64_t count, uint32_t limit, const char *what) {
    if (UNLIKELY(count > limit)) {
        reader_refuse_count(reader, count, limit, what);
        return false;
    }
    return reader_ok(reader);
}

uint64_t read_leb(Reader *reader, uint32_t bits, bool is_signed);

// Most of a module is read a byte at a time, so these are inline.
static inline bool reader_has_byte(const Reader *reader) {
    return LIKELY(reader->at < reader->end && reader_ok(reader));
}

static inline uint8_t read_byte(Reader *reader) {
    return reader_has_byte(reader) ? *reader->at++
                                   : reader_require(reader, false, "unexpected end");
}

static inline uint32_t read_u32(Reader *reader) {
    return reader_has_byte(reader) && *reader->at < 0x80 ? *reader->at++
                                                         : (uint32_t)read_leb(reader, 32, false);
}

static inline int64_t read_signed(Reader *reader, uint32_t bits) {
    return reader_has_byte(reader) && *reader->at < 0x40 ? *reader->at++
                                                         : (int64_t)read_leb(reader, bits, true);
}

Bytes read_bytes(Reader *reader, uint32_t size);
Bytes read_sized(Reader *reader); // A length, then that many bytes.
Bytes read_name(Reader *reader);
ValueType read_value_type(Reader *reader);
ValueType read_reference_type(Reader *reader);

// The length of a vector. Never more than `limit`, or than the bytes that are left.
uint32_t read_count(Reader *reader, uint32_t limit, const char *what);

// An index under `count`, or zero and a failure.
uint32_t read_index(Reader *reader, uint32_t count, const char *otherwise);

#endif
