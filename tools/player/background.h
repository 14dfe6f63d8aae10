// tools/player/background.h: a thread that waits for the disk, so that no tick has to.
#ifndef TOOLS_PLAYER_BACKGROUND_H
#define TOOLS_PLAYER_BACKGROUND_H

#include <pthread.h>

#include "kernel/base/error.h"

// Zeroed, it is not running.
typedef struct {
    bool is_running;
    pthread_t thread;
    // For what follows, and the owner's own. Never held while the disk is used.
    pthread_mutex_t lock;
    pthread_cond_t wake;
    bool is_closing;
    bool is_failing;
    _Atomic bool has_news;
    Error failure;
} Background;

// The lock can be used after the first.
void background_init(Background *background);
bool background_start(Background *background, void *(*run)(void *user), void *user, Error *err);

// For the thread, with the lock. Only closing cuts a rest short. `err` is NULL after a success.
void background_rest(Background *background, int64_t length_ns);
void background_note(Background *background, const char *consequence, const Error *err);

// True, with the reason, once for each time that it has begun to fail.
bool background_has_failed(Background *background, Error *err);

// Waits for the thread, if there is one, and gives its last failure.
void background_stop(Background *background, Error *err);

#endif
