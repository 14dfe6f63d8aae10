#include "tools/os/signals.h"

#include <signal.h>

static volatile sig_atomic_t told_to_stop;

static void note_signal(int number) {
    told_to_stop = number == SIGINT ? STOP_ASKED : STOP_CUT_OFF;
}

// Without SA_RESTART, so that a signal also ends a wait, or a write to a stalled pipe.
void signals_catch(void) {
    const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        struct sigaction was;
        sigaction(stops[i], NULL, &was);
        if (stops[i] != SIGHUP || was.sa_handler != SIG_IGN) {
            sigaction(stops[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
        }
    }
    signals_let_writes_fail();
}

void signals_let_writes_fail(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

Stop signals_stop(void) {
    return (Stop)told_to_stop;
}

void signals_forget(void) {
    told_to_stop = STOP_NONE;
}

void signals_hold(bool hold) {
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    sigprocmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &endings, NULL);
}
