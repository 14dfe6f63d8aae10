#include "tools/player/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/player/files.h"
#include "tools/player/signals.h"

bool child_start(Child *child, void (*work)(const void *task, void *answer), const void *task,
                 void *answer, size_t answer_bytes, Error *err) {
    int ends[2] = {-1, -1};
    pid_t parent = getpid();
    pid_t pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (getppid() == parent) {
            work(task, answer);
            write_all(ends[1], answer, answer_bytes);
        }
        _exit(0);
    }
    int cause = errno;
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return error_set(err, ERR_DEVICE,
                         "cannot start a process: %s. Raise the limit on processes.",
                         strerror(cause));
    }
    *child = (Child){pid, ends[0], answer, answer_bytes};
    return true;
}

bool child_has_answered(const Child *child, int wait_ms) {
    return poll(&(struct pollfd){child->fd, POLLIN, 0}, 1, wait_ms) > 0;
}

static void reap(Child *child) {
    while (waitpid(child->pid, NULL, 0) < 0 && errno == EINTR) {
    }
    close(child->fd);
    *child = (Child){0};
}

bool child_finish(Child *child) {
    enum { RECHECK_MS = 500 }; // For a signal that comes just before the wait.
    size_t left = child->answer_bytes;
    bool was_told = false;
    for (ssize_t got = 1; left && got > 0;) {
        if (signals_stop() && !was_told) {
            was_told = kill(child->pid, signals_stop()) == 0;
        }
        if (child_has_answered(child, RECHECK_MS)) {
            got = read(child->fd, (char *)child->answer + child->answer_bytes - left, left);
            left -= (size_t)max_i64(got, 0);
        }
    }
    reap(child);
    return left == 0;
}

void child_kill(Child *child) {
    if (child->pid) {
        kill(child->pid, SIGKILL);
        reap(child);
    }
}
