// kernel/input/offers.h: the items that a cart offers for the console's menu. It offers them afresh
// in each tick, as it draws, so they are no part of the state. A choice comes back as an event in
// the input record, and names the item by a hash of its label.
#ifndef KERNEL_INPUT_OFFERS_H
#define KERNEL_INPUT_OFFERS_H

#include "kernel/base/hash.h"

enum { OFFERS_MAX = 6, OFFER_LABEL_BYTES = 48 };

typedef struct {
    int count;
    struct {
        int32_t code;
        char label[OFFER_LABEL_BYTES + 1]; // Printable.
    } items[OFFERS_MAX];
} Offers;

static inline int32_t offer_code(Bytes label) {
    return (int32_t)(hash_bytes(label.data, label.size, 0) >> 33);
}

#endif
