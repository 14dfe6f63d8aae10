// A session that runs ahead of its confirmed ticks, and --check-rollback.
#include "gfx/backend/headless.h"
#include "kernel/history/state.h"
#include "tests/support/block.h"
#include "tests/support/travel.h"
#include "tools/player/session/ahead.h"

static Session session;
static Inbox inbox;
static Buffer said;
static Buffer heard; // Such as "tone 440 on 0, stop 0, ".
static Error err;

static void say(void *user, Bytes line) {
    buffer_format(&said, "%.*s;", (int)line.size, line.data);
}

static void hear(void *user, const Voices *voices) {
    for (const SoundCommand *c = voices->commands; c < voices->commands + voices->command_count;
         c++) {
        if (c->kind == SOUND_TONE) {
            buffer_format(&heard, "tone %u on %u, ", c->from_hz / HZ_ONE, c->voice);
        } else {
            buffer_format(&heard, "%s %u, ", c->kind == SOUND_STOP ? "stop" : "change", c->voice);
        }
    }
}

static void begin(void) {
    write_game("static CtVoice voice;\n"
               "void cart_tick(void) { int tick = ct_ticks();\n"
               "  if (ct_pressed(0, CT_B)) ct_tone(CT_SQUARE, 220, 220, 5, 1);\n"
               "  if (ct_pressed(0, CT_A)) { voice = ct_tone(CT_SQUARE, 440, 440, 5, 1);\n"
               "    ct_log(\"a at %d\", tick); ct_save(&tick, 4); ct_score_submit(tick); }\n"
               "  if (ct_pressed(0, CT_START)) ct_tone(CT_SQUARE, 880, 880, 0.06f, 1);\n"
               "  if (ct_pressed(0, CT_X)) ct_stop(voice);\n"
               "  if (ct_pressed(0, CT_Y)) __builtin_trap();\n"
               "  if (ct_pressed(0, CT_UP)) for (int i = 0; i < 100; i++) ct_log(\"%999d\", i); }");
    shell_ok("cartty pack game");
    SessionDesc desc = {.name = "game.cart",
                        .host = {.log = say, .warn = say},
                        .hooks.hear = hear,
                        .storage = {.keeps_files = true, .data = {{"data"}}},
                        .is_live = true,
                        .has_seed = true,
                        .tick_limit = UINT64_MAX,
                        .runs_ahead = true};
    ck_assert_msg(
        session_open(&session, &desc, read_file("game.cart"), block_arena(), &err) &&
            session_begin(&session, (LoopScreen){&HEADLESS_BACKEND, NULL, &inbox}, 0, &err),
        "%s", err.message);
}

// As far as the session goes in the time of that many ticks.
static void play(uint32_t ticks) {
    uint32_t end = session.console.ticks + ticks;
    int64_t now_ns = session.loop.now_ns;
    for (uint32_t i = 0; i < 8 * ticks && session.console.ticks != end; i++) {
        now_ns = session_step(&session, now_ns);
    }
}

static void tap(CtButton button) {
    input_button(&inbox.input, SOURCE_KEYS, 0, button, true);
    play(1);
    input_button(&inbox.input, SOURCE_KEYS, 0, button, false);
    play(1);
}

// Each character is a tick's input: a button's letter presses it, and a dot is nothing.
static bool correct(uint32_t tick, const char *moves) {
    static InputRecord records[ROLLBACK_TICKS];
    for (uint32_t i = 0; moves[i]; i++) {
        int button = CT_A + (int)strcspn("abxys", (char[]){moves[i], 0});
        records[i] = (InputRecord){.count = moves[i] == '.' ? 0 : 2,
                                   .events = {{.kind = CT_EVENT_PRESS, .code = button},
                                              {.kind = CT_EVENT_RELEASE, .code = button}}};
    }
    heard = (Buffer){0};
    return ahead_correct(&session, tick, records, (uint32_t)strlen(moves));
}

static void assert_stored(int saved_tick, int scores) {
    Bytes save = storage_newest(&session.storage, false);
    ck_assert_int_eq(save.size ? get_i32(save.data) : -1, saved_tick);
    ck_assert_int_eq(session.storage.scoreboard.undoable, scores);
}

TEST(effects_come_once_and_only_from_confirmed_ticks) {
    begin();
    play(2);
    tap(CT_A);
    play(4);
    ck_assert(correct(1, "..a...."));
    ck_assert(correct(2, "...a.."));
    for (int i = 0; i < 5; i++) {
        ahead_confirm(&session);
    }
    ck_assert_uint_eq(said.size, 0);
    assert_stored(-1, 0);
    ahead_confirm(&session);
    ck_assert(correct(6, ".."));
    ahead_confirm_all(&session);
    ck_assert_str_eq(buffer_string(&said), "a at 5;");
    assert_stored(5, 1);
    ck_assert(session_stop(&session) && session_close(&session, &err));
}

