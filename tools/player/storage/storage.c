#include "tools/player/storage/storage.h"

#include "tools/os/clock.h"
#include "tools/os/new_file.h"
#include "tools/text/words.h"

#define SHARED_FOLDER "shared"
#define QUEUE_LOOK_NS (100 * NS_PER_MS)

static bool ask(Storage *storage, Asking asking, Question question) {
    storage->asking = asking;
    storage->question = question;
    return true;
}

static bool ask_of_damage(Storage *storage, const Error *damage) {
    storage->news = *damage;
    storage->earlier = earlier_list(&storage->folder);
    return ask(storage, ASKS_DAMAGE, question_of_damage(damage, &storage->earlier));
}

// A place past the list's end is that of no save.
static bool restore(Storage *storage, int place, Error *err) {
    const EarlierList *list = &storage->earlier;
    return saver_restore(storage->saver, place < list->count ? &list->all[place] : NULL, err);
}

// A guest gets the newest earlier save that is sound. A newer Cartty's save is for the kiosk's
// owner to deal with.
static bool mend_for_guest(Storage *storage, Error *err) {
    if (err->code == ERR_STORED_VERSION) {
        return false;
    }
    storage->earlier = earlier_list(&storage->folder);
    for (int place = 0; place <= storage->earlier.count; place++) {
        if (restore(storage, place, err)) {
            return true;
        }
    }
    return false;
}

static bool read_save(Storage *storage, Error *err) {
    const StorageDesc *desc = storage->desc;
    if (saver_read(storage->saver, err)) {
        return true;
    }
    return err->code != ERR_FILE && (desc->is_kiosk ? mend_for_guest(storage, err)
                                                    : desc->can_ask && ask_of_damage(storage, err));
}

static void enter_guest(Storage *storage) {
    const StorageDesc *desc = storage->desc;
    Guest *guest = &storage->guest;
    *guest = (Guest){.data = desc->data,
                     .own = guest_folder(&storage->game_folder, desc->guest),
                     .most_saves = desc->most_guest_saves};
    storage->folder = guest->own;
    if (desc->guest_is_one_person) {
        guest_join_queue(guest, &storage->root);
    }
    new_files_sweep(storage->folder.path.text);
    guest_has_room(guest, &storage->news);
}

static bool open_save(Storage *storage, Error *err) {
    const StorageDesc *desc = storage->desc;
    bool has_guest = desc->is_kiosk && desc->guest;
    if (has_guest) {
        enter_guest(storage);
    } else if (desc->is_kiosk) {
        error_set(&storage->news, ERR_NONE,
                  "this arcade does not know who you are, so it keeps no save for you.");
    }
    if (desc->is_shared) {
        storage->folder = folder_within(&storage->folder, SHARED_FOLDER);
    }
    storage->saver = saver_take(storage->arena, storage->console->cart, &storage->folder,
                                has_guest ? &storage->guest : NULL);
    if (!arena_check(storage->arena, err)) {
        return false;
    }
    return !desc->keeps_files || desc->is_kiosk != has_guest ||
           (read_save(storage, err) && saver_start(storage->saver, err));
}

static bool open_files(Storage *storage, Folder game_folder, Error *err) {
    const StorageDesc *desc = storage->desc;
    const Console *console = storage->console;
    storage->game_folder = game_folder;
    storage->folder = desc->is_kiosk ? (Folder){0} : game_folder;
    new_files_sweep(game_folder.path.text);
    return (!console_uses_save(console) || open_save(storage, err)) &&
           (!console_uses_scores(console) || !desc->keeps_files ||
            scoreboard_open(&storage->scoreboard, console->cart, &storage->game_folder,
                            desc->scorer, err));
}

static Claimant claimant_of(const Storage *storage) {
    const Path *places = storage->desc->places;
    return (Claimant){storage->console->cart, storage->build, {places[0].text, places[1].text}};
}

static bool claim(Storage *storage, int game, Error *err) {
    Claimant claimant = claimant_of(storage);
    if (!owners_claim(&storage->root, &claimant, storage->arena, &game, err)) {
        return false;
    }
    Folder folder = owners_folder(&storage->root, game);
    int unowned = storage->standing.unowned;
    if (storage->desc->is_kiosk && unowned && unowned != game) {
        Folder shared = owners_folder(&storage->root, unowned);
        guests_bring_over(&shared, &folder, claimant.cart);
    }
    return open_files(storage, folder, err);
}

static bool find_game(Storage *storage, Error *err) {
    const StorageDesc *desc = storage->desc;
    const Standing *standing = &storage->standing;
    Claimant claimant = claimant_of(storage);
    if (!owners_look(&storage->root, &claimant, storage->arena, &storage->standing, err)) {
        return false;
    }
    if (desc->is_kiosk) {
        bool takes_unowned = standing->unowned && !desc->has_namesake;
        return claim(storage, takes_unowned ? standing->unowned : GAME_NEW, err);
    }
    // Nothing is recorded, so that trying a cart on the player's own folder gives it no rights.
    if (desc->is_given) {
        return open_files(storage, owners_folder(&storage->root, max_int(standing->known, 1)), err);
    }
    return standing->question.count
               ? ask(storage, ASKS_OWNER, standing->question)
               : claim(storage, standing->named ? standing->named : GAME_NEW, err);
}

