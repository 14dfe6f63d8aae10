// Fuzzes the state file. What is accepted must play, and rewind to the very same state.
#include "kernel/history/state.h"

#include <stdlib.h>

#include "tests/fuzz/kept.h"
#include "tests/fuzz/play.h"

static void play(Timeline *timeline) {
    const InputRecord record = {.count = 1, .events = {{CT_EVENT_PRESS, 0, 1, 2, CT_A}}};
    const Console *console = timeline->console;
    kept_show(console);
    if (!timeline_tick(timeline, &record)) {
        return;
    }
    kept_show(console);
    uint64_t hash = state_hash(console);
    if (timeline_tick(timeline, &record)) {
        ENSURE(timeline_rewind(timeline, 1) == 1 && state_hash(console) == hash);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Timeline *timeline = kept_timeline();
    Bytes file = kept_seal(data, size);
    Envelope envelope;
    Error err;
    timeline->has_begun = false; // So that no input depends on the one before.
    if (envelope_open(&envelope, STORED_STATE, timeline->console->cart, file, &err) &&
        timeline_load(timeline, envelope.content, &err)) {
        play(timeline);
    }
    free((void *)file.data);
    return 0;
}
