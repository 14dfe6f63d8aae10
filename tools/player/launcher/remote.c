#include "tools/player/launcher/remote.h"

#include "tools/player/links/invite.h"

_Static_assert(sizeof(RemoteAnswer) <= BRIDGE_PACKET_BYTES, "an answer is one packet");

// With no shell, and the host after `--`, so no address can be taken for anything else. An
// arcade is a stranger's, so it gets no agent, display or port that the user's settings forward.
bool remote_connect(Bridge *bridge, const char *address, Error *err) {
    Invite invite;
    if (!invite_read_ssh(&invite, address, err)) {
        return false;
    }
    char port[8];
    Text text = TEXT_OVER(port);
    text_add(&text, "%u", invite.port);
    const char *args[15] = {"ssh",
                            "-T",
                            "-a",
                            "-x",
                            "-oClearAllForwardings=yes",
                            "-oConnectTimeout=8",
                            "-oSendEnv=CARTTY_NAME"};
    const char **next = args + 7;
    if (invite.has_port) {
        *next++ = "-p";
        *next++ = port;
    }
    if (invite.user[0]) {
        *next++ = "-l";
        *next++ = invite.user;
    }
    *next++ = "--";
    *next++ = invite.host;
    *next = REMOTE_COMMAND;
    return bridge_over_program(bridge, args, err);
}

void remote_ask(Socket line, RemoteKind kind, uint32_t number) {
    RemoteQuestion question = {(uint8_t)kind, number};
    socket_send(line, (Bytes){(const uint8_t *)&question, sizeof question}, NULL);
}

void remote_check(RemoteAnswer *answer, int size) {
    size_t known = size > 0 && (size_t)size <= sizeof *answer ? (size_t)size : 0;
    memset((uint8_t *)answer + known, 0, sizeof *answer - known);
    if (answer->kind == REMOTE_GAMES) {
        answer->games.count = (uint8_t)min_int(answer->games.count, OPEN_GAMES);
    } else if (answer->kind == REMOTE_CART) {
        answer->cart.title[CART_MAX_TITLE_BYTES] = '\0';
    } else if (answer->kind == REMOTE_COVER) {
        Cover *cover = &answer->cover;
        if (cover->size.x < 1 || cover->size.x > COVER_WIDTH || cover->size.y < 1 ||
            cover->size.y > COVER_HEIGHT) {
            cover->size = (Point){0, 0};
        }
        for (int i = 0; i < COVER_COLOURS; i++) {
            cover->colours[i] &= 0xFFFFFF;
        }
    }
}

bool remote_fetch_shelf(Socket line, Shelf *shelf, bool *is_one_cart, Error *err) {
    RemoteAnswer answer;
    remote_ask(line, REMOTE_SHELF, NET_VERSION);
    do {
        remote_check(&answer, socket_receive_waiting(line, &answer, sizeof answer));
        if (answer.kind == REMOTE_CART && shelf->count < SHELF_MAX_CARTS) {
            Shelved *cart = &shelf->carts[shelf->count++];
            *cart = (Shelved){
                .dir = ".", .checksum = answer.cart.checksum, .is_broken = !answer.cart.checksum};
            Text title = TEXT_OVER(cart->title);
            text_add_printable(&title, bytes_of_string(answer.cart.title));
        }
    } while (answer.kind == REMOTE_CART);
    if (answer.kind != REMOTE_SHELF) {
        return error_set(err, ERR_NETWORK,
                         "no arcade answers there. Check the address, and that plain `ssh` gets "
                         "in. An older Cartty's arcade can be played only that way.");
    }
    if (answer.number != NET_VERSION) {
        return error_set(err, ERR_NETWORK,
                         "the arcade has another version of Cartty: its protocol is %u, and this "
                         "one's is %u. Update the older, or play with plain `ssh`.",
                         answer.number, NET_VERSION);
    }
    *is_one_cart = answer.is_one_cart;
    return shelf->count > 0 || error_set(err, ERR_NETWORK, "the arcade has no carts.");
}
