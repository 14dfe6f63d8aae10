// The keyboards of /dev/input, which a member of the group `input` may read. No event is read.
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/keyboard.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "gfx/backend/board/device.h"
#include "term/input/sight.h"

enum { MAX_DEVICES = 64, MAX_KEYBOARDS = 16 };

static int console;
static int keyboards[MAX_KEYBOARDS];
static int keyboard_count;

static bool console_open(int tty_fd) {
    console = tty_fd;
    for (int number = 0; number < MAX_DEVICES && keyboard_count < MAX_KEYBOARDS; number++) {
        char path[32];
        Text text = TEXT_OVER(path);
        text_add(&text, "/dev/input/event%d", number);
        int fd = open(path, O_RDONLY | O_NONBLOCK);
        KeyBits keys = {0};
        if (fd >= 0 && ioctl(fd, EVIOCGBIT(EV_KEY, sizeof keys), &keys) >= 0 &&
            keyboard_has_keys(&keys)) {
            keyboards[keyboard_count++] = fd;
        } else if (fd >= 0) {
            close(fd);
        }
    }
    return keyboard_count > 0;
}

static void console_look(bool is_down[SIGHT_CODES]) {
    memset(is_down, 0, SIGHT_CODES);
    for (int i = 0; i < keyboard_count; i++) {
        KeyBits keys = {0};
        ioctl(keyboards[i], EVIOCGKEY(sizeof keys), &keys);
        for (int code = 0; code < SIGHT_CODES; code++) {
            is_down[code] |= bit_is_set(keys.bytes, code);
        }
    }
}

static bool console_types(int code, int character) {
    for (uint8_t table = K_NORMTAB; table <= K_SHIFTTAB; table++) {
        struct kbentry entry = {table, (uint8_t)code, 0};
        if (ioctl(console, KDGKBENT, &entry) == 0 && KVAL(entry.kb_value) == character &&
            (KTYP(entry.kb_value) == KT_LATIN || KTYP(entry.kb_value) == KT_LETTER)) {
            return true;
        }
    }
    return false;
}

const Sight CONSOLE_SIGHT = {console_open, console_look, console_types};
