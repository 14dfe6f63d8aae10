// SDL's events, through the real window backend on a display that shows nothing.
#include <SDL.h>

#include "gfx/backend/window.h"
#include "tests/support/block.h"
#include "tests/support/fixture.h"
#include "tests/support/test.h"

static Inbox inbox;
static InputState state;
static void *window;

static void tick(void) {
    InputRecord record;
    WINDOW_BACKEND.poll(window, &inbox, 0);
    input_take(&inbox.input, &record);
    input_apply(&state, &record);
}

static void open_window(void) {
    Fixture *f = fixture_new();
    Error err;
    fixture_load(f, EMPTY_MODULE);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    window = WINDOW_BACKEND.open(&(BackendDesc){&f->cart, block_arena(), &(WindowOptions){0}},
                                 &inbox, &err);
    ck_assert_ptr_nonnull(window);
    tick();
}

static void press_z(bool is_repeat) {
    SDL_PushEvent(&(SDL_Event){
        .key = {SDL_KEYDOWN, .repeat = is_repeat, .keysym = {SDL_SCANCODE_Z, SDLK_z}}});
}

// After the frame, the loop runs the ticks that it owes with no new event between them.
TEST(a_key_held_through_a_slow_frame_is_one_press) {
    open_window();
    for (int stroke = 0; stroke < 30; stroke++) {
        press_z(stroke > 0);
    }
    for (int owed = 0; owed < 15; owed++) {
        tick();
        ck_assert_int_eq(state.pressed[0], owed == 0 ? 1 << CT_A : 0);
        ck_assert(state.held[0] == 1 << CT_A && !state.released[0]);
    }
}

TEST(losing_the_focus_releases_a_key_and_a_late_repeat_is_no_press) {
    open_window();
    press_z(false);
    tick();
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    tick();
    ck_assert(!state.held[0] && state.released[0] == 1 << CT_A);
    press_z(true);
    tick();
    ck_assert(!state.held[0] && !state.pressed[0]);
}
