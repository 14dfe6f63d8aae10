// kernel/net/host.h: the host of a shared game. It never waits for a guest and never goes back in
// time: each tick takes the events that have come, and what is late takes the next. So its saves
// and replays are those of any game.
//
// Its owner numbers the lines to the guests, passes on what they bring, and calls net_host_send
// often. host.c decides the records, host_peers.c who is in the game, and host_send.c what they are
// told.
#ifndef KERNEL_NET_HOST_H
#define KERNEL_NET_HOST_H

#include "kernel/host/console_state.h"
#include "kernel/net/ledger.h"
#include "kernel/net/outbox.h"
#include "kernel/net/transfer.h"

// A guest who has been silent for the first has their buttons released, and after the second loses
// their seat. It is then the last to be given to another, for the third.
#define NET_SILENT_NS (500 * NS_PER_MS)
#define NET_AWAY_NS (4 * NS_PER_SECOND)
#define NET_RESERVED_NS (60 * NS_PER_SECOND)

enum { NET_BANS = 16 };

typedef enum {
    PEER_NONE,
    PEER_HERE,
    PEER_AWAY, // Any message brings them back.
    PEER_GONE, // Any message is answered with the reason.
} PeerStatus;

typedef struct {
    PeerStatus status;
    ByeReason reason;
    bool owes_bye;
    bool has_token; // From whoever let them in, so their own does not count.
    bool is_owner;
    uint64_t origin; // Which machine they are on, if whoever let them in knows. Otherwise zero.
    NetHello hello;
    int seat;
    uint8_t flags; // Of their latest INPUT.
    uint8_t order_count;
    Pulse pulse;
    int64_t sent_ns;
    int64_t roster_ns;

    Upload upload;
    bool needs_state;
    bool has_state;   // That of the upload's epoch.
    bool has_played;  // They have had one, so the others know of them.
    uint32_t strikes; // For each state that was sent again. They lapse with time.
    int64_t strike_ns;

    uint32_t received;
    uint32_t sent; // The ledger's end, at the latest TICKS.
    Outbox outbox;
    int credit; // Events that they may add in a burst.
} Peer;

typedef struct {
    Peer *peer;
    NetHello last;       // Whose it is or was,
    uint64_t origin;     // from which machine,
    int64_t reserved_ns; // and until when it is kept for them.
    bool must_release;
} HostSeat;

typedef struct {
    const Console *console;
    void (*send)(void *user, int peer, Bytes message);
    void *user;
    uint8_t *state_room; // Of net_state_room_bytes.
    bool takes_seat;     // Seat 0.
    uint8_t name[SEAT_NAME_BYTES];
} NetHostDesc;

typedef struct {
    NetHostDesc desc;
    Peer peers[NET_PEERS];
    HostSeat seats[INPUT_PLAYERS];
    uint8_t bans[NET_BANS][NET_TOKEN_BYTES]; // A ring.
    uint32_t ban_count;

    Bytes state; // In the room, for all who need one.
    uint32_t state_tick;
    int64_t state_ns;

    // The owner sets these.
    bool has_game; // The console has a state to give.
    bool waits;
    bool is_open;
    bool has_ended;
    int awaited;

    // The owner takes these, and clears them.
    NetOrder order;
    const Peer *differing;
    uint32_t strokes;

    Ledger ledger;
} NetHost;

uint32_t net_state_room_bytes(const Console *console);

// For a zeroed one, which must not move afterwards.
void net_host_init(NetHost *host, const NetHostDesc *desc);

// Call when the console has begun, and whenever its state has changed other than by a tick.
void net_host_jumped(NetHost *host);

// For a line that is new or has closed. The token of a new one may be NULL.
void net_host_reset_peer(NetHost *host, int peer, const uint8_t *token);

void net_host_receive(NetHost *host, int peer, Bytes message, int64_t now_ns);
void net_host_send(NetHost *host, int64_t now_ns);

// A bit for each seat that the host's own keys and pads may play: its own, and those with no guest.
uint32_t net_host_own_seats(const NetHost *host);

// Before each tick, the first adds the guests' events to OUTBOX_EVENTS_PER_TICK or fewer of the
// host's own. The second takes the record as it is to be run.
void net_host_decide(NetHost *host, InputRecord *record, int64_t now_ns);
void net_host_note(NetHost *host, const InputRecord *record);

void net_host_remove(NetHost *host, int peer); // Their token will not get in again.
void net_host_roster(const NetHost *host, Roster *roster);

bool net_host_has_guests(const NetHost *host);
bool net_host_is_uploading(const NetHost *host); // Then call net_host_send every few ms.

// For host's own files.
void peer_dismiss(NetHost *host, Peer *peer, ByeReason reason);
void peer_vacate(NetHost *host, Peer *peer, int64_t reserved_ns);
void peer_needs_state_again(NetHost *host, Peer *peer, ByeReason if_often, int64_t now_ns);

static inline bool peer_is_silent(const Peer *peer, int64_t now_ns) {
    return now_ns - peer->pulse.heard_ns > NET_SILENT_NS;
}

#endif
