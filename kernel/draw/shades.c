#include "kernel/draw/shades.h"

uint32_t rgb_blend(uint32_t from, uint32_t to, uint32_t amount) {
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum = (from >> shift & 255) * (256 - amount) + (to >> shift & 255) * amount;
        rgb |= (sum + 128) / 256 << shift;
    }
    return rgb;
}

Swatches swatches_of(const uint32_t palette[256], uint32_t packed_count) {
    Swatches swatches = {.palette = palette};
    for (uint32_t i = 0; i < COUNT_OF(swatches.indices); i++) {
        if (i < packed_count || palette[i]) {
            swatches.indices[swatches.count++] = (uint8_t)i;
        }
    }
    return swatches;
}

uint8_t swatches_nearest(const Swatches *swatches, uint32_t rgb, uint8_t favourite) {
    uint8_t best = favourite;
    int least = rgb_distance(swatches->palette[best], rgb);
    for (uint32_t i = 0; i < swatches->count; i++) {
        int distance = rgb_distance(swatches->palette[swatches->indices[i]], rgb);
        if (distance < least) {
            least = distance;
            best = swatches->indices[i];
        }
    }
    return best;
}

void swatches_shade(const Swatches *swatches, uint32_t rgb, uint32_t amount, uint8_t table[256]) {
    for (int i = 0; i < 256; i++) {
        table[i] = (uint8_t)i;
    }
    for (uint32_t i = 0; i < swatches->count; i++) {
        uint8_t own = swatches->indices[i];
        table[own] =
            swatches_nearest(swatches, rgb_blend(swatches->palette[own], rgb, amount), own);
    }
}
