#include "tools/player/results.h"

#include <errno.h>

#include "kernel/fault.h"
#include "kernel/state.h"
#include "tools/dev/dev.h"
#include "tools/player/output.h"
#include "tools/player/recording.h"
#include "tools/player/signals.h"
#include "tools/player/stored.h"
#include "tools/player/travel.h"

static bool is_same(const char *a, const char *b) {
    return a && b && (!strcmp(a, b) || files_are_same(a, b));
}

bool results_check(const Options *o, Error *err) {
    // A state may take the place of the one that it went on from.
    const char *const outputs[] = {o->save_state, o->shot, o->wav, o->record, o->gif, o->trace};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const char *path = outputs[i];
        if (is_same(path, o->cart) || is_same(path, o->input) || is_same(path, o->replay) ||
            (i > 0 && is_same(path, o->load_state))) {
            return error_set(err, ERR_USAGE, "%s: this run reads that file. Write to another.",
                             path);
        }
        for (size_t j = 0; j < i; j++) {
            if (is_same(path, outputs[j]) && strncmp(path, "/dev/", 5) != 0) {
                return error_set(err, ERR_USAGE, "%s: two results would go there. Name another.",
                                 path);
            }
        }
        if (path && !file_can_be_saved(path, err)) {
            return false;
        }
    }
    return true;
}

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
    signals_forget();
    player->interrupt_ns = 0;
    if (!console->vm.trap && !player->differs && !console_stop(console) &&
        console->vm.trap != TRAP_INTERRUPTED) {
        report_fault(player, false);
    }
    console_flush_log(console);
    travel_collect(player);
    Error err;
    expect(player, travel_close(player, &err), &err);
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
