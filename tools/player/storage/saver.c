#include "tools/player/storage/saver.h"

#include "tools/os/lock.h"

// A cart that saves in every tick must not wear out an SD card.
#define REST_NS (250 * NS_PER_MS)
#define RETRY_NS NS_PER_SECOND

Saver *saver_take(Arena *arena, const Cart *cart, const Folder *folder, const Guest *guest) {
    Saver *saver = ARENA_ARRAY(arena, "save", Saver, 1);
    if (saver) {
        mutex_init(&saver->disk);
        mutex_init(&saver->lock);
        saver->worth = EARLIER_MOST_WORTH; // It comes of all the runs before this one.
        saver->guest = guest;
        saver->file.cart = cart;
        saver->file.folder = folder;
        saver->file.yields = guest && guest->is_oldest;
    }
    return saver;
}

static int lock_folder(const Saver *saver, Error *err) {
    return !saver->guest || guest_admit(saver->guest, err) ? folder_lock(saver->file.folder, err)
                                                           : -1;
}

static void gather_news(Saver *saver) {
    SaveFile *file = &saver->file;
    saver->news |= (uint32_t)file->met_copy << (file->has_yielded ? KEPT_OWN : KEPT_FROM_COPY) |
                   (uint32_t)file->met_damage << KEPT_DAMAGED;
    file->met_copy = file->met_damage = false;
}

// With the lock. Of two that wait, the one of more worth stays.
static void overtake(Saver *saver, Bytes save, uint32_t worth) {
    if (save.size && worth > saver->overtaken_worth) {
        save_copy(&saver->overtaken, save);
        saver->overtaken_worth = worth;
    }
}

// Called with `disk`. False when something still waits because of a failure.
static bool write_waiting(Saver *saver, Error *err) {
    mutex_lock(&saver->lock);
    bool writes = saver->is_unwritten;
    uint32_t worth = saver->overtaken_worth;
    save_copy(&saver->writing, writes ? saver_newest(saver) : (Bytes){0});
    save_copy(&saver->keeping, worth ? save_bytes(&saver->overtaken) : (Bytes){0});
    saver->is_unwritten = false;
    saver->overtaken_worth = 0;
    mutex_unlock(&saver->lock);
    if (!writes) {
        return true;
    }

    SaveFile *file = &saver->file;
    Bytes keeping = save_bytes(&saver->keeping);
    int lock = lock_folder(saver, err);
    bool has_kept = lock >= 0 && (!worth || save_file_keep(file, keeping, BY_TRAVEL, worth, err));
    bool ok = has_kept && save_file_write(file, save_bytes(&saver->writing), err);
    directory_unlock(lock);
    gather_news(saver);

    mutex_lock(&saver->lock);
    saver->news |= (uint32_t)(worth && has_kept) << KEPT_FROM_TRAVEL;
    saver->is_unwritten |= !ok;
    overtake(saver, keeping, has_kept ? 0 : worth);
    trouble_note(&saver->trouble, "the game was not saved", ok ? NULL : err);
    mutex_unlock(&saver->lock);
    return ok;
}

static NextWork write_in_background(void *user) {
    Saver *saver = user;
    mutex_lock(&saver->disk);
    bool ok = write_waiting(saver, &(Error){0});
    mutex_unlock(&saver->disk);
    return (NextWork){ok ? REST_NS : RETRY_NS, !ok};
}

bool saver_start(Saver *saver, Error *err) {
    return background_start(&saver->background, (BackgroundDesc){write_in_background, saver, false},
                            err);
}

// Ends what began by taking `disk`.
static bool adopt_file(Saver *saver, bool ok) {
    if (ok) {
        mutex_lock(&saver->lock);
        save_copy(&saver->newest, save_bytes(&saver->file.base));
        mutex_unlock(&saver->lock);
        save_copy(&saver->view, saver_newest(saver));
    }
    mutex_unlock(&saver->disk);
    return ok;
}

bool saver_read(Saver *saver, Error *err) {
    mutex_lock(&saver->disk);
    return adopt_file(saver, write_waiting(saver, err) && save_file_read(&saver->file, err));
}

bool saver_move(Saver *saver, Folder *own, const Folder *other, Error *err) {
    mutex_lock(&saver->disk);
    Folder was = *own;
    bool ok = write_waiting(saver, err);
    *own = *other;
    ok = ok && save_file_read(&saver->file, err);
    if (ok) {
        saver->has_travelled = false;
        saver->worth = EARLIER_MOST_WORTH;
    } else {
        *own = was;
    }
    return adopt_file(saver, ok);
}

bool saver_restore(Saver *saver, const Earlier *earlier, Error *err) {
    mutex_lock(&saver->disk);
    int lock = write_waiting(saver, err) ? lock_folder(saver, err) : -1;
    bool ok = lock >= 0 && save_file_restore(&saver->file, earlier, err);
    directory_unlock(lock);
    gather_news(saver);
    saver->worth = ok ? EARLIER_MOST_WORTH : saver->worth;
    return adopt_file(saver, ok);
}

void saver_follow(Saver *saver, Bytes view) {
    saver->has_travelled = !bytes_equal(view, saver_newest(saver)) &&
                           (saver->has_travelled || !bytes_equal(view, save_bytes(&saver->view)));
    save_copy(&saver->view, view);
}

static void make_newest(Saver *saver, Bytes save) {
    mutex_lock(&saver->lock);
    if (saver->has_travelled) {
        overtake(saver, saver_newest(saver), saver->worth);
        saver->has_travelled = false;
        saver->worth = 0;
    }
    saver->worth = min_u32(saver->worth + 1, EARLIER_MOST_WORTH);
    save_copy(&saver->newest, save);
    saver->is_unwritten = true;
    mutex_unlock(&saver->lock);
    background_wake(&saver->background);
}

void saver_replace(Saver *saver, Bytes save) {
    if (!bytes_equal(save, saver_newest(saver))) {
        saver->has_travelled = true;
        make_newest(saver, save);
    }
    save_copy(&saver->view, save);
}

void saver_collect(Saver *saver, Bytes save) {
    Bytes merged = save_merge(save_bytes(&saver->view), save, saver_newest(saver), &saver->merged);
    if (!bytes_equal(merged, saver_newest(saver))) {
        make_newest(saver, merged);
    }
    save_copy(&saver->view, save);
}

SaverNews saver_take_news(Saver *saver) {
    uint32_t fresh = saver->news & ~saver->told;
    saver->told |= fresh & -fresh;
    return fresh ? (SaverNews)__builtin_ctz(fresh) : KEPT_NOTHING;
}

bool saver_close(Saver *saver, Error *err) {
    bool was_running = saver->background.is_running;
    background_stop(&saver->background);
    *err = saver->trouble.latest;
    return !was_running || !saver->is_unwritten;
}
