// The timeline, with no player around it.
#include "tests/support/travel.h"

#include "kernel/history/replay.h"
#include "kernel/history/state.h"
#include "tests/support/block.h"
#include "tests/support/fixture.h"

enum { MOST_TICKS = 9000 };

typedef struct {
    Cart cart;
    Console console;
    Timeline timeline;
    int lines;
} Game;

static InputRecord inputs[MOST_TICKS];
static uint64_t hashes[MOST_TICKS]; // Before each tick, as first played.
static Error err;

static void count_line(void *user, Bytes line) {
    ((Game *)user)->lines++;
}

static RewindDesc rewinding = {.limit_bytes = 8 * MIB};

static Game *load(Bytes image, bool records) {
    Game *game = heap_take(1, sizeof *game);
    ck_assert(cart_open(&game->cart, image, &err) &&
              console_load(&game->console, &game->cart, (ConsoleHost){game, count_line},
                           block_arena(), &err));
    Arena past = block_of(rewind_space_bytes(&game->console, rewinding.limit_bytes));
    timeline_init(&game->timeline,
                  &(TimelineDesc){&game->console, block_arena(), records, rewinding, &past});
    return game;
}

static Game *start(Bytes image, bool records) {
    for (int tick = 0; tick < MOST_TICKS; tick++) {
        inputs[tick] = (InputRecord){
            .count = random_int(0, 5) == 0,
            .events = {{random_int(CT_EVENT_PRESS, CT_EVENT_RELEASE), 0, 1, 2, random_int(0, 4)}}};
    }
    Game *game = load(image, records);
    ck_assert(timeline_start(&game->timeline, 7, (Bytes){0}));
    return game;
}

static void play_to(Game *game, uint32_t end) {
    for (uint32_t tick = game->console.ticks; tick <= end; tick++) {
        uint64_t hash = state_hash(&game->console);
        assert_quietly(!hashes[tick] || hashes[tick] == hash, "tick %u differs", tick);
        hashes[tick] = hash;
        assert_quietly(tick == end || timeline_tick(&game->timeline, &inputs[tick]), "a fault");
    }
}

static void add_bytes(void *buffer, const void *bytes, size_t size_bytes) {
    buffer_add(buffer, bytes, size_bytes);
}

static Bytes state_of(const Game *game) {
    Buffer state = {0};
    state_write(&game->console, &(StreamOut){add_bytes, &state});
    return buffer_bytes(&state);
}

// Plays the game's journal on another console, which must end up the same.
static Replay *assert_replays(Game *game) {
    Buffer file = {0};
    Sealer sealer;
    StreamOut out = {add_bytes, &file};
    envelope_begin(&sealer, STORED_REPLAY, &game->cart, &out);
    Bytes journal = timeline_journal(&game->timeline);
    stream_put(&sealer.content, journal.data, journal.size);
    envelope_end(&sealer);
    Game *other = load(game->cart.image, false);
    Replay *replay = heap_take(1, sizeof *replay);
    bool ok = replay_open(replay, &other->cart, buffer_bytes(&file), &err) &&
              replay_begin(replay, &other->timeline, &err);
    while (ok && !replay_is_over(replay)) {
        ok = replay_tick(replay, &other->timeline, &err);
    }
    ck_assert_msg(ok, "%s", err.message);
    ck_assert_uint_eq(state_hash(&other->console), state_hash(&game->console));
    return replay;
}

// Fills `filled` bytes with the tick's number, grows its memory and table, logs and saves.
static Bytes filler(uint32_t filled) {
    Fixture *f = fixture_new();
    f->config.settings.ram_bytes = filled / (64 * KIB) * 64 * KIB + 256 * KIB;
    Bytes code = assemble(heap_format(
        "(module (import \"cartty\" \"ticks\" (func $ticks (result i32)))"
        " (import \"cartty\" \"write\" (func $write (param i32 i32)))"
        " (import \"cartty\" \"save\" (func $save (param i32 i32) (result i32)))"
        " (memory %u) (table 1 funcref) (data (i32.const 0) \"\\n\") (data $once \"x\")"
        " (func $tick (export \"cart_tick\") (call $write (i32.const 0) (i32.const 1))"
        "  (drop (call $save (i32.const 8) (i32.const 4)))"
        "  (memory.fill (i32.const 8) (i32.or (call $ticks) (i32.const 1)) (i32.const %u))"
        "  (if (i32.eq (call $ticks) (i32.const 40)) (then"
        "   (memory.init $once (i32.mul (memory.grow (i32.const 1)) (i32.const 65536)) (i32.const 0) (i32.const 1))"
        "   (data.drop $once) (drop (table.grow 0 (ref.func $tick) (i32.const 3)))))))",
        filled / (64 * KIB) + 1, filled));
    Buffer image = image_write(&f->config, &f->assets, code, BYTES_OF(""));
    return buffer_bytes(&image);
}

