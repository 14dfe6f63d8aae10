#include "tools/pack/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/pack/report.h"

void process_add_args(Process *process, const char *const *args) {
    for (; *args; args++) {
        *LIST_ADD(&process->args) = *args;
    }
}

int process_start(Process *process) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO,
                                     process->input ? process->input : "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, process->output,
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, process->dir);
    *LIST_ADD(&process->args) = NULL;
    char *const *argv = (char *const *)process->args.items;
    int failure = posix_spawnp(&process->pid, argv[0], &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool process_wait(const Process *process) {
    int status = 0;
    return waitpid(process->pid, &status, 0) == process->pid && status == 0;
}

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