bool storage_open(Storage *storage, const StorageDesc *desc, const Console *console, Arena *arena,
                  Error *err) {
    storage->desc = desc;
    storage->console = console;
    storage->arena = arena;
    storage->saver = NULL;
    storage->asking = ASKS_NOTHING;
    storage->folder = storage->game_folder = (Folder){0};
    if (!desc->keeps_files) {
        return open_files(storage, (Folder){0}, err);
    }
    if (desc->name_build) {
        desc->name_build(TEXT_OVER(storage->build), console->cart);
    }
    storage->root = folder_within(&desc->data, "%.*s", WORD_ARGS(console->cart->id));
    return find_game(storage, err);
}

bool storage_answer(Storage *storage, int answer, Error *err) {
    Asking asking = storage->asking;
    storage->asking = ASKS_NOTHING;
    if (asking == ASKS_OWNER) {
        return claim(storage, storage->standing.games[answer], err);
    }
    if (asking == ASKS_EARLIER) {
        return answer == 0 || restore(storage, answer - 1, err);
    }
    // An earlier save may be damaged too.
    return restore(storage, answer, err) ||
           (answer < storage->earlier.count && ask_of_damage(storage, err));
}

bool storage_share(Storage *storage, const Bytes *copy, Error *err) {
    Saver *saver = storage->saver;
    if (!saver || !saver->background.is_running) {
        return true;
    }
    Folder shared = folder_within(&storage->folder, SHARED_FOLDER);
    if (!saver_move(saver, &storage->folder, &shared, err)) {
        return false;
    }
    if (copy) {
        saver_replace(saver, *copy);
    }
    return true;
}

void storage_offer_earlier(Storage *storage) {
    storage->earlier = storage->saver ? earlier_list(&storage->folder) : (EarlierList){0};
    ask(storage, ASKS_EARLIER, question_of_earlier(&storage->earlier));
}

// After a failure the newest is still what this run saved, and the next write meets the trouble.
Bytes storage_newest(Storage *storage, bool reads_again) {
    Saver *saver = storage->saver;
    if (saver && reads_again && saver->background.is_running) {
        saver_read(saver, &(Error){0});
    }
    return saver ? saver_newest(saver) : (Bytes){0};
}

bool storage_peek(const Storage *storage, const Cart *cart, Arena *arena, Bytes *save, Error *err) {
    Saver *saver = saver_take(arena, cart, &storage->folder, NULL);
    if (!arena_check(arena, err) || !saver_read(saver, err)) {
        return false;
    }
    *save = saver_newest(saver);
    return true;
}

void storage_follow(Storage *storage, Bytes view) {
    if (storage->saver) {
        saver_follow(storage->saver, view);
    }
}

void storage_keep(Storage *storage, const Effects *effects) {
    if (effects->has_saved && storage->saver) {
        saver_collect(storage->saver, effects->save);
    }
    scoreboard_collect(&storage->scoreboard, &effects->scores, effects->ticks);
}

void storage_collect(Storage *storage, Console *console, bool keeps) {
    Effects effects = console_take_effects(console);
    if (keeps) {
        storage_keep(storage, &effects);
    }
}

void storage_update(Storage *storage, bool hurries) {
    if (storage->saver) {
        background_pump(&storage->saver->background, hurries);
    }
    background_pump(&storage->scoreboard.background, hurries);
    if (storage->guest.is_in_queue && monotonic_ns() >= storage->queue_look_ns) {
        storage->queue_look_ns = monotonic_ns() + QUEUE_LOOK_NS;
        storage->is_superseded |= guest_has_come_again(&storage->guest);
    }
}

bool storage_take_news(Storage *storage, Error *news, bool *is_passing) {
    static const char *const KEPT[] = {
        [KEPT_FROM_TRAVEL] = "The save from before is kept: see Earlier saves in the menu",
        [KEPT_FROM_COPY] = "another copy of this game has saved too. Its progress is kept: see "
                           "Earlier saves in the menu.",
        [KEPT_DAMAGED] = "a save that could not be read is kept aside.",
    };
    Saver *saver = storage->saver;
    Scoreboard *board = &storage->scoreboard;
    *is_passing = false;
    if (storage->news.message[0]) {
        *news = storage->news;
        storage->news.message[0] = '\0';
        return true;
    }
    if ((saver && trouble_take(&saver->trouble, &saver->lock, news)) ||
        trouble_take(&board->trouble, &board->lock, news)) {
        return true;
    }
    SaverNews kept = saver ? saver_take_news(saver) : KEPT_NOTHING;
    storage->is_superseded |= kept == KEPT_OWN;
    if (kept == KEPT_NOTHING || kept == KEPT_OWN) {
        return false;
    }
    *is_passing = kept == KEPT_FROM_TRAVEL;
    error_set(news, ERR_NONE, "%s", KEPT[kept]);
    return true;
}

bool storage_close(Storage *storage, Error *err) {
    Error of_scores;
    bool has_scores = scoreboard_close(&storage->scoreboard, &of_scores);
    bool has_save = !storage->saver || saver_close(storage->saver, err);
    guest_leave_queue(&storage->guest);
    if (has_save) {
        *err = of_scores;
    }
    return has_save && has_scores;
}
