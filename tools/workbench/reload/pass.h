// tools/workbench/reload/pass.h: moves a part of the state to another build through its stored
// form, whose reader checks it against the new cart.
#ifndef TOOLS_WORKBENCH_RELOAD_PASS_H
#define TOOLS_WORKBENCH_RELOAD_PASS_H

#include "kernel/base/arena.h"
#include "kernel/base/stream.h"

// `write` uses the name `out`, and `read` the name `in`. False if there is no room, or it is
// refused.
#define PASS(scratch, write, read)                                                  \
    ({                                                                              \
        size_t room = 0;                                                            \
        StreamOut counter = {0};                                                    \
        StreamOut *out = &counter;                                                  \
        write;                                                                      \
        size_t mark = (scratch)->used;                                              \
        uint8_t *start = arena_free_space(scratch, &room);                          \
        uint8_t *at = start;                                                        \
        StreamIn stored = {{start, counter.size_bytes}, counter.size_bytes > room}; \
        StreamIn *in = &stored;                                                     \
        if (!stored.failed) {                                                       \
            arena_keep(scratch, "reload", counter.size_bytes);                      \
            StreamOut writer = stream_into(&at);                                    \
            out = &writer;                                                          \
            write;                                                                  \
            read;                                                                   \
            arena_rewind(scratch, mark);                                            \
        }                                                                           \
        !stored.failed;                                                             \
    })

#endif
