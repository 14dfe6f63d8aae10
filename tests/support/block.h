// tests/support/block.h: what a player makes once, for the whole of a test: a block, and threads.
#ifndef TESTS_SUPPORT_BLOCK_H
#define TESTS_SUPPORT_BLOCK_H

#include "tools/os/memory.h"
#include "tools/os/thread.h"

Arena *block_arena(void);
const Workers *shared_workers(uint32_t count);

#endif
