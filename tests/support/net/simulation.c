#include "tests/support/net/simulation.h"

#include "gfx/backend/headless.h"
#include "kernel/base/number.h"
#include "tools/os/memory.h"

// As the player waits.
#define PLAYING_WAIT_NS (17 * NS_PER_MS)
#define SENDING_WAIT_NS (2 * NS_PER_MS)
#define LONGEST_QUEUE_NS (200 * NS_PER_MS)

int simulation_random(Simulation *simulation, int count) {
    return (int)(random_next(&simulation->random) % (uint64_t)count);
}

static int64_t clock_of(const Machine *machine) {
    int64_t now_ns = machine->simulation->now_ns;
    return machine->clock_ns + now_ns + (now_ns - machine->made_ns) * machine->drift_ppm / 1000000;
}

static void queue_packet(Machine *to, int peer, Bytes message, int64_t due_ns) {
    if (to->packet_count == SIMULATED_PACKETS) {
        return;
    }
    Packet *packet =
        to->packets[to->packet_count] ? to->packets[to->packet_count] : &to->room[to->packet_count];
    packet->due_ns = due_ns;
    packet->peer = peer;
    packet->size = message.size;
    memcpy(packet->bytes, message.data, message.size);
    int place = to->packet_count++;
    for (; place > 0 && to->packets[place - 1]->due_ns > due_ns; place--) {
        to->packets[place] = to->packets[place - 1];
    }
    to->packets[place] = packet;
}

static void carry(Machine *from, Machine *to, Bytes message) {
    Simulation *all = from->simulation;
    const Weather *weather = &all->weather;
    Machine *guest = from == all->host ? to : from;
    uint32_t size = message.size + SIMULATED_HEADER_BYTES;
    int64_t left_ns = all->now_ns;
    *(guest == from ? &guest->sent_bytes : &guest->received_bytes) += size;
    if (weather->bits_per_second && from == all->host) {
        if (all->line_free_ns > all->now_ns + LONGEST_QUEUE_NS) {
            return;
        }
        left_ns = all->line_free_ns = max_i64(all->line_free_ns, all->now_ns) +
                                      8 * NS_PER_SECOND * size / weather->bits_per_second;
    }
    if (all->now_ns < guest->cut_ns || simulation_random(all, 100) < weather->loss_percent) {
        return;
    }
    for (int copies = 1 + (simulation_random(all, 100) < weather->double_percent); copies--;) {
        int jitter_us = simulation_random(all, 2000 * weather->jitter_ms + 1);
        queue_packet(to, guest->peer, message,
                     left_ns + (weather->delay_ms - weather->jitter_ms) * NS_PER_MS +
                         jitter_us * INT64_C(1000));
    }
}

static void send_to_guest(void *user, int peer, Bytes message) {
    Simulation *simulation = user;
    if (simulation->guests[peer]) {
        carry(simulation->host, simulation->guests[peer], message);
    }
}

static void send_to_host(void *user, Bytes message) {
    Machine *guest = user;
    carry(guest, guest->simulation->host, message);
}

static uint8_t *room_for_cart(void *user, uint32_t size_bytes) {
    return arena_take(&((Machine *)user)->block, "cart", size_bytes);
}

static void count_telling(void *user, const char *message) {
    ((Machine *)user)->tellings++;
}

static Machine *make_machine(Simulation *simulation, int peer) {
    Machine *machine = memory_map(sizeof *machine);
    machine->simulation = simulation;
    machine->peer = peer;
    machine->block = block_map();
    machine->clock_ns = (1 + simulation_random(simulation, 1000000)) * NS_PER_MS;
    machine->made_ns = machine->wake_ns = simulation->now_ns;
    return machine;
}

static void open_session(Machine *machine, Bytes image, bool records) {
    SessionDesc desc = {.name = "the cart",
                        .host.user = machine,
                        .hooks.tell = count_telling,
                        .has_seed = true,
                        .seed = 1,
                        .tick_limit = UINT64_MAX,
                        .records = records};
    if (machine->peer >= 0) {
        visit_describe(&desc);
    }
    ENSURE(session_open(&machine->session, &desc, image, &machine->block, &(Error){0}));
}

static void begin_session(Machine *machine) {
    ENSURE(session_begin(&machine->session, (LoopScreen){&HEADLESS_BACKEND, NULL, &machine->inbox},
                         clock_of(machine), &(Error){0}));
}

Simulation *simulation_new(Bytes image, Weather weather, uint64_t seed, bool records) {
    Simulation *simulation = memory_map(sizeof *simulation);
    simulation->weather = weather;
    simulation->random = seed;
    simulation->host = make_machine(simulation, -1);
    open_session(simulation->host, image, records);
    NetHostDesc desc = {
        .send = send_to_guest, .user = simulation, .takes_seat = true, .name = "Host"};
    ENSURE(hosting_begin(&simulation->hosting, &simulation->host->session, desc, &(Error){0}));
    simulation->hosting.net.is_open = true;
    begin_session(simulation->host);
    return simulation;
}

static void free_machine(Machine *machine) {
    memory_unmap(machine->visit.net.state_room, machine->visit.net.state_room_bytes);
    block_unmap(&machine->session.past);
    block_unmap(&machine->block);
    memory_unmap(machine, sizeof *machine);
}

