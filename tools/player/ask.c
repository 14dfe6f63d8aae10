#include "tools/player/ask.h"

#include "tools/player/output.h"
#include "tools/player/signals.h"

// Esc does not answer, since the answer is remembered.
static MenuChoice take_keys(Menu *menu, InputQueue *queue) {
    MenuChoice choice = queue->menu ? CHOSE_QUIT : CHOSE_NOTHING;
    for (uint32_t i = 0; i < queue->count && choice == CHOSE_NOTHING; i++) {
        choice = menu_take(menu, &queue->events[i], input_bindings(queue));
        choice = choice == CHOSE_NOTHING && menu->page != MENU_QUESTION ? CHOSE_QUIT : choice;
    }
    queue->count = 0;
    queue->menu = false;
    return choice;
}

static MenuChoice await_choice(Player *player) {
    Menu *menu = &player->deck.menu;
    InputQueue *queue = player_queue(player);
    MenuChoice choice = CHOSE_NOTHING;
    while (choice == CHOSE_NOTHING && !signals_stop() &&
           kiosk_seconds_left(&player->idleness, player->options, queue) > 0) {
        menu_set_room(menu, display_notice_room(&player->display));
        if (menu->has_changed) {
            loop_show_notice(&player->loop,
                             menu_describe(menu, &player->folder, input_bindings(queue)));
        }
        Error err;
        LoopStep step = loop_step(&player->loop, &err);
        if (step == LOOP_FAILED) {
            output_error(&err);
        }
        if (step == LOOP_FAILED || step == LOOP_FINISHED) {
            return CHOSE_QUIT;
        }
        choice = take_keys(menu, queue);
    }
    return choice;
}

int ask(Player *player, const Question *question) {
    Menu *menu = &player->deck.menu;
    Loop *loop = &player->loop;
    Question whole = *question;
    Text quit = question_add(&whole);
    text_add(&quit, "Quit");
    menu_ask(menu, &whole);
    loop->is_reversed = false;
    loop->single_ticks = 0;
    loop->lends_keys = true;
    bool is_answered = await_choice(player) == CHOSE_ANSWER && menu->answer < question->count;
    loop->lends_keys = false;
    menu->page = MENU_CLOSED;
    loop_show_notice(loop, NULL);
    input_release_all(player_queue(player)); // The button that answered is not for the game.
    player_queue(player)->count = 0;
    player->display.inbox.quit |= !is_answered;
    return is_answered ? menu->answer : -1;
}
