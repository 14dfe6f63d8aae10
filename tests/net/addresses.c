// A guest whose address changes, or only seems to. The network is simulated: its addresses are mere
// numbers, and no socket is open to any.
#include "tools/player/links/caller.h"
#include "tools/player/links/listener.h"

// After those, whose parameters have the name of its variable.
#include "tests/support/net/simulation.h"
#include "tests/support/shell.h"

enum { HOME, CAFE, BYSTANDER, PLACES };

static Simulation *game;
static Listener listener;
static NetGuest guest;
static Caller caller;
static Socket outgoing; // What the guest sends.
static int whereabouts;
static uint64_t bytes_to[PLACES];
static uint64_t bytes_from[PLACES];

static void carry(Bytes packet, const Address *to) {
    uint8_t copy[PACKET_BYTES];
    int place = to->bytes[0];
    bytes_to[place] += packet.size;
    if (place == whereabouts) {
        caller_take_packet(&caller, memcpy(copy, packet.data, packet.size), packet.size,
                           game->hosting.now_ns);
    }
}

static void deliver_from(int place) {
    uint8_t packet[PACKET_BYTES];
    for (int size = 0; (size = socket_receive(outgoing, packet, sizeof packet, NULL)) > 0;) {
        bytes_from[place] += (uint64_t)size;
        listener_take_packet(&listener, packet, (uint32_t)size, &(Address){{(uint8_t)place}, 1},
                             game->hosting.now_ns);
    }
}

// The guest is at one place, and their packets name a place as their source.
static void run(int place, int source, int steps) {
    whereabouts = place;
    for (; steps > 0; steps--) {
        net_guest_send(&guest, game->hosting.now_ns);
        deliver_from(source);
        simulation_run(game, 2 * NS_PER_MS);
    }
}

static uint8_t *room_for_cart(void *user, uint32_t size_bytes) {
    return heap_take(size_bytes, 1);
}

static void begin_download(void) {
    Socket ends[2];
    game = simulation_new(read_file(build_path("carts/starwake.cart")), (Weather){0}, 1, false);
    simulation_run(game, NS_PER_SECOND / 10);
    listener = (Listener){.net = &game->hosting.net, .carry = carry, .keys.private_key = "host"};
    listener.net->desc.send = listener_send;
    listener.net->desc.user = &listener;
    key_pair_finish(&listener.keys);
    pass_pin(&listener.pass, &listener.keys);
    ck_assert(socket_pair(ends, &(Error){0}));
    outgoing = ends[1];
    caller = (Caller){&guest, ends[0], true, .pass = listener.pass, .keys.private_key = "guest"};
    key_pair_finish(&caller.keys);
    net_guest_init(&guest, &(NetGuestDesc){caller_send, room_for_cart, &caller},
                   game->hosting.now_ns);
    while (!guest.download.size) {
        run(HOME, HOME, 1);
    }
    ck_assert(!download_is_done(&guest.download));
}

TEST(a_guest_who_moves_is_followed) {
    begin_download();
    run(CAFE, CAFE, 1000);
    ck_assert(bytes_equal(net_guest_cart(&guest), game->host->session.cart.image));
    bytes_to[HOME] = 0;
    run(CAFE, CAFE, 500);
    ck_assert_uint_eq(bytes_to[HOME], 0);
}

TEST(a_forged_source_gets_no_more_than_was_sent_in_its_name) {
    begin_download();
    run(HOME, BYSTANDER, 1000);
    ck_assert(bytes_from[BYSTANDER] > 0 && bytes_to[BYSTANDER] <= bytes_from[BYSTANDER]);
    bytes_to[BYSTANDER] = 0;
    caller_send(&caller, BYTES_OF("\4"));
    deliver_from(BYSTANDER);
    ck_assert_uint_eq(bytes_to[BYSTANDER], 0);
}

// Gives the check that the host sends there, and does not answer it.
static Bytes check_of(int place) {
    static uint8_t packet[PACKET_BYTES];
    whereabouts = place;
    caller_send(&caller,
                (Bytes){(const uint8_t[sizeof(AddressCheck)]){NET_HAD}, sizeof(AddressCheck)});
    uint32_t size = (uint32_t)socket_receive(outgoing, packet, sizeof packet, NULL);
    listener_take_packet(&listener, packet, size, &(Address){{(uint8_t)place}, 1},
                         game->hosting.now_ns);
    size = (uint32_t)socket_receive(outgoing, packet, sizeof packet, NULL);
    Channel hosts = listener.lines[caller.channel.number].channel;
    Bytes check = channel_unseal(&hosts, packet, size);
    ck_assert(is_address_check(check));
    return check;
}

static int answer_from(int place, Bytes check) {
    caller_send(&caller, check);
    deliver_from(place);
    return listener.lines[caller.channel.number].address.bytes[0];
}

TEST(a_check_serves_for_one_address_and_only_once) {
    begin_download();
    deliver_from(HOME);
    Bytes check = check_of(CAFE);
    ck_assert_int_eq(answer_from(BYSTANDER, check), HOME);
    ck_assert_int_eq(answer_from(CAFE, check), CAFE);
    run(HOME, HOME, 200);
    ck_assert_int_eq(answer_from(CAFE, check), HOME);
}
