#include "kernel/base/pool.h"
#include "kernel/base/utf8.h"
#include "kernel/base/width.h"
#include "tests/support/test.h"

static Arena small_arena(void) {
    static _Alignas(ARENA_ALIGN) uint8_t block[1024 + ARENA_GAP];
    Arena arena;
    arena_init(&arena, block, sizeof block);
    return arena;
}

TEST(an_arena_names_the_piece_that_does_not_fit) {
    Arena arena = small_arena();
    Error err;
    ck_assert(arena_take(&arena, "first", 1024 - ARENA_ALIGN) &&
              arena_take(&arena, "last", ARENA_ALIGN));
    ck_assert(arena_check(&arena, &err));
    ck_assert_ptr_null(arena_take(&arena, "one too many", 1));
    ck_assert_ptr_null(arena_take(&arena, "vast", UINT64_MAX));
    ck_assert(!arena_check(&arena, &err));
    ck_assert_int_eq(err.code, ERR_NO_ROOM);
    assert_contains(err.message, "one too many");
}

TEST(a_rewound_arena_hands_out_zeroes_again) {
    Arena arena = small_arena();
    arena_take(&arena, "boot", 10);
    size_t mark = arena.used;
    memset(arena_take(&arena, "cart", 500), 0xFF, 500);
    arena_rewind(&arena, mark);
    ck_assert_int_eq(arena.region_count, 1);
    static const uint8_t ZEROES[900];
    ck_assert_mem_eq(arena_take(&arena, "next cart", 900), ZEROES, 900);
}

TEST(an_old_handle_cannot_reach_a_reused_slot) {
    Arena arena = small_arena();
    Pool pool;
    pool_init(&pool, &arena, "pool", 3);
    Handle handles[] = {pool_take(&pool), pool_take(&pool), pool_take(&pool)};
    ck_assert_uint_eq(pool_take(&pool), 0);
    int slot = pool_find(&pool, handles[1]);
    ck_assert(pool_release(&pool, handles[1]));

    Handle fresh = pool_take(&pool);

    ck_assert_int_eq(pool_find(&pool, fresh), slot);
    ck_assert_int_eq(pool_find(&pool, handles[1]), -1);
    ck_assert(!pool_release(&pool, handles[1]));
    ck_assert_int_eq(pool_find(&pool, 0), -1);
    ck_assert_int_eq(pool_find(&pool, UINT32_MAX), -1);
}

TEST(a_slot_retires_before_its_generation_wraps) {
    Arena arena = small_arena();
    Pool pool;
    pool_init(&pool, &arena, "pool", 2);
    pool_release(&pool, pool_take(&pool));
    pool.slots[0].generation = (UINT32_MAX >> pool.slot_bits) - 1;
    ck_assert(pool_release(&pool, pool_take(&pool)));
    ck_assert_int_eq(pool_find(&pool, pool_take(&pool)), 1);
    ck_assert_uint_eq(pool_take(&pool), 0);
}

TEST(formatting_agrees_with_printf) {
#define FORMAT "%d|%u|%08x|%-5s|%5d|%.*s|%c|%%|%lld|%llu|%zu"
#define ARGS \
    INT32_MIN, UINT32_MAX, 0xBEEF, "ab", -7, 2, "xyz", 'q', (long long)INT64_MIN, ~0ULL, (size_t)9
    char ours[128];
    Text text = TEXT_OVER(ours);
    text_add(&text, FORMAT, ARGS);
    ck_assert_str_eq(ours, heap_format(FORMAT, ARGS));
    text = text_over(ours, 4);
    text_add(&text, "%s", "too long");
    ck_assert_str_eq(ours, "too");
}

TEST(untrusted_text_loses_its_control_codes) {
    char buffer[64];
    Text text = TEXT_OVER(buffer);
    text_add_printable(&text, BYTES_OF("é\033[2J\x9B\xC2\x9B\r\t\xC0\x80!"));
    ck_assert_str_eq(buffer, "é�[2J���\t��!");
}

TEST(every_character_survives_utf8) {
    for (uint32_t codepoint = 0; codepoint <= UNICODE_LAST + 1; codepoint++) {
        uint8_t bytes[UTF8_MAX];
        Bytes text = {bytes, utf8_encode(codepoint, bytes)};
        bool exists = codepoint <= UNICODE_LAST && (codepoint < 0xD800 || codepoint > 0xDFFF);
        assert_quietly(utf8_take(&text) == (exists ? codepoint : UNICODE_REPLACEMENT) && !text.size,
                       "U+%X", codepoint);
    }
    ck_assert(!utf8_is_valid(BYTES_OF("\xED\xA0\x80")) && !utf8_is_valid(BYTES_OF("\xE2\x82")));
    ck_assert(unicode_width(u'a') == 1 && unicode_width(u'日') == 2 && unicode_width(0x301) == 0);
}
