#include "tools/workbench/editors/shell/stage.h"

#include "tools/os/memory.h"
#include "tools/player/run/results.h"
#include "tools/player/session/travel.h"

// A build waits until the edits pause, unless somebody is waiting for the game.
#define PAUSE_NS (400 * NS_PER_MS)
#define PACKING_NS (3 * NS_PER_MS)
#define IDLE_NS (200 * NS_PER_MS)

static Watch *watch_of(const Stage *stage) {
    return &workbench_reloader(stage->player)->watch;
}

static void note_line(Player *player, Bytes line, bool is_warning) {
    Stage *stage = (Stage *)((char *)player->tools - offsetof(Stage, tools));
    __typeof__(&stage->log[0]) row = &stage->log[stage->log_count++ % STAGE_LOG_LINES];
    lasting_set(&row->text, heap_string(line));
    row->is_warning = is_warning;
    WORKBENCH.note_line(player, line, is_warning);
}

static PlayDesc desc_of(const Stage *stage) {
    return (PlayDesc){
        .options = &stage->options, .tools = &stage->tools, .path = stage->options.cart};
}

static void give_keys(Stage *stage, bool to_game) {
    Display *display = &stage->player->display;
    stage->is_in_front = to_game;
    stage->input.has_keys = !to_game;
    stage->changes++;
    input_release_all(&display->inbox.input);
    display->inbox.input.menu = false;
    display->desk->follow(display->self, &display->inbox);
}

bool stage_open(Stage *stage, const Options *options, StageParts parts, Error *err) {
    stage->options = *options;
    stage->options.watch = true;
    stage->options.is_scripted = true; // So its save is a scratch one, unless --data is given.
    stage->tools = WORKBENCH;
    stage->tools.note_line = note_line;
    PlayDesc desc = desc_of(stage);
    Player *player = stage->player = player_make(&desc, err);
    if (!player) {
        return false;
    }
    const char *title = LASTING(heap_format("%.80s - Cartty", path_name(path_real(options->cart))));
    stage->blank = (Cart){.settings = settings_default(), .title = bytes_of_string(title)};
    stage->blank.settings.width = 80 * DESK_CELL_WIDTH;
    stage->blank.settings.height = 24 * DESK_CELL_HEIGHT;
    stage->display_block = screen_block_map();
    Display *display = &player->display;
    if (!display_open(display, &stage->options, &stage->blank, &stage->display_block, &player->log,
                      err)) {
        return false;
    }
    display->preferences.has_had_hint = true; // It tells of the menu, and here Esc leads elsewhere.
    display->desk = parts.desk ? parts.desk : display_desk(display);
    display->inbox.desk = &stage->input;
    give_keys(stage, false);
    reload_begin(workbench_reloader(player), &stage->options);
    watch_of(stage)->pack_here = parts.pack;
    return true;
}

void stage_silence(Stage *stage) {
    if (stage->has_begun && !stage->is_silenced) {
        speaker_close(&stage->player->speaker);
        stage->is_silenced = true;
    }
}

void stage_close(Stage *stage) {
    Player *player = stage->player;
    stage_silence(stage);
    log_silence_libraries(&player->log, false);
    display_close(&player->display);
    if (stage->has_begun) {
        results_write(player);
    } else {
        player->tools->abandon(player);
    }
    log_hold(&player->log, false);
    heap_delete(stage->problem_heap);
}

void stage_leave(Stage *stage) {
    if (stage->is_in_front) {
        stage->player->audio.feed.is_paused = true;
        give_keys(stage, false);
    }
}

static void note_build(Stage *stage, const Project *project) {
    const Watch *watch = watch_of(stage);
    Cart cart = stage->player->session.cart;
    stage->builds = watch->builds;
    stage->changes++;
    problems_of_build(stage, project, project->documents.count ? watch->messages : "");
    if (watch->latest == WATCH_BUILT &&
        (!watch->waiting_image.size || cart_open(&cart, watch->waiting_image, &(Error){0}))) {
        stage->built = (__typeof__(stage->built)){true, cart.image.size, cart.palette.size / 3,
                                                  asset_count(&cart)};
    }
}

