#include "term/device/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

// How long to wait, on the way out, for a terminal that is behind; and for one that has never
// spoken.
enum { PATIENCE_MS = 2000, FIRST_ANSWER_MS = 1000 };

enum { RESIZED, TOLD_TO_STOP, CONTINUED };
static const int NOTED[] = {[RESIZED] = SIGWINCH, [TOLD_TO_STOP] = SIGTSTP, [CONTINUED] = SIGCONT};
static const int FATAL[] = {SIGSEGV, SIGBUS, SIGILL,  SIGFPE,  SIGABRT, SIGTRAP,
                            SIGQUIT, SIGSYS, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};

static struct {
    int fd;
    int shared_flags; // To restore, when the descriptor is one that the shell has too; else -1.
    struct termios found;
    volatile sig_atomic_t is_entered;
    int64_t opened_ns;
    uint8_t farewell[TTY_FAREWELL_BYTES];
    uint32_t farewell_size;
    bool answers;
    int questions;
    volatile sig_atomic_t noted[COUNT_OF(NOTED)];
    struct sigaction earlier[NSIG];
} tty;

int64_t tty_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

static void note(int number) {
    for (size_t i = 0; i < COUNT_OF(NOTED); i++) {
        tty.noted[i] |= NOTED[i] == number;
    }
}

// A second thread that crashes waits, or it would end the process with the terminal half restored.
static void restore_and_die(int number) {
    static bool is_restoring;
    while (__atomic_test_and_set(&is_restoring, __ATOMIC_ACQUIRE)) {
        poll(NULL, 0, 1);
    }
    tty_leave();
    __atomic_clear(&is_restoring, __ATOMIC_RELEASE);
    sigaction(number, &tty.earlier[number], NULL);
    raise(number);
}

static void catch_signals(void) {
    // A stack of its own, since the crash may be that the other ran out.
    static char stack[64 * KIB];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < COUNT_OF(NOTED); i++) {
        sigaction(NOTED[i], &(struct sigaction){.sa_handler = note}, &tty.earlier[NOTED[i]]);
    }
    struct sigaction fatal = {.sa_handler = restore_and_die, .sa_flags = SA_ONSTACK};
    sigfillset(&fatal.sa_mask);
    for (size_t i = 0; i < COUNT_OF(FATAL); i++) {
        sigaction(FATAL[i], NULL, &tty.earlier[FATAL[i]]);
        if (tty.earlier[FATAL[i]].sa_handler != SIG_IGN) { // Or the game would go on, unseen.
            sigaction(FATAL[i], &fatal, NULL);
        }
    }
}

// Opened anew where possible, so that O_NONBLOCK is ours alone.
static int open_device(void) {
    const int flags = O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC;
    tty.shared_flags = -1;
    const int standard[] = {STDOUT_FILENO, STDIN_FILENO, STDERR_FILENO};
    for (size_t i = 0; i < COUNT_OF(standard); i++) {
        char path[256];
        if (!isatty(standard[i])) {
            continue;
        }
        int fd = ttyname_r(standard[i], path, sizeof path) == 0 ? open(path, flags) : -1;
        fd = fd < 0 ? open("/dev/tty", flags) : fd;
        if (fd < 0) {
            fd = fcntl(standard[i], F_DUPFD_CLOEXEC, 0);
            tty.shared_flags = fcntl(fd, F_GETFL);
        }
        return fd;
    }
    return -1;
}

int tty_open(Error *err) {
    tty.fd = open_device();
    if (tty.fd < 0) {
        error_set(err, ERR_DEVICE,
                  "there is no terminal to play in. Over SSH, connect with `ssh -t`; "
                  "for a run with no screen, use --backend headless.");
        return -1;
    }
    tty.opened_ns = tty_now_ns();
    catch_signals();
    return tty.fd;
}

void tty_close(void) {
    tty_leave();
    for (size_t i = 0; i < COUNT_OF(NOTED); i++) {
        sigaction(NOTED[i], &tty.earlier[NOTED[i]], NULL);
    }
    for (size_t i = 0; i < COUNT_OF(FATAL); i++) {
        sigaction(FATAL[i], &tty.earlier[FATAL[i]], NULL);
    }
    close(tty.fd);
}

