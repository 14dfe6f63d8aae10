#include "tools/player/keeper.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>

#include "tools/player/files.h"
#include "tools/player/signals.h"
#include "tools/player/stored.h"

#define SAVE_NAME "game.save"

// A cart that saves in every tick must not wear out an SD card.
#define REST_NS (250 * NS_PER_MS)
#define RETRY_NS NS_PER_SECOND

enum { STACK_BYTES = 512 * KIB };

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

// Called with the lock, as is the next.
static void write_newest(Keeper *keeper) {
    Bytes save = {memcpy(keeper->writing, keeper->newest, keeper->size), keeper->size};
    keeper->is_unwritten = false;
    pthread_mutex_unlock(&keeper->lock);
    Path path = folder_file(keeper->folder, SAVE_NAME);
    Error err;
    bool ok = folder_make(keeper->folder, &err) &&
              stored_write(path.text, STORED_SAVE, keeper->cart, save, &err);
    pthread_mutex_lock(&keeper->lock);
    if (!ok) {
        error_set(&keeper->failure, err.code, "the game was not saved. %s", err.message);
        keeper->is_unwritten = true;
        keeper->has_news |= !keeper->is_failing;
    }
    keeper->is_failing = !ok;
}

static void rest(Keeper *keeper) {
    int64_t end_ns = monotonic_ns() + (keeper->is_failing ? RETRY_NS : REST_NS);
    struct timespec end = {end_ns / NS_PER_SECOND, end_ns % NS_PER_SECOND};
    while (!keeper->is_closing && pthread_cond_timedwait(&keeper->wake, &keeper->lock, &end) == 0) {
    }
}

static void *keep(void *user) {
    Keeper *keeper = user;
    pthread_mutex_lock(&keeper->lock);
    while (!keeper->is_closing) {
        if (keeper->is_unwritten) {
            write_newest(keeper);
            rest(keeper);
        } else {
            pthread_cond_wait(&keeper->wake, &keeper->lock);
        }
    }
    if (keeper->is_unwritten) {
        write_newest(keeper);
    }
    pthread_mutex_unlock(&keeper->lock);
    return NULL;
}

// The thread takes no signals, which are meant to wake the loop.
static int start_thread(Keeper *keeper) {
    pthread_condattr_t clock;
    pthread_condattr_init(&clock);
    pthread_condattr_setclock(&clock, CLOCK_MONOTONIC);
    pthread_cond_init(&keeper->wake, &clock);
    pthread_mutex_init(&keeper->lock, NULL);
    pthread_attr_t stack;
    pthread_attr_init(&stack);
    pthread_attr_setstacksize(&stack, STACK_BYTES);
    sigset_t all;
    sigset_t earlier;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &earlier);
    int failure = pthread_create(&keeper->thread, &stack, keep, keeper);
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
    pthread_attr_destroy(&stack);
    return failure;
}

bool keeper_open(Keeper *keeper, const Cart *cart, const Folder *folder, Arena *arena, Error *err) {
    *keeper = (Keeper){.cart = cart, .folder = folder};
    keeper->newest = arena_take(arena, "save", SAVE_MAX_BYTES);
    keeper->writing = arena_take(arena, "save", SAVE_MAX_BYTES);
    if (!arena_check(arena, err) || !read_save(keeper, arena, err)) {
        return false;
    }
    int failure = start_thread(keeper);
    keeper->is_running = !failure;
    return !failure ||
           error_set(err, ERR_DEVICE,
                     "cannot start the thread that saves: %s. Raise the limit on processes.",
                     strerror(failure));
}

Bytes keeper_newest(const Keeper *keeper) {
    return (Bytes){keeper->newest, keeper->size};
}

void keeper_collect(Keeper *keeper, Console *console) {
    Bytes save = {console->save.bytes, console->save.size};
    if (keeper->is_running && console->save.is_new && !bytes_equal(save, keeper_newest(keeper))) {
        pthread_mutex_lock(&keeper->lock);
        memcpy(keeper->newest, save.data, save.size);
        keeper->size = save.size;
        if (!keeper->is_unwritten) {
            pthread_cond_signal(&keeper->wake);
        }
        keeper->is_unwritten = true;
        pthread_mutex_unlock(&keeper->lock);
    }
    console->save.is_new = false;
}

bool keeper_has_failed(Keeper *keeper, Error *err) {
    if (!keeper->has_news) {
        return false;
    }
    pthread_mutex_lock(&keeper->lock);
    *err = keeper->failure;
    keeper->has_news = false;
    pthread_mutex_unlock(&keeper->lock);
    return true;
}

bool keeper_close(Keeper *keeper, Error *err) {
    if (!keeper->is_running) {
        return true;
    }
    pthread_mutex_lock(&keeper->lock);
    keeper->is_closing = true;
    pthread_cond_signal(&keeper->wake);
    pthread_mutex_unlock(&keeper->lock);
    pthread_join(keeper->thread, NULL);
    keeper->is_running = false;
    *err = keeper->failure;
    return !keeper->is_unwritten;
}
