// The loop against a display and a clock that the test makes up.
#include "kernel/console/loop.h"
#include "kernel/history/state.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

// Tracks a dot that moves `step` pixels a tick, and writes to the log so that a tick can take time.
static const char MOVER[] =
    "(module (import \"cartty\" \"smooth\" (func $smooth (param i32 f32 f32)))"
    " (import \"cartty\" \"point\" (func $point (param f32 f32 i32)))"
    " (import \"cartty\" \"write\" (func $write (param i32 i32)))"
    " (memory 1) (data (i32.const 0) \"\\n\") (global $x (mut f32) (f32.const 0))"
    " (func (export \"cart_tick\") (global.set $x (f32.add (global.get $x) (f32.const %d)))"
    "  (call $write (i32.const 0) (i32.const 1))"
    "  (call $smooth (i32.const 1) (global.get $x) (f32.const 0))"
    "  (call $point (global.get $x) (f32.const 0) (i32.const 1))))";

typedef struct {
    Fixture *f;
    Loop loop;
    Inbox inbox;
    int64_t now_ns;
    int64_t tick_cost_ns;
    int refresh_rate; // Presenting waits for the next refresh; zero for a random time.
    int wakes;
    LIST(int) shown; // Where the dot was in each frame.
} Rig;

static Rig rig;

// Sleeps until the deadline, as a player would.
static LoopStep step_once(void) {
    rig.now_ns = max_i64(rig.now_ns, loop_deadline(&rig.loop));
    rig.wakes++;
    return loop_step(&rig.loop, rig.now_ns, &(Error){0});
}

static bool fake_present(void *self, const Frame *frame, Error *err) {
    render(&rig.f->renderer, frame->list, frame->alpha);
    const uint8_t *dot = memchr(rig.f->renderer.canvas.pixels, 1, 640);
    *LIST_ADD(&rig.shown) = dot ? (int)(dot - rig.f->renderer.canvas.pixels) : -1;
    if (rig.inbox.vsync) {
        int64_t refreshes = rig.now_ns * rig.refresh_rate / NS_PER_SECOND + 1;
        rig.now_ns = (refreshes * NS_PER_SECOND + rig.refresh_rate - 1) / rig.refresh_rate;
    } else if (!rig.refresh_rate) {
        rig.now_ns += random_int(0, 45) * NS_PER_MS;
    }
    return true;
}

static void spend_time(void *user, Bytes line) {
    rig.now_ns += rig.tick_cost_ns;
}

static void start(int tick_rate, int step, int refresh_rate, bool vsync) {
    static const Backend FAKE = {"fake", NULL, NULL, fake_present, NULL};
    rig = (Rig){.f = fixture_new(), .refresh_rate = refresh_rate};
    rig.f->config.settings.tick_rate = (uint32_t)tick_rate;
    rig.f->config.settings.width = 640;
    fixture_load(rig.f, assemble(heap_format(MOVER, step)));
    rig.f->console.host.log = spend_time;
    rig.inbox.frame_rate = refresh_rate ? (uint32_t)refresh_rate : 1000;
    rig.inbox.vsync = vsync;
    loop_init(&rig.loop,
              &(LoopDesc){&rig.f->console, {&FAKE, NULL, &rig.inbox}, true, 0, UINT64_MAX}, 0);
}

// Up to the first moment from `seconds` on at which the ticks have caught up.
static uint32_t run_until(double seconds) {
    while (rig.loop.now_ns < (int64_t)(seconds * 1e9)) {
        ck_assert_int_lt(step_once(), LOOP_FAULTED);
    }
    return rig.f->console.ticks;
}

static const struct {
    int rate;
    bool vsync;
} DISPLAYS[] = {{30, true},  {48, true},  {60, true},   {144, true},
                {30, false}, {60, false}, {144, false}, {0, false}};

TEST_ROWS(ten_seconds_are_600_ticks_at_any_frame_rate, COUNT_OF(DISPLAYS)) {
    start(60, 1, DISPLAYS[row].rate, DISPLAYS[row].vsync);
    rig.loop.desc.tick_limit = 600;
    while (step_once() != LOOP_FINISHED) {
    }
    ck_assert_int_eq(rig.f->console.ticks, 600);
    ck_assert_int_ge(rig.now_ns, 10 * NS_PER_SECOND);
    ck_assert_int_le(rig.now_ns,
                     10 * NS_PER_SECOND + 45 * NS_PER_MS); // The last frame may run over.
    if (DISPLAYS[row].rate) {
        ck_assert_int_le(abs_int((int)rig.shown.count - 10 * DISPLAYS[row].rate), 4);
    }

    uint64_t hash = state_hash(&rig.f->console);
    start(60, 1, 60, false);
    for (int i = 0; i < 600; i++) {
        console_tick(&rig.f->console, &(InputRecord){0});
    }
    ck_assert_uint_eq(hash, state_hash(&rig.f->console));
}

