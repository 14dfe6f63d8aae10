#include "tools/player/results.h"

#include <errno.h>

#include "kernel/fault.h"
#include "kernel/state.h"
#include "tools/dev/dev.h"
#include "tools/player/clocks.h"
#include "tools/player/output.h"
#include "tools/player/recording.h"
#include "tools/player/signals.h"
#include "tools/player/storage/storage.h"
#include "tools/player/stored.h"

#define STOP_NS NS_PER_SECOND // For the stop hooks of the cart's modules.

static void report_fault(Player *player, bool can_be_replayed) {
    static char buffer[FAULT_REPORT_BYTES];
    Text report = TEXT_OVER(buffer);
    fault_report(&player->console, &report);
    if (can_be_replayed) {
        recording_leave_fault(player, &report);
    }
    console_flush_log(&player->console);
    output_message("%s: %.*s", player->options->cart, (int)report.length - 1, buffer);
    text_add(&report, "\nEsc: quit");
    loop_show_notice(&player->loop, buffer);
    loop_show_caption(&player->loop, NULL);
    player->faulted = true;
}

void results_report_fault(Player *player) {
    report_fault(player, true);
}

static bool write_state(const Player *player, Error *err) {
    const char *path = player->options->save_state;
    return player->console.vm.trap || player->differs
               ? error_set(err, ERR_FILE,
                           "%s: not written, since the game did not end with a whole tick. "
                           "Stop earlier with --ticks.",
                           path)
               : stored_write_state(path, &player->console, err);
}

static void expect(Player *player, bool ok, const Error *err) {
    if (!ok) {
        output_error(err);
        player->has_failed = true;
    }
}

static void write_files(Player *player) {
    const Options *options = player->options;
    Error err;
    expect(player, recording_end(player, &err), &err);
    expect(player, !options->save_state || write_state(player, &err), &err);
    expect(player,
           !options->shot || capture_png(options->shot, &player->console, 1, player->arena, &err),
           &err);
    expect(player, film_finish(&player->film, &err), &err);
    expect(player, !camera_clip_is_over(&player->camera, true, &err) || err.code == ERR_NONE, &err);
    expect(player, !options->wav || wav_finish(&player->wav, &err), &err);
}

static void print_verdict(const Player *player) {
    const Replay *replay = &player->replay;
    output_result("replay: %s%llu ticks, %llu hashes equal%s",
                  replay_is_over(replay) ? "" : "stopped early, after ",
                  (unsigned long long)replay->ticks, (unsigned long long)replay->hashes,
                  player->faulted ? ", and the fault came again" : "");
}

static void print_stats(const Player *player) {
    output_result("backend: %s", player->display.backend->name);
    output_result("ticks: %u", player->console.ticks);
    output_result("frames: %llu", (unsigned long long)player->loop.frames);
}

static void stop_cart(Player *player) {
    Console *console = &player->console;
    // Only a headless run that ended by itself has nobody waiting for it to go.
    player->interrupt_ns =
        player_is_live(player) || player->was_cut_off ? monotonic_ns() + STOP_NS : INT64_MAX;
    signals_forget();
    if (!console->vm.trap && !player->differs && !console_stop(console)) {
        if (console->vm.trap == TRAP_INTERRUPTED) {
            output_message("%s: its stop hooks were cut short.", player->options->cart);
        } else {
            report_fault(player, false);
        }
    }
    console_flush_log(console);
    storage_collect(player);
    Error err;
    expect(player, storage_close(player, &err), &err);
}

int results_write(Player *player) {
    const Options *options = player->options;
    console_flush_log(&player->console);
    write_files(player);
    if (options->replay && !player->differs) {
        print_verdict(player);
        // A check that a time-out has killed must not pass.
        player->has_failed |= !player_is_live(player) && signals_stop();
    }
    if (options->hash && !player->console.vm.trap && !player->differs) {
        output_result("hash: %016llx", (unsigned long long)state_hash(&player->console));
    }
    stop_cart(player);
    player->has_failed |= !dev_finish(player);
    // Last, so that they stay on a short terminal.
    if (options->stats) {
        print_stats(player);
    }
    int failure = output_failure();
    if (failure && failure != EPIPE && failure != EINTR) {
        output_message("cannot write to standard output: %s.", strerror(failure));
        player->has_failed = true;
    }
    return player->has_failed || player->faulted || player->differs ? EXIT_BAD : EXIT_DONE;
}
