#include "tools/player/run/results.h"

#include "kernel/history/state.h"
#include "tools/os/clock.h"
#include "tools/os/environment.h"
#include "tools/os/process.h"
#include "tools/os/signals.h"
#include "tools/player/run/places.h"
#include "tools/player/run/together.h"
#include "tools/player/session/ahead.h"
#include "tools/player/session/travel.h"

#define STOP_NS NS_PER_SECOND // For the stop hooks of the cart's modules.

void results_expect(Player *player, bool ok, const Error *err) {
    if (!ok) {
        log_error(&player->log, err);
        player->has_failed = true;
    }
}

void results_leave_fault(Player *player, Text *report) {
    const Options *options = player->options;
    Session *session = &player->session;
    if (IS_PAGE || options->replay || options->kiosk || session->timeline.is_full ||
        (session->sharing.is_guest && !session->timeline.is_recording)) {
        return;
    }
    Folder folder = places_for_faults(&session->storage, &session->cart);
    Path own = folder_file(&folder, "fault.replay");
    bool is_recording = session->timeline.is_recording;
    const char *path = is_recording ? options->record : own.text;
    Error err;
    new_files_sweep(folder.path.text);
    if (is_recording ? recording_end(&player->recording, session, &err)
                     : folder_make(&folder, &err) && replay_write(session, path, &err)) {
        text_add(report, "To see it again: %s", options->is_exported ? "" : "cartty replay ");
        text_add_printable(report, bytes_of_string(options->cart));
        text_add(report, options->is_exported ? " --replay " : " ");
        text_add_printable(report, bytes_of_string(path));
        text_add(report, "\n");
    } else {
        text_add(report, "There is no replay of it: %s\n", err.message);
    }
}

static void report_fault(Player *player, bool can_be_replayed) {
    Session *session = &player->session;
    Text report = TEXT_OVER(player->fault_report);
    ahead_confirm_all(session);
    fault_report(&session->console, &report);
    if (can_be_replayed) {
        results_leave_fault(player, &report);
    }
    console_flush_log(&session->console);
    log_message(&player->log, "%s: %.*s", player->options->cart, (int)report.length - 1,
                report.data);
    text_add(&report, "\nEsc: quit");
    loop_show_notice(&session->loop, report.data);
    player->faulted = true;
}

void results_report_fault(Player *player) {
    report_fault(player, true);
}

static bool has_whole_tick(const Session *session) {
    return session->has_begun && !session->console.vm.trap && !session->differs;
}

static bool write_state(Session *session, const char *path, Error *err) {
    return has_whole_tick(session)
               ? travel_save_as(session, path, err)
               : error_set(err, ERR_FILE,
                           "%s: not written, since the game did not end with a whole tick. "
                           "Stop earlier with --ticks.",
                           path);
}

static void write_files(Player *player) {
    const Options *o = player->options;
    Session *session = &player->session;
    Error err;
    results_expect(player, recording_end(&player->recording, session, &err), &err);
    results_expect(player, !o->save_state || write_state(session, o->save_state, &err), &err);
    results_expect(
        player, !o->shot || screenshot_write(o->shot, &session->console, 1, session->arena, &err),
        &err);
    results_expect(player, gif_recorder_finish(&player->gif, &err), &err);
    results_expect(player, !clipper_is_over(&player->clipper, true, &err) || err.code == ERR_NONE,
                   &err);
    results_expect(player, !o->wav || wav_finish(&player->wav, &err), &err);
}

static void print_verdict(Player *player) {
    char buffer[128];
    Text verdict = TEXT_OVER(buffer);
    travel_add_verdict(&player->session, &verdict);
    log_result(&player->log, "%s%s", buffer, player->faulted ? ", and the fault came again" : "");
}

static void print_stats(Player *player) {
    log_result(&player->log, "backend: %s", player->display.backend->name);
    log_result(&player->log, "engine: %s", player->session.console.vm.desc.engine->name);
    log_result(&player->log, "ticks: %u", player->session.console.ticks);
    log_result(&player->log, "frames: %llu", (unsigned long long)player->session.loop.frames);
    together_print_stats(player);
}

static void stop_cart(Player *player) {
    Session *session = &player->session;
    // Only a headless run that ended by itself has nobody waiting for it to go.
    bool is_awaited = session->desc.is_live || player->was_cut_off;
    player->interrupt_ns = is_awaited ? monotonic_ns() + STOP_NS : INT64_MAX;
    signals_forget();
    if (!session_stop(session)) {
        if (session->console.vm.trap == TRAP_INTERRUPTED) {
            log_message(&player->log, "%s: its stop hooks were cut short.", player->options->cart);
        } else {
            report_fault(player, false);
        }
    }
    Error err;
    results_expect(player, session_close(session, &err), &err);
}

int results_write(Player *player) {
    const Options *options = player->options;
    Session *session = &player->session;
    ahead_confirm_all(session);
    console_flush_log(&session->console);
    write_files(player);
    if (options->replay && !session->differs) {
        print_verdict(player);
        // A check that a time-out has killed must not pass.
        player->has_failed |= !session->desc.is_live && signals_stop();
    }
    if (options->check_rollback && !session->differs) {
        log_result(&player->log, "rollback: %llu ticks run again, all equal",
                   (unsigned long long)session->audit.reruns);
    }
    if (options->hash && has_whole_tick(session)) {
        log_result(&player->log, "hash: %016llx",
                   (unsigned long long)state_hash(&session->console));
    }
    stop_cart(player);
    player->has_failed |= !player->tools->finish(player);
    // Last, so that they stay on a short terminal.
    if (options->stats) {
        print_stats(player);
    }
    return player->has_failed || player->faulted || session->differs ? EXIT_BAD : EXIT_DONE;
}