static void offer_drafts(Stage *stage, Project *project, int64_t now_ns) {
    Watch *watch = watch_of(stage);
    if (stage->edits != project->edits) {
        stage->edits = project->edits;
        stage->edited_ns = now_ns;
    }
    // Text is seldom whole between two keys.
    bool is_typing = project->label && !strcmp(project->label, "typing");
    bool is_urgent = stage->wish || stage->is_in_front || (stage->is_beside && !is_typing);
    if (stage->drafted_edits != stage->edits && !watch->packer.pid &&
        (is_urgent || now_ns >= stage->edited_ns + PAUSE_NS)) {
        Drafts drafts = project_drafts(project);
        lasting_set_bytes(&watch->drafts, drafts_flatten(&drafts));
        watch->must_pack = true;
        stage->drafted_edits = stage->edits;
    }
}

static bool begin(Stage *stage, int64_t now_ns, Error *err) {
    Player *player = stage->player;
    Reloader *reloader = workbench_reloader(player);
    Display *display = &player->display;
    PlayDesc desc = desc_of(stage);
    Bytes image = {0};
    reloader->watch.is_held = false;
    if (watch_poll(&reloader->watch, now_ns, &image) != WATCH_BUILT) {
        return error_set(err, ERR_FILE, "the game has just changed. Try again.");
    }
    reloader->image = image;
    block_unmap(&stage->screen_block);
    stage->screen_block = screen_block_map();
    stage->has_begun =
        player_begin(player, &desc, image, err) &&
        display->desk->change_cart(display->self, &player->session.cart, &stage->screen_block, err);
    if (!stage->has_begun) {
        speaker_close(&player->speaker);
        session_close(&player->session, &(Error){0});
        memset(&player->session, 0, sizeof player->session);
        arena_rewind(&player->block, 0);
        reloader->watch.must_pack = true;
    }
    return stage->has_begun;
}

static const Problem *fail(Stage *stage, const Project *project, const char *report) {
    stage->is_beside &= stage->has_begun;
    stage_leave(stage);
    return problems_add_fault(stage, project, report);
}

// The newest build takes the place of the running one, and what stopped that is cleared away.
static const Problem *catch_up(Stage *stage, const Project *project, bool restarts,
                               int64_t now_ns) {
    Player *player = stage->player;
    Session *session = &player->session;
    Reloader *reloader = workbench_reloader(player);
    Error err;
    bool is_new = !stage->has_begun;
    if (is_new && !begin(stage, now_ns, &err)) {
        return fail(stage, project, err.message);
    }
    reloader->watch.is_held = false;
    reload_dismiss(reloader, player);
    if (!player->tools->update(player, &err)) {
        return fail(stage, project, err.message);
    }
    if (reload_is_showing(reloader, player) && !session->console.vm.trap) {
        reloader->watch.must_pack = true; // The build did not start, and is gone.
        return fail(stage, project, reloader->problem);
    }
    if (!is_new && (restarts || session->console.vm.trap || session_is_over(session) ||
                    session->console.quit)) {
        loop_show_notice(&session->loop, NULL);
        reloader->is_stopped = false;
        session->loop.steps = 0;
        session_command(session, COMMAND_RESTART);
    }
    session->is_paused = false;
    loop_jumped(&session->loop, false);
    problems_of_build(stage, project, reloader->watch.messages);
    stage->game_deadline_ns = now_ns;
    return NULL;
}

// A reload makes the picture again, and no time passes in the game. A build that does not start is
// gone, so it is made again, for playing to report.
static void renew_picture(Stage *stage) {
    Player *player = stage->player;
    Reloader *reloader = workbench_reloader(player);
    reloader->watch.is_held = false;
    stage->is_picture_stuck =
        !player->tools->update(player, &(Error){0}) || reload_is_showing(reloader, player);
    reloader->watch.must_pack |= stage->is_picture_stuck;
    stage->changes++;
}

static const Problem *grant_wish(Stage *stage, const Project *project, int64_t now_ns) {
    Player *player = stage->player;
    bool restarts = stage->wish == WISH_RESTART;
    stage->wish = WISH_NONE;
    stage->changes++;
    if (watch_of(stage)->latest != WATCH_BUILT) {
        stage_leave(stage);
        stage->next_problem = 1;
        return stage->problems.count ? stage->problems.items
                                     : fail(stage, project, "There is no game here yet.");
    }
    const Problem *problem = catch_up(stage, project, restarts, now_ns);
    if (problem) {
        return problem;
    }
    if (stage->is_silenced) {
        player_open_sound(player, &(Error){0});
        stage->is_silenced = false;
        player->session.timeline.sound_is_stale = true;
    }
    if (!stage->is_in_front) {
        give_keys(stage, true);
        session_show(&player->session, "Esc: back to the editors   Ctrl-U: restart");
    }
    travel_catch_up(&player->session);
    return NULL;
}

