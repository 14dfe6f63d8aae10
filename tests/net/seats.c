// What a cart can ask about its players, and what it makes for each.
#include "kernel/history/state.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

static Fixture *shared_fixture(void) {
    Fixture *f = fixture_new();
    fixture_load(f, EMPTY_MODULE);
    InputRecord record = {0};
    Occupant ann = {.flags = SEAT_IS_TAKEN};
    Occupant rude = {"\033[2J\xff\xc2\x9b!", SEAT_IS_TAKEN | SEAT_INFERS_RELEASES};
    seat_name_set(ann.name, BYTES_OF("Ann-Sofie Åk\xc3\x85\xc3\x85"));
    seats_send(&f->console.seats, 0, &ann, &record);
    seats_send(&f->console.seats, 2, &rude, &record);
    ck_assert(console_tick(&f->console, &record));
    return f;
}

static const char *name_of(Fixture *f, int player) {
    uint32_t size = CT(f, read_player_name, player, 100, 50);
    return heap_format("%.*s", (int)size, f->console.vm.memory + 100);
}

TEST(names_are_printable_and_outlast_a_state) {
    Fixture *f = shared_fixture();
    uint8_t *state = heap_take(state_size(&f->console), 1);
    uint8_t *end = state;
    StreamOut out = stream_into(&end);
    state_write(&f->console, &out);
    state_reset(&f->console);
    ck_assert(!CT(f, shared) && CT(f, present, 0) && !CT(f, present, 2));
    ck_assert(state_read(&f->console, (Bytes){state, out.size_bytes}, &(Error){0}));
    ck_assert(CT(f, shared) && CT(f, present, 2) && !CT(f, present, 1) && !CT(f, present, 6));
    ck_assert_str_eq(name_of(f, 0), "Ann-Sofie ÅkÅ");
    ck_assert_str_eq(name_of(f, 1), "Player 2");
    ck_assert_str_eq(name_of(f, 2), "?[2J?\?!");
    ck_assert_str_eq(name_of(f, 4), "");
}

static const char *events_of(Fixture *f) {
    Buffer all = {0};
    while (CT(f, next_event, 100)) {
        const uint8_t *event = f->console.vm.memory + 100;
        buffer_format(&all, "%d:%d ", get_i32(event + 4), get_i32(event));
    }
    return buffer_string(&all);
}

TEST(each_player_has_keys_text_and_a_mouse) {
    Fixture *f = shared_fixture();
    InputRecord record = {true,
                          5,
                          {{CT_EVENT_MOUSE_MOVE, 0, 1, 2, 0},
                           {CT_EVENT_KEY, 2, 7, 8, 'k'},
                           {CT_EVENT_TEXT, 2, 7, 8, 'k'},
                           {CT_EVENT_MOUSE_WHEEL, 2, 7, 8, 3},
                           {CT_EVENT_PRESS, 2, 7, 8, CT_A}}};
    ck_assert(console_tick(&f->console, &record));
    ck_assert(CT(f, pressed, 2, CT_A) && !CT(f, key_down, 'k') && CT(f, mouse_x) == 1);
    ck_assert(!CT(f, mouse_wheel) && !CT(f, real_releases));
    ck_assert_str_eq(events_of(f), "0:7 2:1 ");
    ck_assert_int_eq((int)CT(f, input_from, 2), CT_EVERYONE);
    ck_assert(CT(f, key_pressed, 'k') && CT(f, mouse_y) == 8 && CT(f, mouse_wheel) == 3);
    ck_assert(!CT(f, real_releases));
    ck_assert_str_eq(events_of(f), "2:3 2:6 2:10 2:1 ");
    CT(f, text_input, 1);
    ck_assert(!console_wants_text(&f->console));
    console_set_viewer(&f->console, 2);
    ck_assert(console_wants_text(&f->console));
    ck_assert(CT(f, input_from, 0) == 2 && CT(f, real_releases));
}

TEST(each_player_sees_and_hears_their_own_and_the_state_is_the_same) {
    write_game("void cart_tick(void) { int tick = ct_ticks();\n"
               "  ct_rect(100 + tick, 0, 1, 1, CT_WHITE);\n"
               "  for (int p = 0; p < 3; p++) { ct_view(p); ct_camera(10 * p + tick, 0);\n"
               "    ct_rect(10 * p + tick, 5 + p, 1, 1, CT_WHITE); }\n"
               "  if (tick == 3) ct_tone(CT_SQUARE, 440, 440, 1, 1);\n"
               "  ct_view(3); ct_clear(CT_WHITE); ct_view(CT_EVERYONE);\n"
               "  if (tick == 0) ct_spawn(0, 0); if (ct_present(1)) ct_log(\"%d\", tick); }");
    write_file("script", "38 press a 1");
    shell_ok("cartty pack game");
    const char *first = NULL;
    for (int player = 0; player < 3; player++) {
        const char *out = shell_ok("cartty-play game.cart --backend headless --ticks 40 --hash "
                                   "--check-rollback --input script --view %d --shot a.png "
                                   "--wav %d.wav",
                                   player, player);
        ck_assert_str_eq(out, first = first ? first : out);
        Image image = read_png("a.png");
        for (int other = 0; other < 3; other++) {
            ck_assert((image_at(image, 100 - 10 * other, 0) != image_at(image, 50, 50)) ==
                      (other == player));
            ck_assert((image_at(image, 0, 5 + other) != image_at(image, 50, 50)) ==
                      (other == player));
        }
    }
    ck_assert(!strncmp(first, "38\n39\n", 6));
    shell_ok("cmp 0.wav 1.wav && ! cmp -s 1.wav 2.wav");
}
