// tests/support/games.h: the bundled games, for tests and benchmarks.
#ifndef TESTS_SUPPORT_GAMES_H
#define TESTS_SUPPORT_GAMES_H

// All but the last take well under a millisecond a tick.
static const char *const GAMES[] = {"lamplighter", "starwake", "undercroft", "moth",
                                    "ducks",       "thaw",     "swarm"};
enum { LIGHT_GAMES = sizeof GAMES / sizeof *GAMES - 1 };

// Plays tests/games/NAME.input headless.
void assert_game_is_finished(const char *name, const char *options);

#endif
