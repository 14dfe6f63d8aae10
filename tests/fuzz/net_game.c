// Fuzzes every message of a shared game, in both directions. The input forges messages between the
// host and one guest, and alters those that are under way. Whatever it does, the host must keep its
// pace, and a second guest must stay in step with it.
#include "kernel/history/state.h"
#include "tests/fuzz/support/play.h"
#include "tests/support/fixture.h"
#include "tests/support/net/simulation.h"
#include "tools/player/session/travel.h"

enum {
    FORGE_TO_HOST,
    FORGE_TO_GUEST,
    ALTER_TO_HOST,
    ALTER_TO_GUEST,
    WAIT,
    PRESS,
    RESET,
    RESTART,
    MOVES
};
enum { MOST_MOVES = 64 };

static Bytes empty_cart(void) {
    static Bytes image;
    if (!image.size) {
        Fixture *f = fixture_new();
        f->config.settings.draws = 16;
        fixture_load(f, EMPTY_MODULE);
        image = f->image;
    }
    return image;
}

// Each pair of bytes is a place and a change. The other guest's packets are sealed.
static void alter(Machine *to, int peer, Bytes changes) {
    for (int i = 0; i < to->packet_count; i++) {
        Packet *packet = to->packets[i];
        for (uint32_t at = 0; at + 1 < changes.size && packet->peer == peer; at += 2) {
            packet->bytes[changes.data[at] % packet->size] ^= changes.data[at + 1];
        }
    }
}

static void make_move(Simulation *game, Machine *guest, int move, Bytes content) {
    NetHost *host = &game->hosting.net;
    if (move == FORGE_TO_HOST) {
        net_host_receive(host, guest->peer, content, game->hosting.now_ns);
    } else if (move == FORGE_TO_GUEST) {
        net_guest_receive(&guest->visit.net, content, guest->visit.net.now_ns);
    } else if (move == ALTER_TO_HOST || move == ALTER_TO_GUEST) {
        alter(move == ALTER_TO_HOST ? game->host : guest, guest->peer, content);
    } else if (move == PRESS) {
        input_button(&guest->inbox.input, SOURCE_KEYS, 0, CT_A, content.size % 2);
        input_mouse_move(&guest->inbox.input, (int)content.size, 0);
    } else if (move == RESET) {
        net_host_reset_peer(host, guest->peer, NULL);
    } else if (move == RESTART) {
        travel_restart(&game->host->session);
    }
    simulation_run(game, (move == WAIT ? min_u32(content.size, 50) : 1) * 4 * NS_PER_MS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Simulation *game = simulation_new(empty_cart(), (Weather){.delay_ms = 20}, 1, false);
    Machine *honest = simulation_join(game, (NetHello){.token = "nobody guesses"});
    Machine *guest = simulation_join(game, (NetHello){0});
    simulation_run(game, NS_PER_SECOND / 4);
    ENSURE(machine_is_in(honest) && machine_is_in(guest));
    StreamIn in = {{data, (uint32_t)size}, false};
    for (int moves = 0; moves < MOST_MOVES && stream_has_more(&in); moves++) {
        uint8_t head[2];
        stream_get(&in, head, sizeof head);
        make_move(game, guest, head[0] % MOVES, stream_take(&in, min_u32(head[1], in.rest.size)));
    }
    simulation_run(game, NS_PER_SECOND / 2);
    game->hosting.net.has_ended = true;
    simulation_run(game, NS_PER_SECOND / 8);
    const Console *console = &game->host->session.console;
    bool was_replaced =
        game->hosting.net.peers[honest->peer].reason == BYE_REPLACED; // By its token.
    ENSURE(was_replaced ||
           (honest->is_over && state_hash(&honest->session.console) == state_hash(console)));
    ENSURE(console->ticks >= 29 && !console->input.held[0]);
    simulation_free(game);
    return 0;
}
