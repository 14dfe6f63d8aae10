#include "tools/player/keeper.h"

#include <errno.h>
#include <sys/stat.h>

#include "tools/player/files.h"
#include "tools/player/stored.h"

#define SAVE_NAME "game.save"

// A cart that saves in every tick must not wear out an SD card.
#define REST_NS (250 * NS_PER_MS)
#define RETRY_NS NS_PER_SECOND

static bool read_save(Keeper *keeper, Arena *arena, Error *err) {
    Path path = folder_file(keeper->folder, SAVE_NAME);
    struct stat status;
    if (lstat(path.text, &status) != 0 && (errno == ENOENT || errno == ENOTDIR)) {
        return true;
    }
    size_t mark = arena->used;
    Bytes file = {0};
    Envelope envelope;
    bool ok = file_load(path.text, arena, &file, err) &&
              ((envelope_open(&envelope, STORED_SAVE, keeper->cart, file, err) &&
                (envelope.content.size <= SAVE_MAX_BYTES || envelope_damaged(STORED_SAVE, err))) ||
               error_in_file(err, path.text));
    if (ok) {
        keeper->size = envelope.content.size;
        memcpy(keeper->newest, envelope.content.data, keeper->size);
    }
    file_unload(file, arena, mark);
    return ok;
}

// Called with the lock.
static void write_newest(Keeper *keeper) {
    Bytes save = {memcpy(keeper->writing, keeper->newest, keeper->size), keeper->size};
    keeper->is_unwritten = false;
    pthread_mutex_unlock(&keeper->background.lock);
    Path path = folder_file(keeper->folder, SAVE_NAME);
    Error err;
    bool ok = folder_make(keeper->folder, &err) &&
              stored_write(path.text, STORED_SAVE, keeper->cart, save, &err);
    pthread_mutex_lock(&keeper->background.lock);
    keeper->is_unwritten |= !ok;
    background_note(&keeper->background, "the game was not saved", ok ? NULL : &err);
}

static void *keep(void *user) {
    Keeper *keeper = user;
    pthread_mutex_lock(&keeper->background.lock);
    while (!keeper->background.is_closing) {
        if (keeper->is_unwritten) {
            write_newest(keeper);
            background_rest(&keeper->background,
                            keeper->background.is_failing ? RETRY_NS : REST_NS);
        } else {
            pthread_cond_wait(&keeper->background.wake, &keeper->background.lock);
        }
    }
    if (keeper->is_unwritten) {
        write_newest(keeper);
    }
    pthread_mutex_unlock(&keeper->background.lock);
    return NULL;
}

bool keeper_open(Keeper *keeper, const Cart *cart, const Folder *folder, Arena *arena, Error *err) {
    *keeper = (Keeper){.cart = cart, .folder = folder};
    keeper->newest = arena_take(arena, "save", SAVE_MAX_BYTES);
    keeper->writing = arena_take(arena, "save", SAVE_MAX_BYTES);
    return arena_check(arena, err) && read_save(keeper, arena, err) &&
           background_start(&keeper->background, keep, keeper, err);
}

Bytes keeper_newest(const Keeper *keeper) {
    return (Bytes){keeper->newest, keeper->size};
}

void keeper_collect(Keeper *keeper, Console *console) {
    Bytes save = {console->save.bytes, console->save.size};
    if (keeper->background.is_running && console->save.is_new &&
        !bytes_equal(save, keeper_newest(keeper))) {
        pthread_mutex_lock(&keeper->background.lock);
        memcpy(keeper->newest, save.data, save.size);
        keeper->size = save.size;
        if (!keeper->is_unwritten) {
            pthread_cond_signal(&keeper->background.wake);
        }
        keeper->is_unwritten = true;
        pthread_mutex_unlock(&keeper->background.lock);
    }
    console->save.is_new = false;
}

bool keeper_close(Keeper *keeper, Error *err) {
    bool was_running = keeper->background.is_running;
    background_stop(&keeper->background, err);
    return !was_running || !keeper->is_unwritten;
}
