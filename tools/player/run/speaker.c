#include "tools/player/run/speaker.h"

// A new device gets its permissions a moment after it appears, so it is tried at several checks in
// a row. A lost one may come back with no sign, as a server on another machine does.
enum { EAGER_CHECKS = 5, CHECKS_BETWEEN_TRIES = 10 };

static NextWork look(void *user) {
    Speaker *speaker = user;
    mutex_lock(&speaker->lock);
    if (speaker->state == SPEAKER_LOOKS) {
        audio_close(speaker->device);
        bool is_open = audio_open(speaker->device, speaker->cart, speaker->name,
                                  speaker->device->feed.master, &(Error){0});
        speaker->state = is_open ? SPEAKER_FOUND : SPEAKER_MISSED;
    }
    mutex_unlock(&speaker->lock);
    return (NextWork){0};
}

bool speaker_open(Speaker *speaker, AudioDevice *device, const Cart *cart, const char *name,
                  int32_t master, Log *log, Error *err) {
    speaker_close(speaker);
    *speaker = (Speaker){.device = device,
                         .cart = cart,
                         .name = name,
                         .log = log,
                         .outlook = audio_outlook(),
                         .checks = EAGER_CHECKS};
    mutex_init(&speaker->lock);
    Error lack;
    AudioLibrary library = audio_load(&lack);
    if (WITH_PORTAUDIO && library != AUDIO_PORTAUDIO && !name) {
        log_message(log, "%s", lack.message);
    }
    speaker->lacks_library = WITH_PORTAUDIO && library == AUDIO_NO_LIBRARY;
    log_silence_libraries(log, true);
    bool is_open = audio_open(device, cart, name, master, err);
    log_silence_libraries(log, is_open);
    speaker->state = is_open                       ? SPEAKER_PLAYS
                     : library != AUDIO_NO_LIBRARY ? SPEAKER_WAITS
                                                   : SPEAKER_OFF;
    if (!is_open && name) {
        return false;
    }
    return speaker->state == SPEAKER_OFF ||
           background_start(&speaker->finder, (BackgroundDesc){look, speaker, false}, err);
}

static void check(Speaker *speaker) {
    uint64_t outlook = audio_outlook();
    speaker->checks = outlook == speaker->outlook ? speaker->checks + 1 : 0;
    speaker->outlook = outlook;
    if (speaker->checks < EAGER_CHECKS ||
        (speaker->was_lost && speaker->checks % CHECKS_BETWEEN_TRIES == 0)) {
        log_silence_libraries(speaker->log, true);
        speaker->state = SPEAKER_LOOKS;
        background_wake(&speaker->finder);
    }
}

const char *speaker_tend(Speaker *speaker, int64_t now_ns) {
    SpeakerState state = speaker->state;
    if (state == SPEAKER_PLAYS && audio_is_lost(speaker->device)) {
        speaker->state = SPEAKER_WAITS;
        speaker->was_lost = true;
        speaker->checks = 0;
        speaker->next_check_ns = now_ns + NS_PER_SECOND;
        return "The sound device is gone. Sound will return when there is one.";
    }
    if (state == SPEAKER_FOUND) {
        speaker->state = SPEAKER_PLAYS;
        return speaker->was_lost ? "Sound is back." : "Found a sound device.";
    }
    if (state == SPEAKER_MISSED) {
        log_silence_libraries(speaker->log, false);
        speaker->state = SPEAKER_WAITS;
    } else if (state == SPEAKER_WAITS && now_ns >= speaker->next_check_ns) {
        speaker->next_check_ns = now_ns + NS_PER_SECOND;
        check(speaker);
    }
    return NULL;
}

void speaker_hold(Speaker *speaker) {
    if (speaker->state != SPEAKER_OFF) {
        mutex_lock(&speaker->lock);
        audio_hold(speaker->device);
    }
}

void speaker_resume(Speaker *speaker) {
    if (speaker->state != SPEAKER_OFF) {
        audio_resume(speaker->device);
        mutex_unlock(&speaker->lock);
    }
}

void speaker_close(Speaker *speaker) {
    if (speaker->state != SPEAKER_OFF) {
        background_stop(&speaker->finder);
        audio_close(speaker->device);
        log_silence_libraries(speaker->log, false);
        speaker->state = SPEAKER_OFF;
    }
}
