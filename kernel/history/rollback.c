#include "kernel/history/rollback.h"

#include "kernel/sound/mend.h"

void rollback_init(Rollback *rollback, Timeline *timeline, Arena *arena) {
    *rollback =
        (Rollback){timeline, ARENA_ARRAY(arena, "rollback", HeldTick, ROLLBACK_TICKS), 0, 0, 0};
}

// Most ticks end their lines, so there is seldom anything to copy but the head.
static void copy_log(CartLog *to, const CartLog *from) {
    memcpy(to, from, offsetof(CartLog, line) + from->size);
}

bool rollback_tick(Rollback *rollback, const InputRecord *record) {
    Console *console = rollback->timeline->console;
    ENSURE(!rollback_is_full(rollback));
    rollback->first = console->ticks - rollback->ahead++;
    HeldTick *held = rollback_held(rollback, console->ticks);
    bool is_hashed = rollback->hash_period && console->ticks % rollback->hash_period == 0;
    held->hash_before = is_hashed ? state_hash(console) : 0;
    held->record = *record;
    held->lines.size = held->lines.dropped = 0;
    copy_log(&held->log_before, &console->log);
    console->held_lines = &held->lines;
    bool ok = timeline_advance(rollback->timeline, record);
    console->held_lines = NULL;
    held->effects = console_take_effects(console);
    if (held->effects.has_saved) {
        held->effects.save.data = memcpy(held->save, console->save.bytes, console->save.size);
    }
    return ok;
}

static void return_to(Rollback *rollback, uint32_t tick, void (*travel)(Timeline *, uint32_t)) {
    ENSURE(tick - rollback->first < rollback->ahead);
    travel(rollback->timeline, tick);
    copy_log(&rollback->timeline->console->log, &rollback_held(rollback, tick)->log_before);
    rollback->ahead = tick - rollback->first;
}

void rollback_go_back(Rollback *rollback, uint32_t tick) {
    return_to(rollback, tick, timeline_go_back);
}

void rollback_retract(Rollback *rollback, uint32_t tick) {
    return_to(rollback, tick, timeline_retract);
}

bool rollback_correct(Rollback *rollback, uint32_t tick, const InputRecord *records,
                      uint32_t count) {
    Console *console = rollback->timeline->console;
    Heard heard = mend_begin(&console->voices, console->ticks - tick);
    rollback_go_back(rollback, tick);
    for (uint32_t i = 0; i < count && !console->vm.trap && !console->quit; i++) {
        rollback_tick(rollback, &records[i]);
    }
    mend_end(&console->voices, &heard);
    return !console->vm.trap;
}

const Effects *rollback_confirm(Rollback *rollback) {
    ENSURE(rollback->ahead > 0);
    const HeldTick *held = rollback_held(rollback, rollback->first++);
    rollback->ahead--;
    console_release_lines(rollback->timeline->console, &held->lines);
    return &held->effects;
}

bool rollback_holds_scores(const Rollback *rollback) {
    bool holds = false;
    for (uint32_t i = 0; i < rollback->ahead; i++) {
        holds |=
            !score_table_is_empty(&rollback_held(rollback, rollback->first + i)->effects.scores);
    }
    return holds;
}
