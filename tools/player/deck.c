#include "tools/player/deck.h"

#include "tools/dev/dev.h"
#include "tools/player/clocks.h"
#include "tools/player/output.h"
#include "tools/player/resume.h"
#include "tools/player/terminal_page.h"
#include "tools/player/travel.h"

#define NEWS_NS (1500 * NS_PER_MS)
#define NEWS_NS_PER_CHARACTER (40 * NS_PER_MS)

static const uint32_t SPEEDS[] = {SPEED_ONE / 8, SPEED_ONE / 4, SPEED_ONE / 2,  SPEED_ONE,
                                  SPEED_ONE * 2, SPEED_ONE * 4, SPEED_ONE * 16, SPEED_ONE * 256};

void deck_tell(Player *player, const char *format, ...) {
    Text news = TEXT_OVER(player->deck.news);
    va_list args;
    va_start(args, format);
    text_add_list(&news, format, args);
    va_end(args);
    player->deck.news_until_ns = monotonic_ns() + NEWS_NS + news.length * NEWS_NS_PER_CHARACTER;
}

void deck_tell_error(Player *player, const Error *err) {
    output_error(err);
    dev_note_line(bytes_of_string(err->message), true);
    deck_tell(player, "%s", err->message);
}

bool deck_is_playing(const Player *player) {
    const Loop *loop = &player->loop;
    return !player->deck.takes_input && !loop->is_held && loop->speed == SPEED_ONE &&
           !player->faulted;
}

static void change_speed(Loop *loop, int by) {
    int place = 0;
    while (SPEEDS[place] != loop->speed) {
        place++;
    }
    loop_set_speed(loop, SPEEDS[clamp_int(place + by, 0, COUNT_OF(SPEEDS) - 1)]);
}

static void use_slot(Player *player, bool saves) {
    Menu *menu = &player->deck.menu;
    SlotName name = menu_slot_name(menu);
    Error err;
    if (!saves && options_keep_files(player->options) &&
        !folder_has(&player->folder, name.text, NULL)) {
        deck_tell(player, "Slot %d is empty", menu->slot + 1);
    } else if (saves ? travel_save(player, name.text, &err)
                     : travel_load(player, name.text, &err)) {
        deck_tell(player, "%s slot %d", saves ? "Saved in" : "Loaded", menu->slot + 1);
    } else {
        deck_tell_error(player, &err);
    }
    menu->has_changed = true;
}

static void offer_earlier(Player *player) {
    Deck *deck = &player->deck;
    deck->earlier = earlier_list(&player->folder);
    Question question = question_of_earlier(&deck->earlier);
    menu_ask(&deck->menu, &question);
}

static void restore_earlier(Player *player) {
    Deck *deck = &player->deck;
    Error err;
    if (deck->menu.answer == 0) {
        menu_escape(&deck->menu);
    } else if (!player->keeper) {
        deck_tell(player, "This build of the game has no use for a save");
    } else if (keeper_restore(player->keeper, &deck->earlier.all[deck->menu.answer - 1], &err)) {
        deck->is_paused = false;
        travel_restart(player);
        deck_tell(player, "Restored the earlier save");
    } else {
        deck_tell_error(player, &err);
    }
}

static void act(Player *player, MenuChoice choice) {
    Deck *deck = &player->deck;
    switch (choice) {
    case CHOSE_NOTHING: break;
    case CHOSE_RESUME: deck->is_paused = false; break;
    case CHOSE_RESTART:
        deck->is_paused = false;
        travel_restart(player);
        break;
    case CHOSE_SAVE:
    case CHOSE_LOAD: use_slot(player, choice == CHOSE_SAVE); break;
    case CHOSE_STEP: player->loop.single_ticks++; break;
    case CHOSE_STEP_BACK: travel_rewind(player, 1); break;
    case CHOSE_SLOWER:
    case CHOSE_FASTER: change_speed(&player->loop, choice == CHOSE_FASTER ? 1 : -1); break;
    case CHOSE_QUIT: player->display.inbox.quit = true; break;
    case CHOSE_CONTINUE:
    case CHOSE_AFRESH: resume_answer(player, choice == CHOSE_CONTINUE); break;
    case CHOSE_EARLIER: offer_earlier(player); break;
    case CHOSE_ANSWER: restore_earlier(player); break;
    case CHOSE_FOR_TERMINAL: display_choose(&player->display, deck->menu.terminal.choices); break;
    }
}

