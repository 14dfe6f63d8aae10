// tests/support/arcade.h: the arcade of tools/install/arcade on loopback, in the current folder,
// which has its `carts` and gets its `data`.
#ifndef TESTS_SUPPORT_ARCADE_H
#define TESTS_SUPPORT_ARCADE_H

#include "tests/support/pty.h"

typedef struct {
    pid_t sshd; // It ends with this process.
    int port;
} Arcade;

#define ARCADE_CONFIG "tools/install/arcade/sshd_config"

// Only the account, the port and the paths differ from `config`. `player` may end in options.
Arcade arcade_start(const char *config, const char *player);

// For ssh, sftp and scp: options that reach it with the key of that guest.
const char *arcade_options(const Arcade *arcade, int guest);

// `command` is what the guest asks for.
Pty *arcade_visit(const Arcade *arcade, int guest, const char *options, const char *command);

// One round for a crowd.
void arcade_pump(Pty **guests, int count);

#endif
