#include "tools/player/launcher/chooser.h"

#include "tools/os/memory.h"
#include "tools/os/process.h"
#include "tools/os/signals.h"
#include "tools/player/capture/pictures.h"
#include "tools/player/input/controls.h"
#include "tools/player/launcher/showcase.h"
#include "tools/player/menu/menu.h"
#include "tools/player/run/display.h"
#include "tools/player/run/kiosk.h"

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
    int selected;
    bool has_chosen;
    Child painter;
    int painted; // Whose cover it is making.
    bool has_cover[SHELF_MAX_CARTS];
    Cover covers[SHELF_MAX_CARTS];
    Shelf shelf;
} Chooser;

static bool is_live(const Chooser *chooser) {
    return chooser->display.kind != BACKEND_HEADLESS;
}

static void take_event(Chooser *chooser, const InputEvent *event) {
    Inbox *inbox = &chooser->display.inbox;
    int count = chooser->shelf.count;
    int button = menu_button(event, input_bindings(&inbox->input));
    int down = (button == CT_DOWN) - (button == CT_UP);
    int across = (button == CT_RIGHT) - (button == CT_LEFT);
    chooser->selected = clamp_int(
        (chooser->selected + down + count) % count + across * SHOWCASE_ROWS, 0, count - 1);
    chooser->has_chosen = button == CT_A || button == CT_START;
    inbox->quit |= menu_letter_is(event, input_bindings(&inbox->input), 'q');
    if (button >= 0 && chooser->loop.caption) {
        loop_show_caption(&chooser->loop, NULL);
    }
}

// One at a time, and only the one that is looked at.
static void tend_cover(Chooser *chooser) {
    Child *painter = &chooser->painter;
    int selected = chooser->selected;
    Cover *cover = &chooser->covers[selected];
    if (chooser->painted != selected) {
        child_kill(painter);
    }
    if (!painter->pid && !chooser->has_cover[selected]) {
        Path path = shelf_path(&chooser->shelf.carts[selected]);
        chooser->painted = selected;
        chooser->has_cover[selected] =
            !child_start(painter, cover_make, path.text, cover, sizeof *cover, &(Error){0});
    }
    if (painter->pid && (!is_live(chooser) || child_has_answered(painter))) {
        cover->size = child_finish(painter) ? cover->size : (Point){0, 0};
        chooser->has_cover[selected] = true;
    }
}

static bool tick(void *user, const InputRecord *record) {
    Chooser *chooser = user;
    for (uint32_t i = 0; i < record->count && !chooser->has_chosen; i++) {
        take_event(chooser, &record->events[i]);
    }
    tend_cover(chooser);
    int selected = chooser->selected;
    showcase_draw(&chooser->console.list, &chooser->shelf, selected,
                  chooser->has_cover[selected] ? &chooser->covers[selected] : NULL);
    chooser->console.ticks++;
    return true;
}

static bool stock(Chooser *chooser, const Offer *offer, Error *err) {
    Shelf *shelf = &chooser->shelf;
    for (const char *const *dir = offer->dirs; *dir; dir++) {
        // Only the first was asked for.
        if (!shelf_add(shelf, *dir, &chooser->block, err) && dir == offer->dirs) {
            return false;
        }
    }
    for (int i = 0; i < shelf->count; i++) {
        Path path = shelf_path(&shelf->carts[i]);
        chooser->selected = strcmp(path.text, offer->last.text) ? chooser->selected : i;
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
        int64_t deadline_ns = loop_deadline(&chooser->loop);
        display_wait(&chooser->display, deadline_ns);
        script_feed(&chooser->script, chooser->console.ticks, queue);
        step = loop_step(&chooser->loop, display_time(&chooser->display, deadline_ns), err);
    }
    return step != LOOP_FAILED;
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
        const char *shot = (chooser->options = given->options)->shot;
        ok = stock(chooser, given, &err) && set_up(chooser, &err);
        loop_show_caption(&chooser->loop, given->news.message[0] ? given->news.message : NULL);
        ok = ok && run(chooser, &err);
        child_kill(&chooser->painter);
        display_close(&chooser->display);
        log_hold(&chooser->log, false);
        ok = ok && (!shot || screenshot_write(shot, &chooser->console, 1, &chooser->block, &err));
    }
    *made = (Choice){.status = ok ? EXIT_DONE : print_error(&err)};
    if (ok && chooser->has_chosen) {
        made->cart = shelf_path(&chooser->shelf.carts[chooser->selected]);
        made->has_namesake = shelf_has_namesake(&chooser->shelf, chooser->selected);
    }
}
