#include "tools/pack/base/heap.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/os/fatal.h"

typedef struct Piece {
    _Alignas(max_align_t) struct Piece *next;
    struct Piece *previous;
} Piece;

// A ring, from the newest piece to the oldest. It is a global, as malloc's own state is: cJSON's
// hooks take no context, and every Buffer, LIST and string would otherwise have to carry one.
static Piece first = {&first, &first};
static Piece *pieces = &first;

static void *take_after(Piece *newer, size_t count, size_t size_bytes) {
    size_t total = 0;
    bool fits = !__builtin_mul_overflow(count, size_bytes, &total) && total < SIZE_MAX / 2;
    Piece *piece = fits ? calloc(1, sizeof(Piece) + total) : NULL;
    if (!piece) {
        fatal_error("out of memory. Use smaller assets.");
    }
    *piece = (Piece){newer->next, newer};
    newer->next->previous = piece;
    newer->next = piece;
    return piece + 1;
}

void *heap_take(size_t count, size_t size_bytes) {
    return take_after(pieces, count, size_bytes);
}

void *heap_take_lasting(size_t size_bytes) {
    return take_after(pieces->previous, 1, size_bytes);
}

void heap_free(void *piece) {
    if (piece) {
        Piece *head = (Piece *)piece - 1;
        head->previous->next = head->next;
        head->next->previous = head->previous;
        free(head);
    }
}

static void empty(Heap *heap) {
    for (Piece *piece = heap->next, *next = NULL; piece != heap; piece = next) {
        next = piece->next;
        free(piece);
    }
    *heap = (Piece){heap, heap};
}

void heap_free_all(void) {
    empty(pieces);
}

Heap *heap_new(void) {
    Heap *heap = malloc(sizeof *heap);
    if (!heap) {
        fatal_error("out of memory. Use smaller assets.");
    }
    *heap = (Piece){heap, heap};
    return heap;
}

Heap *heap_choose(Heap *heap) {
    Heap *before = pieces;
    pieces = heap ? heap : &first;
    return before;
}

void heap_delete(Heap *heap) {
    if (heap) {
        empty(heap);
        free(heap);
    }
}

HeapMark heap_mark(void) {
    return (Piece *)heap_take(0, 0) - 1;
}

void heap_free_since(HeapMark mark, const void *kept) {
    for (Piece *piece = pieces->next, *next = NULL; piece != mark; piece = next) {
        next = piece->next;
        if (piece + 1 != kept) {
            heap_free(piece + 1);
        }
    }
    heap_free(mark + 1);
}

void *buffer_add(Buffer *buffer, const void *bytes, size_t size_bytes) {
    if (!buffer->data || size_bytes >= buffer->capacity - buffer->size) {
        buffer->capacity = 2 * buffer->size + size_bytes + 64;
        uint8_t *larger = heap_take(buffer->capacity, 1);
        if (buffer->data) {
            memcpy(larger, buffer->data, buffer->size);
        }
        heap_free(buffer->data);
        buffer->data = larger;
    }
    uint8_t *added = buffer->data + buffer->size;
    if (bytes) {
        memcpy(added, bytes, size_bytes);
    }
    buffer->size += size_bytes;
    return added;
}

void buffer_add_u32(Buffer *buffer, uint32_t value) {
    put_u32(buffer_add(buffer, NULL, sizeof value), value);
}

void buffer_align(Buffer *buffer, size_t alignment) {
    buffer_add(buffer, NULL, (alignment - buffer->size % alignment) % alignment);
}

static void add_formatted(Buffer *buffer, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    size_t length = (size_t)max_int(vsnprintf(NULL, 0, format, args), 0);
    vsnprintf(buffer_add(buffer, NULL, length), length + 1, format, again);
    va_end(again);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    add_formatted(buffer, format, args);
    va_end(args);
}

char *heap_format(const char *format, ...) {
    Buffer buffer = {0};
    va_list args;
    va_start(args, format);
    add_formatted(&buffer, format, args);
    va_end(args);
    return (char *)buffer.data;
}
