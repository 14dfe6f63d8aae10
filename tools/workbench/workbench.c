#include "tools/workbench/workbench.h"

#include "tools/os/clock.h"
#include "tools/player/session/commands.h"
#include "tools/player/session/travel.h"
#include "tools/workbench/lua/browser.h"
#include "tools/workbench/lua/profile.h"
#include "tools/workbench/measure/profile.h"
#include "tools/workbench/measure/stats.h"
#include "tools/workbench/panels/inspector.h"
#include "tools/workbench/panels/overlay.h"
#include "tools/workbench/reload/reload.h"

// Figures that change faster cannot be read, and would cost a terminal many bytes.
#define REFRESH_NS (100 * NS_PER_MS)

typedef enum { PANEL_NONE, PANEL_METERS, PANEL_LOG, PANEL_INSPECTOR } PanelKind;

typedef struct {
    Meters meters;
    bool is_attached;
    Profiler profile;
    Reloader reloader;
    LogTail log;
    Inspector inspector;
    bool is_lua; // These two then stand in for the inspector and the profile.
    Browser browser;
    LuaProfiler lua_profile;
    PanelKind shown;
    bool was_paused; // Before the inspector opened.
    Panel panel;
    int64_t refresh_at_ns;
    Handle chosen;
    DrawList list;
} Workbench;

Reloader *workbench_reloader(Player *player) {
    return &((Workbench *)player->tools_state)->reloader;
}

Meters *workbench_meters(Player *player) {
    return &((Workbench *)player->tools_state)->meters;
}

static bool await_build(Player *player, Bytes *image) {
    Workbench *bench = player->tools_state;
    return reload_open(&bench->reloader, player, image);
}

static void meet_console(Workbench *bench, Player *player) {
    bench->is_attached = false;
    bench->is_lua = scripts_are_used(&player->session.console);
    browser_forget_game(&bench->browser);
    if (player->options->profile) {
        profile_begin(&bench->profile, &player->session.console);
    }
    if (player->options->profile && bench->is_lua) {
        lua_profile_begin(&bench->lua_profile, &player->session.console);
    }
}

static bool open_tools(Player *player, Error *err) {
    Workbench *bench = player->tools_state;
    const Options *options = player->options;
    for (const char *const *budget = options->budgets; *budget; budget++) {
        if (!budget_is_valid(*budget, err)) {
            return false;
        }
    }
    bench->meters.is_timing = options->stats || options->trace || options->budgets[0];
    meet_console(bench, player);
    return !options->trace || trace_open(&bench->meters.trace, options->trace, monotonic_ns(), err);
}

static void refresh(Workbench *bench, Session *session) {
    Console *console = &session->console;
    Panel *panel = &bench->panel;
    Panel last = *panel;
    bench->refresh_at_ns = session->loop.now_ns + REFRESH_NS;
    bench->chosen = 0;
    if (bench->shown == PANEL_METERS) {
        meters_read_memory(&bench->meters, console);
        overlay_show_meters(panel, &bench->meters, session->cart.settings.tick_rate);
    } else if (bench->shown == PANEL_LOG) {
        overlay_show_log(panel, &bench->log);
    } else if (bench->is_lua) {
        bench->chosen = browser_show(&bench->browser, console, panel);
    } else {
        bench->chosen = inspector_show(&bench->inspector, console, panel);
    }
    panel->is_right = overlay_is_on_left(console, bench->chosen);
    if (last.rows != panel->rows ||
        !bytes_equal((Bytes){(const uint8_t *)last.cells, sizeof last.cells},
                     (Bytes){(const uint8_t *)panel->cells, sizeof last.cells})) {
        loop_redraw(&session->loop);
    }
}

static bool update(Player *player, Error *err) {
    Workbench *bench = player->tools_state;
    if (reload_update(&bench->reloader, player, err)) {
        meet_console(bench, player);
    } else if (err->code != ERR_NONE) {
        return false;
    }
    if (bench->shown != PANEL_NONE && player->session.loop.now_ns >= bench->refresh_at_ns) {
        refresh(bench, &player->session);
    }
    return true;
}

static void before_tick(Player *player) {
    Workbench *bench = player->tools_state;
    if (!bench->is_attached) {
        meters_attach(&bench->meters, &player->session.console);
        bench->is_attached = true;
    }
    meters_begin_tick(&bench->meters);
    reload_before_tick(&bench->reloader, &player->session.console);
}

static Part enter_part(Player *player, Part part) {
    Workbench *bench = player->tools_state;
    return meters_enter(&bench->meters, part);
}

static void after_step(Player *player) {
    Workbench *bench = player->tools_state;
    LoopStep step = player->session.step;
    if (step == LOOP_TICKED || step == LOOP_FAULTED) {
        meters_end_tick(&bench->meters, &player->session.console);
    } else if (step == LOOP_PRESENTED) {
        meters_end_frame(&bench->meters);
    }
}

