// Joining saves by struct.
#include "tools/player/storage/merge.h"

#include "tests/support/test.h"

// Each letter is a struct, with a field for each digit that follows it.
static Bytes save_of(const char *text) {
    Buffer save = {0};
    buffer_add(&save, "CTF1", *text ? 4 : 0);
    for (char name = 0; *text; text++) {
        if (*text > '9') {
            name = *text;
        } else {
            buffer_add(&save, (char[]){name, 0, 'f', 0, 1, 1, 1, 0, *text}, 9);
        }
    }
    return buffer_bytes(&save);
}

static SaveCopy room;

// The base, mine, theirs and the result.
static const char *const CASES[][4] = {
    {"A1B1", "B1A2", "A1B33", "B33A2"}, // Each changed one.
    {"A1", "A2", "A3", "A2"},           // Both changed it.
    {"", "A1", "B1", "A1B1"},           // Each began with nothing.
    {"A1B1", "A2", "A1B1C1", "A2C1"},   // I erased one.
    {"A1B1", "A2", "A1B2", "A2B2"},     // I erased what they went on with.
    {"A1B1", "A2B1", "A1", "A2"},       // They erased one.
    {"A1", "", "A1B1", ""},             // I erased all.
    {"A1", "A2B1A2", "A1C1", "A2B1A2"}, // No SDK writes that, so it is one piece.
};

TEST_ROWS(each_struct_comes_from_the_side_that_changed_it, COUNT_OF(CASES)) {
    const char *const *saves = CASES[row];
    Bytes merged = save_merge(save_of(saves[0]), save_of(saves[1]), save_of(saves[2]), &room);
    ck_assert(bytes_equal(merged, save_of(saves[3])));
}

TEST(what_would_not_fit_is_not_joined) {
    char text[2][5000] = {"A", "B"};
    memset(text[0] + 1, '1', 4000);
    memset(text[1] + 1, '1', 4000);
    Bytes mine = save_of(text[0]);
    ck_assert(bytes_equal(save_merge(save_of(""), mine, save_of(text[1]), &room), mine));
}

// In memory of its own size, so that the sanitizers see an overrun.
static Bytes spoiled(const char *text) {
    Bytes save = save_of(text);
    uint32_t size = save.size - (uint32_t)random_int(0, 1) * (uint32_t)random_int(0, 9);
    uint8_t *copy = memcpy(heap_take(size, 1), save.data, size);
    for (int i = random_int(0, 2); i > 0; i--) {
        copy[random_u32() % size] = (uint8_t)(random_int(0, 2) ? random_int(0, 3) : 255);
    }
    return (Bytes){copy, size};
}

TEST(any_bytes_can_be_joined_and_what_only_i_changed_is_mine) {
    for (int round = 0; round < 20000; round++) {
        Bytes base = spoiled("A12B1C1");
        Bytes mine = spoiled("A13B1C1");
        Bytes theirs = spoiled("A12B2C1");
        assert_quietly(save_merge(base, mine, theirs, &room).size <= mine.size + theirs.size,
                       "size");
        assert_quietly(bytes_equal(save_merge(base, mine, base, &room), mine), "round %d", round);
    }
}
