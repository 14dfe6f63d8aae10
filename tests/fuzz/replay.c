// Fuzzes the replay file. It goes on past a hash that differs, which nearly all will.
#include <stdlib.h>

#include "tests/fuzz/support/kept.h"
#include "tests/fuzz/support/play.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { TICKS = 12 };
    static Replay replay;
    Timeline *timeline = kept_timeline();
    const Console *console = timeline->console;
    Bytes file = kept_seal(data, size);
    Error err;
    ENSURE(timeline_start(timeline, 0, (Bytes){0}));
    bool goes_on =
        replay_open(&replay, console->cart, file, &err) && replay_begin(&replay, timeline, &err);
    for (int tick = 0; tick < TICKS && goes_on && !console->vm.trap; tick++) {
        if (tick == TICKS / 2) {
            replay_rewind(&replay, timeline, timeline_rewind(timeline, 2));
            kept_show(console);
        }
        goes_on = replay_tick(&replay, timeline, &err) || err.code == ERR_REPLAY_DIFFERS;
    }
    free((void *)file.data);
    return 0;
}
