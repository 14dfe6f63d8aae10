// tools/os/thread.h: two uses of threads. A Background waits for the disk, so that no tick has to,
// and the workers share a heavy frame. Starting a thread uses the heap, so do it before the first
// frame. A page has no threads: there a Background does its work when it is pumped.
#ifndef TOOLS_OS_THREAD_H
#define TOOLS_OS_THREAD_H

#include "kernel/base/error.h"
#include "kernel/base/jobs.h"

typedef struct {
    _Alignas(16) uint8_t opaque[64];
} Mutex;

void mutex_init(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

// What a Background does after a piece of work. A rest ends early only for stopping.
typedef struct {
    int64_t rest_ns;
    bool repeats; // It then works again without being woken.
} NextWork;

typedef struct {
    NextWork (*work)(void *user);
    void *user;
    bool is_idle_work; // It gives way to the game.
} BackgroundDesc;

// Zeroed, it is not running, and every call but the first is harmless. It must not move.
typedef struct {
    BackgroundDesc desc;
    bool is_running;
    _Alignas(16) uint8_t opaque[192];
} Background;

bool background_start(Background *background, BackgroundDesc desc, Error *err);

// Has it work once more, after any rest that is under way.
void background_wake(Background *background);

// Call often. With `hurries` it does not wait for a rest to end. It does nothing where there are
// threads.
void background_pump(Background *background, bool hurries);

// Has it work a last time, and waits for that.
void background_stop(Background *background);

// `count` includes the caller, and zero means one for each core. Gives fewer where the system
// refuses more, and NULL where it has none. They last as long as the process.
const Workers *workers_start(uint32_t count);

uint32_t core_count(void);

#endif
