// tools/workbench/editors/documents/lasting.h: the workbench's memory. Each step has a heap of its
// own, which is freed at its end, so the editors use heap_format and LIST as freely as the packer
// does. What must outlast the step is taken with these, from the first heap, and freed by
// heap_free.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_LASTING_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_LASTING_H

#include "tools/pack/base/heap.h"

// The value of an expression, whose memory comes from that heap.
#define IN_HEAP(heap, ...)                      \
    ({                                          \
        Heap *heap_before = heap_choose(heap);  \
        __auto_type heap_value = (__VA_ARGS__); \
        heap_choose(heap_before);               \
        heap_value;                             \
    })
#define LASTING(...) IN_HEAP(NULL, __VA_ARGS__)

// Keeps the first `kept` items.
#define LIST_CUT(list, kept)                                                 \
    ({                                                                       \
        (list)->count = (kept);                                              \
        buffer_cut(&(list)->storage, (list)->count * sizeof *(list)->items); \
    })

static inline void buffer_cut(Buffer *buffer, size_t size_bytes) {
    if (buffer->data) {
        memset(buffer->data + size_bytes, 0, buffer->size - size_bytes);
    }
    buffer->size = size_bytes;
}

// A NUL follows.
static inline Bytes lasting_bytes(Bytes bytes) {
    uint8_t *copy = LASTING(heap_take((size_t)bytes.size + 1, 1));
    return (Bytes){bytes.size ? memcpy(copy, bytes.data, bytes.size) : copy, bytes.size};
}

// Both free what was there.
static inline void lasting_set_bytes(Bytes *kept, Bytes bytes) {
    Bytes copy = lasting_bytes(bytes);
    heap_free((void *)kept->data);
    *kept = copy;
}

static inline void lasting_set(const char **kept, const char *text) {
    const char *copy = text ? (const char *)lasting_bytes(bytes_of_string(text)).data : NULL;
    heap_free((void *)*kept);
    *kept = copy;
}

#endif
