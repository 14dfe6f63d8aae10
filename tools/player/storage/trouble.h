// tools/player/storage/trouble.h: how a thread that keeps trying tells of its failures. The player
// hears once each time that it begins to fail, and not of every try. The owner's lock guards it.
#ifndef TOOLS_PLAYER_STORAGE_TROUBLE_H
#define TOOLS_PLAYER_STORAGE_TROUBLE_H

#include "tools/os/thread.h"

// Zeroed, all is well.
typedef struct {
    bool is_failing;
    _Atomic bool is_untold;
    Error latest;
} Trouble;

// With the lock. `err` is NULL after a success.
static inline void trouble_note(Trouble *trouble, const char *consequence, const Error *err) {
    if (err) {
        error_set(&trouble->latest, err->code, "%s. %s", consequence, err->message);
        trouble->is_untold |= !trouble->is_failing;
    }
    trouble->is_failing = err != NULL;
}

// Without the lock, which it takes only when there is something to tell.
static inline bool trouble_take(Trouble *trouble, Mutex *lock, Error *err) {
    if (!trouble->is_untold) {
        return false;
    }
    mutex_lock(lock);
    *err = trouble->latest;
    trouble->is_untold = false;
    mutex_unlock(lock);
    return true;
}

#endif
