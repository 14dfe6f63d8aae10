// Replays and states, as a user makes and plays them.
#include <sndfile.h>

#include "tests/support/travel.h"

static const char *headless(const char *cart) {
    return heap_format("cartty-play %s --backend headless", cart);
}

TEST_ROWS(a_run_that_is_saved_and_loaded_at_any_tick_is_an_unbroken_run, 3) {
    const char *const carts[] = {DIGGER, build_path("carts/lamplighter.cart"),
                                 build_path("carts/moth.cart")};
    const char *play = heap_format("%s --seed 9 --input moves --hash", headless(carts[row]));
    write_random_input("moves", 400);
    const char *end = hash_in(shell_ok("%s --ticks 400 --shot end.png --record r", play));
    for (int round = 0; round < 6; round++) {
        int tick = round ? random_int(1, 399) : 0;
        shell_ok("%s --ticks %d --save-state s", play, tick);
        assert_contains(
            shell_ok("%s --load-state s --ticks %d --shot s.png --record from_s", play, 400 - tick),
            end);
        shell_ok("cmp end.png s.png");
    }
    assert_contains(shell_ok("cartty replay %s from_s --hash", carts[row]), end);
    assert_contains(shell_ok("cartty replay %s r --hash", carts[row]),
                    heap_format("replay: 400 ticks, 400 hashes equal\n%s", end));
}

TEST(a_button_that_a_state_holds_stays_down_until_a_script_lets_go) {
    write_file("first", "0 mouse 5 6\n0 press right\n");
    write_file("second", "30 release right\n");
    shell_ok("cat first second > both; %s --input first --ticks 20 --save-state s",
             headless(DIGGER));
    const char *end = hash_in(shell_ok("%s --input both --ticks 50 --hash", headless(DIGGER)));
    assert_contains(shell_ok("%s --input second --load-state s --save-state s --ticks 30 --hash",
                             headless(DIGGER)),
                    end);
}

TEST(a_script_holds_a_key_until_it_lets_go_and_across_a_state) {
    write_game(
        "void cart_tick(void) { if (ct_key_down('w')) ct_log(\"%u %d\", ct_ticks(), ct_down(1, CT_UP));\n"
        "  for (CtEvent e; ct_next_event(&e);) if (e.kind == CT_EVENT_KEY_REPEAT) ct_log(\"again\"); }");
    write_file("moves", "2 press key w\n4 press key W # repeats\n5 release key w\n");
    ck_assert_str_eq(run_game("--input moves --ticks 9").out, "2 1\n3 1\n4 1\nagain\n");
    run_game("--input moves --ticks 3 --save-state s");
    ck_assert_str_eq(run_game("--input moves --ticks 6 --load-state s").out, "3 1\n4 1\nagain\n");
    write_file("moves", "2 press key\n");
    assert_contains(run_game("--input moves").err, "moves:1: expected a key");
}

static short *samples_of(const char *path, sf_count_t from, sf_count_t count) {
    short *samples = heap_take((size_t)count * 2, sizeof *samples);
    SNDFILE *file = sf_open(path, SFM_READ, &(SF_INFO){0});
    ck_assert(file && sf_seek(file, from, SEEK_SET) == from &&
              sf_readf_short(file, samples, count) == count);
    sf_close(file);
    return samples;
}

// How often a wave rises through zero, which is its pitch.
static int rises(const short *samples, size_t count) {
    int found = 0;
    for (size_t i = 1; i < count; i++) {
        found += samples[2 * i - 2] <= 0 && samples[2 * i] > 0;
    }
    return found;
}

TEST(music_goes_on_from_the_right_place_and_in_the_middle_of_a_note) {
    enum { TICK = 735, PIECE = 6 * TICK, PIECES = 25 };
    write_file("moves", "110 key z\n"); // A tone that glides.
    const char *play = heap_format("%s --input moves", headless(DIGGER));
    shell_ok("%s --ticks 300 --wav whole.wav; %s --ticks 120 --save-state s", play, play);
    shell_ok("%s --load-state s --ticks 180 --wav rest.wav", play);
    for (sf_count_t piece = 0; piece < PIECES; piece++) {
        int wanted = rises(samples_of("whole.wav", 120 * TICK + piece * PIECE, PIECE), PIECE);
        int heard = rises(samples_of("rest.wav", piece * PIECE, PIECE), PIECE);
        ck_assert_msg(wanted > 20 && abs_int(heard - wanted) <= (piece < 7 ? 8 : 1),
                      "piece %d: %d, not %d", (int)piece, heard, wanted);
    }
}

TEST(a_replay_brings_its_own_save_and_leaves_the_players_alone) {
    const char *play = heap_format("%s --ticks 5" KEEPING, headless(DIGGER));
    shell_ok("%s; %s --record r; %s; cp -a data before", play, play, play);
    assert_contains(shell_ok("cartty replay %s r" KEEPING, DIGGER), "game 2,");
    shell_ok("diff -r data before; rm -r data; cartty replay %s r && ! test -e data", DIGGER);
}

