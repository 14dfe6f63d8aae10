// What the adventure's own script never meets: going on from a save, and the options.
#include "tests/support/shell.h"

// Returns the options that tap those buttons in turn, with time for a fade between them.
static const char *tapping(const char *buttons) {
    shell_ok("t=0; for b in %s; do t=$((t + 100)); echo $t press $b; echo $((t + 1)) release $b; "
             "done > taps",
             buttons);
    return "--input taps --ticks 700";
}

// Returns the text in the save that the run leaves, where an `s` comes before each string.
static const char *play(const char *options) {
    shell_ok("cartty-play %s --backend headless --seed 1 --data data %s",
             build_path("carts/thaw.cart"), options);
    return shell_ok("cat $(find data -name game.save) | tr -cd '[:print:]'");
}

TEST(a_journey_goes_on_from_its_save_and_is_forgotten_only_on_request) {
    const char *in_pond =
        play(heap_format("--input %s --ticks 1900", source_path("tests/games/thaw.input")));
    assert_contains(in_pond, "snowdrop in pond");
    assert_contains(in_pond, "roomspond");
    const char *walked_out = play(tapping("a left"));
    assert_contains(walked_out, "snowdrop in pond");
    assert_contains(walked_out, "roomsvillage");
    assert_contains(play(tapping("down a a")), "snowdrop in pond");
    assert_lacks(play(tapping("down a down a")), "snowdrop in pond");
}

TEST(an_option_lasts_into_the_next_run) {
    play("--ticks 60 --wav usual.wav");
    play("--ticks 60 --wav again.wav");
    play(tapping("down a left left"));
    play("--ticks 60 --wav quieter.wav");
    shell_ok("cmp usual.wav again.wav && ! cmp usual.wav quieter.wav");
}
