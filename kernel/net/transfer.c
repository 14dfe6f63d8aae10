#include "kernel/net/transfer.h"

enum { FIRST_WINDOW = 48, LEAST_WINDOW = 4, MOST_WINDOW = 160 };
enum { MOST_QUEUE_MS = 40, UNKNOWN_DELAY_MS = 200 };

static uint32_t pieces_in(uint32_t size_bytes) {
    return size_bytes / PIECE_BYTES + (size_bytes % PIECE_BYTES != 0);
}

static uint32_t size_of_piece(uint32_t whole_bytes, uint32_t number) {
    return min_u32(whole_bytes - number * PIECE_BYTES, PIECE_BYTES);
}

static bool has_piece(const NetHad *had, uint32_t number) {
    return number < had->count || (had->more[number % NET_PIECES_AHEAD / 8] >> number % 8 & 1);
}

static uint32_t under_way(const Upload *upload) {
    uint32_t count = 0;
    for (uint32_t number = upload->had.count; number < upload->next; number++) {
        count += !has_piece(&upload->had, number);
    }
    return count;
}

void upload_begin(Upload *upload, Bytes whole, uint8_t epoch) {
    upload->whole = whole;
    upload->had = (NetHad){.epoch = epoch};
    upload->next = 0;
    upload->window = upload->window ? upload->window : FIRST_WINDOW;
}

void upload_acknowledge(Upload *upload, const NetHad *had, const Pulse *pulse) {
    if (had->epoch != upload->had.epoch || had->count < upload->had.count ||
        had->count > upload->next) {
        return;
    }
    int before = (int)under_way(upload);
    upload->had = *had;
    int arrived = max_int(before - (int)under_way(upload), 0);
    bool queues = pulse->latest_ms > pulse->least_ms + MOST_QUEUE_MS;
    upload->window = (uint32_t)clamp_int(
        (int)upload->window + (queues ? -(arrived + 1) / 2 : arrived), LEAST_WINDOW, MOST_WINDOW);
}

bool upload_is_done(const Upload *upload) {
    return upload->had.count == pieces_in(upload->whole.size);
}

// The first that has gone missing; or else the next, if there is room for it; or else none.
static bool choose_piece(Upload *upload, const Pulse *pulse, uint16_t now_ms, uint32_t *chosen) {
    int delay_ms =
        pulse->has_delay ? max_int(pulse->usual_us / 1000, pulse->latest_ms) : UNKNOWN_DELAY_MS;
    uint32_t missing = 0;
    for (*chosen = upload->had.count; *chosen < upload->next; ++*chosen) {
        int age_ms = (uint16_t)(now_ms - upload->sent_ms[*chosen % NET_PIECES_AHEAD]);
        if (!has_piece(&upload->had, *chosen) && missing++ < upload->window &&
            age_ms > delay_ms + delay_ms / 4 + MOST_QUEUE_MS) {
            return true;
        }
    }
    bool has_room = missing < upload->window && *chosen < pieces_in(upload->whole.size) &&
                    *chosen - upload->had.count < NET_PIECES_AHEAD;
    upload->next += has_room;
    return has_room;
}

bool upload_next(Upload *upload, const Pulse *pulse, int64_t now_ns, NetMessage *message) {
    uint32_t number = 0;
    if (!choose_piece(upload, pulse, net_stamp(now_ns), &number)) {
        return false;
    }
    upload->sent_ms[number % NET_PIECES_AHEAD] = net_stamp(now_ns);
    NetPiece piece = {upload->had.epoch, upload->whole.size, number};
    message_begin(message, NET_PIECE, pulse, now_ns);
    message_add(message, &piece, sizeof piece);
    message_add(message, upload->whole.data + (size_t)number * PIECE_BYTES,
                size_of_piece(upload->whole.size, number));
    return true;
}

static void flip(NetHad *had, uint32_t number) {
    had->more[number % NET_PIECES_AHEAD / 8] ^= 1U << number % 8;
}

void download_take(Download *download, const NetPiece *piece, Bytes content) {
    NetHad *had = &download->had;
    uint32_t number = piece->number;
    if (number >= pieces_in(download->size) || number - had->count >= NET_PIECES_AHEAD ||
        content.size != size_of_piece(download->size, number) || has_piece(had, number)) {
        return;
    }
    memcpy(download->bytes + (size_t)number * PIECE_BYTES, content.data, content.size);
    flip(had, number);
    while (has_piece(had, had->count)) {
        flip(had, had->count++);
    }
}

bool download_is_done(const Download *download) {
    return download->size && download->had.count == pieces_in(download->size);
}

int download_percent(const Download *download) {
    return download->size ? (int)(download->had.count * 100 / pieces_in(download->size)) : 0;
}
