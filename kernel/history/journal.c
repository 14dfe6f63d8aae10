#include "kernel/history/journal.h"

#include "kernel/history/state.h"

enum { FLAG_FAULTS = 1, FLAG_INFERS_RELEASES = 2, FLAG_HASH = 4, ALL_FLAGS = 7 };

// All entries have the first two, and ticks the others.
enum { AT_KIND, AT_FLAGS, AT_IDLE, AT_COUNT = 4, TICK_HEAD_BYTES, HEAD_BYTES = AT_IDLE };

enum { EVENT_BYTES = 10 };

// Returns the entry, with its kind set; or NULL.
static uint8_t *add(Journal *journal, JournalKind kind, uint64_t size_bytes) {
    if (!range_fits(journal->size, size_bytes, journal->capacity)) {
        return NULL;
    }
    uint8_t *entry = journal->bytes + journal->size;
    journal->last_at = journal->size;
    journal->size += (uint32_t)size_bytes;
    entry[AT_KIND] = (uint8_t)kind;
    entry[AT_FLAGS] = 0;
    return entry;
}

bool journal_add_start(Journal *journal, uint64_t seed, Bytes save) {
    uint8_t *at = add(journal, JOURNAL_START, HEAD_BYTES + sizeof seed + 4 + save.size);
    if (!at) {
        return false;
    }
    at += HEAD_BYTES;
    StreamOut out = stream_into(&at);
    stream_put(&out, &seed, sizeof seed);
    stream_put_u32(&out, save.size);
    stream_put(&out, save.data, save.size);
    journal->ticks_at = journal->size;
    journal->first_tick = 0;
    return true;
}

bool journal_add_state(Journal *journal, const Console *console) {
    uint32_t size = state_size(console);
    uint8_t *at = add(journal, JOURNAL_STATE, HEAD_BYTES + sizeof size + size);
    if (!at) {
        return false;
    }
    at += HEAD_BYTES;
    StreamOut out = stream_into(&at);
    stream_put_u32(&out, size);
    state_write(console, &out);
    journal->ticks_at = journal->size;
    journal->first_tick = console->ticks;
    return true;
}

static bool add_tick(Journal *journal, const InputRecord *record, const uint64_t *hash,
                     uint8_t flags) {
    uint8_t *at = add(journal, JOURNAL_TICK,
                      TICK_HEAD_BYTES + record->count * EVENT_BYTES + (hash ? sizeof *hash : 0));
    if (!at) {
        return false;
    }
    at[AT_FLAGS] =
        flags | (record->infers_releases ? FLAG_INFERS_RELEASES : 0) | (hash ? FLAG_HASH : 0);
    put_u16(at + AT_IDLE, 0);
    at[AT_COUNT] = (uint8_t)record->count;
    at += TICK_HEAD_BYTES;
    for (uint32_t i = 0; i < record->count; i++, at += EVENT_BYTES) {
        const InputEvent *event = &record->events[i];
        at[0] = event->kind;
        at[1] = event->player;
        put_i16(at + 2, event->x);
        put_i16(at + 4, event->y);
        put_i32(at + 6, event->code);
    }
    if (hash) {
        put_u64(at, *hash);
    }
    return true;
}

bool journal_add_tick(Journal *journal, const InputRecord *record, const uint64_t *hash) {
    uint8_t *last = journal->bytes + journal->last_at;
    if (!hash && !record->count && journal->size > journal->ticks_at &&
        !!(last[AT_FLAGS] & FLAG_INFERS_RELEASES) == record->infers_releases &&
        get_u16(last + AT_IDLE) < UINT16_MAX) {
        put_u16(last + AT_IDLE, get_u16(last + AT_IDLE) + 1);
        return true;
    }
    return add_tick(journal, record, hash, 0);
}

