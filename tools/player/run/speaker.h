// tools/player/run/speaker.h: keeps the game's sound on a device. When that is lost, or there was
// none, it looks for one. Looking takes the heap and up to a second, so a thread does it, and only
// when there is some hope.
#ifndef TOOLS_PLAYER_RUN_SPEAKER_H
#define TOOLS_PLAYER_RUN_SPEAKER_H

#include "audio/device.h"
#include "tools/os/thread.h"
#include "tools/player/run/log.h"

typedef enum {
    SPEAKER_OFF,
    SPEAKER_PLAYS,
    SPEAKER_WAITS,
    SPEAKER_LOOKS, // The thread has the device, and ends this with one of the next two.
    SPEAKER_FOUND,
    SPEAKER_MISSED,
} SpeakerState;

// Zeroed, it is off, and the calls after the first do nothing. It must not move.
typedef struct {
    AudioDevice *device;
    const Cart *cart;
    const char *name;
    Log *log;
    _Atomic SpeakerState state;
    Background finder;
    Mutex lock;       // Held while looking, and while the cart changes.
    uint64_t outlook; // As audio_outlook last gave it.
    int64_t next_check_ns;
    int checks; // Since the loss, or since the outlook changed.
    bool was_lost;
    bool lacks_library; // The log has been told.
} Speaker;

// As audio_open. Having no device is an error only for someone who named one.
bool speaker_open(Speaker *speaker, AudioDevice *device, const Cart *cart, const char *name,
                  int32_t master, Log *log, Error *err);

// Call after each step. Returns what to tell the player, or NULL. A new device knows of no voice.
const char *speaker_tend(Speaker *speaker, int64_t now_ns);

static inline bool speaker_plays(const Speaker *speaker) {
    return speaker->state == SPEAKER_PLAYS;
}

// As audio_hold and audio_resume.
void speaker_hold(Speaker *speaker);
void speaker_resume(Speaker *speaker);

void speaker_close(Speaker *speaker);

#endif
