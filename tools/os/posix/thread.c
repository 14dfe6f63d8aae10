#include "tools/os/thread.h"

#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tools/os/clock.h"
#include "tools/os/posix/thread_start.h"

enum { STACK_BYTES = 512 * KIB, IDLE_NICENESS = 10 };

typedef struct {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool is_woken;
    bool is_stopping;
} Inner;

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(Mutex), "");
_Static_assert(sizeof(Inner) <= sizeof((Background){0}.opaque), "");

void mutex_init(Mutex *mutex) {
    pthread_mutex_init((pthread_mutex_t *)mutex, NULL);
}

void mutex_lock(Mutex *mutex) {
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

void mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

uint32_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

int thread_start(pthread_t *thread, void *(*run)(void *user), void *user) {
    // A thread brings these on itself. If they were blocked, no handler would restore the screen.
    static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};
    sigset_t blocked;
    sigset_t earlier;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++) {
        sigdelset(&blocked, CRASHES[i]);
    }
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_sigmask(SIG_BLOCK, &blocked, &earlier);
    int failure = pthread_create(thread, &attributes, run, user);
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
    pthread_attr_destroy(&attributes);
    return failure;
}

static Inner *inner_of(Background *background) {
    return (Inner *)background->opaque;
}

// Returns whether the work that is now due is the last.
static bool await_work(Inner *inner, NextWork next) {
    int64_t end_ns = monotonic_ns() + next.rest_ns;
    struct timespec end = {end_ns / NS_PER_SECOND, end_ns % NS_PER_SECOND};
    pthread_mutex_lock(&inner->lock);
    while (!inner->is_stopping &&
           pthread_cond_timedwait(&inner->changed, &inner->lock, &end) == 0) {
    }
    while (!inner->is_stopping && !inner->is_woken && !next.repeats) {
        pthread_cond_wait(&inner->changed, &inner->lock);
    }
    bool is_last = inner->is_stopping;
    inner->is_woken = false;
    pthread_mutex_unlock(&inner->lock);
    return is_last;
}

static void *serve(void *user) {
    Background *background = user;
    if (background->desc.is_idle_work) {
        setpriority(PRIO_PROCESS, (id_t)gettid(), IDLE_NICENESS);
    }
    NextWork next = {0};
    for (bool is_last = false; !is_last;) {
        is_last = await_work(inner_of(background), next);
        next = background->desc.work(background->desc.user);
    }
    return NULL;
}

bool background_start(Background *background, BackgroundDesc desc, Error *err) {
    *background = (Background){.desc = desc};
    Inner *inner = inner_of(background);
    pthread_condattr_t clock;
    pthread_condattr_init(&clock);
    pthread_condattr_setclock(&clock, CLOCK_MONOTONIC);
    pthread_cond_init(&inner->changed, &clock);
    pthread_mutex_init(&inner->lock, NULL);
    int failure = thread_start(&inner->thread, serve, background);
    background->is_running = !failure;
    return !failure ||
           error_set(err, ERR_DEVICE, "cannot start a thread: %s. Raise the limit on processes.",
                     strerror(failure));
}

static void raise_flag(Inner *inner, bool *flag) {
    pthread_mutex_lock(&inner->lock);
    if (!*flag) {
        *flag = true;
        pthread_cond_signal(&inner->changed);
    }
    pthread_mutex_unlock(&inner->lock);
}

void background_wake(Background *background) {
    if (background->is_running) {
        raise_flag(inner_of(background), &inner_of(background)->is_woken);
    }
}

void background_pump(Background *background, bool hurries) {
    (void)background, (void)hurries;
}

void background_stop(Background *background) {
    if (background->is_running) {
        raise_flag(inner_of(background), &inner_of(background)->is_stopping);
        pthread_join(inner_of(background)->thread, NULL);
        background->is_running = false;
    }
}
