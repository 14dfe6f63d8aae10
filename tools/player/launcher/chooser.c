#include "tools/player/launcher/chooser.h"

#include "tools/os/memory.h"
#include "tools/os/process.h"
#include "tools/os/signals.h"
#include "tools/player/capture/pictures.h"
#include "tools/player/input/controls.h"
#include "tools/player/launcher/remote.h"
#include "tools/player/launcher/showcase.h"
#include "tools/player/menu/menu.h"
#include "tools/player/run/display.h"
#include "tools/player/run/kiosk.h"
#include "tools/player/run/places.h"

typedef struct {
    const Options *options;
    Arena block;
    Log log;
    Cart cart;
    Console console; // Holds the picture for the loop, and runs no code.
    Display display;
    Loop loop;
    Script script;
    Bindings bindings;
    Socket line;
    bool is_one_cart;
    bool is_asking; // For the cover of `painted`.
    bool has_lost_line;
    bool has_chosen;
    bool only_watches;
    Child painter;
    int painted; // Whose cover it is making.
    bool has_cover[SHELF_MAX_CARTS];
    Cover covers[SHELF_MAX_CARTS];
    Showcase showcase;
} Chooser;

static bool is_live(const Chooser *chooser) {
    return chooser->display.kind != BACKEND_HEADLESS;
}

static void take_event(Chooser *chooser, const InputEvent *event) {
    Inbox *inbox = &chooser->display.inbox;
    Showcase *showcase = &chooser->showcase;
    int games = showcase->games.count;
    int count = games + showcase->shelf.count;
    int button = menu_button(event, input_bindings(&inbox->input));
    int down = (button == CT_DOWN) - (button == CT_UP);
    int across = (button == CT_RIGHT) - (button == CT_LEFT);
    int row = (games + showcase->selected + down + count) % count + across * SHOWCASE_ROWS;
    showcase->selected = clamp_int(row, 0, count - 1) - games;
    chooser->only_watches = button == CT_SELECT && showcase->selected < 0;
    chooser->has_chosen = button == CT_A || button == CT_START || chooser->only_watches;
    inbox->quit |= menu_letter_is(event, input_bindings(&inbox->input), 'q');
    if (button >= 0 && chooser->loop.caption) {
        loop_show_caption(&chooser->loop, NULL);
    }
}

// One at a time, and only the one that is looked at.
static void tend_cover(Chooser *chooser, int selected) {
    Child *painter = &chooser->painter;
    Cover *cover = &chooser->covers[selected];
    if (chooser->painted != selected) {
        child_kill(painter);
    }
    if (!painter->pid && !chooser->has_cover[selected]) {
        Path path = shelf_path(&chooser->showcase.shelf.carts[selected]);
        CoverOrder order = {path.text, options_engine(chooser->options)};
        chooser->painted = selected;
        chooser->has_cover[selected] =
            !child_start(painter, cover_make, &order, cover, sizeof *cover, &(Error){0});
    }
    if (painter->pid && (!is_live(chooser) || child_has_answered(painter))) {
        cover->size = child_finish(painter) ? cover->size : (Point){0, 0};
        chooser->has_cover[selected] = true;
    }
}

// Only those of the shelf's carts are shown. The chosen one stays chosen while it lasts.
static void show_games(Showcase *showcase, const OpenGames *games) {
    const OpenGame *selected = showcase_game(showcase, showcase->selected);
    uint32_t id = selected ? selected->id : 0;
    int found = -1;
    OpenGames *shown = &showcase->games;
    shown->count = 0;
    for (const OpenGame *game = games->all; game < games->all + games->count; game++) {
        if (game->id && shelf_find(&showcase->shelf, game->cart) >= 0) {
            found = game->id == id ? shown->count : found;
            shown->all[shown->count++] = *game;
        }
    }
    showcase->selected = found >= 0 ? found - shown->count : max_int(showcase->selected, 0);
}

