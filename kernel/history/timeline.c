#include "kernel/history/timeline.h"

#include "kernel/history/state.h"

void timeline_init(Timeline *timeline, const TimelineDesc *desc) {
    Arena *arena = desc->arena;
    *timeline = (Timeline){.console = desc->console, .arena = arena, .is_recording = desc->records};
    rewind_init(&timeline->rewind, &desc->rewind, desc->console, desc->rewind_arena);
    size_t room = 0;
    // Kept rather than taken, since zeroing it could touch every page.
    timeline->journal.bytes = arena_free_space(arena, &room);
    timeline->journal.capacity = (uint32_t)min_i64((int64_t)room / 2, CART_MAX_BYTES / 2);
    arena_keep(arena, "journal", timeline->journal.capacity);
}

// True when the journal takes a start or a state now.
static bool prepare_journal(Timeline *timeline) {
    if (!timeline->is_recording) {
        timeline->journal.size = 0;
        timeline->is_full = timeline->is_behind = false;
    }
    return !timeline->is_full;
}

static void journal_the_present(Timeline *timeline) {
    timeline->is_full =
        !prepare_journal(timeline) || !journal_add_state(&timeline->journal, timeline->console);
}

static void note_fault(Timeline *timeline, const InputRecord *record) {
    if (!timeline->is_full && timeline->console->vm.trap != TRAP_INTERRUPTED) {
        timeline->is_full = !journal_add_fault(&timeline->journal, record);
    }
}

bool timeline_start(Timeline *timeline, uint64_t seed, Bytes save) {
    Console *console = timeline->console;
    if (timeline->has_begun) {
        state_reset(console);
        timeline->sound_is_stale = true;
    }
    timeline->has_begun = true;
    rewind_forget(&timeline->rewind);
    timeline->is_full =
        !prepare_journal(timeline) || !journal_add_start(&timeline->journal, seed, save);
    console_set_save(console, save);
    bool ok = console_start(console, seed);
    if (!ok) {
        note_fault(timeline, NULL);
    }
    return ok;
}

bool timeline_advance(Timeline *timeline, const InputRecord *record) {
    Console *console = timeline->console;
    Journal *journal = &timeline->journal;
    bool is_long = journal->size > TIMELINE_UNRECORDED_BYTES &&
                   journal->size - journal->ticks_at > TIMELINE_LEAST_INPUT_BYTES;
    if (timeline->is_behind || (is_long && !timeline->is_recording && !timeline->is_full)) {
        journal_the_present(timeline);
    }
    if (!rewind_tick(&timeline->rewind, console, record)) {
        note_fault(timeline, record);
        return false;
    }
    if (!timeline->is_full) {
        uint64_t hash = timeline->is_recording ? state_hash(console) : 0;
        timeline->is_full =
            !journal_add_tick(journal, record, timeline->is_recording ? &hash : NULL);
    }
    return true;
}

void timeline_freshen_sound(Timeline *timeline) {
    if (timeline->sound_is_stale) {
        voices_restate(&timeline->console->voices);
        timeline->sound_is_stale = false;
    }
}

bool timeline_tick(Timeline *timeline, const InputRecord *record) {
    bool ok = timeline_advance(timeline, record);
    if (ok) {
        timeline_freshen_sound(timeline);
    }
    return ok;
}

// A display list could not be trusted, so a state has none. The picture comes from a tick that is
// then undone.
static bool read_with_picture(Console *console, Bytes sections, Error *err) {
    if (!state_read(console, sections, err)) {
        return false;
    }
    console->is_rehearsing = true;
    console_tick(console, &(InputRecord){0});
    console->is_rehearsing = false;
    return state_read(console, sections, err);
}

// Only reading a state shows whether it is sound, so the present is put aside first.
static bool read_or_stay(Timeline *timeline, Bytes sections, Error *err) {
    Console *console = timeline->console;
    size_t mark = timeline->arena->used;
    uint32_t size = state_size(console);
    uint8_t *at = arena_take(timeline->arena, "state", size);
    bool ok = arena_check(timeline->arena, err);
    if (ok) {
        Bytes present = {at, size};
        StreamOut out = stream_into(&at);
        state_write(console, &out);
        ok = read_with_picture(console, sections, err);
        ENSURE(ok || read_with_picture(console, present, &(Error){0}));
    }
    arena_rewind(timeline->arena, mark);
    return ok;
}

bool timeline_load(Timeline *timeline, Bytes sections, Error *err) {
    bool has_present = timeline->has_begun && !timeline->console->vm.trap;
    timeline->has_begun = true;
    if (has_present ? !read_or_stay(timeline, sections, err)
                    : !read_with_picture(timeline->console, sections, err)) {
        return false;
    }
    rewind_forget(&timeline->rewind);
    journal_the_present(timeline);
    timeline->sound_is_stale = true;
    return true;
}

static void go_back(Timeline *timeline, uint32_t tick, bool needs_picture) {
    Console *console = timeline->console;
    bool is_in_journal = console->ticks - tick <= console->ticks - timeline->journal.first_tick;
    rewind_to(&timeline->rewind, console, tick, needs_picture);
    if (is_in_journal && !timeline->is_full && !timeline->is_behind) {
        journal_cut(&timeline->journal, tick);
    } else {
        timeline->is_behind = !timeline->is_recording;
    }
}

uint32_t timeline_rewind(Timeline *timeline, uint32_t ticks) {
    ticks = min_u32(ticks, rewind_reach(&timeline->rewind, timeline->console));
    if (ticks > 0) {
        go_back(timeline, timeline->console->ticks - ticks, true);
        timeline->sound_is_stale = true;
    }
    return ticks;
}

void timeline_go_back(Timeline *timeline, uint32_t tick) {
    go_back(timeline, tick, false);
}

void timeline_retract(Timeline *timeline, uint32_t tick) {
    Console *console = timeline->console;
    go_back(timeline, tick,
            max_u32(console->ticks - tick, 1) <= rewind_reach(&timeline->rewind, console));
    console->voices.command_count = 0;
    timeline->sound_is_stale = true;
}

Bytes timeline_journal(Timeline *timeline) {
    if (timeline->is_behind && !timeline->console->vm.trap) {
        journal_the_present(timeline);
    }
    return journal_bytes(&timeline->journal);
}

bool timeline_stop_recording(Timeline *timeline) {
    bool was_recording = timeline->is_recording;
    timeline->is_recording = false;
    return was_recording;
}

void timeline_cut(Timeline *timeline) {
    timeline->is_recording = false;
    rewind_forget(&timeline->rewind);
    journal_the_present(timeline);
}
