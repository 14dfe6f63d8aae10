#include "tests/support/arcade.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

static int free_port(void) {
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    ENSURE(bind(fd, (struct sockaddr *)&address, sizeof address) == 0 &&
           getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0);
    close(fd);
    return ntohs(address.sin_port);
}

static void make_key(const char *name) {
    ENSURE(system(heap_format("[ -f %s ] || ssh-keygen -q -t ed25519 -N '' -f %s", name, name)) ==
           0);
}

Arcade arcade_start(const char *config, const char *player) {
    Arcade arcade = {.port = free_port()};
    mkdir("/run/sshd", 0755); // Which sshd needs when it runs as root.
    make_key("host_key");
    // Only root can have another account run the command that admits keys.
    ENSURE(
        system(heap_format("sed < %s -e 's/^Port .*/Port %d/' "
                           "-e \"s,/[a-z/]*/cartty-arcade,$PWD,; s,exec cartty-play,exec %s,\" "
                           "-e \"s/^AllowUsers .*/AllowUsers $(id -un)/; s/ nobody$/ $(id -un)/\" "
                           "-e \"s,^SetEnv,& HOME=$PWD,\" > arcade_config && "
                           "grep -q ^ForceCommand arcade_config && : > sshd.log",
                           config, arcade.port, player)) == 0);
    arcade.sshd = fork();
    if (arcade.sshd == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execl(
            "/bin/sh", "sh", "-c",
            "exec /usr/sbin/sshd -D -f \"$PWD/arcade_config\" -E \"$PWD/sshd.log\" -oListenAddress=127.0.0.1",
            NULL);
        _exit(127);
    }
    ENSURE(system("for i in $(seq 600); do grep -q listening sshd.log && exit; sleep 0.05; done;"
                  "cat sshd.log; false") == 0);
    return arcade;
}

const char *arcade_options(const Arcade *arcade, int guest) {
    make_key(heap_format("guest%d", guest));
    return heap_format(
        "-F /dev/null -oPort=%d -i guest%d -oIdentitiesOnly=yes -oIdentityAgent=none "
        "-oBatchMode=yes -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oLogLevel=error",
        arcade->port, guest);
}

Pty *arcade_visit(const Arcade *arcade, int guest, const char *options, const char *command) {
    return pty_start(emulator_new((Point){80, 24}),
                     heap_format("exec ssh -t %s %s 127.0.0.1 %s", arcade_options(arcade, guest),
                                 options, command));
}

void arcade_pump(Pty **guests, int count) {
    for (int i = 0; i < count; i++) {
        pty_pump(guests[i], 0);
    }
    usleep(2000);
}
