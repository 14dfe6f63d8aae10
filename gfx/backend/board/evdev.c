#include "gfx/backend/board/evdev.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define FOLDER "/dev/input"
#define PREFIX "event"

enum { EVENTS_AT_ONCE = 256, REPEAT = 2 };

static int take_seat(Evdev *evdev, struct input_id model) {
    int best = -1;
    for (int player = INPUT_PLAYERS - 1, found_own = false; player >= 0; player--) {
        bool is_own = evdev->seats[player].was_taken &&
                      !memcmp(&evdev->seats[player].model, &model, sizeof model);
        if (!evdev->seats[player].is_taken && (is_own || !found_own)) {
            best = player;
            found_own = is_own;
        }
    }
    if (best >= 0) {
        evdev->seats[best].is_taken = evdev->seats[best].was_taken = true;
        evdev->seats[best].model = model;
    }
    return best;
}

static void read_ranges(Device *device) {
    uint8_t axes[ABS_CNT / 8] = {0};
    ioctl(device->fd, EVIOCGBIT(EV_ABS, sizeof axes), axes);
    for (int code = 0; code < ABS_CNT; code++) {
        struct input_absinfo info;
        if (bit_is_set(axes, code) && ioctl(device->fd, EVIOCGABS(code), &info) == 0) {
            device->ranges[code] = (Range){info.minimum, info.maximum};
        }
    }
}

// Many vendors make Xbox pads, and what they share is the driver.
static PadMake make_of(const Device *device) {
    char path[64];
    char driver[256] = "";
    Text text = TEXT_OVER(path);
    text_add(&text, "/sys/class/input/" PREFIX "%d/device/device/driver", device->number);
    bool is_xbox = readlink(path, driver, sizeof driver - 1) > 0 &&
                   (strstr(driver, "/xpad") || strstr(driver, "/xone"));
    return is_xbox ? PAD_OF_XBOX : pad_make_of_vendor(device->model.vendor);
}

static void identify(Evdev *evdev, Device *device, int fd, int number) {
    KeyBits keys = {0};
    *device = (Device){.fd = fd, .number = number, .player = -1, .types = evdev->grabs};
    ioctl(fd, EVIOCGBIT(EV_KEY, sizeof keys), &keys);
    ioctl(fd, EVIOCGID, &device->model);
    device->is_keyboard = keyboard_has_keys(&keys);
    if (pad_has_buttons(&keys)) {
        device->player = take_seat(evdev, device->model);
        device->make = make_of(device);
        read_ranges(device);
    }
    device->is_open = device->is_keyboard || device->player >= 0;
    if (!device->is_open) {
        close(fd);
    } else if (device->is_keyboard && evdev->grabs) {
        ioctl(fd, EVIOCGRAB, 1UL);
    }
}

// Harmless for one that is open already, or is no device.
static void plug_in(Evdev *evdev, const char *name) {
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0) {
        return;
    }
    int number = (int)strtol(name + strlen(PREFIX), NULL, 10);
    Device *spare = NULL;
    for (Device *device = evdev->devices; device < evdev->devices + EVDEV_MAX_DEVICES; device++) {
        if (device->is_open && device->number == number) {
            return;
        }
        spare = spare || device->is_open ? spare : device;
    }
    char path[sizeof FOLDER + NAME_MAX + 1];
    Text text = TEXT_OVER(path);
    text_add(&text, FOLDER "/%s", name);
    int fd = spare ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    if (fd >= 0) {
        identify(evdev, spare, fd, number);
    } else if (spare && errno == EACCES) {
        evdev->refused = number;
    }
}

// Without opendir, which uses the heap. Backwards, since /dev lists its newest file first.
static void plug_in_all(Evdev *evdev) {
    _Alignas(struct dirent64) char entries[4 * KIB];
    const char *names[sizeof entries / offsetof(struct dirent64, d_name)];
    int folder = open(FOLDER, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return;
    }
    for (ssize_t size = 0; (size = getdents64(folder, entries, sizeof entries)) > 0;) {
        int count = 0;
        for (ssize_t at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen) {
            names[count++] = entries + at + offsetof(struct dirent64, d_name);
        }
        while (count) {
            plug_in(evdev, names[--count]);
        }
    }
    close(folder);
}

// A new device becomes readable only when udev has changed its attributes.
static void start_watching(Evdev *evdev) {
    evdev->watch = inotify_add_watch(evdev->notices, FOLDER, IN_CREATE | IN_ATTRIB);
}

static void read_notices(Evdev *evdev) {
    _Alignas(struct inotify_event) char notices[4 * KIB];
    ssize_t size = read(evdev->notices, notices, sizeof notices);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *notice = (const void *)(notices + at);
        if (notice->mask & (IN_IGNORED | IN_Q_OVERFLOW)) {
            evdev->watch = -1;
        } else if (notice->len) {
            plug_in(evdev, notice->name);
        }
        at += (ssize_t)(sizeof *notice + notice->len);
    }
}

bool evdev_open(Evdev *evdev, bool grabs, Error *err) {
    *evdev = (Evdev){.grabs = grabs, .refused = -1};
    evdev->notices = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    start_watching(evdev);
    plug_in_all(evdev);
    if (evdev->refused < 0 || evdev->devices[0].is_open) {
        return true;
    }
    evdev_close(evdev);
    return error_set(err, ERR_DEVICE,
                     FOLDER "/" PREFIX "%d: cannot read keyboards and pads: %s. Join their group "
                            "with `sudo usermod -aG input $USER`, and log in again.",
                     evdev->refused, strerror(EACCES));
}

