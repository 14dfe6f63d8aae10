// What --browsers starts: a web server in a process of its own, so that the player has no heap and
// no HTTP, and a flood here does not slow the game. It serves the game's page, and turns each
// WebSocket into a pair of sockets, one end of which it hands to the host.
#include <wslay/wslay.h>

#include "tools/cli/commands.h"
#include "tools/cli/export.h"
#include "tools/cli/gateway_request.h"
#include "tools/os/clock.h"
#include "tools/os/memory.h"
#include "tools/pack/files/output.h"
#include "tools/pack/pack.h"
#include "tools/player/links/listener.h"

#define REQUEST_NS (10 * NS_PER_SECOND)
#define PAGE_NS (120 * NS_PER_SECOND)
#define BUSY_WAIT_NS (2 * NS_PER_MS) // While something waits to be sent.

enum { VISITORS = 31, MOST_QUEUED = 64, BYTES_AT_A_TIME = 16 * KIB };

typedef struct {
    Socket browser; // None in a free place.
    Socket game;
    Request stage;
    int64_t end_ns;
    int64_t heard_ns; // When it last sent the game a message.
    uint32_t request_size;
    uint8_t request[REQUEST_MAX_BYTES];
    char head_room[256];
    Bytes head; // What is left to send, and then of the page.
    Bytes page;
    wslay_event_context_ptr frames;
    int may_read; // Bytes, in this round.
} Visitor;

typedef struct {
    Socket host;
    Socket listener;
    uint8_t secret[SECRET_BYTES];
    Buffer page;
    Visitor visitors[VISITORS];
} Gateway;

static ssize_t as_wslay(wslay_event_context_ptr frames, int size) {
    if (size <= 0) {
        wslay_event_set_error(frames, size == SOCKET_HAS_NOTHING ? WSLAY_ERR_WOULDBLOCK
                                                                 : WSLAY_ERR_CALLBACK_FAILURE);
    }
    return size > 0 ? size : -1;
}

static ssize_t read_browser(wslay_event_context_ptr frames, uint8_t *into, size_t room, int flags,
                            void *user) {
    (void)flags;
    Visitor *visitor = user;
    int size = visitor->may_read > 0 ? socket_receive(visitor->browser, into, (uint32_t)room, NULL)
                                     : SOCKET_HAS_NOTHING;
    visitor->may_read -= size;
    return as_wslay(frames, size);
}

static ssize_t write_browser(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size,
                             int flags, void *user) {
    (void)flags;
    const Visitor *visitor = user;
    return as_wslay(frames, socket_send(visitor->browser, (Bytes){bytes, (uint32_t)size}, NULL));
}

static void pass_to_game(wslay_event_context_ptr frames,
                         const struct wslay_event_on_msg_recv_arg *message, void *user) {
    (void)frames;
    Visitor *visitor = user;
    if (message->opcode == WSLAY_BINARY_FRAME && message->msg_length) {
        visitor->heard_ns = monotonic_ns();
        socket_send(visitor->game, (Bytes){message->msg, (uint32_t)message->msg_length}, NULL);
    }
}

static bool open_socket(const Gateway *gateway, Visitor *visitor) {
    static const struct wslay_event_callbacks CALLBACKS = {.recv_callback = read_browser,
                                                           .send_callback = write_browser,
                                                           .on_msg_recv_callback = pass_to_game};
    Socket ends[2];
    bool ok = socket_pair(ends, &(Error){0}) &&
              wslay_event_context_server_init(&visitor->frames, &CALLBACKS, visitor) == 0 &&
              socket_hand_over(gateway->host, ends[1], BYTES_OF("-"));
    socket_close(&ends[1]);
    visitor->game = ends[0];
    visitor->end_ns = INT64_MAX;
    if (ok) {
        wslay_event_config_set_max_recv_msg_length(visitor->frames, NET_MESSAGE_BYTES);
    }
    return ok;
}

// These return false when the visit is over.

