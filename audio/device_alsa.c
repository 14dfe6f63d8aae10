#include "audio/device_alsa.h"

#include <pthread.h>
#include <signal.h>

// The latency is twice PortAudio's, since this thread has no priority.
enum { LATENCY_MICROSECONDS = 40000, CHUNK_FRAMES = 256, WAIT_MS = 100 };

struct AlsaStream {
    snd_pcm_t *pcm;
    Feed *feed;
    pthread_t thread;
    _Atomic bool runs; // There is a thread, and it is to go on.
    _Atomic bool is_lost;
};

Alsa alsa;

// ALSA's own handler would allocate the first time that a thread had something to say.
static void ignore_message(const char *file, int line, const char *function, int code,
                           const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

bool alsa_load(void) {
    if (!alsa.strerror && !library_load("libasound.so.2", ALSA_PARTS(LIBRARY_NAME), &alsa)) {
        alsa.lib_error_set_handler(ignore_message);
    }
    return alsa.strerror != NULL;
}

bool alsa_read_configuration(void) {
    return alsa.strerror && alsa.config_update_free_global() >= 0 && alsa.config_update() >= 0;
}

// It never blocks for long, so a stuck device cannot keep the game from ending.
static void *play(void *user) {
    AlsaStream *stream = user;
    int16_t samples[CHUNK_FRAMES][MIXER_CHANNELS];
    for (uint32_t sent = CHUNK_FRAMES; stream->runs && !stream->is_lost;) {
        if (sent == CHUNK_FRAMES) {
            feed_fill(stream->feed, &samples[0][0], CHUNK_FRAMES);
            sent = 0;
        }
        int result = (int)alsa.pcm_writei(stream->pcm, samples[sent], CHUNK_FRAMES - sent);
        if (result > 0) {
            sent += (uint32_t)result;
        } else if (result == 0 || result == -EAGAIN) {
            result = alsa.pcm_wait(stream->pcm, WAIT_MS);
        }
        stream->is_lost = result < 0 && alsa.pcm_recover(stream->pcm, result, 1) < 0;
    }
    return NULL;
}

// Signals are for the game's thread.
void alsa_start(AlsaStream *stream) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    stream->runs = true;
    if (pthread_create(&stream->thread, NULL, play, stream) != 0) {
        stream->runs = false;
        stream->is_lost = true;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void alsa_stop(AlsaStream *stream) {
    if (stream->runs) {
        stream->runs = false;
        pthread_join(stream->thread, NULL);
    }
}

AlsaStream *alsa_open(Feed *feed, const char *name, Error *err) {
    snd_pcm_t *pcm = NULL;
    name = name ? name : "default";
    alsa_read_configuration();
    int result = alsa.pcm_open(&pcm, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
    if (result == 0) {
        result = alsa.pcm_set_params(pcm, SND_PCM_FORMAT_S16, SND_PCM_ACCESS_RW_INTERLEAVED,
                                     MIXER_CHANNELS, feed->mixer.rate, 1, LATENCY_MICROSECONDS);
    }
    AlsaStream *stream = result < 0 ? NULL : malloc(sizeof *stream);
    if (!stream) {
        if (pcm) {
            alsa.pcm_close(pcm);
        }
        error_set(err, ERR_DEVICE,
                  "cannot open the sound device '%s': %s. Without PortAudio, --audio-device takes "
                  "a name that `aplay -L` lists.",
                  name, alsa.strerror(result < 0 ? result : -ENOMEM));
        return NULL;
    }
    *stream = (AlsaStream){.pcm = pcm, .feed = feed};
    alsa_start(stream);
    return stream;
}

void alsa_close(AlsaStream *stream) {
    alsa_stop(stream);
    alsa.pcm_close(stream->pcm);
    free(stream);
}

bool alsa_is_lost(const AlsaStream *stream) {
    return stream->is_lost;
}
