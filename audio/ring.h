// audio/ring.h: carries commands from the tick's thread to the sound device's, without a lock.
// One thread pushes and one pops. Zeroed, it is empty.
#ifndef AUDIO_RING_H
#define AUDIO_RING_H

#include <stdatomic.h>

#include "kernel/sound/voices.h"

enum { RING_COMMANDS = 1024 };

typedef struct {
    _Atomic uint32_t pushed;
    _Atomic uint32_t popped;
    SoundCommand commands[RING_COMMANDS];
} SoundRing;

// False when full: the device has stopped listening, and the command is dropped.
static inline bool ring_push(SoundRing *ring, const SoundCommand *command) {
    uint32_t pushed = atomic_load_explicit(&ring->pushed, memory_order_relaxed);
    if (pushed - atomic_load_explicit(&ring->popped, memory_order_acquire) == RING_COMMANDS) {
        return false;
    }
    ring->commands[pushed % RING_COMMANDS] = *command;
    atomic_store_explicit(&ring->pushed, pushed + 1, memory_order_release);
    return true;
}

static inline bool ring_pop(SoundRing *ring, SoundCommand *command) {
    uint32_t popped = atomic_load_explicit(&ring->popped, memory_order_relaxed);
    if (popped == atomic_load_explicit(&ring->pushed, memory_order_acquire)) {
        return false;
    }
    *command = ring->commands[popped % RING_COMMANDS];
    atomic_store_explicit(&ring->popped, popped + 1, memory_order_release);
    return true;
}

#endif
