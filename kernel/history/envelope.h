// kernel/history/envelope.h: what saves, states, replays and scores have around their content: a
// magic, a version, the cart that they belong to and a checksum. See docs/stored-files.md.
#ifndef KERNEL_HISTORY_ENVELOPE_H
#define KERNEL_HISTORY_ENVELOPE_H

#include "kernel/base/hash.h"
#include "kernel/base/stream.h"
#include "kernel/cart/cart.h"

typedef enum { STORED_SAVE, STORED_STATE, STORED_REPLAY, STORED_SCORES, STORED_KINDS } StoredKind;

enum {
    STORED_MAGIC_BYTES = 8,
    STORED_CHECKSUM_BYTES = 8,
    STORED_MAX_ENVELOPE_BYTES = STORED_MAGIC_BYTES + 16 + CART_MAX_ID_BYTES + STORED_CHECKSUM_BYTES,
};

// Between begin and end, write the content to `content`. It must not move meanwhile.
typedef struct {
    Hasher hasher;
    StreamOut content;
    StreamOut *file;
} Sealer;

void envelope_begin(Sealer *sealer, StoredKind kind, const Cart *cart, StreamOut *file);
void envelope_end(Sealer *sealer);

// All of that at once, into room for the content and STORED_MAX_ENVELOPE_BYTES.
Bytes envelope_seal(StoredKind kind, const Cart *cart, Bytes content, uint8_t *room);

typedef struct {
    Bytes content;      // In the file.
    bool is_same_build; // It was made with this very image, and not only with this id.
    uint32_t version;   // Each kind has its own.
} Envelope;

// Refuses a file of another kind, version or cart, and a damaged one. A state must also be of the
// same build, since it is full of the code's addresses.
bool envelope_open(Envelope *envelope, StoredKind kind, const Cart *cart, Bytes file, Error *err);

// These need only the start of a file, and check nothing else.
bool envelope_is_of(StoredKind kind, Bytes file);
bool envelope_names_build(Bytes file, const Cart *cart);

// Sets the error for content that makes no sense, and returns false.
bool envelope_damaged(StoredKind kind, Error *err);

#endif
