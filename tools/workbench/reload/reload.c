#include "tools/workbench/reload/reload.h"

#include "kernel/console/scripts.h"
#include "kernel/history/state.h"
#include "tools/os/clock.h"
#include "tools/os/memory.h"
#include "tools/os/signals.h"
#include "tools/player/run/results.h"
#include "tools/player/session/state_file.h"
#include "tools/player/session/travel.h"
#include "tools/text/words.h"
#include "tools/workbench/reload/carry.h"

enum { NOTICE_LINES = 12 };

#define IDLE_NS (5 * NS_PER_MS)

static void print_messages(const Watch *watch, Player *player) {
    for (Bytes rest = bytes_of_string(watch->messages); rest.size;) {
        Bytes line = line_take(&rest);
        log_plain_message(&player->log, "%.*s", WORD_ARGS(line));
        player->tools->note_line(player, line, true);
    }
}

void reload_begin(Reloader *reloader, const Options *options) {
    watch_open(&reloader->watch, options);
    reloader->is_on = true;
    reloader->snapshot_block = block_map();
}

bool reload_open(Reloader *reloader, Player *player, Bytes *image) {
    const char *path = player->options->cart;
    reload_begin(reloader, player->options);
    reloader->watch.tries_builds = true;
    for (; !signals_stop(); sleep_ns(IDLE_NS)) {
        WatchNews news = watch_poll(&reloader->watch, monotonic_ns(), image);
        if (news != WATCH_NOTHING) {
            print_messages(&reloader->watch, player);
        }
        if (news == WATCH_BUILT) {
            reloader->image = *image;
            return true;
        }
        if (news == WATCH_FAILED && file_info(path).kind == FILE_NONE) {
            break;
        }
        if (news == WATCH_FAILED) {
            log_message(&player->log, "%s: waiting for a change. Ctrl-C quits.", path);
        }
    }
    reload_close(reloader);
    return false;
}

void reload_close(Reloader *reloader) {
    watch_close(&reloader->watch);
}

void reload_before_tick(Reloader *reloader, const Console *console) {
    if (reloader->is_on) {
        arena_rewind(&reloader->snapshot_block, 0);
        reloader->snapshot = state_in_arena(console, &reloader->snapshot_block);
    }
}

static void show(Reloader *reloader, Player *player, const char *title, const char *report) {
    Text text = TEXT_OVER(reloader->notice);
    text_add(&text, "%s\n", title);
    Bytes rest = bytes_of_string(report);
    for (int i = 0; i < NOTICE_LINES && rest.size; i++) {
        Bytes line = line_take(&rest);
        text_add(&text, "%.*s\n", (int)min_u32(line.size, 150), line.data);
    }
    text_add(&text, "%s\nSave a file to go on.%s", rest.size ? "...\n" : "",
             player->session.console.vm.trap ? "" : " Esc: the menu");
    menu_close(&player->menu);
    loop_show_notice(&player->session.loop, reloader->notice);
}

void reload_dismiss(const Reloader *reloader, Player *player) {
    if (reload_is_showing(reloader, player) && !player->session.console.vm.trap) {
        loop_show_notice(&player->session.loop, NULL);
        travel_catch_up(&player->session);
    }
}

// Leaves the report in `problem`. The running game's fault also leaves a replay.
static void describe_fault(Reloader *reloader, Player *player, const Console *console) {
    Text report = TEXT_OVER(reloader->problem);
    fault_report(console, &report);
    uint32_t shown = report.length;
    if (console == &player->session.console) {
        results_leave_fault(player, &report);
    }
    log_message(&player->log, "%s: %.*s", player->options->cart, (int)report.length - 1,
                report.data);
    report.data[shown] = '\0';
}

void reload_take_fault(Reloader *reloader, Player *player) {
    Session *session = &player->session;
    Console *console = &session->console;
    if (reloader->is_stopped) {
        return;
    }
    console_flush_log(console);
    player->has_failed |= !recording_cut(&player->recording, session, "the fault");
    describe_fault(reloader, player, console);
    // The list is that of the tick which faulted, and shows how far it came.
    if (!console->is_starting && reloader->snapshot.size) {
        travel_undo(session, reloader->snapshot);
    }
    reloader->is_stopped = console->vm.trap != TRAP_NONE;
    show(reloader, player, "The cart has stopped", reloader->problem);
}

