#include "tools/player/keeper.h"

// A cart that saves in every tick must not wear out an SD card.
#define REST_NS (250 * NS_PER_MS)
#define RETRY_NS NS_PER_SECOND

Keeper *keeper_take(Arena *arena, const Cart *cart, const Folder *folder, const Guest *guest) {
    Keeper *keeper = ARENA_ARRAY(arena, "save", Keeper, 1);
    if (keeper) {
        pthread_mutex_init(&keeper->disk, NULL);
        background_init(&keeper->background);
        keeper->guest = guest;
        keeper->file.cart = cart;
        keeper->file.folder = folder;
        keeper->file.yields = guest && guest->has_seat;
    }
    return keeper;
}

static int lock_folder(const Keeper *keeper, Error *err) {
    return !keeper->guest || guest_admit(keeper->guest, err) ? folder_lock(keeper->file.folder, err)
                                                             : -1;
}

static void gather_news(Keeper *keeper) {
    SaveFile *file = &keeper->file;
    keeper->news |= (uint32_t)file->met_copy << (file->has_yielded ? KEPT_OWN : KEPT_FROM_COPY) |
                    (uint32_t)file->met_damage << KEPT_DAMAGED;
    file->met_copy = file->met_damage = false;
}

// Called with `disk`. False when something still waits because of a failure.
static bool write_waiting(Keeper *keeper, Error *err) {
    Background *background = &keeper->background;
    pthread_mutex_lock(&background->lock);
    bool writes = keeper->is_unwritten;
    bool keeps = keeper->has_overtaken;
    save_copy(&keeper->writing, save_bytes(&keeper->newest));
    save_copy(&keeper->keeping, keeps ? save_bytes(&keeper->overtaken) : (Bytes){0});
    keeper->is_unwritten = keeper->has_overtaken = false;
    pthread_mutex_unlock(&background->lock);
    if (!writes) {
        return true;
    }

    SaveFile *file = &keeper->file;
    int lock = lock_folder(keeper, err);
    bool has_kept =
        lock >= 0 && (!keeps || save_file_keep(file, save_bytes(&keeper->keeping), BY_TRAVEL, err));
    bool ok = has_kept && save_file_write(file, save_bytes(&keeper->writing), err);
    folder_unlock(lock);
    gather_news(keeper);

    pthread_mutex_lock(&background->lock);
    keeper->news |= (uint32_t)(keeps && has_kept) << KEPT_FROM_TRAVEL;
    keeper->is_unwritten |= !ok;
    if (keeps && !has_kept) {
        save_copy(&keeper->overtaken, save_bytes(&keeper->keeping));
        keeper->has_overtaken = true;
    }
    background_note(background, "the game was not saved", ok ? NULL : err);
    pthread_mutex_unlock(&background->lock);
    return ok;
}

static void *keep(void *user) {
    Keeper *keeper = user;
    Background *background = &keeper->background;
    for (bool is_last = false; !is_last;) {
        pthread_mutex_lock(&background->lock);
        while (!keeper->is_unwritten && !background->is_closing) {
            pthread_cond_wait(&background->wake, &background->lock);
        }
        is_last = background->is_closing;
        pthread_mutex_unlock(&background->lock);

        pthread_mutex_lock(&keeper->disk);
        bool ok = write_waiting(keeper, &(Error){0});
        pthread_mutex_unlock(&keeper->disk);

        pthread_mutex_lock(&background->lock);
        background_rest(background, ok ? REST_NS : RETRY_NS);
        pthread_mutex_unlock(&background->lock);
    }
    return NULL;
}

bool keeper_start(Keeper *keeper, Error *err) {
    return background_start(&keeper->background, keep, keeper, err);
}

// Ends what began by taking `disk`.
static bool adopt_file(Keeper *keeper, bool ok) {
    if (ok) {
        pthread_mutex_lock(&keeper->background.lock);
        save_copy(&keeper->newest, save_bytes(&keeper->file.base));
        pthread_mutex_unlock(&keeper->background.lock);
        save_copy(&keeper->view, keeper_newest(keeper));
    }
    pthread_mutex_unlock(&keeper->disk);
    return ok;
}

bool keeper_read(Keeper *keeper, Error *err) {
    pthread_mutex_lock(&keeper->disk);
    return adopt_file(keeper, write_waiting(keeper, err) && save_file_read(&keeper->file, err));
}

bool keeper_restore(Keeper *keeper, const Earlier *earlier, Error *err) {
    pthread_mutex_lock(&keeper->disk);
    int lock = write_waiting(keeper, err) ? lock_folder(keeper, err) : -1;
    bool ok = lock >= 0 && save_file_restore(&keeper->file, earlier, err);
    folder_unlock(lock);
    gather_news(keeper);
    return adopt_file(keeper, ok);
}

Bytes keeper_newest(const Keeper *keeper) {
    return keeper ? save_bytes(&keeper->newest) : (Bytes){0};
}

void keeper_follow(Keeper *keeper, Bytes view) {
    if (keeper) {
        keeper->has_travelled =
            !bytes_equal(view, keeper_newest(keeper)) &&
            (keeper->has_travelled || !bytes_equal(view, save_bytes(&keeper->view)));
        save_copy(&keeper->view, view);
    }
}

static void make_newest(Keeper *keeper, Bytes save) {
    pthread_mutex_lock(&keeper->background.lock);
    // Of two that wait, the first has more of the time that was undone.
    if (keeper->has_travelled && !keeper->has_overtaken && keeper->newest.size) {
        save_copy(&keeper->overtaken, keeper_newest(keeper));
        keeper->has_overtaken = true;
    }
    keeper->has_travelled = false;
    save_copy(&keeper->newest, save);
    if (!keeper->is_unwritten) {
        pthread_cond_signal(&keeper->background.wake);
    }
    keeper->is_unwritten = true;
    pthread_mutex_unlock(&keeper->background.lock);
}

void keeper_collect(Keeper *keeper, Console *console) {
    if (keeper && console->save.is_new) {
        Bytes save = {console->save.bytes, console->save.size};
        Bytes newest = keeper_newest(keeper);
        Bytes merged = save_merge(save_bytes(&keeper->view), save, newest, &keeper->merged);
        if (!bytes_equal(merged, newest)) {
            make_newest(keeper, merged);
        }
        save_copy(&keeper->view, save);
    }
    console->save.is_new = false;
}

KeeperNews keeper_take_news(Keeper *keeper) {
    uint32_t fresh = keeper ? keeper->news & ~keeper->told : 0;
    if (!fresh) {
        return KEPT_NOTHING;
    }
    keeper->told |= fresh & -fresh;
    return (KeeperNews)__builtin_ctz(fresh);
}

bool keeper_close(Keeper *keeper, Error *err) {
    if (!keeper || !keeper->background.is_running) {
        return true;
    }
    background_stop(&keeper->background, err);
    return !keeper->is_unwritten;
}
