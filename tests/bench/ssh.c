// A scrolling game through a real sshd on loopback, behind a relay that delays and throttles.
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "term/device/tty.h"
#include "tests/bench/bench.h"
#include "tests/support/pty.h"
#include "tools/os/posix/descriptor.h"

enum { ONE_WAY_MS = 20, PACKET_BYTES = 1400, TICKS = 600, WARM_UP_TICKS = 100 };

typedef struct {
    int64_t due_ns;
    ssize_t size;
    uint8_t bytes[PACKET_BYTES];
} Packet;

// One direction. It takes all that it is offered, as a router with a deep buffer does.
typedef struct {
    int from, to;
    int64_t free_ns;
    size_t delivered;
    LIST(Packet) packets;
} Lane;

static bool pass(Lane *lane, bool is_readable, int64_t bits_per_second) {
    int64_t now_ns = tty_now_ns();
    if (is_readable) {
        Packet *packet = LIST_ADD(&lane->packets);
        packet->size = read(lane->from, packet->bytes, PACKET_BYTES);
        lane->free_ns =
            max_i64(lane->free_ns, now_ns) + packet->size * 8 * NS_PER_SECOND / bits_per_second;
        packet->due_ns = lane->free_ns + ONE_WAY_MS * NS_PER_MS;
        lane->from = packet->size > 0 ? lane->from : -1;
    }
    for (; lane->delivered < lane->packets.count &&
           lane->packets.items[lane->delivered].due_ns <= now_ns;
         lane->delivered++) {
        const Packet *packet = &lane->packets.items[lane->delivered];
        if (packet->size <= 0 || !write_all(lane->to, packet->bytes, (size_t)packet->size)) {
            return false;
        }
    }
    return true;
}

