#include "tools/player/session/ahead.h"

bool ahead_open(Session *session, bool has_past, Error *err) {
    rollback_init(&session->rollback, &session->timeline, session->arena);
    return arena_check(session->arena, err) &&
           (has_past || error_set(err, ERR_NO_ROOM,
                                  "%s: the system gave no memory for going back in time. Close "
                                  "other programs, or raise the limit that `ulimit -v` shows.",
                                  session->desc.name));
}

bool ahead_correct(Session *session, uint32_t tick, const InputRecord *records, uint32_t count) {
    uint32_t was_at = session->console.ticks;
    ENSURE(count <= was_at - tick + (session->console.vm.trap != TRAP_NONE));
    bool is_heard = session->desc.hooks.hear && session_is_audible(session);
    bool ok = rollback_correct(&session->rollback, tick, records, count);
    if (is_heard) {
        session->desc.hooks.hear(session->desc.host.user, &session->console.voices);
    }
    if (session->desc.hooks.mend) {
        session->desc.hooks.mend(session->desc.host.user, &session->console.voices);
    }
    loop_went_back(&session->loop,
                   (uint32_t)max_int((int32_t)(was_at - session->console.ticks), 0));
    return ok;
}

void ahead_retract(Session *session, uint32_t tick) {
    uint32_t ticks = session->console.ticks - tick;
    rollback_retract(&session->rollback, tick);
    loop_went_back(&session->loop, ticks);
}

void ahead_confirm(Session *session) {
    storage_keep(&session->storage, rollback_confirm(&session->rollback));
}

void ahead_confirm_all(Session *session) {
    while (session->rollback.ahead > 0) {
        ahead_confirm(session);
    }
}

bool ahead_must_wait(const Session *session) {
    return rollback_is_full(&session->rollback) && !session->desc.checks_rollback;
}

static bool audit(Session *session) {
    if (!audit_check(&session->audit, &session->rollback, &session->failure)) {
        error_in_file(&session->failure, session->desc.name);
        session_tell(session, &session->failure);
        session->differs = true;
    }
    if (rollback_is_full(&session->rollback)) {
        ahead_confirm(session);
    }
    return !session->differs && !session->console.vm.trap;
}

bool ahead_tick(Session *session, InputRecord *record) {
    Console *console = &session->console;
    if (ahead_must_wait(session) || (session->desc.checks_rollback && !audit(session))) {
        return !console->vm.trap;
    }
    // The stored table lacks a score that is still held, and must not take it from the game's.
    if (!rollback_holds_scores(&session->rollback)) {
        scoreboard_send(&session->storage.scoreboard, console, record);
    }
    if (!rollback_tick(&session->rollback, record)) {
        return false;
    }
    timeline_freshen_sound(&session->timeline);
    if (session->desc.checks_rollback) {
        audit_note(&session->audit, console);
    }
    return true;
}
