// kernel/base/arena.h: carves one fixed block into named pieces.
// Pieces are given back together, by rewinding to a mark: that is how the boot and cart lifetimes
// share the block. Pages that nobody writes are never touched, so they cost no memory.
// Under AddressSanitizer a gap follows each piece, and what is not handed out is poisoned.
#ifndef KERNEL_BASE_ARENA_H
#define KERNEL_BASE_ARENA_H

#include "kernel/base/error.h"
#include "kernel/base/poison.h"

enum { ARENA_ALIGN = 64, ARENA_GAP = POISONS ? 2 * ARENA_ALIGN : 0, ARENA_NAMES = 32 };

// A line of the memory map. Neighbouring pieces with one name share a line, and so does
// everything past the last line.
typedef struct {
    const char *name;
    size_t start;
    size_t size_bytes;
} ArenaRegion;

// What the system offers to an arena that may hold machine code.
typedef struct {
    // Makes whole pages readable and executable, or else readable and writable. Never all three.
    bool (*protect)(void *memory, size_t size_bytes, bool is_code);
    // Zeroed room for a compiler's work, which the arena would otherwise have to clear afterwards.
    void *(*map)(size_t size_bytes);
    void (*unmap)(const void *memory, size_t size_bytes);
} ArenaPages;

enum { ARENA_PAGE_BYTES = 64 * KIB }; // The largest that a system uses.

typedef struct {
    uint8_t *base;
    size_t capacity;
    size_t used;
    size_t dirty;            // Everything from here on is still zero.
    size_t poisoned;         // The end of what is poisoned past `used`.
    const char *refused;     // The first piece that did not fit, or NULL.
    const ArenaPages *pages; // Optional.
    size_t sealed_start;     // All that is sealed lies between these.
    size_t sealed_end;
    ArenaRegion regions[ARENA_NAMES];
    uint32_t region_count;
} Arena;

// `block` is zeroed, and aligned to ARENA_ALIGN.
void arena_init(Arena *arena, void *block, size_t size_bytes);

// Returns zeroed memory, or NULL when it does not fit. After one refusal all requests are refused
// until a rewind, so a caller may take several pieces and call arena_check once.
void *arena_take(Arena *arena, const char *name, uint64_t size_bytes);
#define ARENA_ARRAY(arena, name, type, count) \
    ((type *)arena_take(arena, name, (uint64_t)sizeof(type) * (count)))

bool arena_check(const Arena *arena, Error *err);

// For a piece whose size is known only once it is written: write into the free space, which is not
// zeroed, then keep what was written. Nothing may be taken in between.
void *arena_free_space(Arena *arena, size_t *size_bytes);
void arena_keep(Arena *arena, const char *name, size_t size_bytes);

// Turns whole pages of the last piece into code, until a rewind gives them back. False when the
// system refuses.
bool arena_seal(Arena *arena, const void *start, size_t size_bytes);

// `mark` is an earlier value of `used`.
void arena_rewind(Arena *arena, size_t mark);

// Before the block is unmapped, or its poison would fall on whatever is mapped there next.
void arena_release(Arena *arena);

#endif