static void decorate(Player *player, Frame *frame) {
    Workbench *bench = player->tools_state;
    const Console *console = &player->session.console;
    meters_begin_frame(&bench->meters);
    if (bench->shown != PANEL_NONE) {
        frame->panel = &bench->panel;
    }
    if (bench->shown == PANEL_INSPECTOR && reload_is_showing(&bench->reloader, player)) {
        frame->notice = NULL;
    }
    // The outlines are where the tick left things, so nothing slides.
    if (bench->shown != PANEL_NONE && kit_has_world(&console->kit)) {
        overlay_add_colliders(&bench->list, console, bench->chosen);
        frame->list = &bench->list;
        frame->alpha = ALPHA_ONE;
    }
}

static void note_line(Player *player, Bytes line, bool is_warning) {
    Workbench *bench = player->tools_state;
    log_tail_add(&bench->log, line, is_warning);
}

static void show_panel(Workbench *bench, Session *session, PanelKind kind) {
    if (kind == PANEL_INSPECTOR) {
        bench->was_paused = session->is_paused;
        session_command(session, COMMAND_PAUSE);
    } else if (bench->shown == PANEL_INSPECTOR) {
        session_command(session, bench->was_paused ? COMMAND_PAUSE : COMMAND_RESUME);
        input_release_all(session_queue(session));
    }
    bench->shown = kind;
    browser_forget_game(&bench->browser);
    bench->meters.is_timing |= kind == PANEL_METERS;
    loop_redraw(&session->loop);
    if (kind != PANEL_NONE) {
        refresh(bench, session);
    }
}

static void press(Player *player, Shortcut shortcut) {
    Workbench *bench = player->tools_state;
    PanelKind shown = bench->shown;
    if (shortcut == SHORTCUT_INSPECT) {
        shown = shown == PANEL_INSPECTOR ? PANEL_NONE : PANEL_INSPECTOR;
    } else {
        shown = shown == PANEL_METERS ? PANEL_LOG : shown == PANEL_LOG ? PANEL_NONE : PANEL_METERS;
    }
    show_panel(bench, &player->session, shown);
}

static bool wants_keys(Player *player) {
    const Workbench *bench = player->tools_state;
    return bench->shown == PANEL_INSPECTOR;
}

static void take_keys(Player *player) {
    Workbench *bench = player->tools_state;
    Session *session = &player->session;
    InputQueue *queue = player_queue(player);
    bool has_edited = false;
    bool has_keys = queue->count || queue->menu;
    for (uint32_t i = 0; i < queue->count; i++) {
        const InputEvent *event = &queue->events[i];
        bool is_read_only = session->replay_name != NULL;
        has_edited |=
            bench->is_lua
                ? browser_take(&bench->browser, &session->console, event, is_read_only)
                : inspector_take(&bench->inspector, &session->console, event, is_read_only);
    }
    queue->count = 0;
    if (has_edited) {
        player->has_failed |= !recording_cut(&player->recording, session, "an edit");
        travel_after_edit(session);
        reload_dismiss(&bench->reloader, player);
    }
    if (queue->menu && !(bench->is_lua ? browser_go_back(&bench->browser)
                                       : inspector_go_back(&bench->inspector))) {
        show_panel(bench, session, PANEL_NONE);
    } else if (has_keys) {
        refresh(bench, session);
    }
    queue->menu = false;
}

static bool take_fault(Player *player) {
    Workbench *bench = player->tools_state;
    if (bench->reloader.is_on) {
        reload_take_fault(&bench->reloader, player);
    }
    return bench->reloader.is_on;
}

static bool finish(Player *player) {
    Workbench *bench = player->tools_state;
    const Options *options = player->options;
    Log *log = &player->log;
    reload_close(&bench->reloader);
    Error err;
    bool ok = trace_finish(&bench->meters.trace, &err) || !log_error(log, &err);
    if (bench->meters.is_timing) {
        meters_read_memory(&bench->meters, &player->session.console);
    }
    if (options->stats) {
        stats_print(&bench->meters, log);
    }
    browser_forget_game(&bench->browser);
    if (options->profile && bench->is_lua) {
        lua_profile_print(&bench->lua_profile, &player->session.console, log);
    } else if (options->profile) {
        profile_print(&bench->profile, &player->session.console, log);
    }
    for (const char *const *budget = options->budgets; *budget; budget++) {
        ok &= budget_is_met(*budget, &bench->meters, log);
    }
    return ok && !reload_is_showing(&bench->reloader, player);
}

static void abandon(Player *player) {
    Workbench *bench = player->tools_state;
    reload_close(&bench->reloader);
    new_file_discard(&bench->meters.trace.file);
}

const Tools WORKBENCH = {
    .state_bytes = sizeof(Workbench),
    .await_build = await_build,
    .open = open_tools,
    .update = update,
    .before_tick = before_tick,
    .after_step = after_step,
    .enter_part = enter_part,
    .decorate = decorate,
    .note_line = note_line,
    .press = press,
    .wants_keys = wants_keys,
    .take_keys = take_keys,
    .take_fault = take_fault,
    .finish = finish,
    .abandon = abandon,
};
