// kernel/net/wire.h: the messages of a shared game. The host decides each tick's input record and
// sends it to every guest, and a guest sends only its own events. Nothing here knows a socket or a
// clock: messages come in and go out as bytes, and each call is told the time.
//
//     guest                            host
//     HELLO, with no cart       -->
//                               <--    PIECEs of the cart, which HAD acknowledges
//     HELLO, with its checksum  -->
//                               <--    PIECEs of a state, likewise
//     INPUT, each tick         <-->    TICKS, each tick; and a ROSTER now and then
//
// Any message may be lost, doubled or late, so each repeats all that has not been acknowledged. Any
// may also be forged by the other end.
#ifndef KERNEL_NET_WIRE_H
#define KERNEL_NET_WIRE_H

#include "kernel/input/seats.h"

enum {
    NET_VERSION = 1, // Changes with the messages, and with anything that a tick computes.
    NET_MESSAGE_BYTES = 1200,
    NET_WATCHERS = 16,
    NET_PEERS = 32, // The rest have just come, or have gone silent.
    NET_TOKEN_BYTES = 16,
    NET_EVENT_BYTES = 10, // At most.
    NET_NO_SEAT = -1,
    NET_HOST_PEER = 255,
    NET_PIECES_AHEAD = 256,
    NET_IS_JOINING = UINT16_MAX,
};

// A tick's message waits for the first since the last one. With nothing new, one goes after the
// second if something is not acknowledged, and otherwise after the third.
#define NET_LEAST_GAP_NS (10 * NS_PER_MS)
#define NET_RESEND_NS (25 * NS_PER_MS)
#define NET_IDLE_NS (100 * NS_PER_MS)

#define NET_PACKED __attribute__((packed))

// The first two are the same in every version, as far as their `version`.
typedef enum {
    NET_HELLO = 1,
    NET_BYE,
    NET_PIECE,
    NET_HAD,
    NET_INPUT,
    NET_TICKS,
    NET_ROSTER
} NetKind;

// The echo is the time in the other's latest message, plus how long ago that came.
typedef struct NET_PACKED {
    uint8_t kind;
    uint16_t sent_ms;
    uint16_t echo_ms;
} NetHead;

typedef struct NET_PACKED {
    uint16_t version;
    uint8_t only_watches;
    uint64_t cart; // The checksum of the one that it has loaded.
    uint8_t token[NET_TOKEN_BYTES];
    uint8_t name[SEAT_NAME_BYTES];
} NetHello;

typedef enum {
    BYE_LEFT,
    BYE_VERSION,
    BYE_FULL,
    BYE_REMOVED,
    BYE_REPLACED,
    BYE_ENDED,
    BYE_TOO_SLOW,
    BYE_DIFFERS,
    BYE_REASONS
} ByeReason;

typedef struct NET_PACKED {
    uint16_t version;
    uint8_t reason;
} NetBye;

// The cart's epoch is 0, and each state that a guest is sent has the next. The bytes follow.
typedef struct NET_PACKED {
    uint8_t epoch;
    uint32_t whole_bytes;
    uint32_t number;
} NetPiece;

typedef struct NET_PACKED {
    uint8_t epoch;
    uint32_t count;                     // It has all before this one,
    uint8_t more[NET_PIECES_AHEAD / 8]; // and these, in a ring.
} NetHad;

// What the guest who owns an arcade's game may ask of it.
typedef enum { ORDER_NONE, ORDER_RESTART, ORDER_OPEN, ORDER_OPEN_HERE, ORDER_REMOVE } OrderKind;

typedef struct NET_PACKED {
    uint8_t kind;
    uint8_t peer;
} NetOrder;

enum { GUEST_INFERS = 1, GUEST_DIFFERS = 2, GUEST_SAW_END = 4, GUEST_PAUSES = 8 };

// Each event follows a byte that says how many ticks past `received` it is meant for.
typedef struct NET_PACKED {
    uint8_t epoch;
    uint8_t flags;
    uint8_t order_count;
    NetOrder order;    // The latest.
    uint32_t received; // It has the records before this tick.
    uint16_t first_event;
} NetInput;

enum { HOST_WAITS = 1, HOST_ENDS = 2, HOST_IS_OPEN = 4, HOST_IS_YOURS = 8 };

// The records of `first` and the ticks after it follow.
typedef struct NET_PACKED {
    uint8_t epoch;
    uint8_t flags;
    int8_t seat;
    uint16_t taken; // So many of the guest's events are in the records
    uint32_t ticks; // before this one, which is the host's next.
    uint32_t first;
} NetTicks;

typedef struct NET_PACKED {
    uint8_t peer;
    int8_t seat;
    uint16_t delay_ms; // There and back, or NET_IS_JOINING until they have had a state.
    uint8_t name[SEAT_NAME_BYTES];
} Member;

static inline bool member_is_in(const Member *member) {
    return member->delay_ms != NET_IS_JOINING;
}

// Players by seat, and then watchers. Only `count` of them are sent.
typedef struct NET_PACKED {
    uint8_t own_peer;
    uint8_t awaited; // The players that the game still waits for.
    uint8_t count;
    Member members[INPUT_PLAYERS + NET_WATCHERS];
} Roster;

// What one end knows of the line to the other. Zeroed, nothing has come.
typedef struct {
    int64_t heard_ns;
    uint16_t heard_stamp_ms;
    bool has_heard;
    bool has_delay;
    int32_t latest_ms; // Each is there and back.
    int32_t least_ms;
    int32_t usual_us;
} Pulse;

// Returns false for a message that a newer one has overtaken.
bool pulse_hear(Pulse *pulse, const NetHead *head, int64_t now_ns);

static inline uint16_t net_stamp(int64_t now_ns) {
    return (uint16_t)(now_ns / NS_PER_MS);
}

typedef struct {
    uint32_t size;
    InputEvent last; // Events that follow leave out a mouse that has not moved.
    uint8_t bytes[NET_MESSAGE_BYTES];
} NetMessage;

// The caller sees to it that there is room.
void message_begin(NetMessage *message, NetKind kind, const Pulse *pulse, int64_t now_ns);
void message_add(NetMessage *message, const void *bytes, uint32_t size);
void message_add_event(NetMessage *message, const InputEvent *event);

static inline Bytes message_bytes(const NetMessage *message) {
    return (Bytes){message->bytes, message->size};
}

// Replaces `event`, which starts as the message's previous one, or zeroed.
void message_get_event(StreamIn *in, InputEvent *event);

// Ticks and counts wrap around.
static inline int32_t ticks_between(uint32_t from, uint32_t to) {
    return (int32_t)(to - from);
}

#endif