// Passes on only changes, and repeats of what it has seen go down.
static void set_key(Device *device, int code, int value, Inbox *inbox) {
    bool was_down = bit_is_set(device->down.bytes, code);
    bool repeats = value == REPEAT;
    if (repeats ? !was_down : was_down == (value != 0)) {
        return;
    }
    device->down.bytes[code / 8] ^= (uint8_t)(!repeats << code % 8);
    if (code < BTN_MISC) {
        keyboard_key(device, code, value != 0, repeats, inbox);
    } else if (device->player >= 0 && !repeats) {
        pad_button(device, code, value != 0, &inbox->input);
    }
}

static void set_keys(Device *device, const KeyBits *down, Inbox *inbox) {
    for (int code = 0; code < KEY_CNT; code++) {
        set_key(device, code, bit_is_set(down->bytes, code), inbox);
    }
}

static void catch_up(Device *device, Inbox *inbox) {
    KeyBits down = {0};
    ioctl(device->fd, EVIOCGKEY(sizeof down), &down);
    set_keys(device, &down, inbox);
    for (int code = 0; code < ABS_CNT && device->player >= 0; code++) {
        struct input_absinfo info;
        if (ioctl(device->fd, EVIOCGABS(code), &info) == 0) {
            pad_axis(device, code, info.value, &inbox->input);
        }
    }
}

static void take_event(Device *device, const struct input_event *event, Inbox *inbox) {
    if (event->type == EV_SYN && event->code == SYN_DROPPED) {
        device->is_dropping = true;
    } else if (device->is_dropping) {
        if (event->type == EV_SYN && event->code == SYN_REPORT) {
            device->is_dropping = false;
            catch_up(device, inbox);
        }
    } else if (event->type == EV_KEY && event->code < KEY_CNT) {
        set_key(device, event->code, event->value, inbox);
    } else if (event->type == EV_ABS && event->code < ABS_CNT && device->player >= 0) {
        pad_axis(device, event->code, event->value, &inbox->input);
    }
}

static void release(Device *device, Inbox *inbox) {
    set_keys(device, &(KeyBits){0}, inbox);
    if (device->player >= 0) {
        input_release_pad(&inbox->input, device->player);
    }
}

static void unplug(Evdev *evdev, Device *device, Inbox *inbox) {
    if (inbox) {
        release(device, inbox);
    }
    if (inbox && device->player >= 0) {
        input_unplug_pad(&inbox->input, device->player);
    }
    if (device->player >= 0) {
        evdev->seats[device->player].is_taken = false;
    }
    close(device->fd);
    device->is_open = false;
}

static void read_device(Evdev *evdev, Device *device, Inbox *inbox) {
    struct input_event events[EVENTS_AT_ONCE];
    ssize_t size = read(device->fd, events, sizeof events);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR)) {
        unplug(evdev, device, inbox);
    }
    for (ssize_t i = 0; inbox && i < size / (ssize_t)sizeof *events; i++) {
        take_event(device, &events[i], inbox);
    }
}

// On a board with no keyboard, even the first player is known to hold a pad.
static void announce_pads(Evdev *evdev, InputQueue *queue) {
    bool has_keyboard = false;
    for (int i = 0; i < EVDEV_MAX_DEVICES; i++) {
        has_keyboard |= evdev->devices[i].is_open && evdev->devices[i].is_keyboard;
    }
    for (Device *device = evdev->devices; device < evdev->devices + EVDEV_MAX_DEVICES; device++) {
        if (device->is_open && device->player >= 0 && !device->is_announced) {
            device->is_announced = true;
            input_plug_pad(queue, device->player, device->make);
            if (!has_keyboard) {
                queue->last_sources[device->player] = SOURCE_PAD;
            }
        }
    }
}

void evdev_poll(Evdev *evdev, Inbox *inbox, int64_t wait_ns) {
    if (inbox) {
        announce_pads(evdev, &inbox->input);
    }
    struct pollfd watched[EVDEV_MAX_DEVICES + 1] = {
        [EVDEV_MAX_DEVICES] = {evdev->notices, POLLIN, 0}};
    for (int i = 0; i < EVDEV_MAX_DEVICES; i++) {
        const Device *device = &evdev->devices[i];
        watched[i] = (struct pollfd){device->is_open ? device->fd : -1, POLLIN, 0};
    }
    struct timespec wait = {wait_ns / NS_PER_SECOND, wait_ns % NS_PER_SECOND};
    ppoll(watched, COUNT_OF(watched), &wait, NULL);
    for (int i = 0; i < EVDEV_MAX_DEVICES; i++) {
        if (watched[i].revents) {
            read_device(evdev, &evdev->devices[i], inbox);
        }
    }
    if (watched[EVDEV_MAX_DEVICES].revents) {
        read_notices(evdev);
    }
    // The folder comes with the first device, and goes with the last.
    if (evdev->watch < 0) {
        start_watching(evdev);
        if (evdev->watch >= 0) {
            plug_in_all(evdev);
        }
    }
}

void evdev_release_all(Evdev *evdev, Inbox *inbox) {
    for (Device *device = evdev->devices; device < evdev->devices + EVDEV_MAX_DEVICES; device++) {
        if (device->is_open) {
            release(device, inbox);
        }
    }
}

void evdev_close(Evdev *evdev) {
    for (Device *device = evdev->devices; device < evdev->devices + EVDEV_MAX_DEVICES; device++) {
        if (device->is_open) {
            unplug(evdev, device, NULL);
        }
    }
    close(evdev->notices);
}