TEST_ROWS(rewinding_and_playing_the_same_input_again_is_an_unbroken_run, 3) {
    const char *const carts[] = {DIGGER, build_path("carts/lamplighter.cart"),
                                 build_path("carts/moth.cart")};
    Game *game = start(read_file(carts[row]), true);
    play_to(game, 300);
    for (int round = 0; round < 12; round++) {
        uint32_t back = (uint32_t)random_int(1, 120);
        uint32_t tick = game->console.ticks;
        ck_assert_uint_eq(timeline_rewind(&game->timeline, back), min_u32(back, tick - 1));
        play_to(game, tick + (uint32_t)random_int(0, 20));
    }
    ck_assert_uint_eq(assert_replays(game)->hashes, game->console.ticks);
}

TEST(a_rewind_brings_back_the_picture) {
    Game *game = start(read_file(DIGGER), false);
    uint64_t digests[100];
    for (uint32_t tick = 1; tick < COUNT_OF(digests); tick++) {
        play_to(game, tick);
        digests[tick] =
            hash_bytes(game->console.list.draws, game->console.list.count * sizeof(Draw), 0);
    }
    while (timeline_rewind(&game->timeline, 1)) {
        ck_assert_uint_eq(
            hash_bytes(game->console.list.draws, game->console.list.count * sizeof(Draw), 0),
            digests[game->console.ticks]);
    }
    ck_assert_uint_eq(game->console.ticks, 1);
}

TEST_ROWS(a_journal_stays_valid_across_other_input_a_load_and_a_restart, 2) {
    Game *game = start(read_file(DIGGER), row);
    play_to(game, 100);
    Bytes state = state_of(game);
    timeline_rewind(&game->timeline, 45);
    for (int tick = 0; tick < 70; tick++) {
        timeline_tick(&game->timeline, &inputs[1000 + tick]);
    }
    assert_replays(game);
    ck_assert(timeline_load(&game->timeline, state, &err));
    ck_assert_uint_eq(timeline_rewind(&game->timeline, 5), 0);
    play_to(game, 150);
    timeline_rewind(&game->timeline, 20);
    assert_replays(game);
    ck_assert(timeline_start(&game->timeline, 7, (Bytes){0}));
    play_to(game, 60);
    ck_assert_uint_eq(assert_replays(game)->hashes, row ? 125 + 30 + 60 : 0);
}

TEST(what_is_simulated_again_neither_logs_nor_saves_and_growth_is_undone) {
    Game *game = start(filler(100), false);
    play_to(game, 50);
    game->console.save.is_new = false;
    timeline_rewind(&game->timeline, 15);
    ck_assert(game->lines == 50 && !game->console.save.is_new);
    ck_assert_uint_eq(game->console.vm.memory_size, 64 * KIB);
    play_to(game, 50);
    ck_assert(timeline_start(&game->timeline, 7, (Bytes){0}));
    play_to(game, 50);
}

TEST(the_oldest_is_forgotten_and_a_minute_is_kept) {
    Game *game = start(filler(40 * KIB), false);
    for (int tick = 0; tick < MOST_TICKS; tick++) {
        if (tick == MOST_TICKS - 3600) {
            hashes[tick] = state_hash(&game->console);
        }
        timeline_tick(&game->timeline, &inputs[tick]);
    }
    ck_assert_uint_lt(rewind_reach(&game->timeline.rewind, &game->console), 100 * 60);
    ck_assert_uint_eq(timeline_rewind(&game->timeline, 3600), 3600);
    ck_assert_uint_eq(state_hash(&game->console), hashes[MOST_TICKS - 3600]);
    ck_assert_uint_gt(timeline_rewind(&game->timeline, UINT32_MAX), 0);
    ck_assert_uint_eq(game->console.vm.memory[8], (uint8_t)(game->console.ticks - 1) | 1);
}

// The last is larger than the whole limit.
TEST_ROWS(a_heavy_cart_gets_a_shorter_past_and_is_never_refused_one, 3) {
    const uint32_t filled[] = {400 * KIB, 2 * MIB, 9 * MIB};
    const uint32_t least_ticks[] = {8 * 60, 100, REWIND_SURE_TICKS - 1};
    const uint32_t ticks[] = {900, 400, 200};
    Game *game = start(filler(filled[row]), false);
    const Rewind *rewind = &game->timeline.rewind;
    for (uint32_t tick = 0; tick < ticks[row]; tick++) {
        ck_assert(timeline_tick(&game->timeline, &inputs[tick]));
        uint32_t used = tape_used_bytes(&rewind->tape) + mirror_used_bytes(&rewind->mirror);
        assert_quietly(row == 2 || used <= rewinding.limit_bytes + 8 * KIB, "%u bytes", used);
        assert_quietly(rewind_reach(rewind, &game->console) >= min_u32(tick, least_ticks[row]),
                       "the past is too short at tick %u", tick);
    }
    ck_assert_uint_lt(timeline_rewind(&game->timeline, UINT32_MAX), ticks[row] - 1);
    ck_assert_uint_eq(game->console.vm.memory[filled[row]], (uint8_t)(game->console.ticks - 1) | 1);
}

