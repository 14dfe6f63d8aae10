#include "tools/player/run/keys.h"

#include "tools/os/clock.h"
#include "tools/player/menu/terminal_page.h"
#include "tools/player/run/together.h"

// The press that chose a game in the launcher may come twice, and must not answer for good.
#define SECOND_PRESS_NS (700 * NS_PER_MS)

// A kiosk's guest changes them for this game alone.
static void rebind(Player *player) {
    Session *session = &player->session;
    bool keeps = !player->options->kiosk && options_keep_files(player->options);
    Error err;
    if (!controls_change(player_queue(player), &player->bindings, session->cart.keys,
                         player->menu.controls, keeps, session->arena, &err)) {
        session_tell(session, &err);
    }
}

static void act(Player *player, MenuChoice choice) {
    Session *session = &player->session;
    Menu *menu = &player->menu;
    if (choice.command == COMMAND_RESTART && menu->is_shared) {
        together_restart(player);
    } else if (choice.kind == CHOSE_TOGETHER) {
        together_choose(player, menu->together.values[menu->row]);
    } else if (choice.kind == CHOSE_COMMAND) {
        session->slot = menu->slot;
        session_command(session, choice.command);
        menu->has_changed = true;
    } else if (choice.kind == CHOSE_ANSWER) {
        session_answer(session, menu->answer);
    } else if (choice.kind == CHOSE_OFFER) {
        session_choose_offer(session, menu->answer);
    } else if (choice.kind == CHOSE_FOR_TERMINAL) {
        display_choose(&player->display, menu->terminal.choices);
    } else if (choice.kind == CHOSE_BINDING) {
        rebind(player);
    } else if (choice.kind == CHOSE_QUIT) {
        player->display.inbox.quit = true;
    }
}

static void show_question(Player *player) {
    const Question *question = session_question(&player->session);
    if (question && !player->menu.question) {
        menu_ask(&player->menu, question);
        bool may_slip = player->options->is_from_launcher && !question->can_be_dismissed;
        player->answers_from_ns = may_slip ? monotonic_ns() + SECOND_PRESS_NS : 0;
    }
}

// The events are copied, since a choice may change the queue.
static void run_menu(Player *player) {
    Session *session = &player->session;
    Menu *menu = &player->menu;
    InputQueue *queue = player_queue(player);
    show_question(player);
    if (menu->is_binding && queue->pad_pressed) {
        act(player, menu_take_pad(menu, (PadButton)(queue->pad_pressed - 1)));
    } else if (menu->page != MENU_CLOSED && session->misses_input &&
               session->loop.now_ns >= player->answers_from_ns) {
        InputEvent events[INPUT_QUEUE_EVENTS];
        uint32_t count = queue->count;
        memcpy(events, queue->events, count * sizeof *events);
        for (uint32_t i = 0; i < count && menu->page != MENU_CLOSED && !session->console.vm.trap;
             i++) {
            bool was_binding = menu->is_binding;
            act(player, menu_take(menu, &events[i], input_bindings(queue)));
            show_question(player);
            if (was_binding && !menu->is_binding) {
                break; // What follows is that key's old meaning.
            }
        }
    }
    if (queue->menu && !session->console.vm.trap) {
        act(player, menu_escape(menu));
    }
    queue->menu = false;
    queue->pad_pressed = 0;
    session->slot = menu->slot;
    together_fill_menu(player);
    menu_set_room(menu, display_notice_room(&player->display));
    if (menu->has_changed) {
        menu->has_terminal = display_terminal_status(&player->display, &menu->terminal);
        loop_show_notice(&session->loop, menu_describe(menu, session, input_bindings(queue)));
    }
}

static void take_picture(Player *player, bool clips) {
    Session *session = &player->session;
    const Cart *cart = &session->cart;
    PictureName name = picture_new_name(cart, "png");
    Error err;
    if (clips ? clipper_begin(&player->clipper, &session->console, &session->timeline.rewind, &err)
              : screenshot_write(name.text, &session->console, picture_scale_for_sharing(cart),
                                 session->arena, &err)) {
        session_show(session, clips ? "Writing %s" : "Saved %s",
                     clips ? player->clipper.name.text : name.text);
    } else {
        session_tell(session, &err);
    }
}