void simulation_free(Simulation *simulation) {
    const NetHostDesc *desc = &simulation->hosting.net.desc;
    for (int peer = 0; peer < NET_PEERS; peer++) {
        if (simulation->guests[peer]) {
            free_machine(simulation->guests[peer]);
        }
    }
    memory_unmap(desc->state_room, net_state_room_bytes(desc->console));
    free_machine(simulation->host);
    memory_unmap(simulation, sizeof *simulation);
}

// The line that has been silent for longest, as the listener chooses.
Machine *simulation_join(Simulation *simulation, NetHello hello) {
    NetHost *net = &simulation->hosting.net;
    int peer = -1;
    for (int other = 0; other < NET_PEERS; other++) {
        if (!simulation->guests[other] &&
            (peer < 0 || net->peers[other].pulse.heard_ns < net->peers[peer].pulse.heard_ns)) {
            peer = other;
        }
    }
    ENSURE(peer >= 0);
    net_host_reset_peer(net, peer, NULL);
    Machine *guest = simulation->guests[peer] = make_machine(simulation, peer);
    net_guest_init(&guest->visit.net, &(NetGuestDesc){send_to_host, room_for_cart, guest, hello},
                   clock_of(guest));
    return guest;
}

void simulation_leave(Machine *guest, bool says_so) {
    if (says_so) {
        visit_end(&guest->visit, clock_of(guest));
    }
    guest->simulation->guests[guest->peer] = NULL;
    free_machine(guest);
}

static void receive(Machine *machine) {
    Simulation *simulation = machine->simulation;
    while (machine->packet_count && machine->packets[0]->due_ns <= simulation->now_ns) {
        Packet *packet = machine->packets[0];
        Bytes message = {packet->bytes, packet->size};
        if (machine == simulation->host) {
            net_host_receive(&simulation->hosting.net, packet->peer, message, clock_of(machine));
        } else {
            net_guest_receive(&machine->visit.net, message, clock_of(machine));
        }
        memmove(machine->packets, machine->packets + 1,
                (size_t)--machine->packet_count * sizeof(Packet *));
        machine->packets[machine->packet_count] = packet;
    }
}

static int64_t step_session(Machine *machine) {
    Simulation *simulation = machine->simulation;
    if (simulation->play && machine_is_in(machine)) {
        simulation->play(machine);
    }
    int64_t deadline_ns = session_step(&machine->session, clock_of(machine));
    if (simulation->after_tick && machine->session.step == LOOP_TICKED) {
        simulation->after_tick(machine);
    }
    return deadline_ns - clock_of(machine);
}

// Both return how long to wait.
static int64_t step_host(Machine *host) {
    Hosting *hosting = &host->simulation->hosting;
    int64_t wait_ns = SENDING_WAIT_NS;
    if (!hosting->net.has_ended) {
        hosting_update(hosting, clock_of(host));
        wait_ns = step_session(host);
    }
    hosting_send(hosting, clock_of(host));
    return min_i64(wait_ns,
                   net_host_is_uploading(&hosting->net) ? SENDING_WAIT_NS : PLAYING_WAIT_NS);
}

static int64_t step_guest(Machine *guest) {
    NetGuest *net = &guest->visit.net;
    int64_t wait_ns = SENDING_WAIT_NS;
    if (net_guest_cart(net).size) {
        open_session(guest, net_guest_cart(net), false);
        ENSURE(visit_begin(&guest->visit, &guest->session, &(Error){0}));
        begin_session(guest);
    }
    if (net->cart) {
        visit_update(&guest->visit, clock_of(guest));
        wait_ns = step_session(guest);
    }
    net_guest_send(net, clock_of(guest));
    guest->is_over =
        net->failure.code || session_is_over(&guest->session) || guest->session.console.vm.trap;
    return min_i64(wait_ns, net->has_ticks ? PLAYING_WAIT_NS : SENDING_WAIT_NS);
}

static int64_t wakes_at(const Machine *machine) {
    return machine && !machine->is_over ? max_i64(machine->wake_ns, machine->frozen_ns) : INT64_MAX;
}

void simulation_run(Simulation *simulation, int64_t length_ns) {
    enum { STEP_NS = 20000 }; // What a step is taken to cost.
    int64_t end_ns = simulation->now_ns + length_ns;
    for (;;) {
        Machine *next = simulation->host;
        for (int peer = 0; peer < NET_PEERS; peer++) {
            Machine *guest = simulation->guests[peer];
            next = guest && wakes_at(guest) < wakes_at(next) ? guest : next;
        }
        simulation->now_ns = max_i64(simulation->now_ns, min_i64(wakes_at(next), end_ns));
        if (wakes_at(next) >= end_ns) {
            return;
        }
        receive(next);
        int64_t wait_ns = next == simulation->host ? step_host(next) : step_guest(next);
        next->wake_ns = simulation->now_ns + wait_ns + STEP_NS;
    }
}

void simulation_end(Simulation *simulation) {
    simulation->hosting.net.has_ended = true;
    simulation_run(simulation, 4 * NS_PER_SECOND);
}
