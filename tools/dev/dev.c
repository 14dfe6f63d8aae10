#include "tools/dev/dev.h"

#include "tools/dev/inspector.h"
#include "tools/dev/overlay.h"
#include "tools/dev/profile.h"
#include "tools/dev/reload.h"
#include "tools/dev/stats.h"
#include "tools/player/clocks.h"
#include "tools/player/output.h"
#include "tools/player/travel.h"

// Figures that change faster cannot be read, and would cost a terminal many bytes.
#define REFRESH_NS (100 * NS_PER_MS)

typedef enum { PAGE_NONE, PAGE_METERS, PAGE_LOG, PAGE_INSPECTOR } DevPage;

static struct {
    Meters meters;
    bool is_attached;
    Reloader reloader;
    LogTail log;
    Inspector inspector;
    DevPage page;
    bool was_paused; // Before the inspector opened.
    Panel panel;
    int64_t refresh_at_ns;
    Handle chosen;
    DrawList list;
} dev;

bool dev_first_build(const Options *options, Bytes *image) {
    return reload_open(&dev.reloader, options, image);
}

static void meet_console(Player *player) {
    dev.is_attached = false;
    if (player->options->profile) {
        profile_begin(&player->console);
    }
}

bool dev_open(Player *player, Error *err) {
    const Options *options = player->options;
    for (const char *const *budget = options->budgets; *budget; budget++) {
        if (!budget_is_valid(*budget, err)) {
            return false;
        }
    }
    dev.meters.is_timing = options->stats || options->trace || options->budgets[0];
    meet_console(player);
    return !options->trace || trace_open(&dev.meters.trace, options->trace, monotonic_ns(), err);
}

static void refresh(Player *player) {
    static Panel last;
    last = dev.panel;
    dev.refresh_at_ns = player->loop.now_ns + REFRESH_NS;
    dev.chosen = 0;
    if (dev.page == PAGE_METERS) {
        meters_read_memory(&dev.meters, &player->console);
        overlay_show_meters(&dev.panel, &dev.meters, player->cart.settings.tick_rate);
    } else if (dev.page == PAGE_LOG) {
        overlay_show_log(&dev.panel, &dev.log);
    } else {
        dev.chosen = inspector_show(&dev.inspector, &player->console, &dev.panel);
    }
    dev.panel.is_right = overlay_is_on_left(&player->console, dev.chosen);
    player->loop.changed |=
        last.rows != dev.panel.rows ||
        !bytes_equal((Bytes){(const uint8_t *)last.cells, sizeof last.cells},
                     (Bytes){(const uint8_t *)dev.panel.cells, sizeof last.cells});
}

bool dev_update(Player *player, Error *err) {
    if (reload_update(&dev.reloader, player, err)) {
        meet_console(player);
    } else if (err->code != ERR_NONE) {
        return false;
    }
    if (dev.page != PAGE_NONE && player->loop.now_ns >= dev.refresh_at_ns) {
        refresh(player);
    }
    return true;
}

void dev_before_tick(Player *player) {
    if (!dev.is_attached) {
        meters_attach(&dev.meters, &player->console);
        dev.is_attached = true;
    }
    meters_begin_tick(&dev.meters);
    reload_before_tick(&dev.reloader, &player->console);
}

Part dev_enter_part(void *player, Part part) {
    (void)player;
    return meters_enter(&dev.meters, part);
}

void dev_after_step(Player *player, LoopStep step) {
    if (step == LOOP_TICKED || step == LOOP_FAULTED) {
        meters_end_tick(&dev.meters, &player->console);
    } else if (step == LOOP_PRESENTED) {
        meters_end_frame(&dev.meters);
    }
}

void dev_decorate(void *user, Frame *frame) {
    const Player *player = user;
    meters_begin_frame(&dev.meters);
    if (dev.page != PAGE_NONE) {
        frame->panel = &dev.panel;
    }
    if (dev.page == PAGE_INSPECTOR && reload_is_showing(&dev.reloader, player)) {
        frame->notice = NULL;
    }
    // The outlines are where the tick left things, so nothing slides.
    if (dev.page != PAGE_NONE && kit_has_world(&player->console.kit)) {
        overlay_add_colliders(&dev.list, &player->console, dev.chosen);
        frame->list = &dev.list;
        frame->alpha = ALPHA_ONE;
    }
}

void dev_note_line(Bytes line, bool is_warning) {
    log_tail_add(&dev.log, line, is_warning);
}

static void turn_to(Player *player, DevPage page) {
    Deck *deck = &player->deck;
    if (page == PAGE_INSPECTOR) {
        dev.was_paused = deck->is_paused;
        deck->is_paused = true;
    } else if (dev.page == PAGE_INSPECTOR) {
        deck->is_paused = dev.was_paused;
        input_release_all(player_queue(player));
    }
    dev.page = page;
    dev.meters.is_timing |= page == PAGE_METERS;
    player->loop.changed = true;
    if (page != PAGE_NONE) {
        refresh(player);
    }
}

void dev_press(Player *player, Shortcut shortcut) {
    if (shortcut == SHORTCUT_INSPECT) {
        turn_to(player, dev.page == PAGE_INSPECTOR ? PAGE_NONE : PAGE_INSPECTOR);
    } else {
        turn_to(player, dev.page == PAGE_METERS ? PAGE_LOG
                        : dev.page == PAGE_LOG  ? PAGE_NONE
                                                : PAGE_METERS);
    }
}

bool dev_is_inspecting(void) {
    return dev.page == PAGE_INSPECTOR;
}

void dev_take_keys(Player *player) {
    InputQueue *queue = player_queue(player);
    bool has_edited = false;
    bool has_keys = queue->count || queue->menu;
    for (uint32_t i = 0; i < queue->count; i++) {
        has_edited |= inspector_take(&dev.inspector, &player->console, &queue->events[i],
                                     player->options->replay != NULL);
    }
    queue->count = 0;
    if (has_edited) {
        travel_after_edit(player);
        reload_dismiss(&dev.reloader, player);
    }
    if (queue->menu && !inspector_go_back(&dev.inspector)) {
        turn_to(player, PAGE_NONE);
    } else if (has_keys) {
        refresh(player);
    }
    queue->menu = false;
}

bool dev_take_fault(Player *player) {
    if (dev.reloader.is_on) {
        reload_take_fault(&dev.reloader, player);
    }
    return dev.reloader.is_on;
}

bool dev_finish(Player *player) {
    const Options *options = player->options;
    reload_close(&dev.reloader);
    Error err;
    bool ok = trace_finish(&dev.meters.trace, &err) || !output_error(&err);
    if (dev.meters.is_timing) {
        meters_read_memory(&dev.meters, &player->console);
    }
    if (options->stats) {
        stats_print(&dev.meters);
    }
    if (options->profile) {
        profile_print(&player->console);
    }
    for (const char *const *budget = options->budgets; *budget; budget++) {
        ok &= budget_is_met(*budget, &dev.meters);
    }
    return ok && !reload_is_showing(&dev.reloader, player);
}

void dev_abandon(void) {
    new_file_discard(&dev.meters.trace.file);
}
