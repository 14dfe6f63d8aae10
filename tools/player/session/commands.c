#include "tools/player/session/commands.h"

#include "tools/player/session/travel.h"

static const uint32_t SPEEDS[] = {SPEED_ONE / 8, SPEED_ONE / 4, SPEED_ONE / 2,  SPEED_ONE,
                                  SPEED_ONE * 2, SPEED_ONE * 4, SPEED_ONE * 16, SPEED_ONE * 256};

static const SessionCommand COMMANDS[SHORTCUT_COUNT] = {
    [SHORTCUT_REWIND] = COMMAND_STEP_BACK, [SHORTCUT_PAUSE] = COMMAND_PAUSE,
    [SHORTCUT_STEP] = COMMAND_STEP,        [SHORTCUT_SLOWER] = COMMAND_SLOWER,
    [SHORTCUT_FASTER] = COMMAND_FASTER,    [SHORTCUT_SAVE] = COMMAND_SAVE,
    [SHORTCUT_LOAD] = COMMAND_LOAD};

static bool allows(const Session *session, SessionCommand command) {
    return command == COMMAND_SAVE || command == COMMAND_LOAD
               ? session_allows_states(session)
               : command < COMMAND_STEP || session_allows_travel(session);
}

bool session_allows_shortcut(const Session *session, Shortcut shortcut) {
    return allows(session, COMMANDS[shortcut]);
}

static void change_speed(Loop *loop, int by) {
    int place = 0;
    while (SPEEDS[place] != loop->speed) {
        place++;
    }
    loop_set_speed(loop, SPEEDS[clamp_int(place + by, 0, COUNT_OF(SPEEDS) - 1)]);
}

static FileName slot_name(const Session *session) {
    FileName name;
    Text text = TEXT_OVER(name.text);
    text_add(&text, "slot%d.state", session->slot + 1);
    return name;
}

void session_describe_slot(const Session *session, Text *text) {
    int64_t age_seconds = 0;
    if (folder_has(&session->storage.folder, slot_name(session).text, &age_seconds)) {
        text_add_age(text, age_seconds);
    } else {
        text_add(text, "is empty");
    }
}

bool session_has_earlier_saves(const Session *session) {
    return session->storage.saver && !session->replay_name && !session->sharing.tick &&
           earlier_list(&session->storage.folder).count > 0;
}

int session_offer_count(const Session *session) {
    const Console *console = &session->console;
    bool may_choose = !session->replay_name && session->sharing.seat == 0;
    return may_choose && !console->vm.trap && !console->quit ? console->offers.count : 0;
}

void session_choose_offer(Session *session, int index) {
    if (index >= 0 && index < session_offer_count(session)) {
        session->has_chosen = true;
        session->chosen_code = session->console.offers.items[index].code;
    }
    session->is_paused = false;
}

static void use_slot(Session *session, bool saves) {
    FileName name = slot_name(session);
    Error err;
    if (!saves && session->desc.storage.keeps_files &&
        !folder_has(&session->storage.folder, name.text, NULL)) {
        session_show(session, "Slot %d is empty", session->slot + 1);
    } else if (saves ? travel_save(session, name.text, &err)
                     : travel_load(session, name.text, &err)) {
        session_show(session, "%s slot %d", saves ? "Saved in" : "Loaded", session->slot + 1);
    } else {
        session_tell(session, &err);
    }
}

void session_command(Session *session, SessionCommand command) {
    if (session->sharing.tick && command > COMMAND_RESUME) {
        session_show(session, "A shared game has no states, and its time is everyone's");
        return;
    }
    if (!allows(session, command)) {
        session_show(session, "This game has no %s",
                     command < COMMAND_STEP ? "states" : "time travel");
        return;
    }
    switch (command) {
    case COMMAND_NONE: break;
    case COMMAND_RESUME: session->is_paused = false; break;
    case COMMAND_PAUSE: session->is_paused = true; break;
    case COMMAND_RESTART:
        session->is_paused = false;
        session->news_until_ns = 0; // It may be asking for this restart.
        travel_restart(session);
        break;
    case COMMAND_SAVE:
    case COMMAND_LOAD: use_slot(session, command == COMMAND_SAVE); break;
    case COMMAND_EARLIER: storage_offer_earlier(&session->storage); break;
    case COMMAND_STEP: loop_add_tick(&session->loop); break;
    case COMMAND_STEP_BACK: travel_rewind(session, 1); break;
    case COMMAND_SLOWER: change_speed(&session->loop, -1); break;
    case COMMAND_FASTER: change_speed(&session->loop, 1); break;
    case COMMAND_FASTEST: change_speed(&session->loop, COUNT_OF(SPEEDS)); break;
    }
}

static void press(Session *session, Shortcut shortcut, SessionCommand command) {
    bool works = !session->sharing.tick && allows(session, command);
    if (shortcut == SHORTCUT_PAUSE && session->is_paused) {
        command = COMMAND_RESUME;
    }
    session->is_paused |= shortcut == SHORTCUT_STEP && works;
    session_command(session, command);
    if (shortcut == SHORTCUT_REWIND && works) {
        travel_catch_up(session);
    }
}

void session_take_shortcuts(Session *session) {
    uint8_t *presses = session_queue(session)->shortcuts.presses;
    for (Shortcut shortcut = 0; shortcut < SHORTCUT_COUNT; shortcut++) {
        for (; COMMANDS[shortcut] && presses[shortcut]; presses[shortcut]--) {
            if (!session_question(session) && !session->console.vm.trap) {
                press(session, shortcut, COMMANDS[shortcut]);
            }
        }
    }
}
