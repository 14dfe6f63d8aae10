#include "tools/os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "kernel/cart/cart.h"
#include "tools/os/posix/descriptor.h"
#include "tools/os/signals.h"

#define OWN_PATH "/proc/self/exe"

const char *process_own_path(const char *started_as) {
    return access(OWN_PATH, F_OK) != 0 && strchr(started_as, '/') ? started_as : OWN_PATH;
}

void process_on_exit(void (*call)(int status, void *user), void *user) {
    on_exit(call, user);
}

void process_confine(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGTSTP, SIG_IGN);
}

void process_limit(int cpu_seconds) {
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){(rlim_t)cpu_seconds, (rlim_t)cpu_seconds});
}

static bool cannot_start(Error *err, int cause) {
    return error_set(err, ERR_DEVICE, "cannot start a process: %s. Raise the limit on processes.",
                     strerror(cause));
}

bool child_start(Child *child, ChildWork *work, const void *task, void *answer, size_t answer_bytes,
                 Error *err) {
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
        return cannot_start(err, cause);
    }
    *child = (Child){pid, ends[0], answer, answer_bytes};
    return true;
}

static bool await_answer(const Child *child, int wait_ms) {
    return poll(&(struct pollfd){child->pipe, POLLIN, 0}, 1, wait_ms) > 0;
}

bool child_has_answered(const Child *child) {
    return await_answer(child, 0);
}

static int await_end(pid_t pid) {
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

static void reap(Child *child) {
    await_end(child->pid);
    close(child->pipe);
    *child = (Child){0};
}

bool child_finish(Child *child) {
    enum { RECHECK_MS = 500 }; // For a signal that comes just before the wait.
    size_t left = child->answer_bytes;
    bool was_told = false;
    for (ssize_t got = 1; left && got > 0;) {
        if (signals_stop() && !was_told) {
            was_told = kill(child->pid, signals_stop() == STOP_ASKED ? SIGINT : SIGTERM) == 0;
        }
        if (await_answer(child, RECHECK_MS)) {
            got = read(child->pipe, (char *)child->answer + child->answer_bytes - left, left);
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

bool child_run(ChildWork *work, const void *task, void *answer, size_t answer_bytes,
               const char *name, Error *err) {
    struct termios found;
    bool has_terminal = tcgetattr(STDIN_FILENO, &found) == 0;
    Child child = {0};
    if (!child_start(&child, work, task, answer, answer_bytes, err)) {
        return false;
    }
    if (child_finish(&child)) {
        return true;
    }
    if (has_terminal && tcgetpgrp(STDIN_FILENO) == getpgrp()) {
        tcsetattr(STDIN_FILENO, TCSANOW, &found);
    }
    return error_set(err, ERR_DEVICE, "%s: it crashed, or was killed. Try it again.", name);
}

static Bytes map_whole(int fd) {
    off_t size = lseek(fd, 0, SEEK_END);
    void *at = size > 0 && size <= CART_MAX_BYTES
                   ? mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, fd, 0)
                   : MAP_FAILED;
    return at == MAP_FAILED ? BYTES_OF("") : (Bytes){at, (uint32_t)size};
}

static bool has_ended_well(int status, const char *name, Error *err) {
    err->code = ERR_NONE;
    return WIFSIGNALED(status) ? error_set(err, ERR_DEVICE, "%s was stopped: %s.", name,
                                           strsignal(WTERMSIG(status)))
                               : status == 0;
}

bool child_make(bool (*make)(const void *task, Bytes *made), const void *task, const char *name,
                Bytes *made, Error *err) {
    int fd = memfd_create("made", MFD_CLOEXEC);
    pid_t pid = fd < 0 ? -1 : fork();
    if (pid == 0) {
        _exit(make(task, made) && write_all(fd, made->data, made->size) ? EXIT_DONE : EXIT_BAD);
    }
    bool ok = pid < 0 ? cannot_start(err, errno) : has_ended_well(await_end(pid), name, err);
    *made = ok ? map_whole(fd) : BYTES_OF("");
    close(fd);
    return ok;
}

// Output N of a rerun is its descriptor 2 + N.
static _Noreturn void become_rerun(const Rerun *rerun, const char *const *args, int input) {
    setpgid(0, 0);
    dup2(input, STDIN_FILENO);
    // First out of the way of the numbers that they are to have.
    int fds[RERUN_OUTPUTS];
    for (int i = 0; i < RERUN_OUTPUTS; i++) {
        fds[i] = fcntl(rerun->outputs[i] - 1, F_DUPFD_CLOEXEC, STDERR_FILENO + RERUN_OUTPUTS);
    }
    dup2(fds[RERUN_PRINTED], STDOUT_FILENO);
    for (int i = 0; i < RERUN_OUTPUTS; i++) {
        dup2(fds[i], STDERR_FILENO + i);
    }
    execv(OWN_PATH, (char *const *)args);
    static const char MESSAGE[] = "cannot start this program again. Check that /proc is mounted.\n";
    write_all(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
    _exit(EXIT_BAD);
}

bool rerun_start(Rerun *rerun, const char *const *args, const Bytes *given, size_t count,
                 const char *name, Error *err) {
    int input = memfd_create("input", MFD_CLOEXEC);
    bool ok = input >= 0;
    for (size_t i = 0; i < count; i++) {
        ok = ok && write_all(input, given[i].data, given[i].size);
    }
    for (int i = 0; i < RERUN_OUTPUTS; i++) {
        rerun->outputs[i] = memfd_create("output", MFD_CLOEXEC) + 1;
        ok &= rerun->outputs[i] > 0;
    }
    pid_t pid = ok ? fork() : -1;
    if (pid == 0) {
        become_rerun(rerun, args, input);
    }
    int cause = errno;
    close(input);
    rerun->pid = max_int(pid, 0);
    if (pid < 0) {
        cannot_start(err, cause);
        rerun_close(rerun);
        return error_in_file(err, name);
    }
    return true;
}

bool rerun_has_ended(Rerun *rerun, const char *name, bool *ok, Error *err) {
    int status = 0;
    if (!rerun->pid || waitpid(rerun->pid, &status, WNOHANG) != rerun->pid) {
        return false;
    }
    rerun->pid = 0;
    *ok = has_ended_well(status, name, err);
    return true;
}

Bytes rerun_output(const Rerun *rerun, int output) {
    return map_whole(rerun->outputs[output] - 1);
}

void rerun_close(Rerun *rerun) {
    if (rerun->pid) {
        kill(-rerun->pid, SIGTERM);
        kill(rerun->pid, SIGTERM); // In case it has no group of its own yet.
        await_end(rerun->pid);
    }
    for (int i = 0; i < RERUN_OUTPUTS; i++) {
        if (rerun->outputs[i]) {
            close(rerun->outputs[i] - 1);
        }
    }
    *rerun = (Rerun){0};
}

// The outputs are not for the programs that this one starts.
Bytes rerun_receive(void) {
    for (int output = RERUN_PRINTED + 1; output < RERUN_OUTPUTS; output++) {
        fcntl(STDERR_FILENO + output, F_SETFD, FD_CLOEXEC);
    }
    return map_whole(STDIN_FILENO);
}

bool rerun_send(int output, Bytes bytes) {
    return write_all(STDERR_FILENO + output, bytes.data, bytes.size);
}
