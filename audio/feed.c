#include "audio/feed.h"

_Static_assert(STREAM_CHUNKS >= CART_MAX_BYTES / STREAM_CHUNK_BYTES, "a flag for every chunk");

void feed_init(Feed *feed, const Cart *cart, uint32_t rate, int32_t master) {
    mixer_init(&feed->mixer, cart, rate);
    feed->master = feed->mixer.master_now = master;
    feed->residency.image = cart ? cart->image.data : NULL;
    feed->mixer.residency = &feed->residency;
}

void feed_fill(Feed *feed, int16_t *samples, uint32_t frames) {
    for (SoundCommand command; ring_pop(&feed->ring, &command);) {
        mixer_apply(&feed->mixer, &command);
    }
    feed->mixer.master = feed->master;
    feed->mixer.is_paused = feed->is_paused;
    mixer_render(&feed->mixer, samples, frames);
}
