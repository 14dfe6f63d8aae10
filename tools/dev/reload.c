#include "tools/dev/reload.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel/fault.h"
#include "kernel/state.h"
#include "tools/dev/carry.h"
#include "tools/dev/dev.h"
#include "tools/player/clocks.h"
#include "tools/player/deck.h"
#include "tools/player/output.h"
#include "tools/player/recording.h"
#include "tools/player/signals.h"
#include "tools/player/storage/storage.h"
#include "tools/player/stored.h"
#include "tools/player/travel.h"
#include "tools/player/words.h"

enum { NOTICE_LINES = 12, IDLE_US = 5000 };

// Builds overlap for a moment, so each has a block as large as the player's own. One that cannot be
// mapped has no room, which whoever takes from it reports.
static Arena block_map(void) {
    size_t size = (size_t)BLOCK_MIB * MIB;
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    Arena arena;
    arena_init(&arena, block == MAP_FAILED ? NULL : block, block == MAP_FAILED ? 0 : size);
    return arena;
}

static void block_unmap(Arena *arena) {
    if (arena->base) {
        munmap(arena->base, arena->capacity);
    }
    *arena = (Arena){0};
}

static void print_messages(const Watch *watch) {
    for (Bytes rest = bytes_of_string(watch->messages); rest.size;) {
        Bytes line = line_take(&rest);
        output_plain_message("%.*s", WORD_ARGS(line));
        dev_note_line(line, true);
    }
}

bool reload_open(Reloader *reloader, const Options *options, Bytes *image) {
    const char *path = options->cart;
    struct stat status;
    watch_open(&reloader->watch, options, stat(path, &status) == 0 && S_ISDIR(status.st_mode));
    reloader->is_on = true;
    reloader->snapshot_block = block_map();
    for (; !signals_stop(); usleep(IDLE_US)) {
        WatchNews news = watch_poll(&reloader->watch, monotonic_ns(), image);
        if (news != WATCH_NOTHING) {
            print_messages(&reloader->watch);
        }
        if (news == WATCH_BUILT) {
            reloader->image = *image;
            return true;
        }
        if (news == WATCH_FAILED && access(path, F_OK) != 0) {
            break;
        }
        if (news == WATCH_FAILED) {
            output_message("%s: waiting for a change. Ctrl-C quits.", path);
        }
    }
    return false;
}

void reload_close(Reloader *reloader) {
    if (reloader->is_on) {
        watch_close(&reloader->watch);
    }
}

void reload_before_tick(Reloader *reloader, const Console *console) {
    if (reloader->is_on) {
        reloader->snapshot = stored_state_in(console, &reloader->snapshot_block);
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
             player->console.vm.trap ? "" : " Esc: the menu");
    player->deck.menu.page = MENU_CLOSED;
    player->deck.menu.has_changed = false;
    loop_show_notice(&player->loop, reloader->notice);
}

void reload_dismiss(const Reloader *reloader, Player *player) {
    if (reload_is_showing(reloader, player) && !player->console.vm.trap) {
        loop_show_notice(&player->loop, NULL);
        travel_catch_up(player);
    }
}

static const char *describe_fault(const Console *console, Player *player, bool is_the_players) {
    static char buffer[FAULT_REPORT_BYTES];
    Text report = TEXT_OVER(buffer);
    fault_report(console, &report);
    uint32_t shown = report.length;
    if (is_the_players) {
        recording_leave_fault(player, &report);
    }
    output_message("%s: %.*s", player->options->cart, (int)report.length - 1, buffer);
    buffer[shown] = '\0';
    return buffer;
}

void reload_take_fault(Reloader *reloader, Player *player) {
    Console *console = &player->console;
    if (reloader->is_stopped) {
        return;
    }
    console_flush_log(console);
    recording_cut(player, "the fault");
    const char *report = describe_fault(console, player, true);
    // The list is that of the tick which faulted, and shows how far it came.
    if (!console->is_starting && reloader->snapshot.size) {
        ENSURE(state_read(console, reloader->snapshot, &(Error){0}));
        console->save.is_new = false;
        timeline_cut(&player->timeline);
        player->timeline.sound_is_stale = true;
    }
    reloader->is_stopped = console->vm.trap != TRAP_NONE;
    show(reloader, player, "The cart has stopped", report);
}

typedef struct {
    Cart cart;
    Console console;
    Arena block;
    Bytes save;
    bool starts_differently;
    Bytes state;   // Empty: the game starts again,
    char why[128]; // for this reason.
} Stage;

static const char *refuse(const Player *player, Error *err) {
    error_in_file(err, player->options->cart);
    output_error(err);
    return err->message;
}

// The game's view of its save goes on, unless it had none, or is now another game.
static bool choose_save(Stage *stage, Player *player, Error *err) {
    stage->save = (Bytes){player->console.save.bytes, player->console.save.size};
    if (!console_uses_save(&stage->console) ||
        (console_uses_save(&player->console) && bytes_equal(player->cart.id, stage->cart.id))) {
        return true;
    }
    return storage_peek(player, &stage->cart, &stage->block, &stage->save, err);
}

static bool start(Console *console, const Stage *stage, const Player *player) {
    console_set_save(console, stage->save);
    return console_start(console, player->seed);
}

