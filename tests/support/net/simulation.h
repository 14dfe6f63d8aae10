// tests/support/net/simulation.h: a shared game in one process. Its machines are real sessions,
// each with a clock of its own, and the network between them is as bad as is asked for. Time is
// only counted, and chance is seeded, so a game goes the same way every time.
#ifndef TESTS_SUPPORT_NET_SIMULATION_H
#define TESTS_SUPPORT_NET_SIMULATION_H

#include "tools/player/shared/hosting.h"
#include "tools/player/shared/visit.h"

enum { SIMULATED_PACKETS = 1024, SIMULATED_HEADER_BYTES = 49 }; // Of IPv4, UDP and the seal.

typedef struct {
    int delay_ms;  // One way,
    int jitter_ms; // and up to this much more or less, which reorders.
    int loss_percent;
    int double_percent;
    int64_t bits_per_second; // Of the host's line. Zero: no limit.
} Weather;

typedef struct {
    int64_t due_ns;
    int peer;
    uint32_t size;
    uint8_t bytes[NET_MESSAGE_BYTES];
} Packet;

typedef struct Simulation Simulation;

typedef struct {
    Simulation *simulation;
    int peer; // -1 for the host.
    Session session;
    Inbox inbox;
    Arena block;
    Visit visit;
    bool is_over;
    int tellings; // Of the session's `tell` hook.

    int64_t clock_ns; // At the simulation's start,
    int drift_ppm;    // and how much faster it runs
    int64_t made_ns;  // since then.
    int64_t wake_ns;
    int64_t frozen_ns; // Until then it does nothing,
    int64_t cut_ns;    // and until then its line loses everything.
    uint64_t sent_bytes;
    uint64_t received_bytes;
    Packet
        *packets[SIMULATED_PACKETS]; // Those on their way to it, in order, and then the free ones.
    int packet_count;
    Packet room[SIMULATED_PACKETS];
} Machine;

struct Simulation {
    Weather weather;
    uint64_t random;
    int64_t now_ns;
    int64_t line_free_ns;
    Machine *host;
    Machine *guests[NET_PEERS]; // NULL where there is none.
    Hosting hosting;
    // Both are optional. The first comes before each of a machine's steps.
    void (*play)(Machine *machine);
    void (*after_tick)(Machine *machine);
    void *user;
};

Simulation *simulation_new(Bytes image, Weather weather, uint64_t seed, bool records);
void simulation_free(Simulation *simulation);

int simulation_random(Simulation *simulation, int count); // Below `count`.

Machine *simulation_join(Simulation *simulation, NetHello hello);
void simulation_leave(Machine *guest, bool says_so);

void simulation_run(Simulation *simulation, int64_t length_ns);

// The host ends the game, and the guests get time to follow.
void simulation_end(Simulation *simulation);

// Whether it has a seat or is watching, and runs the game.
static inline bool machine_is_in(const Machine *machine) {
    return machine->peer < 0 || (machine->visit.net.has_ticks && !machine->is_over);
}

#endif
