#include "kernel/history/tape.h"

// Both ends may lie inside a page.
static uint32_t pages_for(uint32_t capacity_bytes) {
    return capacity_bytes / TAPE_PAGE_BYTES + 3;
}

uint64_t tape_space_bytes(uint32_t capacity_bytes) {
    return (uint64_t)pages_for(capacity_bytes) * (TAPE_PAGE_BYTES + sizeof(uint32_t));
}

void tape_init(Tape *tape, Arena *arena, uint32_t capacity_bytes) {
    uint32_t count = pages_for(capacity_bytes);
    *tape = (Tape){.page_count = count, .opened = 1, .used = 1};
    tape->pages = arena_take(arena, "rewind", (uint64_t)count * TAPE_PAGE_BYTES);
    tape->next = ARENA_ARRAY(arena, "rewind", uint32_t, count);
}

static uint32_t take_page(Tape *tape) {
    if (tape->used++ == tape->opened) {
        ENSURE(tape->opened < tape->page_count);
        return tape->opened++;
    }
    uint32_t page = tape->first_free;
    tape->first_free = tape->next[page];
    return page;
}

// Returns the page that came after it.
static uint32_t free_page(Tape *tape, uint32_t page) {
    uint32_t following = tape->next[page];
    tape->next[page] = tape->first_free;
    tape->first_free = page;
    tape->used--;
    return following;
}

static uint32_t room_after(TapePlace place) {
    return TAPE_PAGE_BYTES - place % TAPE_PAGE_BYTES;
}

// A full page gets its successor at once, so that the end is always a place.
static void add(void *user, const void *bytes, size_t size_bytes) {
    Tape *tape = user;
    for (const uint8_t *from = bytes; size_bytes > 0;) {
        uint32_t page = tape->end / TAPE_PAGE_BYTES;
        uint32_t piece = min_u32((uint32_t)size_bytes, room_after(tape->end));
        memcpy(tape->pages + tape->end, from, piece);
        from += piece;
        size_bytes -= piece;
        tape->end += piece;
        if (tape->end % TAPE_PAGE_BYTES == 0) {
            tape->next[page] = take_page(tape);
            tape->end = tape->next[page] * TAPE_PAGE_BYTES;
        }
    }
}

StreamOut tape_writer(Tape *tape) {
    return (StreamOut){add, tape, 0};
}

void tape_read(const Tape *tape, TapePlace *place, void *into, uint32_t size_bytes) {
    for (uint8_t *to = into; size_bytes > 0;) {
        uint32_t page = *place / TAPE_PAGE_BYTES;
        uint32_t piece = min_u32(size_bytes, room_after(*place));
        memcpy(to, tape->pages + *place, piece);
        to += piece;
        size_bytes -= piece;
        *place += piece;
        if (*place % TAPE_PAGE_BYTES == 0) {
            *place = tape->next[page] * TAPE_PAGE_BYTES;
        }
    }
}

void tape_drop_before(Tape *tape, TapePlace place) {
    while (tape->first != place / TAPE_PAGE_BYTES) {
        tape->first = free_page(tape, tape->first);
    }
}

void tape_drop_from(Tape *tape, TapePlace place) {
    uint32_t last = tape->end / TAPE_PAGE_BYTES;
    uint32_t page = place / TAPE_PAGE_BYTES;
    for (uint32_t following = tape->next[page]; page != last;) {
        page = following;
        following = free_page(tape, page);
    }
    tape->end = place;
}