static void use_camera(Player *player, bool clips) {
    Camera *camera = &player->camera;
    Error err;
    if (clips ? camera_begin_clip(camera, &player->console, &player->timeline.rewind, player->arena,
                                  &err)
              : camera_shoot(camera, &player->console, player->arena, &err)) {
        deck_tell(player, clips ? "Writing %s" : "Saved %s",
                  clips ? camera->clip_name : camera->name);
    } else {
        deck_tell_error(player, &err);
    }
}

static void tell_of_clip(Player *player) {
    Error err;
    if (!camera_clip_is_over(&player->camera, false, &err)) {
        return;
    }
    if (err.code == ERR_NONE) {
        deck_tell(player, "Saved %s", player->camera.clip_name);
    } else {
        deck_tell_error(player, &err);
    }
}

static void press_shortcut(Player *player, Shortcut shortcut) {
    static const MenuChoice CHOICES[SHORTCUT_COUNT] = {
        [SHORTCUT_REWIND] = CHOSE_STEP_BACK, [SHORTCUT_STEP] = CHOSE_STEP,
        [SHORTCUT_SLOWER] = CHOSE_SLOWER,    [SHORTCUT_FASTER] = CHOSE_FASTER,
        [SHORTCUT_SAVE] = CHOSE_SAVE,        [SHORTCUT_LOAD] = CHOSE_LOAD};
    Deck *deck = &player->deck;
    deck->is_paused = shortcut == SHORTCUT_STEP || deck->is_paused != (shortcut == SHORTCUT_PAUSE);
    act(player, CHOICES[shortcut]);
    if (shortcut == SHORTCUT_REWIND) {
        travel_catch_up(player);
    } else if (shortcut == SHORTCUT_SHOT || shortcut == SHORTCUT_CLIP) {
        use_camera(player, shortcut == SHORTCUT_CLIP);
    } else if (shortcut == SHORTCUT_OVERLAY || shortcut == SHORTCUT_INSPECT) {
        dev_press(player, shortcut);
    }
}

static void take_shortcuts(Player *player) {
    if (player->options->kiosk) {
        player_queue(player)->shortcuts = (Shortcuts){0};
    }
    uint8_t *presses = player_queue(player)->shortcuts.presses;
    for (int shortcut = 0; shortcut < SHORTCUT_COUNT; shortcut++) {
        for (; presses[shortcut]; presses[shortcut]--) {
            if (player->deck.menu.page != MENU_OFFER && !player->console.vm.trap) {
                press_shortcut(player, (Shortcut)shortcut);
            }
        }
    }
}

// The events are copied, since a choice may change the queue.
static void run_menu(Player *player) {
    Menu *menu = &player->deck.menu;
    InputQueue *queue = player_queue(player);
    if (menu->page != MENU_CLOSED && player->deck.takes_input) {
        InputEvent events[INPUT_QUEUE_EVENTS];
        uint32_t count = queue->count;
        memcpy(events, queue->events, count * sizeof *events);
        for (uint32_t i = 0; i < count && menu->page != MENU_CLOSED && !player->console.vm.trap;
             i++) {
            act(player, menu_take(menu, &events[i], input_bindings(queue)));
        }
    }
    if (queue->menu && !player->console.vm.trap) {
        act(player, menu_escape(menu));
    }
    queue->menu = false;
    menu_set_room(menu, display_notice_room(&player->display));
    if (menu->has_changed) {
        menu->has_terminal = display_terminal_status(&player->display, &menu->terminal);
        loop_show_notice(&player->loop,
                         menu_describe(menu, &player->folder, input_bindings(queue)));
    }
}

// On the page of time travel, a tap is one tick and holding goes on. A terminal that reports no
// releases cannot tell the two apart, so there its repeats do the stepping.
static bool holds_in_time(Player *player, CtButton button) {
    enum { TAP_MS = 250 };
    Deck *deck = &player->deck;
    const InputQueue *queue = player_queue(player);
    bool is_down = false;
    for (int i = 0; i < INPUT_PLAYERS && deck->menu.page == MENU_TIME; i++) {
        is_down |= queue->sources[i][button] && !queue->infers_releases;
    }
    int64_t *down_ns = &deck->down_ns[button];
    if (!is_down || !*down_ns) {
        *down_ns = is_down ? player->loop.now_ns : 0;
    }
    return is_down && player->loop.now_ns - *down_ns >= TAP_MS * NS_PER_MS;
}

