// The keyboards of /dev/input, which a member of the group `input` may read. No event is read.
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/keyboard.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "gfx/backend/board/device.h"
#include "term/input/sight.h"

enum { MAX_DEVICES = 64, MAX_KEYBOARDS = 16 };

typedef struct {
    int tty_fd;
    int fds[MAX_KEYBOARDS];
    int count;
} Keyboards;

static void *console_open(int tty_fd) {
    Keyboards found = {.tty_fd = tty_fd};
    for (int number = 0; number < MAX_DEVICES && found.count < MAX_KEYBOARDS; number++) {
        char path[32];
        Text text = TEXT_OVER(path);
        text_add(&text, "/dev/input/event%d", number);
        int fd = open(path, O_RDONLY | O_NONBLOCK);
        KeyBits keys = {0};
        if (fd >= 0 && ioctl(fd, EVIOCGBIT(EV_KEY, sizeof keys), &keys) >= 0 &&
            keyboard_has_keys(&keys)) {
            found.fds[found.count++] = fd;
        } else if (fd >= 0) {
            close(fd);
        }
    }
    Keyboards *kept = found.count > 0 ? malloc(sizeof *kept) : NULL;
    return kept ? memcpy(kept, &found, sizeof found) : NULL;
}

static void console_look(const void *self, bool is_down[SIGHT_CODES]) {
    const Keyboards *keyboards = self;
    memset(is_down, 0, SIGHT_CODES);
    for (int i = 0; i < keyboards->count; i++) {
        KeyBits keys = {0};
        ioctl(keyboards->fds[i], EVIOCGKEY(sizeof keys), &keys);
        for (int code = 0; code < SIGHT_CODES; code++) {
            is_down[code] |= bit_is_set(keys.bytes, code);
        }
    }
}

static bool console_types(const void *self, int code, int character) {
    const Keyboards *keyboards = self;
    for (uint8_t table = K_NORMTAB; table <= K_SHIFTTAB; table++) {
        struct kbentry entry = {table, (uint8_t)code, 0};
        if (ioctl(keyboards->tty_fd, KDGKBENT, &entry) == 0 && KVAL(entry.kb_value) == character &&
            (KTYP(entry.kb_value) == KT_LATIN || KTYP(entry.kb_value) == KT_LETTER)) {
            return true;
        }
    }
    return false;
}

const Sight CONSOLE_SIGHT = {console_open, console_look, console_types};
