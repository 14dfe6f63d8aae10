#include "tools/os/bridge.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/os/posix/descriptor.h"
#include "tools/os/posix/thread_start.h"
#include "tools/os/program.h"

enum { INWARD, OUTWARD, MESSAGES, THREADS, FD_BITS = 16 };

_Static_assert(sizeof(pthread_t) == sizeof(uintptr_t), "a Bridge holds them");

// Each thread gets its two descriptors in the pointer itself, since it may outlast the Bridge.
static void *pair_of(int stream, int socket) {
    return (void *)((uintptr_t)stream << FD_BITS | (uintptr_t)socket); // NOLINT(*-int-to-ptr)
}

static void *copy_inward(void *pair) {
    int stream = (int)((uintptr_t)pair >> FD_BITS);
    int socket = (uint16_t)(uintptr_t)pair;
    uint8_t packet[BRIDGE_PACKET_BYTES];
    uint16_t size = 0;
    while (read_all(stream, &size, sizeof size) == sizeof size && size && size <= sizeof packet &&
           read_all(stream, packet, size) == size && socket_send_waiting(socket, packet, size)) {
    }
    shutdown(socket, SHUT_WR);
    return NULL;
}

static void *copy_outward(void *pair) {
    int stream = (int)((uintptr_t)pair >> FD_BITS);
    int socket = (uint16_t)(uintptr_t)pair;
    uint8_t packet[sizeof(uint16_t) + BRIDGE_PACKET_BYTES];
    for (bool ok = true; ok;) {
        int size = socket_receive_waiting(socket, packet + sizeof(uint16_t), BRIDGE_PACKET_BYTES);
        put_u16(packet, (uint16_t)size);
        ok = size > 0 && size <= BRIDGE_PACKET_BYTES &&
             write_all(stream, packet, sizeof(uint16_t) + (size_t)size);
    }
    shutdown(socket, SHUT_RD);
    return NULL;
}

// Takes a line from what the program may still say. False once there will be no more.
static bool copy_message(int from, uint32_t *left_bytes) {
    enum { LINE_BYTES = 1024, GROWTH = 3 }; // A bad byte becomes U+FFFD.
    uint8_t line[LINE_BYTES];
    uint32_t size = 0;
    bool has_more = true;
    for (uint8_t byte = 0; has_more && byte != '\n' && size < sizeof line;) {
        has_more = *left_bytes && read(from, &byte, 1) == 1;
        *left_bytes -= has_more;
        if (has_more && byte != '\n' && byte != '\r') {
            line[size++] = byte;
        }
    }
    char room[GROWTH * LINE_BYTES + 2];
    Text text = TEXT_OVER(room);
    text_add_printable(&text, (Bytes){line, size});
    text_add(&text, "%s", size || has_more ? "\n" : "");
    write_all(STDERR_FILENO, room, text.length);
    return has_more;
}

// The rest is read too, so that the program never waits.
static void *copy_messages(void *pair) {
    int from = (int)((uintptr_t)pair >> FD_BITS);
    for (uint32_t left_bytes = BRIDGE_MESSAGE_BYTES; copy_message(from, &left_bytes);) {
    }
    for (uint8_t rest[KIB]; read(from, rest, sizeof rest) > 0;) {
    }
    return NULL;
}

static bool start_thread(Bridge *bridge, int which, void *(*copy)(void *), void *pair, Error *err) {
    pthread_t thread;
    int failure = thread_start(&thread, copy, pair);
    memcpy(&bridge->threads[which], &thread, failure ? 0 : sizeof thread);
    return !failure ||
           error_set(err, ERR_DEVICE, "cannot start a thread: %s. Raise the limit on processes.",
                     strerror(failure));
}

static bool start_copying(Bridge *bridge, int in, int out, Error *err) {
    Socket ends[2];
    if (!socket_pair(ends, err)) {
        return false;
    }
    bridge->socket = ends[0];
    bridge->inner = ends[1];
    return start_thread(bridge, INWARD, copy_inward, pair_of(in, ends[1]), err) &&
           start_thread(bridge, OUTWARD, copy_outward, pair_of(out, ends[1]), err);
}

// It closes `end` here. Only a program that carries a stream has `messages`. A key that interrupts
// the game is not for the other kind, which has no prompts.
static bool start_program(Bridge *bridge, const char *const *args, int end, Socket messages,
                          Error *err) {
    Path path;
    bool is_found = program_find(args[0], &path);
    pid_t pid = is_found ? fork() : -1;
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        signal(SIGINT, messages ? SIG_DFL : SIG_IGN);
        dup2(end, STDIN_FILENO);
        dup2(end, STDOUT_FILENO);
        dup2(messages ? messages : STDERR_FILENO, STDERR_FILENO);
        execv(path.text, (char *const *)args);
        _exit(1);
    }
    int cause = is_found ? errno : ENOENT;
    close(end);
    bridge->pid = max_int(pid, 0);
    return pid > 0 || error_set(err, ERR_FILE, "cannot run %s: %s. Check that it is installed.",
                                args[0], strerror(cause));
}

bool bridge_over_program(Bridge *bridge, const char *const *args, Error *err) {
    int messages[2];
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, messages) != 0) {
        return file_failed(err, args[0], "run", errno);
    }
    bridge->messages = messages[0];
    bool ok = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ||
              file_failed(err, args[0], "run", errno);
    bridge->stream = ok ? ends[0] : 0;
    ok = ok && start_program(bridge, args, ends[1], messages[1], err);
    close(messages[1]);
    return ok && start_thread(bridge, MESSAGES, copy_messages, pair_of(messages[0], 0), err) &&
           start_copying(bridge, ends[0], ends[0], err);
}

bool bridge_to_program(Bridge *bridge, const char *const *args, Error *err) {
    Socket ends[2];
    if (!socket_pair(ends, err)) {
        return false;
    }
    bridge->socket = ends[0];
    return start_program(bridge, args, ends[1], 0, err);
}

// Moves a standard stream, and leaves /dev/null in its place.
static int take_stream(int fd) {
    int taken = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nowhere, fd);
    close(nowhere);
    return max_int(taken, 0);
}

Socket bridge_inherited(void) {
    close(take_stream(STDOUT_FILENO));
    return take_stream(STDIN_FILENO);
}

bool bridge_over_own_streams(Bridge *bridge, Error *err) {
    int in = take_stream(STDIN_FILENO);
    return start_copying(bridge, in, take_stream(STDOUT_FILENO), err);
}

void bridge_close(Bridge *bridge) {
    pthread_t threads[THREADS];
    memcpy(threads, bridge->threads, sizeof threads);
    socket_close(&bridge->socket);
    if (bridge->pid) {
        kill(bridge->pid, SIGTERM);
        while (waitpid(bridge->pid, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    if (bridge->threads[MESSAGES]) { // Its own children may still hold the other end.
        shutdown(bridge->messages, SHUT_RD);
        pthread_join(threads[MESSAGES], NULL);
    }
    socket_close(&bridge->messages);
    if (bridge->stream && bridge->threads[INWARD]) {
        shutdown(bridge->stream, SHUT_RDWR);
        pthread_join(threads[INWARD], NULL);
    }
    if (bridge->threads[OUTWARD]) {
        pthread_join(threads[OUTWARD], NULL);
    }
    if (bridge->stream) { // Otherwise a thread still reads the standard input, until the exit.
        socket_close(&bridge->inner);
        socket_close(&bridge->stream);
    }
    *bridge = (Bridge){0};
}