static void steer(Player *player, bool had_menu) {
    Deck *deck = &player->deck;
    Loop *loop = &player->loop;
    InputQueue *queue = player_queue(player);
    bool has_menu = deck->menu.page != MENU_CLOSED;
    if (had_menu && !has_menu) {
        input_release_all(queue); // The button that closed it is not for the game.
    }
    loop->is_reversed =
        holds_in_time(player, CT_LEFT) || (queue->shortcuts.is_down[SHORTCUT_REWIND] && !has_menu);
    loop->is_held = has_menu ? !holds_in_time(player, CT_RIGHT) : deck->is_paused;
    loop->lends_keys = has_menu || dev_is_inspecting();
    bool takes_input =
        loop->lends_keys || loop->notice || loop->is_reversed || player->display.inbox.unseen;
    if (takes_input) {
        queue->count = 0;
    } else if (deck->takes_input) {
        travel_catch_up(player);
    }
    deck->takes_input = takes_input;
}

static void add_rewinding(const Player *player, Text *text) {
    const Rewind *rewind = &player->timeline.rewind;
    uint32_t reach = rewind_reach(rewind, &player->console);
    if (rewind->is_on && reach) {
        text_add(text, "<< Rewinding, %u s left", reach / player->cart.settings.tick_rate);
    } else if (rewind->is_on) {
        text_add(text, "|< This is as far back as it goes");
    } else {
        text_add(text, "Rewind is off: %s",
                 player->options->no_rewind ? "--no-rewind was given" : "this cart is too large");
    }
}

static void add_motion(const Player *player, Text *text) {
    const Loop *loop = &player->loop;
    bool is_in_time = player->deck.menu.page == MENU_TIME;
    if (loop->is_reversed) {
        add_rewinding(player, text);
    } else if (is_in_time || (loop->is_held && !loop->notice)) {
        text_add(text, "%s tick %u", loop->is_held ? "|| Paused at" : "> At",
                 player->console.ticks);
    }
    const char *comma = text->length ? ", speed" : "Speed";
    if (loop->speed > SPEED_ONE) {
        text_add(text, "%s x%u", comma, loop->speed / SPEED_ONE);
    } else if (loop->speed < SPEED_ONE) {
        text_add(text, "%s 1/%u", comma, SPEED_ONE / loop->speed);
    }
    if (is_in_time) {
        text_add(text, "\nLeft, Right: time  Up, Down: speed  Start: play");
    }
}

static void show_caption(Player *player) {
    Deck *deck = &player->deck;
    char buffer[sizeof deck->caption];
    Text text = TEXT_OVER(buffer);
    add_motion(player, &text);
    if (player->loop.now_ns < deck->news_until_ns) {
        text_add(&text, "%s%s", text.length ? "\n" : "", deck->news);
    }
    if (strcmp(buffer, deck->caption) != 0) {
        memcpy(deck->caption, buffer, text.length + 1);
        loop_show_caption(&player->loop, text.length ? deck->caption : NULL);
    }
}

// Remembering it waits for the menu or the end, since a slow disk would hold up the game.
static void hint_at_steering(Player *player) {
    Display *display = &player->display;
    TermStatus status;
    if (!display->preferences.has_had_hint && !player->deck.takes_input &&
        display_terminal_status(display, &status) && status.is_guessing &&
        status.steering != STEERING_TAPS) {
        display->preferences.has_had_hint = display->must_remember = true;
        deck_tell(player, "%s Other ways: Esc, Terminal.",
                  terminal_page_steering_help(status.steering));
    }
}

void deck_update(Player *player) {
    bool had_menu = player->deck.menu.page != MENU_CLOSED;
    if (dev_is_inspecting() && !had_menu) {
        dev_take_keys(player);
    }
    bool had_terminal_page = player->deck.menu.page == MENU_TERMINAL;
    run_menu(player);
    Error err;
    if (had_terminal_page && player->deck.menu.page != MENU_TERMINAL &&
        !display_remember(&player->display, player->options, &err)) {
        deck_tell_error(player, &err);
    }
    take_shortcuts(player);
    tell_of_clip(player);
    steer(player, had_menu);
    hint_at_steering(player);
    show_caption(player);
}
