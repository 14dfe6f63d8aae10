#include "tools/pack/languages/c/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/pack/base/report.h"

static char scratch[PATH_MAX];
static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP};
static struct sigaction earlier_actions[COUNT_OF(ENDINGS)];

// Only calls that a signal handler may make.
void scratch_remove(void) {
    _Alignas(struct dirent64) char entries[4096];
    int dir = open(scratch, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (ssize_t size = 0; dir >= 0 && (size = getdents64(dir, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen) {
            unlinkat(dir, ((struct dirent64 *)(entries + at))->d_name, 0);
        }
    }
    close(dir);
    rmdir(scratch);
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        sigaction(ENDINGS[i], &earlier_actions[i], NULL);
    }
}

static void remove_and_end(int number) {
    scratch_remove();
    raise(number);
}

const char *scratch_create(void) {
    const char *wanted = getenv("TMPDIR");
    char parent[PATH_MAX];
    wanted = wanted && *wanted ? wanted : "/tmp";
    if (!realpath(wanted, parent) ||
        snprintf(scratch, sizeof scratch, "%s/cartty-XXXXXX", parent) >= (int)sizeof scratch ||
        !mkdtemp(scratch)) {
        report_error((Where){wanted, 0},
                     "cannot make a temporary folder: %s. Set TMPDIR to a "
                     "writable one.",
                     strerror(errno));
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        sigaction(ENDINGS[i], NULL, &earlier_actions[i]);
        if (earlier_actions[i].sa_handler == SIG_DFL) {
            sigaction(ENDINGS[i], &(struct sigaction){.sa_handler = remove_and_end}, NULL);
        }
    }
    return scratch;
}
