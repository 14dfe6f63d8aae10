#include "gfx/backend/board/vt.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "kernel/base/utf8.h"

enum { LEAVE_SIGNAL = SIGUSR1, RETURN_SIGNAL = SIGUSR2 };
static const int CAUGHT[] = {LEAVE_SIGNAL, RETURN_SIGNAL, SIGSEGV, SIGBUS, SIGILL,  SIGFPE,
                             SIGABRT,      SIGTRAP,       SIGQUIT, SIGSYS, SIGXCPU, SIGALRM};

static struct {
    int fd;
    pid_t owner; // Zero unless entered. A forked child must leave the console alone.
    bool is_own;
    int found_mode;
    struct vt_mode found_switching;
    struct termios found_line;
    volatile sig_atomic_t asked_to_leave, has_returned;
    struct sigaction earlier[COUNT_OF(CAUGHT)];
} vt;

int vt_own(void) {
    for (int fd = STDIN_FILENO, mode = 0; fd <= STDERR_FILENO; fd++) {
        if (isatty(fd) && ioctl(fd, KDGETMODE, &mode) == 0) {
            return fd;
        }
    }
    return -1;
}

static void on_signal(int number) {
    if (number == LEAVE_SIGNAL) {
        vt.asked_to_leave = true;
    } else if (number == RETURN_SIGNAL) {
        vt.has_returned = true;
    } else {
        vt_leave();
        // On to the handler that vt_leave has put back.
        struct sigaction earlier;
        if (sigaction(number, NULL, &earlier) == 0 && earlier.sa_handler == SIG_IGN) {
            signal(number, SIG_DFL);
        }
        raise(number);
    }
}

static void catch_signals(void) {
    static char stack[64 * KIB]; // The crash may be that the other ran out.
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(CAUGHT); i++) {
        sigaction(CAUGHT[i], &action, &vt.earlier[i]);
    }
}

// The keyboard stays in its mode, so that Ctrl-C and Alt-F2 work whatever becomes of us.
static void take_keyboard(void) {
    struct termios line = vt.found_line;
    line.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    line.c_iflag &= ~(tcflag_t)IXON;
    line.c_cc[VMIN] = line.c_cc[VTIME] = 0;
    line.c_cc[VSUSP] = line.c_cc[VQUIT] = _POSIX_VDISABLE;
    tcsetattr(vt.fd, TCSAFLUSH, &line);
    ioctl(vt.fd, VT_SETMODE,
          &(struct vt_mode){.mode = VT_PROCESS, .relsig = LEAVE_SIGNAL, .acqsig = RETURN_SIGNAL});
}

static bool stays_in_text_mode(Error *err) {
    return error_set(err, ERR_DEVICE,
                     "/dev/tty0: cannot stop the text console from drawing over the game: %s. "
                     "Start the player at that console, as a service on it, or with sudo.",
                     strerror(errno));
}

bool vt_enter(Error *err) {
    int own = vt_own();
    // From elsewhere, the console in front would still blink its cursor over the game.
    vt.fd = own >= 0 ? fcntl(own, F_DUPFD_CLOEXEC, 0)
                     : open("/dev/tty0", O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (vt.fd < 0) {
        return errno == ENOENT || errno == ENXIO || errno == ENODEV || stays_in_text_mode(err);
    }
    vt.found_mode = KD_TEXT;
    ioctl(vt.fd, KDGETMODE, &vt.found_mode);
    vt.is_own = own >= 0 && tcgetattr(vt.fd, &vt.found_line) == 0 &&
                ioctl(vt.fd, VT_GETMODE, &vt.found_switching) == 0;
    vt.owner = getpid();
    catch_signals();
    if (vt.is_own) {
        take_keyboard();
    }
    return ioctl(vt.fd, KDSETMODE, (unsigned long)KD_GRAPHICS) == 0 || stays_in_text_mode(err);
}

void vt_ignore_interrupt_key(void) {
    struct termios line;
    if (vt.is_own && tcgetattr(vt.fd, &line) == 0) {
        line.c_cc[VINTR] = _POSIX_VDISABLE;
        tcsetattr(vt.fd, TCSANOW, &line);
    }
}

void vt_leave(void) {
    if (vt.owner != getpid()) {
        return;
    }
    vt.owner = 0;
    ioctl(vt.fd, KDSETMODE, (unsigned long)vt.found_mode);
    if (vt.is_own) {
        ioctl(vt.fd, VT_SETMODE, &vt.found_switching);
        tcflush(vt.fd, TCIFLUSH); // Or the shell would get the game's keys.
        tcsetattr(vt.fd, TCSANOW, &vt.found_line);
        vt.is_own = false;
    }
    for (size_t i = 0; i < COUNT_OF(CAUGHT); i++) {
        sigaction(CAUGHT[i], &vt.earlier[i], NULL);
    }
    close(vt.fd);
}

// After an ESC: a letter with Alt, or a key such as [ A, [ 2 ~ or [ [ A.
static void skip_sequence(Bytes *typed) {
    bool goes_on = typed->size && utf8_take(typed) == '[';
    while (goes_on && typed->size) {
        uint32_t next = utf8_take(typed);
        goes_on = next == '[' || next < '@';
    }
}

void vt_read_text(InputQueue *queue) {
    uint8_t bytes[4 * KIB]; // All that a console holds, so nothing comes in halves.
    ssize_t size = vt.is_own ? read(vt.fd, bytes, sizeof bytes) : 0;
    for (Bytes typed = {bytes, size > 0 ? (uint32_t)size : 0}; typed.size;) {
        uint32_t codepoint = utf8_take(&typed);
        if (codepoint == '\033') {
            skip_sequence(&typed);
        } else {
            input_text(queue, codepoint);
        }
    }
}

VtSwitch vt_take_switch(void) {
    if (__atomic_exchange_n(&vt.has_returned, 0, __ATOMIC_RELAXED) && vt.is_own) {
        ioctl(vt.fd, VT_RELDISP, (unsigned long)VT_ACKACQ);
        return VT_RETURNED;
    }
    bool leaves = __atomic_exchange_n(&vt.asked_to_leave, 0, __ATOMIC_RELAXED) && vt.is_own &&
                  ioctl(vt.fd, VT_RELDISP, 1UL) == 0;
    return leaves ? VT_LEFT : VT_STAYED;
}
