// The names of buttons, from a device to a cart.
#include "kernel/input/labels.h"
#include "kernel/history/state.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

static InputQueue queue;
static Labels labels;

static const char *names_of(int player) {
    InputRecord record;
    input_take(&queue, &record);
    labels_send(&queue, &labels, &record);
    labels_apply(&labels, &record);
    static char buffer[128];
    Text text = TEXT_OVER(buffer);
    for (CtButton button = CT_LEFT; button <= CT_SELECT; button++) {
        labels_add_name(&labels, player, button, &text);
        text_add(&text, ",");
    }
    return buffer;
}

TEST(the_usual_keyboard_adds_nothing_to_a_record_or_a_state) {
    ck_assert_str_eq(names_of(0), "←,→,↑,↓,Z,X,C,V,Enter,Tab,");
    ck_assert_str_eq(names_of(1), "A,D,W,S,F,G,R,T,E,Q,");
    ck_assert_str_eq(names_of(2), ",,,,,,,,,,");
    StreamOut counter = {0};
    labels_write(&labels, &counter);
    ck_assert_uint_eq(counter.size_bytes, 0);
}

TEST(names_follow_the_device_that_each_player_used_last) {
    input_plug_pad(&queue, 0, PAD_OF_SONY);
    input_plug_pad(&queue, 2, PAD_OF_NUMBERS);
    assert_contains(names_of(0), "Z,X");
    assert_contains(names_of(2), "↓,Btn 1,Btn 2,Btn 3,Btn 4,Btn 10,Btn 9,");
    input_axis(&queue, 0, CT_LEFT_STICK_X, 32767);
    input_key(&queue, 'w', true);
    ck_assert_str_eq(names_of(0), "←,→,↑,↓,Cross,Circle,Square,Triangle,Start,Select,");
    input_key(&queue, 'z', true);
    input_axis(&queue, 0, CT_LEFT_STICK_X, 32000);
    assert_contains(names_of(0), "Z,X");
    input_button(&queue, SOURCE_TOUCH, 0, CT_B, true);
    assert_contains(names_of(0), "A,B,X,Y,Start,Select,");
    ck_assert_str_eq(names_of(1), ",,,,,,,,,,");
}

TEST(names_follow_bindings_and_layouts) {
    Bindings bindings = USUAL_BINDINGS;
    bindings.keys['x'] = bindings.keys['/'] = bindings.pad[PAD_SOUTH] = 0;
    bindings.keys[' '] = CONTROL(0, CT_B) + 1;
    bindings.pad[PAD_RIGHT_TRIGGER] = CT_A + 1;
    queue.bindings = &bindings;
    queue.keycaps['z'] = 'w';
    assert_contains(names_of(0), "W,Space,C");
    input_plug_pad(&queue, 0, PAD_OF_NINTENDO);
    input_axis(&queue, 0, CT_RIGHT_TRIGGER, 32767);
    assert_contains(names_of(0), "R2,A,Y,X");
}

TEST(every_label_that_a_file_can_hold_is_short_and_printable) {
    for (int label = 0; label < 256; label++) {
        labels.of[0][CT_A] = (uint8_t)label;
        char name[32];
        char printable[32];
        Text text = TEXT_OVER(name);
        Text safe = TEXT_OVER(printable);
        labels_add_name(&labels, 0, CT_A, &text);
        text_add_printable(&safe, text_bytes(&text));
        ck_assert(text.length <= 9 && !strcmp(name, printable));
    }
}

TEST(a_state_keeps_them) {
    Fixture *f = fixture_new();
    fixture_load(f, EMPTY_MODULE);
    InputRecord record = {0};
    queue.last_sources[0] = SOURCE_TOUCH;
    labels_send(&queue, &f->console.labels, &record);
    ck_assert(console_tick(&f->console, &record));
    uint32_t size = state_size(&f->console);
    uint8_t *at = malloc(size);
    Bytes state = {at, size};
    StreamOut out = stream_into(&at);
    state_write(&f->console, &out);
    state_reset(&f->console);
    ck_assert_int_eq(f->console.labels.of[0][CT_A], LABEL_USUAL);
    ck_assert(state_read(&f->console, state, &(Error){0}));
    ck_assert_int_eq(f->console.labels.of[0][CT_A], 'a');
    free((void *)state.data);
}

TEST(a_cart_asks_for_them) {
    write_game("void cart_tick(void) { ct_log(\"%s %s %s %s [%s%s%s]\", ct_button_name(0, CT_A),\n"
               "ct_button_name(0, CT_START), ct_directions_name(0), ct_directions_name(1),\n"
               "ct_directions_name(3), ct_button_name(4, CT_A), ct_button_name(0, 10)); }");
    ck_assert_str_eq(run_game("--ticks 1").out, "Z Enter Arrows WASD []\n");
}