static bool read_request(const Gateway *gateway, Visitor *visitor) {
    int size = socket_receive(visitor->browser, visitor->request + visitor->request_size,
                              REQUEST_MAX_BYTES - visitor->request_size, NULL);
    Text head = TEXT_OVER(visitor->head_room);
    visitor->request_size += (uint32_t)max_int(size, 0);
    visitor->stage = request_answer((Bytes){visitor->request, visitor->request_size},
                                    gateway->secret, gateway->page.size, &head);
    visitor->head = text_bytes(&head);
    if (visitor->stage == REQUEST_FOR_PAGE) {
        visitor->page = buffer_bytes(&gateway->page);
        visitor->end_ns = monotonic_ns() + PAGE_NS;
    }
    return size != SOCKET_HAS_ENDED && visitor->stage != REQUEST_REFUSED &&
           (visitor->stage != REQUEST_FOR_SOCKET || open_socket(gateway, visitor));
}

static bool send_some(Socket socket, Bytes *rest) {
    int size = rest->size ? socket_send(socket, *rest, NULL) : 0;
    if (size > 0) {
        *rest = bytes_slice(*rest, (uint32_t)size, rest->size - (uint32_t)size);
    }
    return size != SOCKET_HAS_ENDED;
}

static bool has_room(const Visitor *visitor) {
    return visitor->frames && wslay_event_get_queued_msg_count(visitor->frames) < MOST_QUEUED;
}