static Asked take_click(Stage *stage, Project *project) {
    Session *session = &stage->player->session;
    InputQueue *queue = player_queue(stage->player);
    for (uint32_t i = 0; session->is_paused && !session->misses_input && i < queue->count; i++) {
        if (queue->events[i].kind == CT_EVENT_MOUSE_PRESS) {
            Point at = {queue->events[i].x, queue->events[i].y};
            travel_catch_up(session);
            return stage_asset_at(stage, project, at);
        }
    }
    return (Asked){0};
}

// Beside the editors, it is they that draw it.
static Asked run_game(Stage *stage, Project *project) {
    Player *player = stage->player;
    Inbox *inbox = &player->display.inbox;
    Reloader *reloader = workbench_reloader(player);
    Asked asked = stage->is_in_front ? take_click(stage, project) : (Asked){0};
    bool leaves =
        inbox->input.menu && !player->tools->wants_keys(player) && player->menu.page == MENU_CLOSED;
    if (asked.document || leaves || inbox->quit) {
        inbox->quit = inbox->dropped;
        stage_leave(stage);
        return asked;
    }
    Error err;
    bool was_in_front = stage->is_in_front;
    bool was_showing = reload_is_showing(reloader, player);
    bool was_congested = inbox->congested;
    inbox->congested |= !stage->is_in_front;
    bool ok = player_step(player, &stage->game_deadline_ns, &err);
    inbox->congested = stage->is_in_front ? inbox->congested : was_congested;
    bool is_over = player_is_over(player);
    if (!ok || player->session.step == LOOP_FAILED) {
        stage->is_beside = false;
        asked.problem = fail(stage, project, ok ? player->session.failure.message : err.message);
    } else if (reload_is_showing(reloader, player) && reloader->watch.latest == WATCH_BUILT &&
               (!was_showing || stage->is_in_front)) {
        stage->builds = reloader->watch.builds;
        const Problem *problem = fail(stage, project, reloader->problem);
        asked.problem =
            was_in_front ? problem : NULL; // It must not pull the cursor from under the keys.
    } else if (is_over) {
        stage->is_beside = false;
        stage_leave(stage);
    }
    asked.has_stopped = was_in_front && !stage->is_in_front;
    return asked;
}

Asked stage_step(Stage *stage, Project *project, int64_t now_ns) {
    Watch *watch = watch_of(stage);
    Asked asked = {0};
    offer_drafts(stage, project, now_ns);
    bool runs = stage->has_begun && (stage->is_in_front || stage->is_beside);
    watch->is_held = !runs;
    if (runs) {
        asked = run_game(stage, project);
    } else {
        watch->palette = stage->has_begun ? stage->player->session.cart.palette : (Bytes){0};
        watch_poll(watch, now_ns, &(Bytes){0});
    }
    if (stage->builds != watch->builds) {
        note_build(stage, project);
    }
    bool is_current =
        watch->builds && watch_is_current(watch) && stage->drafted_edits == project->edits;
    if (is_current && stage->wish) {
        asked = (Asked){.problem = grant_wish(stage, project, now_ns)};
    } else if (is_current && stage->is_beside && !stage->has_begun &&
               watch->latest == WATCH_BUILT) {
        asked.problem = catch_up(stage, project, false, now_ns);
        stage->player->audio.feed.is_paused = true;
    } else if (is_current && stage->is_looked_at && stage->has_begun && !runs &&
               watch->waiting == WATCH_BUILT && !stage->is_picture_stuck) {
        renew_picture(stage);
    }
    stage->is_picture_stuck &= stage->is_looked_at;
    if (stage->is_beside && !stage->is_in_front) {
        stage_silence(stage);
    }
    stage->deadline_ns = now_ns + (watch->packer.pid || stage->wish ? PACKING_NS
                                   : is_current                     ? IDLE_NS
                                                                    : IDLE_NS / 8);
    if (stage->has_begun && (stage->is_in_front || stage->is_beside)) {
        stage->deadline_ns = min_i64(stage->deadline_ns, stage->game_deadline_ns);
    }
    return asked;
}
