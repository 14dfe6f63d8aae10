// tools/player/links/invite.h: the text by which a guest finds a game, and the places in it.
//
//     cartty://ADDRESS:PORT/SECRET        ssh://[USER@]HOST[:PORT]
#ifndef TOOLS_PLAYER_LINKS_INVITE_H
#define TOOLS_PLAYER_LINKS_INVITE_H

#include "tools/player/links/seal.h"

#define INVITE_SCHEME "cartty://"
#define INVITE_SSH_SCHEME "ssh://"

// Each has only characters that mean nothing to a shell or a terminal, and starts with no dash.
typedef struct {
    char user[65];
    char host[256]; // With no brackets.
    uint16_t port;
    bool has_port;
    Pass pass;
} Invite;

// All three fail with ERR_USAGE. The last reads [ADDRESS:]PORT.
bool invite_read(Invite *invite, const char *text, Error *err);
bool invite_read_ssh(Invite *invite, const char *text, Error *err);
bool invite_read_place(Invite *invite, const char *text, Error *err);

// In base 32, which survives being read aloud, or put in capitals. The second must fill `into`.
void text_add_code(Text *text, const void *bytes, uint32_t size);
bool code_read(Bytes code, void *into, uint32_t size);

#endif
