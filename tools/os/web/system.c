// clock.h, signals.h, thread.h and a part of memory.h for any page, which has one thread and cannot
// wait.
#include "tools/os/clock.h"
#include "tools/os/memory.h"
#include "tools/os/signals.h"
#include "tools/os/thread.h"
#include "tools/os/web/page.h"

int64_t monotonic_ns(void) {
    return (int64_t)(page_milliseconds() * NS_PER_MS);
}

int64_t calendar_seconds(void) {
    return (int64_t)page_seconds();
}

void sleep_ns(int64_t length_ns) {
    (void)length_ns;
}

uint64_t random_number(void) {
    uint64_t number = 0;
    page_random(&number, sizeof number);
    return number;
}

const ArenaPages *memory_pages(void) {
    return NULL;
}

int64_t memory_of_machine(void) {
    return (int64_t)page_memory_bytes();
}

Stop signals_stop(void) {
    return STOP_NONE;
}

void mutex_init(Mutex *mutex) {
    (void)mutex;
}

void mutex_lock(Mutex *mutex) {
    (void)mutex;
}

void mutex_unlock(Mutex *mutex) {
    (void)mutex;
}

typedef struct {
    bool is_wanted;
    int64_t rested_ns;
} Inner;

static Inner *inner_of(Background *background) {
    return (Inner *)background->opaque;
}

bool background_start(Background *background, BackgroundDesc desc, Error *err) {
    (void)err;
    *background = (Background){.desc = desc, .is_running = true};
    return true;
}

void background_wake(Background *background) {
    inner_of(background)->is_wanted = true;
}

void background_pump(Background *background, bool hurries) {
    Inner *inner = inner_of(background);
    if (background->is_running && inner->is_wanted &&
        (hurries || monotonic_ns() >= inner->rested_ns)) {
        NextWork next = background->desc.work(background->desc.user);
        *inner = (Inner){next.repeats, monotonic_ns() + next.rest_ns};
    }
}

void background_stop(Background *background) {
    background_wake(background);
    background_pump(background, true);
    background->is_running = false;
}