// Pings are answered through the same queue, so one that is far past its room is a flood.
static bool relay(Visitor *visitor) {
    wslay_event_context_ptr frames = visitor->frames;
    uint8_t message[NET_MESSAGE_BYTES];
    while (visitor->game && has_room(visitor)) {
        int size = socket_receive(visitor->game, message, sizeof message, NULL);
        if (size == SOCKET_HAS_ENDED) {
            socket_close(&visitor->game);
            wslay_event_queue_close(frames, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
            visitor->end_ns = monotonic_ns() + REQUEST_NS;
        } else if (size == SOCKET_HAS_NOTHING || size > NET_MESSAGE_BYTES) {
            break;
        } else {
            wslay_event_queue_msg(
                frames, &(struct wslay_event_msg){WSLAY_BINARY_FRAME, message, (size_t)size});
            wslay_event_send(frames); // Or a close would go ahead of it.
        }
    }
    visitor->may_read = BYTES_AT_A_TIME;
    return wslay_event_recv(frames) == 0 && wslay_event_send(frames) == 0 &&
           (wslay_event_want_read(frames) || wslay_event_want_write(frames)) &&
           wslay_event_get_queued_msg_count(frames) <= (size_t)2 * MOST_QUEUED;
}

static bool serve(const Gateway *gateway, Visitor *visitor) {
    if (visitor->stage == REQUEST_UNFINISHED && !read_request(gateway, visitor)) {
        return false;
    }
    if (!send_some(visitor->browser, &visitor->head)) {
        return false;
    }
    if (visitor->stage == REQUEST_UNFINISHED || visitor->head.size) {
        return true;
    }
    return visitor->frames ? relay(visitor)
                           : send_some(visitor->browser, &visitor->page) && visitor->page.size;
}

static void see_out(Visitor *visitor) {
    socket_close(&visitor->browser);
    socket_close(&visitor->game);
    wslay_event_context_free(visitor->frames);
    memset(visitor, 0, sizeof *visitor);
}

// A phone that sleeps, or has left the network, never closes its socket.
static Visitor *longest_silent(Gateway *gateway) {
    Visitor *best = NULL;
    for (Visitor *visitor = gateway->visitors; visitor < gateway->visitors + VISITORS; visitor++) {
        if (visitor->frames && (!best || visitor->heard_ns < best->heard_ns)) {
            best = visitor;
        }
    }
    return best && monotonic_ns() - best->heard_ns > NET_AWAY_NS ? best : NULL;
}

// When there is no place, the one who has taken longest to show the secret gives up theirs. A
// browser is accepted with its request, which is read before the next comes in, so a crowd of
// strangers cannot push it out.
static void let_in(Gateway *gateway) {
    Visitor *best = NULL;
    for (Visitor *visitor = gateway->visitors; visitor < gateway->visitors + VISITORS; visitor++) {
        if (visitor->stage == REQUEST_UNFINISHED && (!best || visitor->end_ns < best->end_ns)) {
            best = visitor;
        }
    }
    best = best ? best : longest_silent(gateway);
    Socket browser = tcp_accept(gateway->listener);
    if (best && browser) {
        see_out(best);
        best->browser = browser;
        best->end_ns = monotonic_ns() + REQUEST_NS;
    } else {
        socket_close(&browser);
    }
}

static bool is_sending(const Visitor *visitor) {
    return visitor->head.size || visitor->page.size ||
           (visitor->frames && wslay_event_want_write(visitor->frames));
}

// False when the host has gone.
static bool serve_all(Gateway *gateway) {
    enum { HOST = 2 * VISITORS, LISTENER, SOCKETS };
    Socket sockets[SOCKETS] = {[HOST] = gateway->host, gateway->listener};
    bool is_busy = false;
    for (size_t i = 0; i < VISITORS; i++) {
        const Visitor *visitor = &gateway->visitors[i];
        sockets[2 * i] = visitor->page.size ? 0 : visitor->browser;
        sockets[2 * i + 1] = has_room(visitor) ? visitor->game : 0;
        is_busy |= is_sending(visitor);
    }
    uint64_t ready = sockets_wait(sockets, SOCKETS, is_busy ? BUSY_WAIT_NS : NS_PER_SECOND);
    bool has_host = !(ready >> HOST & 1) || socket_receive(gateway->host, gateway->secret,
                                                           SECRET_BYTES, NULL) != SOCKET_HAS_ENDED;
    for (size_t i = 0; i < VISITORS; i++) {
        Visitor *visitor = &gateway->visitors[i];
        bool has_work = (ready >> 2 * i & 3) || is_sending(visitor);
        if (visitor->browser &&
            (monotonic_ns() > visitor->end_ns || (has_work && !serve(gateway, visitor)))) {
            see_out(visitor);
        }
    }
    if (ready >> LISTENER & 1) {
        let_in(gateway);
    }
    return has_host;
}

static Bytes receive_cart(Gateway *gateway) {
    GatewayNote note = {0};
    sockets_wait(&gateway->host, 1, REQUEST_NS);
    socket_take_over(gateway->host, &gateway->listener, &note, sizeof note);
    memcpy(gateway->secret, note.secret, SECRET_BYTES);
    uint32_t size = gateway->listener ? min_u32(note.cart_bytes, CART_MAX_BYTES) : 0;
    uint8_t *image = heap_take(size + 1, 1);
    uint32_t have = 0;
    for (int got = 1; have < size && got > 0; have += (uint32_t)max_int(got, 0)) {
        got = socket_receive_waiting(gateway->host, image + have, size - have);
    }
    return (Bytes){image, min_u32(have, size)};
}

int gateway_run(void) {
    Gateway *gateway = heap_take(1, sizeof *gateway);
    Arena block = block_map();
    Packer packer = {0};
    Cart cart;
    Error err;
    gateway->host = bridge_inherited();
    if (!pack_try_out(receive_cart(gateway), &cart, &block, &err)) {
        print_message(GATEWAY_ARGUMENT " is only for `cartty run --browsers` to give.");
        return EXIT_USAGE;
    }
    bool has_page = export_page(&packer, &cart, block.dirty, true, &gateway->page);
    output_report(&packer);
    while (has_page && serve_all(gateway)) {
    }
    for (Visitor *visitor = gateway->visitors; visitor < gateway->visitors + VISITORS; visitor++) {
        see_out(visitor);
    }
    return has_page ? EXIT_DONE : EXIT_BAD;
}