void keys_tell_of_clip(Player *player, bool waits) {
    Error err;
    if (!clipper_is_over(&player->clipper, waits, &err)) {
        return;
    }
    if (err.code == ERR_NONE) {
        session_show(&player->session, "Saved %s", player->clipper.name.text);
    } else {
        session_tell(&player->session, &err);
    }
}

static void take_shortcuts(Player *player) {
    Session *session = &player->session;
    Shortcuts *shortcuts = &player_queue(player)->shortcuts;
    if (player->options->kiosk) {
        *shortcuts = (Shortcuts){0};
    }
    bool uses_slot = shortcuts->presses[SHORTCUT_SAVE] || shortcuts->presses[SHORTCUT_LOAD];
    player->menu.has_changed |= uses_slot && player->menu.page != MENU_CLOSED;
    session_take_shortcuts(session);
    for (Shortcut shortcut = 0; shortcut < SHORTCUT_COUNT; shortcut++) {
        for (; shortcuts->presses[shortcut]; shortcuts->presses[shortcut]--) {
            if (session_question(session) || session->console.vm.trap) {
                continue;
            }
            if (shortcut == SHORTCUT_SHOT || shortcut == SHORTCUT_CLIP) {
                take_picture(player, shortcut == SHORTCUT_CLIP);
            } else if (player->options->hides_tools) {
                continue;
            } else if (shortcut == SHORTCUT_INSPECT && session->sharing.tick) {
                session_show(session, "A shared game has no inspector");
            } else {
                player->tools->press(player, shortcut);
            }
        }
    }
}

// On the page of time travel, a tap is one tick and holding goes on. A terminal that reports no
// releases cannot tell the two apart, so there its repeats do the stepping.
static bool holds_in_time(Player *player, CtButton button) {
    enum { TAP_MS = 250 };
    const InputQueue *queue = player_queue(player);
    int64_t now_ns = player->session.loop.now_ns;
    bool is_down = false;
    for (int i = 0; i < INPUT_PLAYERS && player->menu.page == MENU_TIME; i++) {
        is_down |= queue->sources[i][button] && !queue->infers_releases;
    }
    int64_t *down_ns = &player->down_ns[button];
    if (!is_down || !*down_ns) {
        *down_ns = is_down ? now_ns : 0;
    }
    return is_down && now_ns - *down_ns >= TAP_MS * NS_PER_MS;
}

// Remembering it waits for the menu or the end, since a slow disk would hold up the game.
static void hint_at_steering(Player *player) {
    Display *display = &player->display;
    TermStatus status;
    if (!display->preferences.has_had_hint && !player->session.misses_input &&
        display_terminal_status(display, &status) && status.is_guessing &&
        status.steering != STEERING_TAPS) {
        display->preferences.has_had_hint = display->must_remember = true;
        session_show(&player->session, "%s Other ways: Esc, Terminal.",
                     terminal_page_steering_help(status.steering));
    }
}

void keys_update(Player *player) {
    const Menu *menu = &player->menu;
    bool had_terminal_page = menu->page == MENU_TERMINAL;
    if (menu->page == MENU_CLOSED && player->tools->wants_keys(player)) {
        player->tools->take_keys(player);
    }
    run_menu(player);
    Error err;
    if (had_terminal_page && menu->page != MENU_TERMINAL &&
        !display_remember(&player->display, &err)) {
        session_tell(&player->session, &err);
    }
    take_shortcuts(player);
    keys_tell_of_clip(player, false);
    player->session.foreground = (Foreground){.has_menu = menu->page != MENU_CLOSED,
                                              .runs_on = holds_in_time(player, CT_RIGHT),
                                              .runs_back = holds_in_time(player, CT_LEFT),
                                              .takes_keys = player->tools->wants_keys(player),
                                              .shows_time = menu->page == MENU_TIME};
    hint_at_steering(player);
}
