#include "tools/player/session/travel.h"

#include "kernel/history/state.h"
#include "tools/os/clock.h"
#include "tools/player/session/ahead.h"
#include "tools/player/session/state_file.h"

bool travel_watch(Session *session, const char *name, Bytes replay, Error *err) {
    Replay opened = {0};
    if (name && !replay_open(&opened, &session->cart, replay, err)) {
        return error_in_file(err, name);
    }
    session->replay = opened;
    session->replay_name = name;
    return true;
}

void travel_add_verdict(const Session *session, Text *text) {
    const Replay *replay = &session->replay;
    text_add(text, "replay: %s%llu ticks, %llu hashes equal",
             replay_is_over(replay) ? "" : "stopped early, after ",
             (unsigned long long)replay->ticks, (unsigned long long)replay->hashes);
}

void travel_note_difference(Session *session) {
    error_in_file(&session->failure, session->replay_name);
    session_tell(session, &session->failure);
    session->differs = true;
}

static void start(Session *session, Bytes save) {
    Storage *storage = &session->storage;
    session->differs = false;
    session->step = LOOP_WAITED;
    if (!session->replay_name) {
        session->seed = session->desc.has_seed ? session->desc.seed : random_number();
        storage_follow(storage, save);
        scoreboard_note_start(&storage->scoreboard);
        timeline_start(&session->timeline, session->seed, save);
    } else if (!replay_begin(&session->replay, &session->timeline, &session->failure)) {
        travel_note_difference(session);
    }
    storage_collect(storage, &session->console, !session->replay_name);
    session->sharing.has_jumped = true;
}

void travel_catch_up(Session *session) {
    InputQueue *queue = session_queue(session);
    queue->count = 0;
    script_seek(&session->script, session->console.ticks, queue);
    if (!session->desc.is_live) {
        input_adopt(queue, &session->console.input);
    }
    input_catch_up(queue, session_own_input(session));
}

static void follow_save(Session *session) {
    const Save *save = &session->console.save;
    storage_follow(&session->storage, (Bytes){save->bytes, save->size});
}

// After a jump to a start or a state.
static void land(Session *session, bool has_picture) {
    follow_save(session);
    session->sharing.has_jumped = true;
    loop_jumped(&session->loop, has_picture);
    travel_catch_up(session);
}

static bool load(Session *session, const char *path, Error *err) {
    ahead_confirm_all(session);
    if (!state_file_load(path, &session->cart, &session->timeline, session->arena, err)) {
        return false;
    }
    session->step = LOOP_WAITED;
    scoreboard_note_loaded_state(&session->storage.scoreboard, &session->console);
    land(session, true);
    return true;
}

bool travel_begin(Session *session, Bytes state, Error *err) {
    if (state.size) {
        bool ok = timeline_load(&session->timeline, state, err);
        land(session, ok);
        return ok;
    }
    if (session->desc.load_state) {
        return load(session, session->desc.load_state, err);
    }
    start(session, storage_newest(&session->storage, false));
    if (session->loop.steps) {
        land(session, false);
    } else { // What was pressed during the very first start is for the first tick.
        loop_jumped(&session->loop, false);
    }
    return true;
}

void travel_restart(Session *session) {
    ahead_confirm_all(session);
    start(session, storage_newest(&session->storage, true));
    land(session, false);
}

uint32_t travel_rewind(Session *session, uint32_t ticks) {
    ahead_confirm_all(session);
    ticks = timeline_rewind(&session->timeline, ticks);
    if (ticks && session->replay_name && !session->console.vm.trap) {
        replay_rewind(&session->replay, &session->timeline, ticks);
    }
    follow_save(session);
    scoreboard_note_rewind(&session->storage.scoreboard, &session->console);
    loop_went_back(&session->loop, ticks);
    return ticks;
}

bool travel_save_as(Session *session, const char *path, Error *err) {
    ahead_confirm_all(session);
    scoreboard_note_saved_state(&session->storage.scoreboard, &session->console);
    return state_file_write(path, &session->console, err);
}

static bool check_keeping(const Session *session, Error *err) {
    if (session->replay_name) {
        return error_set(err, ERR_USAGE, "A replay leaves your states alone.");
    }
    return session->desc.storage.keeps_files ||
           error_set(err, ERR_USAGE,
                     "A scripted run leaves your states alone. Give it --data DIR.");
}

bool travel_save(Session *session, const char *name, Error *err) {
    const Folder *folder = &session->storage.folder;
    return check_keeping(session, err) && folder_make(folder, err) &&
           travel_save_as(session, folder_file(folder, name).text, err);
}

bool travel_load(Session *session, const char *name, Error *err) {
    return check_keeping(session, err) &&
           load(session, folder_file(&session->storage.folder, name).text, err);
}

// Loading the state that it has gives the picture, and forgets a past that no longer leads here.
void travel_after_edit(Session *session) {
    ahead_confirm_all(session);
    size_t mark = session->arena->used;
    Bytes sections = state_in_arena(&session->console, session->arena);
    if (!sections.size || !timeline_load(&session->timeline, sections, &(Error){0})) {
        timeline_cut(&session->timeline);
    }
    arena_rewind(session->arena, mark);
    session->sharing.has_jumped = true;
    loop_jumped(&session->loop, false);
}

void travel_undo(Session *session, Bytes state) {
    ENSURE(state_read(&session->console, state, &(Error){0}));
    timeline_cut(&session->timeline);
    session->timeline.sound_is_stale = true;
}
