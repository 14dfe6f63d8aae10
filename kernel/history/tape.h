// kernel/history/tape.h: bytes that are added at one end, and dropped from either. They lie in a
// chain of pages, and a freed page is used again before a fresh one. So a tape may be given a great
// deal of address space, and touches only as much as it has ever held at once.
#ifndef KERNEL_HISTORY_TAPE_H
#define KERNEL_HISTORY_TAPE_H

#include "kernel/base/arena.h"
#include "kernel/base/stream.h"

enum { TAPE_PAGE_BYTES = 4 * KIB };

// Where a byte is. It holds until that byte is dropped, and says nothing about order.
typedef uint32_t TapePlace;

typedef struct {
    uint8_t *pages;
    uint32_t *next; // For each page, in the tape or among the free ones.
    uint32_t page_count;
    uint32_t opened; // Pages from here on have never been used.
    uint32_t used;
    uint32_t first_free;
    uint32_t first;
    TapePlace end;
} Tape;

// Check the arena afterwards. It takes `tape_space_bytes` of it.
void tape_init(Tape *tape, Arena *arena, uint32_t capacity_bytes);
uint64_t tape_space_bytes(uint32_t capacity_bytes);

// Its owner must see to it that there is room.
StreamOut tape_writer(Tape *tape);

// Moves `place` along.
void tape_read(const Tape *tape, TapePlace *place, void *into, uint32_t size_bytes);

void tape_drop_before(Tape *tape, TapePlace place);
void tape_drop_from(Tape *tape, TapePlace place);

static inline uint32_t tape_used_bytes(const Tape *tape) {
    return tape->used * TAPE_PAGE_BYTES;
}

#endif
