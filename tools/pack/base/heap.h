// tools/pack/base/heap.h: the packer's memory. It runs briefly, so nothing is freed piece by piece:
// heap_free_all takes it all back. Running out ends the process with a message.
#ifndef TOOLS_PACK_BASE_HEAP_H
#define TOOLS_PACK_BASE_HEAP_H

#include "kernel/base/base.h"

void *heap_take(size_t count, size_t size_bytes) __attribute__((returns_nonnull)); // Zeroed.
void heap_free(void *piece); // Optional, for what is large.
void heap_free_all(void);

// Frees all that was taken after the mark, but for `kept`. No older Buffer may have grown since.
typedef struct Piece *HeapMark;
HeapMark heap_mark(void);
void heap_free_since(HeapMark mark, const void *kept);

// A program that runs for long keeps several heaps, and frees each as a whole. All the other calls
// use the one that was last chosen, or with NULL the first. heap_choose returns the one before.
typedef struct Piece Heap;
Heap *heap_new(void) __attribute__((returns_nonnull));
Heap *heap_choose(Heap *heap);
void heap_delete(Heap *heap); // Not the chosen one. Harmless on NULL.

// A piece that counts as older than every mark.
void *heap_take_lasting(size_t size_bytes) __attribute__((returns_nonnull));

char *heap_format(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

// Grows as it is added to, and always has a NUL past its end. Zeroed, it is empty.
typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} Buffer;

// Returns the new bytes, which are zero if `bytes` is NULL.
void *buffer_add(Buffer *buffer, const void *bytes, size_t size_bytes)
    __attribute__((returns_nonnull));
void buffer_add_u32(Buffer *buffer, uint32_t value);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_align(Buffer *buffer, size_t alignment);

// Callers keep their buffers under 4 GiB.
static inline Bytes buffer_bytes(const Buffer *buffer) {
    ENSURE(buffer->size <= UINT32_MAX);
    return buffer->data ? (Bytes){buffer->data, (uint32_t)buffer->size} : BYTES_OF("");
}

static inline const char *buffer_string(const Buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

// An array that grows. LIST_ADD gives a new zeroed element, and may move the others.
#define LIST(type)      \
    struct {            \
        type *items;    \
        size_t count;   \
        Buffer storage; \
    }
#define LIST_ADD(list)                                          \
    (buffer_add(&(list)->storage, NULL, sizeof *(list)->items), \
     (list)->items = (void *)(list)->storage.data, &(list)->items[(list)->count++])
#define EACH(item, list)                                   \
    for (__typeof__(*(list)->items) *item = (list)->items; \
         (list)->count && item < (list)->items + (list)->count; item++)

typedef LIST(const char *) Strings;

#endif
