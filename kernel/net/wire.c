#include "kernel/net/wire.h"

enum { PLAYER_BITS = 0x3F, EVENT_IS_WIDE = 0x40, EVENT_HAS_MOUSE = 0x80 };

// Stamps wrap around after a minute, so old ones say nothing.
enum { LONGEST_MS = 10000 };

static void measure(Pulse *pulse, int32_t delay_ms) {
    pulse->latest_ms = delay_ms;
    pulse->least_ms = pulse->has_delay ? min_int(pulse->least_ms, delay_ms) : delay_ms;
    pulse->usual_us += (delay_ms * 1000 - pulse->usual_us) / (pulse->has_delay ? 8 : 1);
    pulse->has_delay = true;
}

bool pulse_hear(Pulse *pulse, const NetHead *head, int64_t now_ns) {
    if (pulse->has_heard && now_ns - pulse->heard_ns < LONGEST_MS * NS_PER_MS &&
        (int16_t)(head->sent_ms - pulse->heard_stamp_ms) < 0) {
        return false;
    }
    pulse->heard_ns = now_ns;
    pulse->heard_stamp_ms = head->sent_ms;
    pulse->has_heard = true;
    int32_t delay_ms = (int16_t)(net_stamp(now_ns) - head->echo_ms);
    if (head->kind != NET_HELLO && delay_ms >= -1 && delay_ms < LONGEST_MS) { // Rounding gives -1.
        measure(pulse, max_int(delay_ms, 0));
    }
    return true;
}

void message_begin(NetMessage *message, NetKind kind, const Pulse *pulse, int64_t now_ns) {
    NetHead head = {(uint8_t)kind, net_stamp(now_ns),
                    (uint16_t)(pulse->heard_stamp_ms + net_stamp(now_ns - pulse->heard_ns))};
    message->size = 0;
    message->last = (InputEvent){0};
    message_add(message, &head, sizeof head);
}

void message_add(NetMessage *message, const void *bytes, uint32_t size) {
    ENSURE(size <= NET_MESSAGE_BYTES - message->size);
    memcpy(message->bytes + message->size, bytes, size);
    message->size += size;
}

void message_add_event(NetMessage *message, const InputEvent *event) {
    bool is_wide = (uint32_t)event->code > UINT8_MAX;
    bool has_mouse = event->x != message->last.x || event->y != message->last.y;
    const uint8_t head[] = {event->kind, (event->player & PLAYER_BITS) |
                                             (is_wide ? EVENT_IS_WIDE : 0) |
                                             (has_mouse ? EVENT_HAS_MOUSE : 0)};
    const int16_t mouse[] = {event->x, event->y};
    message_add(message, head, sizeof head);
    message_add(message, &event->code, is_wide ? sizeof event->code : 1);
    message_add(message, mouse, has_mouse ? sizeof mouse : 0);
    message->last = *event;
}

void message_get_event(StreamIn *in, InputEvent *event) {
    uint8_t head[2];
    int16_t mouse[] = {event->x, event->y};
    int32_t code = 0;
    stream_get(in, head, sizeof head);
    stream_get(in, &code, head[1] & EVENT_IS_WIDE ? sizeof code : 1);
    stream_get(in, mouse, head[1] & EVENT_HAS_MOUSE ? sizeof mouse : 0);
    *event = (InputEvent){head[0], head[1] & PLAYER_BITS, mouse[0], mouse[1], code};
}
