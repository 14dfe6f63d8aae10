#include "tests/support/pty.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>

#include "term/output/pacer.h"
#include "tools/os/posix/descriptor.h"

static struct winsize window_of(Point size) {
    return (struct winsize){.ws_row = (uint16_t)size.y, .ws_col = (uint16_t)size.x};
}

Pty *pty_start(Emulator *terminal, const char *command) {
    Pty *s = heap_take(1, sizeof *s);
    *s = (Pty){.terminal = terminal, .status = -1};
    struct winsize size = window_of(terminal->size);
    ENSURE(openpty(&s->master, &s->slave, NULL, NULL, &size) == 0 &&
           tcgetattr(s->slave, &s->modes) == 0);
    s->pid = fork();
    if (s->pid == 0) {
        close(s->master);
        login_tty(s->slave);
        setenv("TERM", "xterm-256color", 1);
        execlp("bash", "bash", "--norc", "-c", command, NULL);
        _exit(127);
    }
    return s;
}

size_t pty_pump(Pty *s, int wait_ms) {
    uint8_t bytes[65536];
    ssize_t got = poll(&(struct pollfd){s->master, POLLIN, 0}, 1, wait_ms) > 0
                      ? read(s->master, bytes, sizeof bytes)
                      : 0;
    got = got < 0 ? 0 : got;
    buffer_add(&s->received, bytes, (size_t)got);
    // libvterm can garble a character that arrives in two pieces.
    size_t whole = s->received.size;
    for (size_t back = 1; back < UTF8_MAX && back <= s->received.size - s->fed; back++) {
        whole = utf8_sequence_size(s->received.data[s->received.size - back]) > back
                    ? s->received.size - back
                    : whole;
    }
    emulator_feed(s->terminal, s->received.data + s->fed, whole - s->fed);
    s->fed = whole;
    if (!s->is_silent) {
        pty_type(s, buffer_string(&s->terminal->replies));
        heap_free(s->terminal->replies.data);
        s->terminal->replies = (Buffer){0};
    }
    return (size_t)got;
}

static bool is_between_frames(const Pty *s) {
    size_t size = strlen(PACER_QUESTION);
    return s->received.size >= size &&
           !memcmp(s->received.data + s->received.size - size, PACER_QUESTION, size);
}

// A pseudo-terminal hands a large frame over in pieces. Bounded, since not all output is in frames.
bool pty_await(Pty *s, const char *text) {
    enum { MAX_PIECES = 16, QUIET_MS = 50 };
    bool has_come = PTY_UNTIL(s, strstr(emulator_text(s->terminal), text));
    for (int i = 0; i < MAX_PIECES && !is_between_frames(s) && pty_pump(s, QUIET_MS); i++) {
    }
    return has_come;
}

void pty_type(Pty *s, const char *keys) {
    write_all(s->master, keys, strlen(keys));
}

void pty_resize(Pty *s, Point size) {
    struct winsize window = window_of(size);
    emulator_resize(s->terminal, size);
    ioctl(s->master, TIOCSWINSZ, &window);
}

int pty_status(Pty *s) {
    int status = 0;
    if (s->status < 0 && waitpid(s->pid, &status, WNOHANG) == s->pid) {
        s->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        while (s->master >= 0 && pty_pump(s, 0)) {
        }
    }
    return s->status;
}
