// tests/support/net/party.h: the processes of a shared game, on loopback. Each has a name, and
// writes NAME.out, NAME.err, NAME.pid and at last NAME.status.
#ifndef TESTS_SUPPORT_NET_PARTY_H
#define TESTS_SUPPORT_NET_PARTY_H

#include "tests/support/shell.h"

// Makes game.cart, which logs each press, and shows the players and how many presses its save
// holds. Start ends it.
void party_pack(void);

void party_start(const char *name, const char *command);

// Both are headless, with --hash and --stats. The first is named "host", and gives its invite.
const char *party_host(const char *options);
void party_join(const char *name, const char *invite, const char *options);

// The latest line of host.out that starts with "invite" or "browsers", once there is one.
const char *party_invite(const char *kind);

// Waits for it to end well, and gives its output.
const char *party_result(const char *name);

// What must be the same on every machine: the presses and the hash.
const char *party_story(const char *output);

#endif
