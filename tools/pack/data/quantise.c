#include "tools/pack/data/quantise.h"

#include "gfx/colour.h"

// How much the eye minds an error in blue, green and red, as in rgb_distance.
static const uint32_t WEIGHTS[3] = {2, 4, 3};

// Some of the swatches, which one colour will stand for.
typedef struct {
    Swatch *swatches;
    size_t count;
    uint32_t mean;
    int widest;      // The channel that has the most error,
    uint64_t error;  // and how much,
    int split_after; // and its mean, rounded down.
} Group;

static int channel(uint32_t rgb, int which) {
    return (int)(rgb >> 8 * which & 255);
}

uint32_t nearest_colour(const uint32_t *colours, uint32_t count, uint32_t rgb) {
    uint32_t best = 0;
    uint32_t best_error = UINT32_MAX;
    for (uint32_t i = 0; i < count && best_error > 0; i++) {
        uint32_t error = (uint32_t)rgb_distance(colours[i], rgb);
        if (error < best_error) {
            best = i;
            best_error = error;
        }
    }
    return best;
}

static Group group_of(Swatch *swatches, size_t count) {
    Group group = {.swatches = swatches, .count = count};
    for (int c = 0; c < 3; c++) {
        uint64_t pixels = 0;
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++) {
            pixels += swatches[i].pixels;
            sum += (uint64_t)swatches[i].pixels * channel(swatches[i].rgb, c);
        }
        ENSURE(pixels > 0);
        int mean = (int)((sum + pixels / 2) / pixels);
        uint64_t error = 0;
        for (size_t i = 0; i < count; i++) {
            int apart = channel(swatches[i].rgb, c) - mean;
            error += (uint64_t)swatches[i].pixels * WEIGHTS[c] * (uint32_t)(apart * apart);
        }
        group.mean |= (uint32_t)mean << 8 * c;
        if (error > group.error) {
            group.error = error;
            group.widest = c;
            group.split_after = (int)(sum / pixels);
        }
    }
    return group;
}

// Keeps the lower part in `group` and returns the upper. Neither is empty if it has any error.
static Group split(Group *group) {
    Swatch *swatches = group->swatches;
    size_t lower = 0;
    for (size_t i = 0; i < group->count; i++) {
        Swatch swatch = swatches[i];
        if (channel(swatch.rgb, group->widest) <= group->split_after) {
            swatches[i] = swatches[lower];
            swatches[lower++] = swatch;
        }
    }
    Group upper = group_of(swatches + lower, group->count - lower);
    *group = group_of(swatches, lower);
    return upper;
}

uint32_t quantise(Swatch *swatches, size_t count, uint32_t *colours, uint32_t room) {
    Group groups[256];
    uint32_t used = 0;
    if (room > 0 && count > 0) {
        groups[used++] = group_of(swatches, count);
    }
    while (used > 0 && used < room) {
        Group *worst = groups;
        for (Group *group = groups; group < groups + used; group++) {
            worst = group->error > worst->error ? group : worst;
        }
        if (worst->error == 0) {
            break;
        }
        groups[used++] = split(worst);
    }
    for (uint32_t i = 0; i < used; i++) {
        colours[i] = groups[i].mean;
    }
    return used;
}
