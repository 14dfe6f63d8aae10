// kernel/base/stream.h: stored forms, written and read field by field, so that they do not depend
// on how a compiler lays out a struct. One function that writes serves to measure, hash and store,
// by the StreamOut that it is given. A reader takes its bytes to be forged, and its first failure
// sticks.
#ifndef KERNEL_BASE_STREAM_H
#define KERNEL_BASE_STREAM_H

#include "kernel/base/base.h"

// With no `write`, only counts.
typedef struct {
    void (*write)(void *user, const void *bytes, size_t size_bytes);
    void *user;
    uint32_t size_bytes;
} StreamOut;

static inline void stream_put(StreamOut *out, const void *bytes, uint32_t size_bytes) {
    out->size_bytes += size_bytes;
    if (out->write && size_bytes) {
        out->write(out->user, bytes, size_bytes);
    }
}

static inline void stream_put_u32(StreamOut *out, uint32_t value) {
    stream_put(out, &value, sizeof value);
}

static inline void stream_copy_(void *user, const void *bytes, size_t size_bytes) {
    uint8_t **at = user;
    memcpy(*at, bytes, size_bytes);
    *at += size_bytes;
}

// Writes to memory that has room, and moves `*at` along.
static inline StreamOut stream_into(uint8_t **at) {
    return (StreamOut){stream_copy_, at, 0};
}

// Failure sticks, and what is read after it is zero, so a reader may check once in a while.
typedef struct {
    Bytes rest;
    bool failed;
} StreamIn;

// Returns whether all is still well.
static inline bool stream_require(StreamIn *in, bool condition) {
    in->failed |= !condition;
    return !in->failed;
}

static inline void stream_get(StreamIn *in, void *into, uint32_t size_bytes) {
    if (!stream_require(in, size_bytes <= in->rest.size)) {
        memset(into, 0, size_bytes);
    } else if (size_bytes) {
        memcpy(into, in->rest.data, size_bytes);
        in->rest = bytes_slice(in->rest, size_bytes, in->rest.size - size_bytes);
    }
}

// Without copying. Empty after a failure.
static inline Bytes stream_take(StreamIn *in, uint32_t size_bytes) {
    if (!stream_require(in, size_bytes <= in->rest.size) || !size_bytes) {
        return (Bytes){in->rest.data, 0};
    }
    Bytes taken = bytes_slice(in->rest, 0, size_bytes);
    in->rest = bytes_slice(in->rest, size_bytes, in->rest.size - size_bytes);
    return taken;
}

static inline uint32_t stream_get_u32(StreamIn *in) {
    uint32_t value = 0;
    stream_get(in, &value, sizeof value);
    return value;
}

static inline uint32_t stream_get_up_to(StreamIn *in, uint32_t most) {
    uint32_t value = stream_get_u32(in);
    return stream_require(in, value <= most) ? value : 0;
}

static inline bool stream_has_more(const StreamIn *in) {
    return !in->failed && in->rest.size > 0;
}

#endif
