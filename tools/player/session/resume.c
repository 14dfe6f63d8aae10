#include "tools/player/session/resume.h"

#include "tools/os/lock.h"
#include "tools/player/session/state_file.h"
#include "tools/player/session/travel.h"

#define STEM "resume" // Of the states that have had to make way for a later one.
#define WAITING_NAME STEM ".state"
#define ANSWERED_NAME "resumed.state" // Kept, in case the answer was a slip.

// Hold the lock.
static bool make_way(const Folder *folder, FileName *aside, Error *err) {
    return !folder_has(folder, WAITING_NAME, NULL) ||
           folder_set_aside(folder, WAITING_NAME, STEM, aside, err);
}

bool resume_store(Session *session, Error *err) {
    const Console *console = &session->console;
    const Folder *folder = &session->storage.folder;
    if (!session->desc.stores_cut_off || session->replay_name || console->ticks == 0 ||
        console->quit || console->vm.trap ||
        state_file_is_present(folder_file(folder, WAITING_NAME).text, console, session->arena)) {
        return true;
    }
    int lock = folder_lock(folder, err);
    bool ok = lock >= 0 && make_way(folder, &(FileName){0}, err) &&
              travel_save(session, WAITING_NAME, err);
    directory_unlock(lock);
    return ok;
}

void resume_withdraw(Session *session) {
    Path path = folder_file(&session->storage.folder, WAITING_NAME);
    if (session->has_begun && !session->offer.count &&
        state_file_is_present(path.text, &session->console, session->arena)) {
        file_remove(path.text);
    }
}

// It is told once, since the state then has another name.
static void put_aside(Session *session, Error *why) {
    FileName aside = {0};
    Error err;
    int lock = folder_lock(&session->storage.folder, &err);
    if (lock >= 0 && make_way(&session->storage.folder, &aside, &err) &&
        why->code == ERR_STORED_CART) {
        error_set(why, ERR_NONE,
                  "a game was cut off in another build, and only that one can continue it. It is "
                  "kept as %s.",
                  aside.text);
    }
    directory_unlock(lock);
    session_tell(session, why);
}

typedef struct {
    Session *session;
    int64_t age_seconds;
} Search;

static bool opens(Session *session, const char *name, Error *err) {
    Path path = folder_file(&session->storage.folder, name);
    return state_file_load(path.text, &session->cart, NULL, session->arena, err);
}

static void consider(void *user, const char *name) {
    Search *search = user;
    Session *session = search->session;
    int64_t age_seconds = 0;
    if (!strncmp(name, STEM "-", strlen(STEM "-")) && strlen(name) < sizeof(FileName) &&
        folder_has(&session->storage.folder, name, &age_seconds) &&
        age_seconds < search->age_seconds &&
        owners_file_names(&session->storage.folder, name, &session->cart) &&
        opens(session, name, &(Error){0})) {
        memcpy(session->offered.text, name, strlen(name) + 1);
        search->age_seconds = age_seconds;
    }
}

void resume_offer(Session *session) {
    Search search = {session, INT64_MAX};
    Error err;
    if (folder_has(&session->storage.folder, WAITING_NAME, NULL) &&
        !opens(session, WAITING_NAME, &err)) {
        put_aside(session, &err);
    } else if (folder_has(&session->storage.folder, WAITING_NAME, &search.age_seconds)) {
        session->offered = (FileName){WAITING_NAME};
    }
    if (!session->offered.text[0]) {
        folder_list(&session->storage.folder, consider, &search);
    }
    if (session->offered.text[0]) {
        session->offer = (Question){
            .answers = {"Continue it", "Start afresh"}, .count = 2, .can_be_dismissed = true};
        Text text = TEXT_OVER(session->offer.text);
        text_add(&text, "Your game was cut off ");
        text_add_age(&text, search.age_seconds);
    }
}

void resume_answer(Session *session, bool continues) {
    const Folder *folder = &session->storage.folder;
    Error err;
    session->offer.count = 0;
    if (continues && !travel_load(session, session->offered.text, &err)) {
        session_tell(session, &err);
        return;
    }
    folder_move(folder, session->offered.text, folder, ANSWERED_NAME, &err);
}