static int listen_on_loopback(struct sockaddr_in *address) {
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    *address = (struct sockaddr_in){AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    ENSURE(bind(fd, (struct sockaddr *)address, sizeof *address) == 0 && listen(fd, 1) == 0 &&
           getsockname(fd, (struct sockaddr *)address, &(socklen_t){sizeof *address}) == 0);
    return fd;
}

static void relay(int client, int server, int64_t bits_per_second) {
    Lane lanes[2] = {{client, server}, {server, client}};
    for (bool is_open = true; is_open;) {
        struct pollfd watch[2] = {{lanes[0].from, POLLIN, 0}, {lanes[1].from, POLLIN, 0}};
        poll(watch, 2, 1);
        for (int i = 0; i < 2; i++) {
            setsockopt(lanes[i].to, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
            is_open &= pass(&lanes[i], watch[i].revents, bits_per_second);
        }
    }
}

// Starts the relay, and behind it an sshd for the one connection. Returns the relay's port.
static int start_server(const char *dir, int64_t bits_per_second) {
    struct sockaddr_in front;
    struct sockaddr_in back;
    int relay_listener = listen_on_loopback(&front);
    int sshd_listener = listen_on_loopback(&back);
    if (fork() == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        int client = accept(relay_listener, NULL, NULL);
        int server = socket(AF_INET, SOCK_STREAM, 0);
        ENSURE(connect(server, (struct sockaddr *)&back, sizeof back) == 0);
        relay(client, server, bits_per_second);
        _exit(0);
    }
    if (fork() == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        int connection = accept(sshd_listener, NULL, NULL);
        dup2(connection, STDIN_FILENO);
        dup2(connection, STDOUT_FILENO);
        execl("/usr/sbin/sshd", "/usr/sbin/sshd", "-i", "-f", "/dev/null", "-h",
              path_join(dir, "key"), "-E", path_join(dir, "sshd.log"), "-oStrictModes=no",
              "-oPasswordAuthentication=no", heap_format("-oAuthorizedKeysFile=%s/key.pub", dir),
              NULL);
        _exit(127);
    }
    close(relay_listener);
    close(sshd_listener);
    return ntohs(front.sin_port);
}

// In binary, along the top, with two pixels for each bit.
static int tick_shown(const Emulator *terminal) {
    int tick = 0;
    for (int bit = 0; bit < 16; bit++) {
        uint32_t rgb = emulator_pixel(terminal, 2 * bit * terminal->size.x / 160, 0);
        tick |= (rgb_brightness(rgb & 0xFFFFFF) > 128) << bit;
    }
    return tick;
}

typedef struct {
    double frames_a_second;
    double ticks_a_second;
    double mean_age_ms;
    double worst_age_ms;
    double bytes_a_frame;
} Playing;

// A frame has arrived when the question that ends it has. Its age counts from when its tick was
// due.
static Playing play(const char *dir, const char *game, Point size, int64_t bits_per_second) {
    const char *log = path_join(dir, "log");
    unlink(log);
    Pty *s = pty_start(
        emulator_new(size),
        heap_format(
            "exec ssh -tt -F /dev/null -p %d -i %s/key -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null "
            "-oLogLevel=error -oBatchMode=yes 127.0.0.1 'LANG=C.UTF-8 exec %s %s --ticks %d --stats > %s'",
            start_server(dir, bits_per_second), dir, bench_path("../cartty-play"), game, TICKS,
            log));
    int64_t started_ns = 0;
    int64_t ended_ns = 0;
    int frames = 0;
    Playing result = {0};
    for (size_t seen = 0; pty_status(s) < 0; pty_pump(s, 1)) {
        struct stat status = {0};
        int64_t now_ns = tty_now_ns();
        stat(log, &status);
        started_ns = !started_ns && status.st_size ? now_ns : started_ns;
        ended_ns = !ended_ns && !s->terminal->is_alternate && frames ? now_ns : ended_ns;
        for (const char *at = NULL; (at = strstr(buffer_string(&s->received) + seen, "\033[5n"));) {
            size_t before = seen;
            seen = (size_t)(at + 1 - buffer_string(&s->received));
            int tick = tick_shown(s->terminal);
            if (started_ns && tick >= WARM_UP_TICKS && tick <= TICKS && s->terminal->is_alternate) {
                double age_ms = (double)(now_ns - started_ns) / NS_PER_MS - tick * 1000.0 / 60;
                result.worst_age_ms = age_ms > result.worst_age_ms ? age_ms : result.worst_age_ms;
                result.mean_age_ms += age_ms;
                result.bytes_a_frame += (double)(seen - before);
                frames++;
            }
        }
    }
    while (wait(NULL) > 0) {
    }
    if (s->status != 0 || frames == 0) {
        printf("the game did not play; see %s/sshd.log\n%s", dir, emulator_text(s->terminal));
        exit(1);
    }
    result.frames_a_second = frames * 60.0 / (TICKS - WARM_UP_TICKS);
    result.ticks_a_second = TICKS / ((double)(ended_ns - started_ns) / NS_PER_SECOND);
    result.mean_age_ms /= frames;
    result.bytes_a_frame /= frames;
    printf(
        "%.*s at %dx%d, %lld Mbit/s: %.0f bytes a frame, %.1f frames a second, %.0f ms old on average\n",
        (int)strcspn(path_name(game), "."), path_name(game), size.x, size.y,
        (long long)(bits_per_second / 1000000), result.bytes_a_frame, result.frames_a_second,
        result.mean_age_ms);
    return result;
}

// With the tick along its top, as the scroller has. Returns the player's arguments.
static const char *pack_lamplighter(const char *dir) {
    static const char CLOCK[] =
        "#include <cartty.h>\n"
        "void cart_draw(void) { if (ct_ticks() == 0) ct_log(\"started\"); ct_layer(15);\n"
        "  for (int bit = 0; bit < 16; bit++)\n"
        "    ct_rect(bit * 2, 0, 2, 4, ct_ticks() >> bit & 1 ? CT_WHITE : CT_BLACK); }";
    ENSURE(
        system(heap_format(
            "cp -r carts/lamplighter %s && cp %s %s/moves && cd %s && echo '%s' > lamplighter/clock.c && "
            "%s pack lamplighter > /dev/null",
            dir, bench_script_path("lamplighter"), dir, dir, CLOCK, bench_path("../cartty"))) == 0);
    return heap_format("--seed 1 --input %s/moves %s/lamplighter.cart", dir, dir);
}

static void judge_slow_link(Playing slow) {
    bench_at_least("  frames a second", slow.frames_a_second, 30);
    bench_at_most("  mean age of a frame on arrival, ms", slow.mean_age_ms, 70);
    bench_at_most("  age of the oldest, ms", slow.worst_age_ms, 150);
    bench_at_least("  ticks a second, until the player's exit is seen", slow.ticks_a_second, 59);
}

void bench_ssh(void) {
    char dir[] = "/tmp/cartty-bench-XXXXXX";
    mkdir("/run/sshd", 0755); // Which sshd needs when it runs as root.
    ENSURE(mkdtemp(dir) &&
           system(heap_format("ssh-keygen -q -t ed25519 -N '' -f %s/key", dir)) == 0);
    const char *lamplighter = pack_lamplighter(dir);
    const char *scroller = bench_path("scroller.cart");
    const Point large = {160, 48};
    judge_slow_link(play(dir, lamplighter, (Point){80, 24}, 1000000));
    play(dir, lamplighter, large, 1000000); // Too rich for the link: shows what is given up.
    judge_slow_link(play(dir, scroller, large, 1000000));
    bench_at_least("  frames a second", play(dir, scroller, large, 10000000).frames_a_second, 55);
    ENSURE(system(heap_format("rm -r %s", dir)) == 0);
}
