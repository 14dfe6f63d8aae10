#include "tools/player/recording.h"

#include <sys/stat.h>

#include "tools/player/deck.h"
#include "tools/player/environment.h"
#include "tools/player/stored.h"
#include "tools/player/words.h"

#define DRAFT_NS (5 * NS_PER_SECOND)

static bool write_journal(const Player *player, const char *path, Error *err) {
    Bytes journal = journal_bytes(&player->timeline.journal);
    return journal.size ? stored_write(path, STORED_REPLAY, &player->cart, journal, err)
                        : error_set(err, ERR_NO_ROOM,
                                    "%s: the state does not fit in this player's journal. Build "
                                    "the player with a larger BLOCK_MIB.",
                                    path);
}

static void write_draft(const void *task, void *is_written) {
    const Player *player = task;
    *(bool *)is_written = write_journal(player, player->options->record, &(Error){0});
}

// A pipe or a device would get every draft, one after another.
static bool can_be_replaced(const char *path) {
    struct stat status;
    return stat(path, &status) != 0 || S_ISREG(status.st_mode);
}

static void finish_draft(Drafter *drafter) {
    if (drafter->child.pid) {
        child_finish(&drafter->child);
    }
}

// A draft that fails is not reported, since the last write will meet the same trouble.
void recording_draft(Player *player) {
    Drafter *drafter = &player->drafter;
    int64_t now_ns = player->loop.now_ns;
    if (!player->timeline.is_recording || !player_is_live(player) || now_ns < drafter->due_ns ||
        player->loop.steps == drafter->steps ||
        (drafter->child.pid && !child_has_answered(&drafter->child, 0))) {
        return;
    }
    finish_draft(drafter);
    if (drafter->due_ns && can_be_replaced(player->options->record)) {
        child_start(&drafter->child, write_draft, player, &drafter->is_written,
                    sizeof drafter->is_written, &(Error){0});
    }
    drafter->due_ns = now_ns + DRAFT_NS;
    drafter->steps = player->loop.steps;
}

bool recording_end(Player *player, Error *err) {
    if (!player->timeline.is_recording) {
        return true;
    }
    player->timeline.is_recording = false;
    finish_draft(&player->drafter);
    return write_journal(player, player->options->record, err);
}

void recording_cut(Player *player, const char *cause) {
    Error err;
    if (!player->timeline.is_recording) {
        return;
    }
    if (recording_end(player, &err)) {
        error_set(&err, ERR_NONE, "%s: %s ends the recording, at tick %u.", player->options->record,
                  cause, player->console.ticks);
    } else {
        player->has_failed = true;
    }
    deck_tell_error(player, &err);
}

// A run that is apart from the player's files must not replace their replay either.
static Folder folder_for_faults(const Player *player) {
    if (options_keep_files(player->options)) {
        return player->folder;
    }
    Folder state;
    Text path = TEXT_OVER(state.path.text);
    environment_add_folder(&path, "XDG_STATE_HOME", ".local/state");
    return folder_within(&state, "cartty/%.*s", WORD_ARGS(player->cart.id));
}

void recording_leave_fault(Player *player, Text *report) {
    if (player->options->replay || player->options->kiosk || player->timeline.is_full) {
        return;
    }
    Folder folder = folder_for_faults(player);
    Path own = folder_file(&folder, "fault.replay");
    bool is_recording = player->timeline.is_recording;
    const char *path = is_recording ? player->options->record : own.text;
    Error err;
    new_files_sweep(folder.path.text);
    if (is_recording ? recording_end(player, &err)
                     : folder_make(&folder, &err) && write_journal(player, path, &err)) {
        text_add(report, "To see it again: %s",
                 player->options->is_exported ? "" : "cartty replay ");
        text_add_printable(report, bytes_of_string(player->options->cart));
        text_add(report, player->options->is_exported ? " --replay " : " ");
        text_add_printable(report, bytes_of_string(path));
        text_add(report, "\n");
    } else {
        text_add(report, "There is no replay of it: %s\n", err.message);
    }
}
