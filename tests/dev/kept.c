// A cart may list anything as its declared state. The sanitizers judge.
#include "tests/support/block.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"
#include "tools/workbench/panels/inspector.h"
#include "tools/workbench/reload/carry.h"

enum { HEAD = 16, KEPT = 32, LAYOUT = 64, FIELDS = 96, NAME = 200, WORDS = NAME / 4 };

static uint32_t odd_word(void) {
    static const uint32_t ODD[] = {0,   1,    2,     4,     8,          100,        101,
                                   102, KEPT, 65532, 65536, 0x7FF00000, 0xFFFFFFF0, UINT32_MAX};
    return ODD[random_u32() % COUNT_OF(ODD)];
}

// Two builds that differ by a byte. The memory is moved to where a sanitizer sees an overrun.
static Fixture *load(int build) {
    Fixture *f = fixture_new();
    fixture_load(f, assemble(heap_format(
                        "(memory 1) (global i32 (i32.const %d)) (func (export \"cart_tick\"))"
                        "(func (export \"cart_kept\") (result i32) (i32.const %d))",
                        build, HEAD)));
    f->console.vm.memory = heap_take(f->console.vm.memory_size, 1);
    return f;
}

static void list_something(uint8_t *memory, int changes) {
    const uint32_t words[WORDS] = {[HEAD / 4] = KEPT,
                                   [KEPT / 4] = NAME,
                                   LAYOUT,
                                   1000,
                                   1,
                                   0,
                                   [LAYOUT / 4] = NAME,
                                   16,
                                   2,
                                   FIELDS,
                                   [FIELDS / 4] = NAME,
                                   CT_FIELD_INT,
                                   0,
                                   8,
                                   1,
                                   NAME + 1,
                                   CT_FIELD_TEXT,
                                   8,
                                   1,
                                   8};
    memcpy(memory, words, sizeof words);
    memcpy(memory + NAME, "ab", 3);
    while (changes-- > 0) {
        put_u32(memory + 4 * random_int(KEPT / 4, FIELDS / 4 + 9), odd_word());
    }
}

static Inspector inspector;

static void press(Console *console, int kind, int code) {
    static Panel panel;
    inspector_take(&inspector, console, &(InputEvent){.kind = (uint8_t)kind, .code = code}, false);
    inspector_show(&inspector, console, &panel);
}

TEST(nonsense_in_the_list_is_left_out) {
    static const int KEYS[] = {CT_KEY_ENTER, CT_KEY_RIGHT, CT_KEY_DOWN, CT_KEY_UP, CT_KEY_END};
    Fixture *old = load(0);
    Fixture *new = load(1);
    for (int round = 0; round < 4000; round++) {
        list_something(old->console.vm.memory, random_int(0, 4));
        list_something(new->console.vm.memory, random_int(0, 4));
        for (int i = 0; i < 5; i++) {
            press(&old->console, CT_EVENT_KEY, KEYS[random_u32() % COUNT_OF(KEYS)]);
            press(&old->console, CT_EVENT_TEXT, random_int(0, 3) ? 0 : '7');
        }
        char why[128];
        Text text = TEXT_OVER(why);
        size_t mark = block_arena()->used;
        carry_digest(&old->console, block_arena());
        arena_rewind(block_arena(), mark);
        carry_over(&new->console, &old->console, block_arena(), &text, &(Losses){0});
        assert_quietly(!old->console.vm.trap && !new->console.vm.trap, "round %d", round);
    }
}

TEST(the_inspector_keeps_every_bit_of_a_wide_number) {
    Fixture *f = load(0);
    list_something(f->console.vm.memory, 0);
    press(&f->console, CT_EVENT_KEY, CT_KEY_ENTER);
    for (const char *digit = "-9007199254740993"; *digit; digit++) {
        press(&f->console, CT_EVENT_TEXT, *digit);
    }
    press(&f->console, CT_EVENT_KEY, CT_KEY_ENTER);
    press(&f->console, CT_EVENT_KEY, CT_KEY_LEFT);
    press(&f->console, CT_EVENT_KEY, CT_KEY_LEFT);
    ck_assert_int_eq((int64_t)get_u64(f->console.vm.memory + 1000), -9007199254740995);
}