// Starts the running build once more, to compare.
static bool starts_differently(Stage *stage, const Player *player, ConsoleHost host) {
    static Console old;
    size_t mark = stage->block.used;
    bool differs = !bytes_equal(player->cart.code, stage->cart.code) &&
                   console_load(&old, &player->cart, host, &stage->block, &(Error){0}) &&
                   start(&old, stage, player) &&
                   carry_digest(&old) != carry_digest(&stage->console);
    arena_rewind(&stage->block, mark);
    return differs;
}

// Tries the build beside the running one, which stays as it is. Returns what is wrong, or NULL.
static const char *rehearse(Stage *stage, Player *player, Bytes image) {
    static Error err;
    ConsoleHost host = {.user = player->console.host.user, .poll = player->console.host.poll};
    if (!cart_open(&stage->cart, image, &err) ||
        !console_load(&stage->console, &stage->cart, host, &stage->block, &err) ||
        !choose_save(stage, player, &err)) {
        return refuse(player, &err);
    }
    if (!start(&stage->console, stage, player)) {
        return stage->console.vm.trap == TRAP_INTERRUPTED
                   ? ""
                   : describe_fault(&stage->console, player, false);
    }
    stage->starts_differently = starts_differently(stage, player, host);
    Text why = TEXT_OVER(stage->why);
    stage->state = BYTES_OF("");
    if (player->console.vm.trap) {
        text_add(&why, "it had not begun");
    } else if (carry_over(&stage->console, &player->console, &stage->block, &why)) {
        console_set_save(&stage->console, stage->save);
        stage->state = stored_state_in(&stage->console, &stage->block);
    }
    return NULL;
}

static bool looks_the_same(const Cart *a, const Cart *b) {
    const Settings *x = &a->settings;
    const Settings *y = &b->settings;
    return x->mode == y->mode && x->width == y->width && x->height == y->height &&
           x->hold_ms == y->hold_ms && x->steering == y->steering &&
           bytes_equal(a->title, b->title);
}

static bool reopen_display(Reloader *reloader, Player *player, Error *err) {
    display_close(&player->display);
    block_unmap(&reloader->display_block);
    reloader->display_block = block_map();
    input_release_all(player_queue(player));
    return display_open(&player->display, player->options, &player->cart, &reloader->display_block,
                        err);
}

static void renew_loop(Player *player) {
    Loop was = player->loop;
    was.desc.backend = player->display.backend;
    was.desc.self = player->display.self;
    loop_init(&player->loop, &was.desc);
    loop_set_speed(&player->loop, was.speed);
    player->loop.steps = was.steps;
    player->loop.frames = was.frames;
    player->loop.has_picture = true;
    player->deck.caption[0] = '\0';
    player->deck.menu.has_changed = true;
}

// Whatever points into the old image is stopped, or made again.
static bool replace(Reloader *reloader, Player *player, const Stage *stage, Error *err) {
    bool keeps_display = looks_the_same(&player->cart, &stage->cart);
    recording_cut(player, "the reload");
    Error unsaved;
    if (!storage_close(player, &unsaved)) {
        deck_tell_error(player, &unsaved);
    }
    audio_hold(&player->audio);
    if (film_end_for(&player->film, &stage->cart)) {
        output_message("%s: the GIF ends here, since the screen or the tick rate has changed.",
                       player->options->gif);
    }
    player->cart = stage->cart;
    watch_free(reloader->image);
    reloader->image = stage->cart.image;
    audio_resume(&player->audio);
    mixer_init(&player->wav.mixer, &player->cart, MIXER_RATE);

    block_unmap(&reloader->cart_block);
    reloader->cart_block = block_map();
    reloader->snapshot.size = 0;
    player->arena = &reloader->cart_block;
    player->keeper = NULL;
    if (!console_load(&player->console, &player->cart, player->console.host, player->arena, err) ||
        (!keeps_display && !reopen_display(reloader, player, err))) {
        return false;
    }
    renew_loop(player);
    return travel_begin_again(player, stage->state, err);
}

static bool take_build(Reloader *reloader, Player *player, Bytes image, Error *err) {
    static Stage stage;
    stage.block = block_map();
    bool was_recording = player->timeline.is_recording;
    const char *problem = rehearse(&stage, player, image);
    bool is_replaced = !problem && replace(reloader, player, &stage, err);
    block_unmap(&stage.block);

    reloader->is_stopped &= !is_replaced;
    if (problem) {
        show(reloader, player, "The new build does not start", problem);
        watch_free(image);
    } else if (is_replaced && !stage.state.size) {
        error_set(err, ERR_NONE, "Reloaded, and started again: %s.", stage.why);
        deck_tell_error(player, err);
    } else if (is_replaced && !was_recording) {
        deck_tell(player, "Reloaded%s%s",
                  *reloader->watch.messages ? ", with warnings: see the log (F1)" : "",
                  stage.starts_differently
                      ? ". What cart_init makes has changed: Restart in the menu shows it"
                      : "");
    }
    return is_replaced;
}

bool reload_update(Reloader *reloader, Player *player, Error *err) {
    Bytes image;
    err->code = ERR_NONE;
    WatchNews news =
        reloader->is_on ? watch_poll(&reloader->watch, monotonic_ns(), &image) : WATCH_NOTHING;
    if (news == WATCH_NOTHING) {
        // A headless loop never sleeps by itself.
        if (reloader->is_on && player->loop.notice && !player_is_live(player)) {
            usleep(IDLE_US);
        }
        return false;
    }
    print_messages(&reloader->watch);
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
