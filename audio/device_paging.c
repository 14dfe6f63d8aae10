#include "audio/device_paging.h"

#include <sys/mman.h>
#include <unistd.h>

// Six seconds of stereo music, so that it outlasts a stall of the ticks.
enum { CHUNKS_AHEAD = 5, SMALLEST_PAGE_BYTES = 4 * KIB };

// Neither call waits for the disk.
static void read_ahead(Residency *residency, Bytes image, const uint8_t *from) {
    uintptr_t page_bytes = (uintptr_t)sysconf(_SC_PAGESIZE);
    uint32_t first = (uint32_t)(from - image.data) / STREAM_CHUNK_BYTES;
    for (uint32_t chunk = first;
         chunk < first + CHUNKS_AHEAD && chunk * STREAM_CHUNK_BYTES < image.size; chunk++) {
        const uint8_t *start = image.data + (size_t)chunk * STREAM_CHUNK_BYTES;
        size_t lead = (uintptr_t)start % page_bytes;
        size_t size = lead + min_u32(STREAM_CHUNK_BYTES, image.size - chunk * STREAM_CHUNK_BYTES);
        uint8_t present[STREAM_CHUNK_BYTES / SMALLEST_PAGE_BYTES + 1];
        bool is_late = false;
        bool is_known = mincore((void *)(start - lead), size, present) == 0;
        for (size_t page = 0; is_known && page * page_bytes < size; page++) {
            is_late |= !(present[page] & 1);
        }
        residency->is_late[chunk] = is_late;
        // Also when all seems present: of a file that we may not write, mincore always says so.
        madvise((void *)(start - lead), size, MADV_WILLNEED);
    }
}

void paging_prepare(Feed *feed, const Voices *voices, const Voice *voice) {
    const Cart *cart = feed->mixer.cart;
    Sound sound = sound_of(asset_at(cart, voice->started.asset).bytes);
    if (sound.encoding == ENCODING_ADPCM) {
        read_ahead(&feed->residency, cart->image, adpcm_block(&sound, voice_frame(voices, voice)));
        read_ahead(&feed->residency, cart->image, adpcm_block(&sound, sound.loop_start));
    } else if (voice->place == 0) {
        // It is short. Waiting for it here costs less than a stall there.
        Bytes bytes = asset_at(cart, voice->started.asset).bytes;
        for (uint32_t at = 0; at < bytes.size; at += SMALLEST_PAGE_BYTES) {
            (void)*(const volatile uint8_t *)(bytes.data + at);
        }
    }
}
