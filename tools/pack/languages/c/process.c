#include "tools/pack/languages/c/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/pack/base/path.h"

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

const char *process_find(const char *program) {
    const char *folders = getenv("PATH");
    char *rest = heap_format("%s", strchr(program, '/') ? "."
                                   : folders            ? folders
                                                        : "/bin:/usr/bin");
    for (const char *folder = NULL; (folder = strsep(&rest, ":"));) {
        const char *path = path_join(*folder ? folder : ".", program);
        if (access(path, X_OK) == 0) {
            return path;
        }
    }
    return "";
}

bool process_wait(const Process *process) {
    int status = 0;
    return waitpid(process->pid, &status, 0) == process->pid && status == 0;
}
