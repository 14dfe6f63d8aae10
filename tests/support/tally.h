// tests/support/tally.h: a small game for tests of sharing. Z scores a point, and X submits the
// points. It counts its starts in its save, faults on C, and shows and logs all of that.
#ifndef TESTS_SUPPORT_TALLY_H
#define TESTS_SUPPORT_TALLY_H

// Writes the folder `game`, with the id `tally`, and packs it to `path`.
void pack_tally(const char *path, const char *title);

#endif
