#include "tests/support/isolation.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/test.h"

// All other variables are dropped. The last few say who the user is, and how apt reaches Debian.
static const char *const INHERITED[] = {"PATH",    "CI",         "CK_FORK",    "USER",
                                        "LOGNAME", "http_proxy", "https_proxy"};

static void reset_environment(void) {
    const char *values[COUNT_OF(INHERITED)];
    for (size_t i = 0; i < COUNT_OF(INHERITED); i++) {
        const char *value = getenv(INHERITED[i]);
        values[i] = value ? heap_format("%s", value) : NULL;
    }
    clearenv();
    for (size_t i = 0; i < COUNT_OF(INHERITED); i++) {
        if (values[i]) {
            setenv(INHERITED[i], values[i], 1);
        }
    }
    setenv("PATH", heap_format("%s:%s", build_path("."), getenv("PATH")), 1);
    setenv("LANG", "C.UTF-8", 1);
    setenv("TZ", "UTC0", 1);
    setenv("SHELL", "/bin/sh", 1);
    setenv("ALSA_CONFIG_PATH", source_path("tests/support/no_sound.conf"), 1);
}

// Children inherit what is ignored or blocked: SIGHUP under nohup, SIGINT in a background job.
static void reset_signals(void) {
    for (int number = 1; number < SIGRTMIN; number++) {
        struct sigaction was;
        if (sigaction(number, NULL, &was) == 0 && was.sa_handler == SIG_IGN) {
            signal(number, SIG_DFL);
        }
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

void isolate_from_parent(void) {
    reset_environment();
    reset_signals();
    umask(022);
    ENSURE(freopen("/dev/null", "r", stdin));
}
