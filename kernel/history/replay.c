#include "kernel/history/replay.h"

#include "kernel/history/state.h"

static JournalReader reader_of(const Replay *replay) {
    return (JournalReader){.in = {replay->envelope.content, false}};
}

bool replay_open(Replay *replay, const Cart *cart, Bytes file, Error *err) {
    *replay = (Replay){0};
    if (!envelope_open(&replay->envelope, STORED_REPLAY, cart, file, err)) {
        return false;
    }
    JournalReader reader = reader_of(replay);
    bool begins = journal_next(&reader) && reader.entry.kind != JOURNAL_TICK;
    while (begins && !reader.entry.faults && journal_next(&reader)) {
        reader.idle_left = 0;
    }
    return (begins && !reader.in.failed && !reader.in.rest.size) ||
           envelope_damaged(STORED_REPLAY, err);
}

static bool differs(Error *err, uint32_t tick, const char *how, const Replay *replay) {
    return error_set(err, ERR_REPLAY_DIFFERS, "tick %u differs: %s. %s", tick, how,
                     replay->envelope.is_same_build
                         ? "Either the replay was altered, or this is a bug in Cartty."
                         : "It was recorded with another build of this cart; play it with that.");
}

static bool check(Replay *replay, const Console *console, uint32_t tick, Error *err) {
    const JournalEntry *entry = &replay->reader.entry;
    Trap trap = console->vm.trap;
    if (trap == TRAP_INTERRUPTED) {
        return true;
    }
    if (entry->faults != (trap != TRAP_NONE)) {
        return differs(err, tick,
                       trap ? "the cart faults, and in the replay it did not"
                            : "in the replay the cart faulted, and now it does not",
                       replay);
    }
    uint64_t hash = entry->has_hash && !trap ? state_hash(console) : entry->hash;
    if (hash != entry->hash) {
        char buffer[96];
        Text how = TEXT_OVER(buffer);
        text_add(&how, "the hash is %016llx, and the replay has %016llx", (unsigned long long)hash,
                 (unsigned long long)entry->hash);
        return differs(err, tick, buffer, replay);
    }
    replay->hashes += entry->has_hash;
    return true;
}

static bool jump(Replay *replay, Timeline *timeline, Error *err) {
    const JournalEntry *entry = &replay->reader.entry;
    if (entry->kind == JOURNAL_START) {
        timeline_start(timeline, entry->seed, entry->bytes);
    } else if (!timeline_load(timeline, entry->bytes, err)) {
        return false;
    }
    replay->jump = replay->reader;
    replay->jump_tick = timeline->console->ticks;
    replay->jump_hashes = replay->hashes;
    return check(replay, timeline->console, replay->jump_tick, err);
}

bool replay_begin(Replay *replay, Timeline *timeline, Error *err) {
    replay->reader = reader_of(replay);
    replay->ticks = replay->hashes = 0;
    ENSURE(journal_next(&replay->reader));
    return jump(replay, timeline, err);
}

bool replay_tick(Replay *replay, Timeline *timeline, Error *err) {
    const Console *console = timeline->console;
    while (!console->vm.trap && journal_next(&replay->reader)) {
        if (replay->reader.entry.kind == JOURNAL_TICK) {
            uint32_t tick = console->ticks;
            replay->ticks += timeline_tick(timeline, &replay->reader.entry.record);
            return check(replay, console, tick, err);
        }
        if (!jump(replay, timeline, err)) {
            return false;
        }
    }
    return true;
}

void replay_rewind(Replay *replay, const Timeline *timeline, uint32_t ticks) {
    replay->ticks -= ticks;
    replay->reader = replay->jump;
    replay->hashes = replay->jump_hashes;
    for (uint32_t tick = replay->jump_tick; tick != timeline->console->ticks; tick++) {
        journal_next(&replay->reader);
        replay->hashes += replay->reader.entry.has_hash;
    }
}