TEST(a_session_waits_at_sixteen_ticks_ahead_and_can_return_to_each) {
    begin();
    play(40);
    ck_assert_uint_eq(session.console.ticks, ROLLBACK_TICKS);
    uint64_t hash = state_hash(&session.console);
    uint64_t frames = session.loop.frames;
    for (uint32_t tick = 0; tick < ROLLBACK_TICKS; tick++) {
        ck_assert(correct(tick, heap_format("a%s", &"..............."[tick])));
        ck_assert(state_hash(&session.console) != hash);
        ck_assert(correct(tick, &"................"[tick]));
        ck_assert(state_hash(&session.console) == hash && session.loop.frames == frames);
    }
    ahead_confirm(&session);
    play(40);
    ck_assert_uint_eq(session.console.ticks, ROLLBACK_TICKS + 1);
}

TEST(a_sound_is_not_started_twice_and_one_that_was_a_wrong_guess_is_stopped) {
    begin();
    play(2);
    tap(CT_A);
    play(2);
    ck_assert_str_eq(buffer_string(&heard), "tone 440 on 0, ");
    const struct {
        const char *moves;
        const char *sound;
    } steps[] = {{"..a...", ""},
                 {"...a..", ""},
                 {".b.a..", "tone 220 on 1, "}, // It takes the other's voice, and not its channel.
                 {".b.a.x", "stop 0, "},
                 {".b.a..", "tone 440 on 0, "},
                 {"...a..", "stop 1, "},
                 {"......", "stop 0, "}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        ck_assert(correct(0, steps[i].moves));
        ck_assert_str_eq(buffer_string(&heard), steps[i].sound);
    }
}

TEST(a_short_sound_that_has_been_heard_is_not_started_again_when_it_moves) {
    begin();
    tap(CT_START);
    play(6);
    ck_assert(correct(0, ".....s.."));
    ck_assert_str_eq(buffer_string(&heard), "");
    ck_assert(correct(0, "s......."));
    ck_assert(correct(1, "....s.."));
    assert_contains(buffer_string(&heard), "tone 880");
}

TEST(a_short_sound_that_a_correction_adds_is_played_late_and_once) {
    begin();
    play(10);
    ck_assert(correct(0, ".s........"));
    ck_assert_str_eq(buffer_string(&heard), "tone 880 on 15, ");
    ck_assert(correct(0, ".s........"));
    ck_assert_str_eq(buffer_string(&heard), "");
    ck_assert(correct(0, "..s......."));
    ck_assert_str_eq(buffer_string(&heard), "");
}

TEST(a_fault_on_a_wrong_guess_is_taken_back) {
    begin();
    play(6);
    uint64_t hash = state_hash(&session.console);
    ck_assert(!correct(1, "..y.."));
    ck_assert(correct(3, "."));
    play(2);
    ck_assert_uint_eq(state_hash(&session.console), hash);
}

TEST(a_tick_that_logs_more_than_can_be_held_says_so) {
    begin();
    tap(CT_UP);
    ahead_confirm_all(&session);
    assert_contains(buffer_string(&said),
                    " 64;one tick logged more than 64K, and its last 35 lines");
}

TEST(the_audit_finds_state_that_snapshots_miss) {
    begin();
    for (int tick = 0; tick < 5; tick++) {
        play(1);
        audit_note(&session.audit, &session.console);
    }
    ck_assert(audit_check(&session.audit, &session.rollback, &err));
    session.console.list.lowest_layer ^= 1; // The picture,
    audit_note(&session.audit, &session.console);
    ck_assert(!audit_check(&session.audit, &session.rollback, &err));
    assert_contains(err.message, "tick 4 gave another picture");
    session.console.random++; // and the state, changed other than by a tick.
    audit_note(&session.audit, &session.console);
    ck_assert(!audit_check(&session.audit, &session.rollback, &err));
    assert_contains(err.message, "tick 4 gave another state");
}

TEST(a_checked_run_says_and_stores_and_records_the_same_as_a_plain_one) {
    write_random_input("moves", 400);
    const char *out[2];
    for (int i = 0; i < 2; i++) {
        out[i] =
            shell_ok("cartty run %s --backend headless --input moves --ticks 400 --hash --data d%d "
                     "--record %d.replay --wav %d.wav %s",
                     DIGGER, i, i, i, i ? "--check-rollback" : "");
    }
    assert_contains(out[1], "ticks run again, all equal");
    ck_assert_str_eq(hash_in(out[0]), hash_in(out[1]));
    shell_ok("cmp 0.replay 1.replay && cmp 0.wav 1.wav && cmp d0/*/game.save d1/*/game.save");
}
