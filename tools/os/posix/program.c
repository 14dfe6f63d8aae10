#include "tools/os/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/os/environment.h"

bool program_start(Program *program, ProgramDesc desc, Error *err) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, desc.input ? desc.input : "/dev/null",
                                     O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, desc.output,
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, desc.dir);
    int failure = posix_spawnp(&program->pid, desc.args[0], &actions, NULL,
                               (char *const *)desc.args, environ);
    posix_spawn_file_actions_destroy(&actions);
    return !failure ||
           error_set(err, ERR_FILE, "cannot run %s: %s.", desc.args[0], strerror(failure));
}

bool program_wait(Program program) {
    int status = 0;
    return waitpid(program.pid, &status, 0) == program.pid && status == 0;
}

bool program_start_command(Program *program, const char *command, const char *path, Error *err) {
    char buffer[PATH_BYTES];
    Text script = TEXT_OVER(buffer);
    text_add(&script, "%s \"$@\"", command);
    const char *args[] = {"sh", "-c", buffer, "sh", path, NULL};
    int failure = posix_spawn(&program->pid, "/bin/sh", NULL, NULL, (char *const *)args, environ);
    return !failure || error_set(err, ERR_FILE, "cannot run %s: %s.", command, strerror(failure));
}

bool program_has_ended(Program program, bool *ok) {
    int status = 0;
    pid_t ended = waitpid(program.pid, &status, WNOHANG);
    *ok = ended == program.pid && status == 0;
    return ended != 0;
}

bool program_find(const char *name, Path *found) {
    const char *folders = strchr(name, '/') ? "" : environment_get("PATH");
    for (const char *folder = folders ? folders : "/bin:/usr/bin";; folder++) {
        int length = (int)strcspn(folder, ":");
        Text path = TEXT_OVER(found->text);
        text_add(&path, "%.*s%s%s", length, folder, length ? "/" : "", name);
        if (access(found->text, X_OK) == 0) {
            return true;
        }
        folder += length;
        if (!*folder) {
            return false;
        }
    }
}