static bool is_same_game(const Trial *trial, const Session *session) {
    return bytes_equal(session->cart.id, trial->cart.id);
}

// The game's view of its save goes on, unless it had none. Another game's is not read before the
// session has found out whose it is.
static bool choose_save(Trial *trial, const Session *session, Error *err) {
    const Console *running = &session->console;
    trial->save =
        (Bytes){running->save.bytes, is_same_game(trial, session) ? running->save.size : 0};
    return !is_same_game(trial, session) || console_uses_save(running) ||
           !console_uses_save(&trial->console) ||
           storage_peek(&session->storage, &trial->cart, &trial->block, &trial->save, err);
}

static bool start(Console *console, const Trial *trial, const Session *session) {
    console_set_save(console, trial->save);
    return console_start(console, session->seed);
}

// Starts the running build once more, to compare.
static bool starts_differently(Trial *trial, const Session *session) {
    Arena *block = &trial->block;
    size_t mark = block->used;
    Console *old = ARENA_ARRAY(block, "reload", Console, 1);
    ConsoleHost host = trial->console.host;
    host.warn = NULL;
    bool differs = old && !bytes_equal(session->cart.code, trial->cart.code) &&
                   console_load(old, &session->cart, host, block, &(Error){0}) &&
                   start(old, trial, session) &&
                   carry_digest(old, block) != carry_digest(&trial->console, block);
    arena_rewind(block, mark);
    return differs;
}

// Lua's heap means nothing to another module.
static const char *obstacle_for_scripts(const Console *to, const Console *from) {
    const Settings *old = &from->cart->settings;
    const Settings *fresh = &to->cart->settings;
    return !scripts_are_used(to) && !scripts_are_used(from) ? NULL
           : scripts_are_used(to) != scripts_are_used(from) ? "its language has changed"
           : !bytes_equal(from->cart->code, to->cart->code) ? "Cartty has changed"
           : old->ram_bytes != fresh->ram_bytes             ? "`ram` has changed"
           : old->components != fresh->components           ? "`components` has changed"
                                                            : NULL;
}

// The game's whole memory has come over, and its own Lua merges the new scripts into that.
static bool take_up_scripts(Trial *trial) {
    Console *console = &trial->console;
    console->is_starting = true;
    if (!scripts_ask(console, "reload",
                     (int64_t)trial->cart.settings.instructions * CONSOLE_INIT_BUDGETS)) {
        return false;
    }
    console->is_starting = false;
    for (Bytes rest = scripts_answer(console); rest.size;) {
        Bytes line = line_take(&rest);
        if (word_is(line, "cart_init")) {
            trial->starts_differently = true;
        } else {
            losses_add(&trial->losses, "%.*s", WORD_ARGS(line));
        }
    }
    return true;
}

// False when the new build faults.
static bool carry_state(Trial *trial, Session *session) {
    Text why = TEXT_OVER(trial->why);
    bool has_scripts = scripts_are_used(&trial->console);
    const char *obstacle = obstacle_for_scripts(&trial->console, &session->console);
    trial->starts_differently = !has_scripts && starts_differently(trial, session);
    trial->state = BYTES_OF("");
    trial->losses = (Losses){0};
    if (!session->has_begun || session->console.vm.trap) {
        text_add(&why, "it had not begun");
    } else if (!is_same_game(trial, session)) {
        text_add(&why, "its id has changed");
    } else if (obstacle) {
        text_add(&why, "%s", obstacle);
    } else if (carry_over(&trial->console, &session->console, &trial->block, &why,
                          &trial->losses)) {
        console_set_save(&trial->console, trial->save);
        if (has_scripts && !take_up_scripts(trial)) {
            return false;
        }
        trial->state = state_in_arena(&trial->console, &trial->block);
    }
    return true;
}

// C needs its start, for what is not carried over. Lua needs it only if nothing is.
static bool start_and_carry(Trial *trial, Session *session) {
    Console *console = &trial->console;
    if (!scripts_are_used(console)) {
        return start(console, trial, session) && carry_state(trial, session);
    }
    if (!carry_state(trial, session)) {
        return false;
    }
    if (!trial->state.size) {
        state_reset(console);
    }
    return trial->state.size || start(console, trial, session);
}

