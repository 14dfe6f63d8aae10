// tests/bench/terminal.h: what the benchmarks of clips and of games in a terminal share: the
// terminal that ours draws on, and ncurses as the peer.
#ifndef TESTS_BENCH_TERMINAL_H
#define TESTS_BENCH_TERMINAL_H

#include "term/device/traits.h"

extern const Traits BENCH_TERMINAL; // As xterm is.

// Makes a new screen the current one. Returns the file in memory that it writes to.
int bench_start_ncurses(Point size);

#endif
