#include "tools/player/capture/recording.h"

#include "tools/os/memory.h"
#include "tools/os/new_file.h"

#define DRAFT_NS (5 * NS_PER_SECOND)

static bool write_journal(const char *path, const Cart *cart, Bytes journal, Error *err) {
    NewFile file;
    if (!new_file_open(&file, path, err)) {
        return false;
    }
    StreamOut out = new_file_stream(&file);
    Sealer sealer;
    envelope_begin(&sealer, STORED_REPLAY, cart, &out);
    stream_put(&sealer.content, journal.data, journal.size);
    envelope_end(&sealer);
    return new_file_commit(&file, err);
}

bool replay_write(const Session *session, const char *path, Error *err) {
    Bytes journal = journal_bytes(&session->timeline.journal);
    return journal.size ? write_journal(path, &session->cart, journal, err)
                        : error_set(err, ERR_NO_ROOM,
                                    "%s: the state does not fit in this player's journal. Build "
                                    "the player with a larger BLOCK_MIB.",
                                    path);
}

// A draft that fails is not reported, since the last write will meet the same trouble.
static NextWork write_draft(void *user) {
    Recording *recording = user;
    if (recording->is_drafting) {
        write_journal(recording->path, recording->cart, recording->draft, &(Error){0});
        memory_unmap(recording->draft.data, recording->draft.size);
        recording->is_drafting = false;
    }
    return (NextWork){0};
}

// A pipe or a device would get every draft, one after another.
bool recording_open(Recording *recording, const char *path, const Session *session, Error *err) {
    FileKind kind = file_info(path).kind;
    recording->path = path;
    recording->cart = &session->cart;
    return !session->desc.is_live || (kind != FILE_NONE && kind != FILE_PLAIN) ||
           background_start(&recording->background, (BackgroundDesc){write_draft, recording, false},
                            err);
}

void recording_update(Recording *recording, const Session *session) {
    const Loop *loop = &session->loop;
    background_pump(&recording->background, false);
    if (!recording->background.is_running || recording->is_drafting ||
        loop->now_ns < recording->due_ns || loop->steps == recording->steps) {
        return;
    }
    Bytes journal = journal_bytes(&session->timeline.journal);
    uint8_t *copy = recording->due_ns && journal.size ? memory_map(journal.size) : NULL;
    if (copy) {
        recording->draft = (Bytes){memcpy(copy, journal.data, journal.size), journal.size};
        recording->is_drafting = true;
        background_wake(&recording->background);
    }
    recording->due_ns = loop->now_ns + DRAFT_NS;
    recording->steps = loop->steps;
}

bool recording_end(Recording *recording, Session *session, Error *err) {
    background_stop(&recording->background);
    return !timeline_stop_recording(&session->timeline) ||
           replay_write(session, recording->path, err);
}

bool recording_cut(Recording *recording, Session *session, const char *cause) {
    bool was_recording = session->timeline.is_recording;
    Error err;
    bool ok = recording_end(recording, session, &err);
    if (ok && was_recording) {
        error_set(&err, ERR_NONE, "%s: %s ends the recording, at tick %u.", recording->path, cause,
                  session->console.ticks);
    }
    if (was_recording) {
        session_tell(session, &err);
    }
    return ok;
}