TEST_ROWS(a_cart_at_20_ticks_moves_evenly_at_60_frames, 2) {
    start(20, 3, 60, row);
    run_until(10);
    ck_assert_int_ge((int)rig.shown.count, 595);
    for (size_t i = 5; i < rig.shown.count; i++) {
        assert_quietly(rig.shown.items[i] - rig.shown.items[i - 1] == 1,
                       "frame %zu moved from %d to %d", i, rig.shown.items[i - 1],
                       rig.shown.items[i]);
    }
}

TEST(a_long_stall_is_made_up_for_only_briefly) {
    start(60, 1, 60, false);
    uint32_t before = run_until(1);
    rig.now_ns += 5 * NS_PER_SECOND;
    ck_assert_int_le(abs_int((int)(run_until(7) - before) - (60 + 15)), 1);
}

TEST(ticks_that_are_too_slow_still_leave_time_for_frames) {
    start(60, 1, 60, false);
    rig.tick_cost_ns = 20 * NS_PER_MS;
    uint32_t ticks = run_until(10);
    ck_assert_int_ge(ticks, 499);
    ck_assert_int_ge((int)rig.shown.count, 95);
    rig.tick_cost_ns = 0;
    ck_assert_int_le(run_until(11) - ticks, 60 + 16);
}

TEST(a_still_screen_is_presented_once) {
    start(60, 0, 144, false);
    run_until(5);
    ck_assert_int_eq((int)rig.shown.count, 1);
    ck_assert_int_le(rig.wakes, 5 * 60 + 3);
    rig.inbox.redraw = true;
    run_until(6);
    ck_assert_int_eq((int)rig.shown.count, 2);
}

TEST_ROWS(a_paused_or_unseen_game_stands_still_and_sleeps, 2) {
    start(20, 3, 60, false);
    uint32_t ticks = run_until(1.01);
    rig.wakes = 0;
    rig.inbox.unseen = row;
    loop_show_notice(&rig.loop, row ? NULL : "Paused");
    ck_assert_int_eq(run_until(6), ticks);
    ck_assert_int_le(rig.wakes, 5 * 10 + 3);
    rig.inbox.unseen = false;
    loop_show_notice(&rig.loop, NULL);
    ck_assert_int_le(run_until(7) - ticks, 21);
}

TEST_ROWS(slow_motion_and_fast_forward_change_only_how_many_ticks_a_second_has, 3) {
    const uint32_t speeds[] = {SPEED_ONE / 8, SPEED_ONE * 4, SPEED_ONE * 256};
    start(60, 1, 60, true);
    loop_set_speed(&rig.loop, speeds[row]);
    int wanted = 2 * 60 * (int)speeds[row] / SPEED_ONE;
    uint32_t ticks = run_until(2);
    ck_assert_int_le(abs_int((int)ticks - wanted), 1 + wanted / 50);
    ck_assert_int_ge((int)rig.shown.count, 100);
    loop_set_speed(&rig.loop, SPEED_ONE);
    ck_assert_int_le(abs_int((int)(run_until(3) - ticks) - 60), 2);
}

TEST(a_held_game_takes_single_ticks_and_a_reversed_one_none) {
    start(60, 1, 60, false);
    loop_set_motion(&rig.loop, (LoopMotion){.is_held = true});
    rig.loop.single_ticks = 3;
    ck_assert_int_eq(run_until(1), 3);
    ck_assert_int_eq(rig.shown.items[rig.shown.count - 1], 3);
    loop_set_motion(&rig.loop, (LoopMotion){.is_held = true, .is_reversed = true});
    int back = 0;
    while (rig.loop.now_ns < 2 * NS_PER_SECOND) {
        back += step_once() == LOOP_REVERSED ? (int)rig.loop.ticks_back : 0;
    }
    ck_assert(rig.f->console.ticks == 3 && back >= 54 && back <= 62);
}

TEST(a_congested_backend_loses_frames_but_no_ticks) {
    start(60, 1, 60, false);
    rig.inbox.congested = true;
    ck_assert_int_eq(run_until(2), 121);
    ck_assert_int_eq((int)rig.shown.count, 0);
}