// In the background, any change to the terminal stops us until `fg`. SIGCONT is held back, so that
// `bg` stops us again, and only a signal that should end the game breaks the wait.
static bool wait_for_foreground(void) {
    sigset_t held;
    sigset_t earlier;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(NOTED); i++) {
        sigaddset(&held, NOTED[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &earlier);
    bool is_ours = tcflow(tty.fd, TCOON) == 0;
    sigprocmask(SIG_SETMASK, &earlier, NULL);
    return is_ours;
}

bool tty_enter(void) {
    if (!wait_for_foreground()) {
        return false;
    }
    if (!tty.is_entered) {
        tcgetattr(tty.fd, &tty.found);
    }
    struct termios raw = tty.found;
    cfmakeraw(&raw);
    raw.c_cflag = tty.found.c_cflag; // A serial line keeps its framing.
    tty.is_entered = true;
    tcsetattr(tty.fd, TCSANOW, &raw);
    if (tty.shared_flags >= 0) {
        fcntl(tty.fd, F_SETFL, tty.shared_flags | O_NONBLOCK);
    }
    tty.noted[CONTINUED] = 0;
    return true;
}

void tty_set_farewell(Bytes farewell, bool answers) {
    ENSURE(farewell.size <= sizeof tty.farewell);
    memcpy(tty.farewell, farewell.data, farewell.size);
    tty.farewell_size = farewell.size;
    tty.answers = answers;
}

void tty_count_questions(int change) {
    tty.questions = max_int(tty.questions + change, 0);
}

static bool wait_for(short events, int64_t deadline_ns) {
    struct pollfd watch = {tty.fd, events, 0};
    for (int64_t left_ns = 0; (left_ns = deadline_ns - tty_now_ns()) > 0;) {
        if (poll(&watch, 1, (int)(left_ns / NS_PER_MS) + 1) > 0) {
            return !(watch.revents & (POLLHUP | POLLERR | POLLNVAL));
        }
    }
    return false;
}

static bool send_within(Bytes bytes, int64_t deadline_ns) {
    while (bytes.size && wait_for(POLLOUT, deadline_ns)) {
        ssize_t sent = write(tty.fd, bytes.data, bytes.size);
        if (sent < 0 && errno != EAGAIN && errno != EINTR) {
            break;
        }
        sent = sent < 0 ? 0 : sent;
        bytes = bytes_slice(bytes, (uint32_t)sent, bytes.size - (uint32_t)sent);
    }
    return bytes.size == 0;
}

// Reads up to the end of the last answer, which is CSI ? ... c, and no further.
static void drain_answers(int64_t deadline_ns) {
    bool in_answer = false;
    uint8_t byte = 0;
    while (tty.questions > 0 && wait_for(POLLIN, deadline_ns) && read(tty.fd, &byte, 1) != 0) {
        tty.questions -= in_answer && byte == 'c';
        in_answer = byte == '?' || (in_answer && byte >= '0' && byte <= ';');
    }
}

void tty_leave(void) {
    if (!tty.is_entered) {
        return;
    }
    tty.is_entered = false;
    int64_t deadline_ns = tty_now_ns() + PATIENCE_MS * NS_PER_MS;
    Bytes farewell = {tty.farewell, tty.farewell_size};
    if (!send_within(farewell, deadline_ns)) {
        // Nobody is reading. Make room, so that whoever reads later still gets the farewell.
        tcflush(tty.fd, TCOFLUSH);
        send_within(farewell, tty_now_ns() + 50 * NS_PER_MS);
    } else if (tty.answers && send_within(BYTES_OF("\033[c"), deadline_ns)) {
        tty.questions++;
        drain_answers(deadline_ns);
    } else {
        drain_answers(tty.opened_ns + FIRST_ANSWER_MS * NS_PER_MS);
        tcflush(tty.fd, TCIFLUSH);
    }
    tty.questions = 0;
    tcsetattr(tty.fd, TCSANOW, &tty.found);
    if (tty.shared_flags >= 0) {
        fcntl(tty.fd, F_SETFL, tty.shared_flags);
    }
}

void tty_suspend(bool whole_job) {
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    kill(whole_job && tcgetpgrp(tty.fd) == getpgrp() ? 0 : getpid(), SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}

TtySize tty_size(void) {
    struct winsize size = {0};
    if (ioctl(tty.fd, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) {
        return (TtySize){{80, 24}, {0, 0}}; // A serial line has no size.
    }
    return (TtySize){{size.ws_col, size.ws_row},
                     {size.ws_xpixel / size.ws_col, size.ws_ypixel / size.ws_row}};
}

TtySignals tty_take_signals(void) {
    bool seen[COUNT_OF(NOTED)];
    for (size_t i = 0; i < COUNT_OF(NOTED); i++) {
        seen[i] = __atomic_exchange_n(&tty.noted[i], 0, __ATOMIC_RELAXED);
    }
    return (TtySignals){seen[RESIZED], seen[TOLD_TO_STOP], seen[CONTINUED]};
}
