// Two threads use a Feed as the tick and the sound device do, for ThreadSanitizer to watch.
#include <pthread.h>
#include <sched.h>
#include <stdio.h>

#include "audio/feed.h"

enum { COMMANDS = 20000 };

static Feed feed;

static void *tick(void *unused) {
    for (uint32_t i = 1; i <= COMMANDS; sched_yield()) {
        feed.master = (int32_t)(i % SOUND_FULL_GAIN);
        feed.is_paused = i % 7 == 0;
        i += ring_push(&feed.ring, &(SoundCommand){.kind = SOUND_TONE,
                                                   .voice = i % VOICE_COUNT,
                                                   .pitch = i,
                                                   .duration_ms = 9});
    }
    return NULL;
}

int main(void) {
    pthread_t thread;
    feed_init(&feed, NULL, MIXER_RATE, SOUND_FULL_GAIN);
    pthread_create(&thread, NULL, tick, NULL);
    while (feed.mixer.voices[COMMANDS % VOICE_COUNT].source.pitch != COMMANDS) {
        int16_t samples[2 * 16];
        feed_fill(&feed, samples, 16);
    }
    pthread_join(thread, NULL);
    printf("%u commands\n", feed.ring.popped);
    return 0;
}
