// Preloaded into a player: stands in for a board's devices, at the system calls.
//
// /dev/fb*, /dev/input and /dev/tty0 are looked for under ./dev, and a pseudo-terminal counts as
// ./dev/console. An ioctl is answered from the file DEVICE.REQUEST, with the request in hex. One
// that sets something is added to ./calls. DEVICE.denied takes the permission away, and
// dev/mode.denied that to change the console's mode. /sys/class/input is under ./sys.
#include <errno.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <linux/input.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PATH_BYTES = 4096, LARGEST_ANSWER_BYTES = 1024 };

static const char *moved(const char *path) {
    bool is_ours = !strncmp(path, "/dev/fb", 7) || !strncmp(path, "/dev/input", 10) ||
                   !strcmp(path, "/dev/tty0") || !strncmp(path, "/sys/class/input", 16);
    return path + is_ours;
}

static int really_open(const char *path, int flags, int mode) {
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int open64(const char *path, int flags, ...) {
    va_list args;
    va_start(args, flags);
    int mode = va_arg(args, int);
    va_end(args);
    char denial[PATH_BYTES];
    snprintf(denial, sizeof denial, "%s.denied", moved(path));
    if (moved(path) != path && access(denial, F_OK) == 0) {
        errno = EACCES;
        return -1;
    }
    return really_open(moved(path), flags, mode);
}

ssize_t readlink(const char *path, char *into, size_t room) {
    return syscall(SYS_readlinkat, AT_FDCWD, moved(path), into, room);
}

int inotify_add_watch(int fd, const char *path, uint32_t mask) {
    return (int)syscall(SYS_inotify_add_watch, fd, moved(path), mask);
}

static int answer_file(int fd, unsigned long request) {
    char link[64];
    char device[PATH_BYTES / 2] = "";
    char path[PATH_BYTES];
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    bool is_console =
        readlink(link, device, sizeof device - 1) > 0 && !strncmp(device, "/dev/pts/", 9);
    snprintf(path, sizeof path, "%s.%lx", is_console ? "dev/console" : device, request);
    return really_open(path, O_RDONLY, 0);
}

static int note(const char *name, long value) {
    char line[64];
    int size = snprintf(line, sizeof line, "%s %ld\n", name, value);
    int calls = really_open("calls", O_WRONLY | O_APPEND | O_CREAT, 0600);
    return write(calls, line, (size_t)size) == size ? close(calls) : -1;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list args;
    va_start(args, request);
    void *argument = va_arg(args, void *);
    va_end(args);
    switch (request) {
    case KDSETMODE:
        if (access("dev/mode.denied", F_OK) == 0) {
            errno = EPERM;
            return -1;
        }
        return note("KDSETMODE", (long)argument);
    case VT_RELDISP: return note("VT_RELDISP", (long)argument);
    case VT_SETMODE: return note("VT_SETMODE", ((struct vt_mode *)argument)->mode);
    case EVIOCGRAB: return note("EVIOCGRAB", (long)argument);
    default: break;
    }
    int answer = answer_file(fd, request);
    if (answer < 0) {
        return (int)syscall(SYS_ioctl, fd, request, argument);
    }
    return read(answer, argument, LARGEST_ANSWER_BYTES) > 0 ? close(answer) : -1;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