static void tend_arcade(Chooser *chooser, int place) {
    enum { MOST_ANSWERS = 4 };
    if (!chooser->has_cover[place] && !chooser->is_asking) {
        remote_ask(chooser->line, REMOTE_COVER, (uint32_t)place);
        chooser->is_asking = true;
        chooser->painted = place;
    }
    for (int i = 0, size = 1; i < MOST_ANSWERS && size > 0; i++) {
        RemoteAnswer answer;
        size = socket_receive(chooser->line, &answer, sizeof answer, NULL);
        remote_check(&answer, size);
        chooser->has_lost_line = size == SOCKET_HAS_ENDED;
        if (answer.kind == REMOTE_GAMES) {
            show_games(&chooser->showcase, &answer.games);
        } else if (answer.kind == REMOTE_COVER) {
            chooser->covers[chooser->painted] = answer.cover;
            chooser->has_cover[chooser->painted] = true;
            chooser->is_asking = false;
        }
    }
}

static void look_for_games(Chooser *chooser) {
    if (chooser->line) {
        remote_ask(chooser->line, REMOTE_GAMES, 0);
    } else if (chooser->options->kiosk) {
        Folder data = places_for_data(chooser->options);
        OpenGames games;
        open_games_list(&data, &games);
        show_games(&chooser->showcase, &games);
    }
}

static bool tick(void *user, const InputRecord *record) {
    Chooser *chooser = user;
    for (uint32_t i = 0; i < record->count && !chooser->has_chosen; i++) {
        take_event(chooser, &record->events[i]);
    }
    const Showcase *showcase = &chooser->showcase;
    if (WITH_NET && !chooser->has_chosen &&
        chooser->console.ticks % chooser->cart.settings.tick_rate == 0) {
        look_for_games(chooser);
    }
    if (!chooser->line) {
        tend_cover(chooser, showcase_place(showcase, showcase->selected));
    } else if (WITH_NET && !chooser->has_chosen) {
        tend_arcade(chooser, showcase_place(showcase, showcase->selected));
    }
    int place = showcase_place(showcase, showcase->selected);
    showcase_draw(&chooser->console.list, showcase,
                  chooser->has_cover[place] ? &chooser->covers[place] : NULL);
    chooser->console.ticks++;
    return true;
}

static bool stock(Chooser *chooser, const Offer *offer, Error *err) {
    Shelf *shelf = &chooser->showcase.shelf;
    int *selected = &chooser->showcase.selected;
    if (WITH_NET && offer->line) {
        bool ok = remote_fetch_shelf(offer->line, shelf, &chooser->is_one_cart, err);
        chooser->line = offer->line;
        *selected = offer->last_place < shelf->count ? offer->last_place : 0;
        chooser->has_chosen = chooser->is_one_cart;
        if (ok && !chooser->is_one_cart) { // So that the list does not shift under the first key.
            remote_ask(offer->line, REMOTE_GAMES, 0);
            sockets_wait(&offer->line, 1, NS_PER_SECOND);
            tend_arcade(chooser, *selected);
        }
        return ok;
    }
    for (const char *const *dir = offer->dirs; *dir; dir++) {
        // Only the first was asked for.
        if (!shelf_add(shelf, *dir, &chooser->block, err) && dir == offer->dirs) {
            return false;
        }
    }
    for (int i = 0; i < shelf->count; i++) {
        Path path = shelf_path(&shelf->carts[i]);
        *selected = strcmp(path.text, offer->last.text) ? *selected : i;
    }
    if (shelf->is_overfull) {
        log_message(&chooser->log,
                    "%s: warning: only the first %d carts are shown. Move some to another folder.",
                    offer->dirs[0], SHELF_MAX_CARTS);
    }
    return shelf->count > 0 ||
           error_set(err, ERR_FILE, "%s: there is no .cart file here. `cartty pack` makes one.",
                     offer->dirs[0]);
}