TEST(one_large_change_that_fits_leaves_the_past_before_it) {
    Game *game = start(filler(3 * MIB), false);
    for (uint32_t tick = 0; tick < 120; tick++) {
        if (tick == 2) { // From here on it changes nothing.
            game->console.entries[ENTRY_TICK] = NULL;
        }
        ck_assert(timeline_tick(&game->timeline, &inputs[tick]));
    }
    ck_assert_uint_eq(rewind_reach(&game->timeline.rewind, &game->console), 119);
}

static int64_t slow_clock_ns(void) {
    static int64_t now_ns;
    return now_ns += 1500000;
}

TEST(slow_ticks_make_short_chapters) {
    rewinding.clock_ns = slow_clock_ns;
    Game *game = start(filler(100), false);
    play_to(game, 90);
    ck_assert_uint_eq(game->timeline.rewind.count, 90 / 3);
    while (timeline_rewind(&game->timeline, 1)) {
        assert_quietly(state_hash(&game->console) == hashes[game->console.ticks], "it differs");
    }
}

static void note_hash(void *shown, const Console *console) {
    assert_quietly(state_hash(console) == hashes[console->ticks], "tick %u differs",
                   console->ticks);
    ++*(uint32_t *)shown;
}

TEST_ROWS(an_excerpt_plays_the_latest_ticks_on_another_console, 2) {
    Game *game = start(read_file(DIGGER), false);
    play_to(game, 200);
    Excerpt excerpt;
    rewind_excerpt(&game->timeline.rewind, &game->console, row ? 77 : 999, &excerpt, block_arena());
    play_to(game, 250);
    uint32_t shown = 0;
    Game *other = load(game->cart.image, false);
    excerpt_play(&excerpt, &other->console, note_hash, &shown);
    ck_assert_uint_eq(shown, row ? 77 : 200);
    ck_assert_uint_eq(other->console.ticks, 200);
}

TEST(a_flood_of_input_keeps_the_journal_short_and_true) {
    Game *game = start(filler(100), false);
    for (int tick = 0; tick < 900; tick++) {
        inputs[tick].count = INPUT_EVENTS_PER_TICK;
    }
    play_to(game, 900);
    ck_assert_uint_lt(game->timeline.journal.size, TIMELINE_UNRECORDED_BYTES + 2 * KIB);
    assert_replays(game);
    ck_assert_uint_eq(timeline_rewind(&game->timeline, 600), 600);
    assert_replays(game);
    timeline_rewind(&game->timeline, 1);
    play_to(game, 310);
    assert_replays(game);
}

TEST(a_full_recording_keeps_what_it_has) {
    Game *game = start(filler(100), true);
    game->timeline.journal.capacity = 1000;
    while (!game->timeline.is_full) {
        play_to(game, game->console.ticks + 1);
    }
    timeline_rewind(&game->timeline, 1);
    ck_assert_uint_gt(assert_replays(game)->hashes, 50);
}

// The sanitizers judge those that pass.
TEST(a_forged_state_is_refused_with_the_game_unharmed_or_else_plays) {
    Game *game = start(read_file(DIGGER), false);
    play_to(game, 200);
    Bytes good = state_of(game);
    uint8_t *forged = heap_take(good.size, 1);
    uint32_t after_ram = 32 + get_u32(good.data + 28);
    int refused = 0;
    for (int round = 0; round < 1500; round++) {
        memcpy(forged, good.data, good.size);
        int at = round % 8 ? random_int((int)after_ram, (int)good.size - 1) : random_int(0, 48);
        forged[at] ^= (uint8_t)(1 << random_int(0, 7));
        uint32_t size = round % 50 ? good.size : (uint32_t)at;
        if (timeline_load(&game->timeline, (Bytes){forged, size}, &err)) {
            timeline_tick(&game->timeline, &inputs[round]);
            assert_quietly(timeline_load(&game->timeline, good, &err), "%s", err.message);
        } else {
            refused++;
            assert_quietly(err.code == ERR_STORED_DAMAGED, "%s", err.message);
        }
        assert_quietly(state_hash(&game->console) == hashes[200], "round %d did harm", round);
    }
    ck_assert_int_gt(refused, 100);
    play_to(game, 210);
}

TEST(a_state_cannot_name_a_function_that_does_not_exist) {
    Game *game = start(filler(100), false);
    game->console.vm.tables[0].entries[0] = game->console.module.function_count + 1;
    ck_assert(!state_read(&game->console, state_of(game), &err));
    assert_contains(err.message, "'WASM'");
}

TEST(after_a_jump_the_game_lets_go_of_what_is_up_and_holds_what_is_down) {
    InputQueue queue = {0};
    InputState state = {.held = {1 << CT_LEFT | 1 << CT_A}, .axes = {{0, 0, 90}}};
    input_key(&queue, CT_KEY_RIGHT, true);
    input_key(&queue, 'z', true);
    queue.count = 0;
    input_catch_up(&queue, &state);
    InputRecord record;
    input_take(&queue, &record);
    input_apply(&state, &record);
    ck_assert(state.held[0] == (1 << CT_RIGHT | 1 << CT_A) && state.released[0] == 1 << CT_LEFT);
    ck_assert(!state.pressed[0] && !state.axes[0][2] && input_has_key(state.keys_held, 'z'));
}