bool journal_add_hash(Journal *journal, uint64_t hash) {
    uint8_t *last = journal->bytes + journal->last_at;
    if (journal->size == journal->ticks_at || (last[AT_FLAGS] & FLAG_FAULTS)) {
        return true;
    }
    if (journal->capacity - journal->size < TICK_HEAD_BYTES + sizeof hash) {
        return false;
    }
    uint16_t idle = get_u16(last + AT_IDLE);
    if (idle) {
        put_u16(last + AT_IDLE, idle - 1);
        InputRecord record = {.infers_releases = last[AT_FLAGS] & FLAG_INFERS_RELEASES};
        return add_tick(journal, &record, &hash, 0);
    }
    if (!(last[AT_FLAGS] & FLAG_HASH)) {
        last[AT_FLAGS] |= FLAG_HASH;
        put_u64(journal->bytes + journal->size, hash);
        journal->size += sizeof hash;
    }
    return true;
}

bool journal_add_fault(Journal *journal, const InputRecord *record) {
    if (!record) {
        journal->bytes[journal->last_at + AT_FLAGS] |= FLAG_FAULTS;
    }
    return !record || add_tick(journal, record, NULL, FLAG_FAULTS);
}

void journal_cut(Journal *journal, uint32_t tick) {
    uint32_t at = journal->ticks_at;
    for (uint32_t left = tick - journal->first_tick; left > 0 && at < journal->size;) {
        uint8_t *entry = journal->bytes + at;
        uint32_t idle = min_u32(get_u16(entry + AT_IDLE), left - 1);
        put_u16(entry + AT_IDLE, (uint16_t)idle);
        left -= 1 + idle;
        journal->last_at = at;
        at += TICK_HEAD_BYTES + entry[AT_COUNT] * EVENT_BYTES +
              (entry[AT_FLAGS] & FLAG_HASH ? sizeof(uint64_t) : 0);
    }
    journal->size = at;
}

static void read_tick(JournalReader *reader, uint8_t flags) {
    StreamIn *in = &reader->in;
    JournalEntry *entry = &reader->entry;
    uint16_t idle = 0;
    uint8_t count = 0;
    stream_get(in, &idle, sizeof idle);
    stream_get(in, &count, sizeof count);
    stream_require(in, count <= INPUT_EVENTS_PER_TICK && !(idle && entry->faults));
    Bytes events = stream_take(in, count * EVENT_BYTES);
    reader->idle_left = in->failed ? 0 : idle;
    entry->record.infers_releases = flags & FLAG_INFERS_RELEASES;
    entry->record.count = events.size / EVENT_BYTES;
    for (uint32_t i = 0; i < entry->record.count; i++) {
        const uint8_t *at = events.data + i * EVENT_BYTES;
        entry->record.events[i] =
            (InputEvent){at[0], at[1], get_i16(at + 2), get_i16(at + 4), get_i32(at + 6)};
    }
    entry->has_hash = flags & FLAG_HASH;
    stream_get(in, &entry->hash, entry->has_hash ? sizeof entry->hash : 0);
}

bool journal_next(JournalReader *reader) {
    StreamIn *in = &reader->in;
    JournalEntry *entry = &reader->entry;
    entry->has_hash = false;
    if (reader->idle_left) {
        reader->idle_left--;
        entry->record.count = 0;
        return true;
    }
    if (!stream_has_more(in)) {
        return false;
    }
    uint8_t head[HEAD_BYTES];
    stream_get(in, head, sizeof head);
    entry->kind = head[AT_KIND];
    entry->faults = head[AT_FLAGS] & FLAG_FAULTS;
    if (entry->kind == JOURNAL_TICK) {
        read_tick(reader, head[AT_FLAGS]);
    } else if (entry->kind == JOURNAL_START) {
        stream_get(in, &entry->seed, sizeof entry->seed);
        entry->bytes = stream_take(in, stream_get_up_to(in, SAVE_MAX_BYTES));
    } else if (stream_require(in, entry->kind == JOURNAL_STATE && !entry->faults)) {
        entry->bytes = stream_take(in, stream_get_u32(in));
    }
    return stream_require(in, head[AT_FLAGS] <= ALL_FLAGS);
}
