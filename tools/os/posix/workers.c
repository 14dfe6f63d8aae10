// The threads that share the console's heavy jobs.
#include <linux/futex.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "tools/os/clock.h"
#include "tools/os/memory.h"
#include "tools/os/posix/thread_start.h"
#include "tools/os/thread.h"

// Waking a thread takes tens of microseconds, and the jobs of a tick come in bursts. So a thread
// looks out for this long before it sleeps.
#define WATCH_NS (200 * NS_PER_MS / 1000)

// A number that threads can wait on.
typedef struct {
    _Atomic uint32_t value;
    _Atomic uint32_t sleepers;
} Signal;

typedef struct {
    Workers workers;
    _Atomic uint32_t named; // How many threads have taken their number.
    void (*task)(void *user, uint32_t number);
    void *user;
    Signal untaken; // A bit for each task. Whoever clears one runs it.
    Signal finished;
} WorkerPool;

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
static void take_tasks(WorkerPool *pool, uint32_t own) {
    for (uint32_t untaken = 0; (untaken = pool->untaken.value);) {
        uint32_t number = untaken >> own & 1 ? own : 31 - (uint32_t)__builtin_clz(untaken);
        if (atomic_compare_exchange_weak(&pool->untaken.value, &untaken, untaken ^ 1U << number)) {
            pool->task(pool->user, number);
            pool->finished.value++;
            wake(&pool->finished);
        }
    }
}

static void *serve(void *user) {
    WorkerPool *pool = user;
    uint32_t own = ++pool->named;
    for (;;) {
        wait_while(&pool->untaken, 0);
        take_tasks(pool, own);
    }
    return NULL;
}

static void share(const Workers *workers, void (*task)(void *user, uint32_t number), void *user,
                  uint32_t count) {
    _Static_assert(JOBS_MAX_AT_ONCE < 32, "a bit for each");
    WorkerPool *pool = (WorkerPool *)workers;
    pool->task = task;
    pool->user = user;
    pool->finished.value = 0;
    pool->untaken.value = (1U << count) - 1;
    wake(&pool->untaken);
    take_tasks(pool, 0);
    for (uint32_t finished = 0; (finished = pool->finished.value) < count;) {
        wait_while(&pool->finished, finished);
    }
}

const Workers *workers_start(uint32_t count) {
    WorkerPool *pool = memory_map(sizeof *pool);
    if (!pool) {
        return NULL;
    }
    pool->workers = (Workers){1, share};
    count = min_u32(count ? count : core_count(), JOBS_MAX_THREADS);
    for (pthread_t thread;
         pool->workers.threads < count && thread_start(&thread, serve, pool) == 0;) {
        pool->workers.threads++;
    }
    return &pool->workers;
}
