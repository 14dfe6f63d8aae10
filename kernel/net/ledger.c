#include "kernel/net/ledger.h"

enum { RECORD_INFERS = 0x80 }; // Beside the count.

void ledger_begin(Ledger *ledger, uint32_t tick, uint32_t tick_rate) {
    ledger->first = ledger->end = tick;
    ledger->hash_period = tick_rate;
}

static bool can_keep(const Ledger *ledger, uint32_t tick, uint32_t more_events) {
    return tick == ledger->end ||
           (ledger->end - tick < LEDGER_TICKS &&
            ledger->events_end + more_events - ledger_at(ledger, tick)->first_event <=
                LEDGER_EVENTS);
}

void ledger_add(Ledger *ledger, const InputRecord *record, uint64_t hash) {
    while (!can_keep(ledger, ledger->first, record->count)) {
        ledger->first++;
    }
    ledger->ticks[ledger->end++ % LEDGER_TICKS] =
        (LedgerTick){hash, ledger->events_end, (uint8_t)record->count, record->infers_releases};
    for (uint32_t i = 0; i < record->count; i++) {
        ledger->events[ledger->events_end++ % LEDGER_EVENTS] = record->events[i];
    }
}

void ledger_get(const Ledger *ledger, uint32_t tick, InputRecord *record) {
    const LedgerTick *entry = ledger_at(ledger, tick);
    record->infers_releases = entry->infers_releases;
    record->count = entry->count;
    for (uint32_t i = 0; i < entry->count; i++) {
        record->events[i] = ledger->events[(entry->first_event + i) % LEDGER_EVENTS];
    }
}

static uint32_t hash_size(const Ledger *ledger, uint32_t tick) {
    return tick % ledger->hash_period == 0 ? sizeof(uint64_t) : 0;
}

uint32_t ledger_write(const Ledger *ledger, uint32_t tick, NetMessage *message) {
    for (; tick != ledger->end; tick++) {
        const LedgerTick *entry = ledger_at(ledger, tick);
        uint8_t head = entry->count | (entry->infers_releases ? RECORD_INFERS : 0);
        if (message->size + 1 + hash_size(ledger, tick) + entry->count * NET_EVENT_BYTES >
            NET_MESSAGE_BYTES) {
            break;
        }
        message_add(message, &head, 1);
        message_add(message, &entry->hash, hash_size(ledger, tick));
        for (uint32_t i = 0; i < entry->count; i++) {
            message_add_event(message, &ledger->events[(entry->first_event + i) % LEDGER_EVENTS]);
        }
    }
    return tick;
}

void ledger_read(Ledger *ledger, uint32_t tick, StreamIn *in, uint32_t needed) {
    InputEvent event = {0};
    for (InputRecord record; stream_has_more(in) && ticks_between(tick, ledger->end) >= 0; tick++) {
        uint8_t head = 0;
        uint64_t hash = 0;
        stream_get(in, &head, 1);
        stream_get(in, &hash, hash_size(ledger, tick));
        record.infers_releases = head & RECORD_INFERS;
        record.count = head & ~RECORD_INFERS;
        for (uint32_t i = 0; i < record.count && stream_require(in, i < INPUT_EVENTS_PER_TICK);
             i++) {
            message_get_event(in, &event);
            record.events[i] = event;
        }
        if (!in->failed && tick == ledger->end && can_keep(ledger, needed, record.count)) {
            ledger_add(ledger, &record, hash);
        }
    }
}
