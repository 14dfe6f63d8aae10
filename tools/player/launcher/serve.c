// The arcade's end of remote.h.
#include "tools/os/clock.h"
#include "tools/os/memory.h"
#include "tools/os/process.h"
#include "tools/os/signals.h"
#include "tools/player/launcher/launcher.h"
#include "tools/player/launcher/remote.h"
#include "tools/player/run/places.h"

#define COVER_REST_NS (20 * NS_PER_MS)

typedef struct {
    const Options *options;
    Bridge bridge;
    bool is_one_cart;
    bool has_shown_shelf;
    InputQueue strokes; // Only its count of them is used.
    Shelf shelf;
} Server;

#define ANSWER(server, answer, field)                    \
    socket_send_waiting((server)->bridge.socket, answer, \
                        offsetof(RemoteAnswer, field) + sizeof(answer)->field)

static Path path_of(const Server *server, uint32_t place) {
    Path path;
    Text text = TEXT_OVER(path.text);
    text_add(&text, "%s", server->options->cart);
    return server->is_one_cart ? path : shelf_path(&server->shelf.carts[place]);
}

static void send_shelf(Server *server, RemoteAnswer *answer) {
    const Shelf *shelf = &server->shelf;
    for (const Shelved *cart = shelf->carts; cart < shelf->carts + shelf->count; cart++) {
        answer->kind = REMOTE_CART;
        answer->cart.checksum = cart->checksum;
        memcpy(answer->cart.title, cart->title, sizeof cart->title);
        ANSWER(server, answer, cart.title);
    }
    answer->kind = REMOTE_SHELF;
    answer->number = NET_VERSION;
    answer->is_one_cart = server->is_one_cart;
    ANSWER(server, answer, is_one_cart);
    server->has_shown_shelf = true;
}

// Each takes a moment, so that a guest who asks without end costs little.
static void answer_question(Server *server, RemoteQuestion question) {
    RemoteAnswer answer;
    memset(&answer, 0, sizeof answer);
    answer.kind = question.kind;
    answer.number = question.number;
    if (question.kind == REMOTE_SHELF && !server->has_shown_shelf) {
        send_shelf(server, &answer);
        return;
    }
    if (question.kind == REMOTE_GAMES) {
        Folder data = places_for_data(server->options);
        open_games_list(&data, &answer.games);
        ANSWER(server, &answer, games);
    } else if (question.kind == REMOTE_COVER && question.number < (uint32_t)server->shelf.count) {
        Path path = path_of(server, question.number);
        CoverOrder order = {path.text, options_engine(server->options)};
        Child painter = {0};
        if (!child_start(&painter, cover_make, &order, &answer.cover, sizeof(Cover), &(Error){0}) ||
            !child_finish(&painter)) {
            memset(&answer.cover, 0, sizeof(Cover));
        }
        server->strokes.strokes++;
        ANSWER(server, &answer, cover);
    }
    sleep_ns(COVER_REST_NS);
}

// Its kind is zero when the guest has gone.
static RemoteQuestion await_choice(Server *server) {
    Socket line = server->bridge.socket;
    for (Idleness idleness = {0};
         !signals_stop() && kiosk_seconds_left(&idleness, server->options, &server->strokes) > 0;) {
        RemoteQuestion question;
        sockets_wait(&line, 1, NS_PER_SECOND);
        int size = socket_receive(line, &question, sizeof question, NULL);
        if (size == SOCKET_HAS_NOTHING) {
            continue;
        }
        if (size != sizeof question) {
            break;
        }
        if (question.kind == REMOTE_JOIN ||
            (question.kind == REMOTE_PLAY && question.number < (uint32_t)server->shelf.count)) {
            return question;
        }
        answer_question(server, question);
    }
    return (RemoteQuestion){0};
}

static int host_for_guest(Server *server, const Tools *tools, uint32_t place) {
    Options options = *server->options;
    Choice choice = {.cart = path_of(server, place),
                     .is_one_cart = server->is_one_cart,
                     .has_namesake = shelf_has_namesake(&server->shelf, (int)place)};
    options.backend.value = BACKEND_HEADLESS;
    options.is_served = true;
    options.line = server->bridge.socket;
    return launcher_play(options, tools, &choice).status;
}

int remote_serve(const Options *options, const Tools *tools) {
    Arena block = block_map();
    Server *server = ARENA_ARRAY(&block, "launcher", Server, 1);
    Error err;
    kiosk_enter(options);
    signals_catch();
    if (!arena_check(&block, &err)) {
        return print_error(&err);
    }
    server->options = options;
    server->is_one_cart = file_info(options->cart).kind != FILE_DIRECTORY;
    server->shelf.count = server->is_one_cart;
    if (!(server->is_one_cart || shelf_add(&server->shelf, options->cart, &block, &err)) ||
        !bridge_over_own_streams(&server->bridge, &err)) {
        return print_error(&err);
    }
    RemoteQuestion choice = await_choice(server);
    int status = EXIT_DONE;
    if (choice.kind == REMOTE_PLAY) {
        status = host_for_guest(server, tools, choice.number);
    } else if (choice.kind == REMOTE_JOIN &&
               !launcher_join(options, choice.number, server->bridge.socket, &err)) {
        status = print_error(&err);
    }
    bridge_close(&server->bridge);
    return status;
}
