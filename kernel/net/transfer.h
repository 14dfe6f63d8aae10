// kernel/net/transfer.h: a cart or a state, sent in pieces while the game goes on. The sender keeps
// as many under way as the line takes without queueing, which it tells by the delay. So a newcomer
// does not hold up the others' messages, and a line that loses a few is not taken for a slow one.
#ifndef KERNEL_NET_TRANSFER_H
#define KERNEL_NET_TRANSFER_H

#include "kernel/net/wire.h"

enum { PIECE_BYTES = 1152 };

typedef struct {
    Bytes whole;
    NetHad had;
    uint32_t next;                      // The first that has never been sent.
    uint32_t window;                    // How many may be under way. It outlasts one upload.
    uint16_t sent_ms[NET_PIECES_AHEAD]; // A ring.
} Upload;

void upload_begin(Upload *upload, Bytes whole, uint8_t epoch);
void upload_acknowledge(Upload *upload, const NetHad *had, const Pulse *pulse);
bool upload_is_done(const Upload *upload); // True of a zeroed one.

// Makes the next message that is due, if there is one.
bool upload_next(Upload *upload, const Pulse *pulse, int64_t now_ns, NetMessage *message);

// Zeroed, none has begun.
typedef struct {
    uint8_t *bytes;
    uint32_t size;
    NetHad had;
} Download;

// Any piece of its epoch will do.
void download_take(Download *download, const NetPiece *piece, Bytes content);

bool download_is_done(const Download *download); // False of a zeroed one.
int download_percent(const Download *download);

#endif
