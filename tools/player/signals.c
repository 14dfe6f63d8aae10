#include "tools/player/signals.h"

#include <signal.h>

const int SIGNALS_CRASHES[SIGNALS_CRASH_COUNT] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};

static volatile sig_atomic_t told_to_stop;

static void note_signal(int number) {
    told_to_stop = number;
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
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
}

int signals_stop(void) {
    return told_to_stop;
}

void signals_forget(void) {
    told_to_stop = 0;
}
