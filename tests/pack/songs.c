// The short ways to write a song, each against the same song written out in rows.
#include "tests/support/shell.h"

static const char INSTRUMENTS[] = "[instrument lead]\n[instrument drum]\nwave = noise\nnote = C5\n";

static Outcome listen_to(const char *name, const char *head, const char *patterns) {
    write_file(heap_format("%s.song", name), heap_format("%s\n%s%s", head, INSTRUMENTS, patterns));
    return shell("cartty listen %s.song --wav %s.wav", name, name);
}

static const char *const ALIKE[][3] = {
    // Lines continue a track, a number starts another, and the short ones repeat.
    {"", "[pattern a]\nlead: C4 . | E4:50\ndrum: x -\nlead 2: G3 A3@drum .\nLEAD 1: - G4\n",
     "lead drum lead\nC4 x G3\n. - A3@drum\nE4:50 x .\n- - G3\nG4 x A3@drum\n"},
    // Patterns of either kind play together. A short one repeats whole.
    {"order = b&a a",
     "[pattern a]\nlead: C4 D4 E4\nlead 2: G3 A3\n[pattern b]\ntracks = drum\nx\n.\n-\nx\n",
     "drum lead lead\nx C4 G3\n. D4 A3\n- E4 G3\nx C4 G3\nC4@lead G3 -\nD4@lead A3\nE4@lead G3\n"},
    // Each moves by itself, and an x stays.
    {"order = a+5&a-12", "[pattern a]\nlead: C4 x@drum Bb3\n",
     "lead lead\nF4 C3\nx@drum x@drum\nD#4 Bb2\n"},
    // A pattern's own name wins.
    {"order = a-2 a-2+2 a&b",
     "[pattern a]\nlead: C4\n[pattern a-2]\nlead: G4\n[pattern a&b]\nlead: E4\n",
     "lead\nG4\nA4\nE4\n"},
};

TEST_ROWS(a_song_sounds_as_it_would_written_out, COUNT_OF(ALIKE)) {
    ck_assert_str_eq(listen_to("short", ALIKE[row][0], ALIKE[row][1]).err, "");
    ck_assert_str_eq(
        listen_to("long", "", heap_format("[pattern all]\ntracks = %s", ALIKE[row][2])).err, "");
    shell_ok("cmp short.wav long.wav");
}

static const char *const MISTAKES[][3] = {
    {"", "C4 E4\nD4 F4\n", "s.song:6: error: a pattern is"},
    {"", "lead: C4\nlead:\n", "s.song:8: error: a pattern is"},
    {"", "lead two: C4\n", "s.song:7: error: a pattern is"},
    {"", "laed: C4\n", "no instrument 'laed'"},
    {"", "lead: C4 H4\n", "'H4' is no note"},
    {"", "", "s.song:6: error: a pattern is"},
    {"",
     "lead: x\nlead 2: x\nlead 3: x\nlead 4: x\nlead 5: x\nlead 6: x\nlead 7: x\nlead 8: x\nlead 9: x\n",
     "s.song:15: error: a pattern has up to 8 tracks"},
    {"order = a&a&a&a&a", "lead: x\ndrum: x\n", "s.song:1: error: patterns that play together"},
    {"order = a & a", "lead: x\n", "no spaces around"},
    {"order = a&b+2", "lead: x\n", "no pattern 'b'"},
    {"order = a+49", "lead: x\n", "up to 48 semitones"},
};

TEST_ROWS(a_mistake_is_named_once, COUNT_OF(MISTAKES)) {
    Outcome outcome =
        listen_to("s", MISTAKES[row][0], heap_format("[pattern a]\n%s", MISTAKES[row][1]));
    assert_contains(outcome.err, MISTAKES[row][2]);
    ck_assert_str_eq(strchr(outcome.err, '\n'), "\n");
    ck_assert_int_eq(outcome.status, 1);
}