// With nobody to press a key, a headless run ends when its script does.
static uint64_t tick_limit(const Chooser *chooser) {
    const Script *script = &chooser->script;
    uint64_t last = script->count ? script->events[script->count - 1].tick : 0;
    const Number *ticks = &chooser->options->ticks;
    return ticks->given ? ticks->value : is_live(chooser) ? UINT64_MAX : last + 1;
}

static bool set_up(Chooser *chooser, Error *err) {
    const Options *options = chooser->options;
    Arena *arena = &chooser->block;
    Display *display = &chooser->display;
    Console *console = &chooser->console;
    chooser->cart = showcase_cart();
    console->cart = &chooser->cart;
    display->keeps_time = chooser->line != 0;
    draw_list_init(&console->list, console->cart, &console->kit.tiles, arena);
    if (!arena_check(arena, err) || !script_load(&chooser->script, options->input, arena, err) ||
        (options->backend.value != BACKEND_HEADLESS &&
         !controls_load(&display->inbox.input, &chooser->bindings, (Bytes){0}, arena, err)) ||
        !display_open(display, options, console->cart, arena, &chooser->log, err)) {
        return false;
    }
    loop_init(&chooser->loop,
              &(LoopDesc){.console = console,
                          .screen = display_screen(display),
                          .is_live = is_live(chooser),
                          .tick_limit = tick_limit(chooser),
                          .tick = tick,
                          .user = chooser},
              display_time(display, 0));
    return true;
}

static bool run(Chooser *chooser, Error *err) {
    InputQueue *queue = &chooser->display.inbox.input;
    Idleness idleness = {0};
    LoopStep step = LOOP_WAITED;
    while (step != LOOP_FINISHED && step != LOOP_FAILED && !chooser->has_chosen && !queue->menu &&
           !signals_stop()) {
        if (kiosk_seconds_left(&idleness, chooser->options, queue) <= 0) {
            log_message(&chooser->log, KIOSK_FAREWELL);
            break;
        }
        if (chooser->has_lost_line) {
            return error_set(err, ERR_NETWORK, "the arcade has closed the connection.");
        }
        int64_t deadline_ns = loop_deadline(&chooser->loop);
        display_wait(&chooser->display, deadline_ns);
        script_feed(&chooser->script, chooser->console.ticks, queue);
        step = loop_step(&chooser->loop, display_time(&chooser->display, deadline_ns), err);
    }
    return step != LOOP_FAILED;
}

static bool show(Chooser *chooser, const Offer *offer, Error *err) {
    const char *shot = chooser->options->shot;
    bool ok = set_up(chooser, err);
    loop_show_caption(&chooser->loop, offer->news.message[0] ? offer->news.message : NULL);
    ok = ok && run(chooser, err);
    child_kill(&chooser->painter);
    display_close(&chooser->display);
    log_hold(&chooser->log, false);
    return ok && (!shot || screenshot_write(shot, &chooser->console, 1, &chooser->block, err));
}

void chooser_run(const void *offer, void *choice) {
    const Offer *given = offer;
    Choice *made = choice;
    Error err;
    Arena block = block_map();
    Chooser *chooser = ARENA_ARRAY(&block, "launcher", Chooser, 1);
    bool ok = arena_check(&block, &err);
    if (ok) {
        chooser->block = block;
        log_open(&chooser->log);
        chooser->options = given->options;
        ok = stock(chooser, given, &err) && (chooser->has_chosen || show(chooser, given, &err));
    }
    *made = (Choice){.status = ok ? EXIT_DONE : print_error(&err)};
    if (ok && chooser->has_chosen) {
        const Showcase *showcase = &chooser->showcase;
        const OpenGame *game = showcase_game(showcase, showcase->selected);
        int place = showcase_place(showcase, showcase->selected);
        *made = (Choice){.is_made = true,
                         .cart = shelf_path(&showcase->shelf.carts[place]),
                         .place = place,
                         .game = game ? game->id : 0,
                         .only_watches = chooser->only_watches,
                         .is_one_cart = chooser->is_one_cart,
                         .has_namesake = shelf_has_namesake(&showcase->shelf, place)};
    }
}
