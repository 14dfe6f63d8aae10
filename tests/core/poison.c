// What AddressSanitizer can see inside a block. Other builds have none of these tests.
#include <sys/wait.h>
#include <unistd.h>

#include "kernel/base/pool.h"
#include "kernel/vm/bulk.h"
#include "tests/support/block.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

#if POISONS
static bool is_open(const void *start, size_t size_bytes) {
    return !__asan_region_is_poisoned((void *)start, size_bytes);
}

static const size_t OVERRUNS[] = {16, 64, 100000};

TEST_ROWS(a_write_past_a_piece_is_reported, COUNT_OF(OVERRUNS)) {
    volatile uint8_t *piece = arena_take(block_arena(), "piece", 16);
    arena_take(block_arena(), "neighbour", 1000);
    pid_t child = fork();
    if (child == 0) {
        ENSURE(freopen("report", "w", stderr));
        piece[OVERRUNS[row]] = 1;
        _exit(0);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_ne(status, 0);
    assert_contains(shell_ok("cat report"), "AddressSanitizer: use-after-poison");
}

TEST(a_rewound_piece_is_poisoned_until_it_is_taken_again) {
    const size_t size = (size_t)2 * POISON_REACH_BYTES;
    uint8_t *piece = arena_take(block_arena(), "first", size);
    ck_assert(is_open(piece, size) && !is_open(piece + size, 1));
    arena_rewind(block_arena(), 0);
    ck_assert(!is_open(piece, 1) && !is_open(piece + size - 1, 1));
    ck_assert_ptr_eq(arena_take(block_arena(), "second", 5), piece);
    ck_assert(is_open(piece, 5) && !is_open(piece + 5, 1));
}

TEST(free_space_is_open_until_a_part_of_it_is_kept) {
    size_t room = 0;
    uint8_t *space = arena_free_space(block_arena(), &room);
    ck_assert(is_open(space, room));
    arena_keep(block_arena(), "kept", 21);
    ck_assert(is_open(space, 21) && !is_open(space + 21, 1) && !is_open(space + 100000, 1));
}

TEST(an_unmapped_block_leaves_no_poison) {
    Arena block = block_of(MIB);
    uint8_t *piece = arena_take(&block, "piece", 1);
    block_unmap(&block);
    ck_assert(is_open(piece, MIB));
}

TEST(a_pool_opens_only_the_slots_that_it_has_used) {
    Pool pool;
    pool_init(&pool, block_arena(), "pool", 8);
    pool_take(&pool);
    ck_assert(is_open(pool.slots, sizeof(PoolSlot)) && !is_open(pool.slots + 1, 1));
    pool_clear(&pool);
    ck_assert(!is_open(pool.slots, 1));
}

TEST(ram_is_poisoned_past_its_size) {
    Fixture *f = fixture_new();
    fixture_load(f, "(memory 1) (func (export \"cart_tick\"))");
    Vm *vm = &f->console.vm;
    ck_assert(is_open(vm->memory, vm->memory_size) && !is_open(vm->memory + vm->memory_size, 1));
    for (uint32_t pages = 3; pages > 0; pages--) {
        uint32_t size = pages * WASM_PAGE_BYTES;
        bulk_resize_memory(vm, size);
        ck_assert(is_open(vm->memory, size) && !is_open(vm->memory + size, 1));
    }
}
#endif