// Code that has not changed, as Lua's never does, is compiled for the first trial and serves the
// rest.
static bool load(Trial *trial, const Session *session, ConsoleHost host, Error *err) {
    Console *console = &trial->console;
    bool ok = false;
    if (!console_has_code_of(&session->console, &trial->cart)) {
        block_unmap(&trial->code_block);
        return console_load(console, &trial->cart, host, &trial->block, err);
    }
    if (trial->code_block.base) {
        ok = console_load_again(console, &trial->cart, host, &trial->block, err);
    } else {
        trial->code_block = block_map();
        ok = console_load(console, &trial->cart, host, &trial->code_block, err);
    }
    if (ok) {
        state_reset(console);
    } else {
        block_unmap(&trial->code_block);
    }
    return ok;
}

// Tries the build beside the running one, which stays as it is. On failure `problem` says why.
static bool try_build(Reloader *reloader, Player *player, Bytes image) {
    Session *session = &player->session;
    Trial *trial = &reloader->trial;
    Text problem = TEXT_OVER(reloader->problem);
    ConsoleHost host = {.user = session->desc.host.user,
                        .warn = session->desc.host.warn,
                        .poll = session->desc.host.poll,
                        .engine = session->desc.host.engine,
                        .fallback = session->desc.host.fallback};
    Error err;
    if (!cart_open(&trial->cart, image, &err) || !load(trial, session, host, &err) ||
        !choose_save(trial, session, &err)) {
        error_in_file(&err, player->options->cart);
        log_error(&player->log, &err);
        text_add(&problem, "%s", err.message);
        return false;
    }
    if (!start_and_carry(trial, session)) {
        if (trial->console.vm.trap != TRAP_INTERRUPTED) {
            describe_fault(reloader, player, &trial->console);
        }
        return false;
    }
    return true;
}

// What was lost goes to the log too, since a caption is soon gone.
static void tell_of_reload(const Reloader *reloader, Session *session, bool has_ended_recording) {
    const Trial *trial = &reloader->trial;
    Error news;
    if (!trial->state.size) {
        error_set(&news, ERR_NONE, "Reloaded, and started again: %s.", trial->why);
    } else {
        error_set(&news, ERR_NONE, "Reloaded%s%s%s%s",
                  *reloader->watch.messages ? ", with warnings: see the log (F1)" : "",
                  trial->losses.length ? ". Not carried over: " : "", trial->losses.text,
                  trial->starts_differently
                      ? ". What cart_init makes has changed: Restart in the menu shows it"
                      : "");
    }
    if (!trial->state.size || trial->losses.length) {
        session_tell(session, &news);
    } else if (!has_ended_recording) { // That is the greater news.
        session_show(session, "%s", news.message);
    }
}

// Builds overlap for a moment, so each has a block as large as the player's own.
static bool take_build(Reloader *reloader, Player *player, Bytes image, Error *err) {
    Trial *trial = &reloader->trial;
    trial->block = block_map();
    bool was_recording = player->session.timeline.is_recording;
    bool is_replaced = false;
    if (!try_build(reloader, player, image)) {
        show(reloader, player, "The new build does not start", reloader->problem);
        watch_free(image);
    } else {
        is_replaced =
            player_replace_cart(player, &reloader->memory, &trial->cart, trial->state, err);
        watch_free(reloader->image);
        reloader->image = image;
        reloader->snapshot.size = 0;
        reloader->is_stopped = false;
    }
    block_unmap(&trial->block);
    if (is_replaced) {
        tell_of_reload(reloader, &player->session, was_recording);
    }
    return is_replaced;
}

bool reload_update(Reloader *reloader, Player *player, Error *err) {
    const Session *session = &player->session;
    err->code = ERR_NONE;
    if (!reloader->is_on) {
        return false;
    }
    Bytes image;
    reloader->watch.palette = session->cart.palette;
    WatchNews news = watch_poll(&reloader->watch, monotonic_ns(), &image);
    if (news == WATCH_NOTHING) {
        if (session->loop.notice && !session->desc.is_live) {
            sleep_ns(IDLE_NS); // A headless run never sleeps by itself.
        }
        return false;
    }
    print_messages(&reloader->watch, player);
    if (news == WATCH_FAILED) {
        show(reloader, player, "The game does not pack", reloader->watch.messages);
        return false;
    }
    if (!bytes_equal(image, reloader->image)) {
        return take_build(reloader, player, image, err);
    }
    watch_free(image);
    reload_dismiss(reloader, player);
    return false;
}