TEST(the_first_tick_that_differs_is_named) {
    write_game(
        "static volatile int n; void cart_tick(void) { if (ct_ticks() == 33) n = ct_size(DAT_X); }");
    write_file("game/assets/x.bin", "a");
    run_game("--ticks 50 --record r");
    forge_bit("r", "forged", 1 + 13 * 9); // A tick with no input has 13 bytes.
    Outcome run = shell("cartty replay game forged --hash");
    ck_assert(run.status == 1 && !*run.out);
    assert_contains(run.err, "forged: tick 40 differs");
    write_file("game/assets/x.bin", "ab");
    run = shell("cartty replay game r");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "r: tick 33 differs");
    assert_contains(run.err, "another build");
}

static const char *const FAULTS[][3] = {
    {"", ".local/state/cartty/game/fault.replay", "cart fault at tick 77: assertion"},
    {KEEPING, "data/cartty/game/fault.replay", "cart fault at tick 77: assertion"},
    {"--record r", "game r\n", "cart fault at tick 77: assertion"},
    {"--load-state s", "fault.replay", "cart fault at tick 77: assertion"},
    {"--seed 1", "fault.replay", "while starting"},
};

TEST_ROWS(a_fault_leaves_a_replay_that_reproduces_it_and_says_where, COUNT_OF(FAULTS)) {
    write_game("void cart_init(void) { ct_assert(ct_random() == 1896895516); }\n"
               "void cart_tick(void) { ct_assert(!ct_pressed(0, CT_B)); }");
    write_file("moves", "9 key z\n77 press b\n");
    ck_assert_str_eq(run_game("--ticks 20 --save-state s").err, "");
    Outcome run = run_game(heap_format("--input moves %s", FAULTS[row][0]));
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, FAULTS[row][1]);
    assert_contains(run.err, "To see it again: cartty replay");
    Outcome again = shell("%s", strstr(run.err, "cartty replay"));
    ck_assert_int_eq(again.status, 1);
    assert_contains(again.err, FAULTS[row][2]);
    assert_contains(again.out, "the fault came again");
}

#define POKE(at, bytes) "printf '" bytes "' | dd of=$F bs=1 seek=" #at " conv=notrunc status=none"

static const char *const SPOILED[][2] = {
    {POKE(40, "\\377"), "is damaged"},
    {"truncate -s -1 $F", "is damaged"},
    {"truncate -s 14 $F", "is damaged"},
    {"echo more >> $F", "is damaged"},
    {": > $F", "not a Cartty"},
    {POKE(8, "\\2"), "from a newer Cartty"},
    {"cp other/$KIND $F", "from another cart, 'game', and this is 'digger'"},
    {"cp other/$NEXT $F", ", not a "},
};

TEST_ROWS(a_spoiled_file_is_refused_by_name_and_left_untouched, 3) {
    const char *const files[] = {"data/cartty/digger/game.save", "state", "replay"};
    const char *const kinds[] = {"save", "state", "replay", "save"};
    const char *const options[] = {"--ticks 9" KEEPING, "--load-state state", "--replay replay"};
    write_game("void cart_tick(void) { ct_save(\"x\", 1); }");
    shell_ok("mkdir other; cartty run game --backend headless --ticks 1 --record other/replay "
             "--save-state other/state" KEEPING " && mv data/cartty/game/game.save other/save");
    shell_ok("%s --ticks 9 --record replay --save-state state" KEEPING " && cp %s good",
             headless(DIGGER), files[row]);
    for (size_t i = 0; i < COUNT_OF(SPOILED); i++) {
        shell_ok("F=%s KIND=%s NEXT=%s; cp good $F; %s; cp $F spoiled", files[row], kinds[row],
                 kinds[row + 1], SPOILED[i][0]);
        Outcome run = shell("%s %s", headless(DIGGER), options[row]);
        ck_assert(run.status == 1 && !*run.out);
        assert_contains(run.err, heap_format("%s: ", files[row]));
        assert_contains(run.err, SPOILED[i][1]);
        shell_ok("cmp spoiled %s", files[row]);
    }
}

TEST(a_state_of_another_build_is_refused) {
    write_game("void cart_tick(void) {}");
    run_game("--ticks 1 --save-state s");
    write_game("void cart_tick(void) { ct_random(); }");
    assert_contains(run_game("--ticks 1 --load-state s").err, "s: the state is from another build");
}

TEST(options_that_would_lose_something_are_wrong_usage) {
    shell_ok("cp %s d.cart; %s --ticks 1 --record r --save-state s", DIGGER, headless("d.cart"));
    const char *const wrong[] = {"replay d.cart",
                                 "replay d.cart r --seed 1",
                                 "replay d.cart r --save-state r",
                                 "run d.cart --record d.cart",
                                 "run d.cart --load-state s --record s",
                                 "run d.cart --record x --save-state x"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        ck_assert_int_eq(shell("cartty %s", wrong[i]).status, 2);
    }
}

TEST(an_option_needs_both_its_dashes) {
    Outcome run = shell("%s -xticks 1", headless(DIGGER));
    assert_contains(run.err, "there is no option -xticks. Did you mean --ticks?");
    ck_assert_int_eq(run.status, 2);
}
