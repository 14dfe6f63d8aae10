#include "tools/player/threads.h"

#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "tools/player/clocks.h"
#include "tools/player/signals.h"

// Waking a thread takes tens of microseconds, and the jobs of a tick come in bursts. So a thread
// looks out for this long before it sleeps.
#define WATCH_NS (200 * NS_PER_MS / 1000)

enum { STACK_BYTES = 512 * KIB };

// A number that threads can wait on.
typedef struct {
    _Atomic uint32_t value;
    _Atomic uint32_t sleepers;
} Signal;

static struct {
    Workers workers;
    uint32_t started; // Besides the first thread.
    void (*task)(void *user, uint32_t number);
    void *user;
    Signal untaken; // A bit for each task. Whoever clears one runs it.
    Signal finished;
} pool;

static void wait_while(Signal *signal, uint32_t value) {
    for (int64_t end_ns = monotonic_ns() + WATCH_NS; signal->value == value;) {
        if (monotonic_ns() > end_ns) {
            signal->sleepers++;
            syscall(SYS_futex, &signal->value, FUTEX_WAIT_PRIVATE, value, NULL, NULL, 0);
            signal->sleepers--;
        } else {
            sched_yield(); // On a busy machine, the thread that it waits for may need this core.
        }
    }
}

static void wake(Signal *signal) {
    if (signal->sleepers) {
        syscall(SYS_futex, &signal->value, FUTEX_WAKE_PRIVATE, JOBS_MAX_THREADS, NULL, NULL, 0);
    }
}

// Its own number first, since that slice's data is still in its cache. A thread that is late finds
// its task done by another.
static void take_tasks(uint32_t own) {
    for (uint32_t untaken = 0; (untaken = pool.untaken.value);) {
        uint32_t number = untaken >> own & 1 ? own : 31 - (uint32_t)__builtin_clz(untaken);
        if (atomic_compare_exchange_weak(&pool.untaken.value, &untaken, untaken ^ 1U << number)) {
            pool.task(pool.user, number);
            pool.finished.value++;
            wake(&pool.finished);
        }
    }
}

static void *serve(void *own) {
    for (;;) {
        wait_while(&pool.untaken, 0);
        take_tasks((uint32_t)(uintptr_t)own);
    }
    return NULL;
}

static void share(void (*task)(void *user, uint32_t number), void *user, uint32_t count) {
    _Static_assert(JOBS_MAX_AT_ONCE < 32, "a bit for each");
    pool.task = task;
    pool.user = user;
    pool.finished.value = 0;
    pool.untaken.value = (1U << count) - 1;
    wake(&pool.untaken);
    take_tasks(0);
    for (uint32_t finished = 0; (finished = pool.finished.value) < count;) {
        wait_while(&pool.finished, finished);
    }
}

static uint32_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

int thread_start(pthread_t *thread, void *(*run)(void *user), void *user) {
    sigset_t blocked;
    sigset_t earlier;
    sigfillset(&blocked);
    for (int i = 0; i < SIGNALS_CRASH_COUNT; i++) {
        sigdelset(&blocked, SIGNALS_CRASHES[i]);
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

static bool start_one(uintptr_t own) {
    pthread_t thread;
    return thread_start(&thread, serve, (void *)own) == 0; // NOLINT(performance-no-int-to-ptr)
}

static void forget_threads(void) {
    pool.started = 0;
    pool.untaken.sleepers = 0;
    pool.workers.threads = 1;
}

const Workers *threads_start(uint32_t count) {
    if (!pool.workers.share) {
        pthread_atfork(NULL, NULL, forget_threads);
    }
    count = min_u32(count ? count : core_count(), JOBS_MAX_THREADS);
    while (pool.started + 1 < count && start_one(pool.started + 1)) {
        pool.started++;
    }
    pool.workers = (Workers){min_u32(count, pool.started + 1), share};
    return &pool.workers;
}
