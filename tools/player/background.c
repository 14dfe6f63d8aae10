#include "tools/player/background.h"

#include "tools/player/clocks.h"
#include "tools/player/threads.h"

void background_init(Background *background) {
    pthread_condattr_t clock;
    pthread_condattr_init(&clock);
    pthread_condattr_setclock(&clock, CLOCK_MONOTONIC);
    pthread_cond_init(&background->wake, &clock);
    pthread_mutex_init(&background->lock, NULL);
}

bool background_start(Background *background, void *(*run)(void *user), void *user, Error *err) {
    int failure = thread_start(&background->thread, run, user);
    background->is_running = !failure;
    return !failure ||
           error_set(err, ERR_DEVICE,
                     "cannot start the thread that saves: %s. Raise the limit on processes.",
                     strerror(failure));
}

void background_rest(Background *background, int64_t length_ns) {
    int64_t end_ns = monotonic_ns() + length_ns;
    struct timespec end = {end_ns / NS_PER_SECOND, end_ns % NS_PER_SECOND};
    while (!background->is_closing &&
           pthread_cond_timedwait(&background->wake, &background->lock, &end) == 0) {
    }
}

void background_note(Background *background, const char *consequence, const Error *err) {
    if (err) {
        error_set(&background->failure, err->code, "%s. %s", consequence, err->message);
        background->has_news |= !background->is_failing;
    }
    background->is_failing = err != NULL;
}

bool background_has_failed(Background *background, Error *err) {
    if (!background->has_news) {
        return false;
    }
    pthread_mutex_lock(&background->lock);
    *err = background->failure;
    background->has_news = false;
    pthread_mutex_unlock(&background->lock);
    return true;
}

void background_stop(Background *background, Error *err) {
    if (background->is_running) {
        pthread_mutex_lock(&background->lock);
        background->is_closing = true;
        pthread_cond_signal(&background->wake);
        pthread_mutex_unlock(&background->lock);
        pthread_join(background->thread, NULL);
        background->is_running = false;
    }
    *err = background->failure;
}
