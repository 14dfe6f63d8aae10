#include "term/input/watcher.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gfx/backend/board/device.h"
#include "term/input/sight.h"

enum { LOOK_EVERY_MS = 4, NO_CODE = 0 };

// Both ways. A question has only the key.
typedef struct {
    int key;
    KeyNews news;
} Message;

static void send_message(int fd, int key, KeyNews news) {
    send(fd, &(Message){key, news}, sizeof(Message), MSG_NOSIGNAL | MSG_DONTWAIT);
}

// ---- In the helper

// Without Num Lock, the keypad sends what the arrows do.
static int key_at_place(int code) {
    switch (code) {
    case KEY_KP4: return CT_KEY_LEFT;
    case KEY_KP6: return CT_KEY_RIGHT;
    case KEY_KP8: return CT_KEY_UP;
    case KEY_KP2: return CT_KEY_DOWN;
    default: return keyboard_key_at(code);
    }
}

// A character goes by the layout. Its place is the last resort, as for the letters of alphabets
// that keyboard.c maps to places.
static int code_that_is_down(const Sight *sight, const void *self, const bool *is_down, int key) {
    int by_place = NO_CODE;
    for (int code = 1; code < SIGHT_CODES; code++) {
        if (is_down[code] && key > ' ' && key <= '~' && sight->types(self, code, key)) {
            return code;
        }
        by_place = is_down[code] && key_at_place(code) == key ? code : by_place;
    }
    return by_place;
}

static void serve(const Sight *sight, const void *self, int fd) {
    int codes[INPUT_KEYS] = {0}; // Of the keys that are watched.
    for (bool is_watching = false;;) {
        Message asked = {0};
        if (poll(&(struct pollfd){fd, POLLIN, 0}, 1, is_watching ? LOOK_EVERY_MS : -1) > 0 &&
            recv(fd, &asked, sizeof asked, 0) <= 0) {
            return;
        }
        bool is_down[SIGHT_CODES];
        sight->look(self, is_down);
        is_watching = false;
        for (int key = 1; key < INPUT_KEYS; key++) {
            if (key == asked.key) {
                codes[key] = code_that_is_down(sight, self, is_down, key);
                send_message(fd, key, codes[key] ? KEY_NEWS_DOWN : KEY_NEWS_NOT_DOWN);
            } else if (codes[key] && !is_down[codes[key]]) {
                codes[key] = NO_CODE;
                send_message(fd, key, KEY_NEWS_LIFTED);
            }
            is_watching |= codes[key] != NO_CODE;
        }
    }
}

// It runs none of the player's handlers, and a library's complaints must not land on the game.
static void run_helper(const Sight *sight, int tty_fd, int fd) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    int nothing = open("/dev/null", O_RDWR);
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++) {
        dup2(nothing, standard);
    }
    const void *self = sight->open(tty_fd);
    if (self) {
        serve(sight, self, fd);
    }
    _exit(0);
}

// ---- In the player

static const Sight *sight_for(int tty_fd) {
    char kind = 0;
    const char *display = getenv("DISPLAY");
    return ioctl(tty_fd, KDGKBTYPE, &kind) == 0 ? &CONSOLE_SIGHT
           : display && *display && !IS_STATIC  ? &X_SIGHT
                                                : NULL;
}

const char *watcher_source(int tty_fd) {
    const Sight *sight = sight_for(tty_fd);
    return sight == &X_SIGHT ? "X" : sight ? "the console" : NULL;
}

static void ask(void *user, int key) {
    send_message(((const Watcher *)user)->fd, key, KEY_NEWS_DOWN);
}

void watcher_start(Watcher *watcher, int tty_fd, Releases *releases) {
    const Sight *sight = sight_for(tty_fd);
    int ends[2];
    if (!sight || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return;
    }
    sigset_t all;
    sigset_t earlier;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &earlier);
    pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        run_helper(sight, tty_fd, ends[1]);
    }
    sigprocmask(SIG_SETMASK, &earlier, NULL);
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return;
    }
    *watcher = (Watcher){pid, ends[0]};
    releases->ask = ask;
    releases->user = watcher;
}

void watcher_read(Watcher *watcher, Releases *releases, int64_t now_ns) {
    Message told;
    ssize_t got = 0;
    while ((got = recv(watcher->fd, &told, sizeof told, MSG_DONTWAIT)) == sizeof told) {
        releases_news(releases, told.key, told.news, now_ns);
    }
    if (got >= 0 || (errno != EAGAIN && errno != EINTR)) {
        watcher_stop(watcher);
        releases_let_go(releases);
        *releases = (Releases){.holds = releases->holds};
    }
}

void watcher_stop(Watcher *watcher) {
    if (watcher->pid) {
        close(watcher->fd);
        kill(watcher->pid, SIGKILL);
        while (waitpid(watcher->pid, NULL, 0) < 0 && errno == EINTR) {
        }
        *watcher = (Watcher){0};
    }
}
