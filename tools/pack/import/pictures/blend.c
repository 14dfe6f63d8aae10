// The modes are those of W3C's "Compositing and Blending", and three that do plain arithmetic.
#include "tools/pack/import/pictures/blend.h"

#include <math.h>

// Red, green and blue are channels 0 to 2.
static int level(Argb pixel, int channel) {
    return (int)(pixel >> (16 - 8 * channel) & 255);
}

static int alpha(Argb pixel) {
    return (int)(pixel >> 24);
}

static int level_over(int a, int b) {
    return a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int screen(int below, int above) {
    return below + above - level_times(below, above);
}

static int hard_light(int below, int above) {
    return above < 128 ? level_times(below, 2 * above) : screen(below, 2 * above - 255);
}

static int soft_light(double below, double above) {
    double lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt(below);
    double mixed = above <= 0.5 ? below - (1 - 2 * above) * below * (1 - below)
                                : below + (2 * above - 1) * (lifted - below);
    return (int)lround(mixed * 255);
}

static int mix_levels(BlendMode mode, int below, int above) {
    switch (mode) {
    case BLEND_MULTIPLY: return level_times(below, above);
    case BLEND_SCREEN: return screen(below, above);
    case BLEND_OVERLAY: return hard_light(above, below);
    case BLEND_DARKEN: return min_int(below, above);
    case BLEND_LIGHTEN: return max_int(below, above);
    case BLEND_DODGE: return below == 0 ? 0 : level_over(below, 255 - above);
    case BLEND_BURN: return below == 255 ? 255 : 255 - level_over(255 - below, above);
    case BLEND_HARD_LIGHT: return hard_light(below, above);
    case BLEND_SOFT_LIGHT: return soft_light(below / 255.0, above / 255.0);
    case BLEND_DIFFERENCE: return abs_int(below - above);
    case BLEND_EXCLUSION: return below + above - 2 * level_times(below, above);
    case BLEND_ADDITION: return below + above;
    case BLEND_SUBTRACT: return below - above;
    case BLEND_DIVIDE: return below == 0 ? 0 : level_over(below, above);
    default: return above;
    }
}

typedef struct {
    double of[3];
} Shade;

static Shade shade_of(Argb pixel) {
    return (Shade){{level(pixel, 0) / 255.0, level(pixel, 1) / 255.0, level(pixel, 2) / 255.0}};
}

static double least(Shade s) {
    return fmin(s.of[0], fmin(s.of[1], s.of[2]));
}

static double most(Shade s) {
    return fmax(s.of[0], fmax(s.of[1], s.of[2]));
}

static double luminosity(Shade s) {
    return 0.3 * s.of[0] + 0.59 * s.of[1] + 0.11 * s.of[2];
}

static Shade with_luminosity_of(Shade s, Shade model) {
    double rise = luminosity(model) - luminosity(s);
    for (int c = 0; c < 3; c++) {
        s.of[c] += rise;
    }
    double middle = luminosity(s);
    double low = least(s);
    double high = most(s);
    for (int c = 0; c < 3; c++) {
        if (low < 0 && low < middle) {
            s.of[c] = middle + (s.of[c] - middle) * middle / (middle - low);
        }
        if (high > 1 && high > middle) {
            s.of[c] = middle + (s.of[c] - middle) * (1 - middle) / (high - middle);
        }
    }
    return s;
}

// Where channels tie, Aseprite can rank one of them twice and leave the other as it was. Artists
// judge by what it shows, so the ranks here are the ones that it gives.
static Shade with_saturation_of(Shade s, Shade model) {
    const double *v = s.of;
    int low = v[2] == least(s) ? 2 : v[1] == least(s);
    int high = v[2] == most(s) ? 2 : v[1] == most(s);
    int middle = v[0] > v[1] ? (v[1] > v[2]   ? 1
                                : v[0] > v[2] ? 2
                                              : 0)
                             : (v[1] <= v[2]  ? 1
                                : v[2] > v[0] ? 2
                                              : 0);
    double range = most(s) - least(s);
    double wanted = range > 0 ? most(model) - least(model) : 0;
    s.of[middle] = range > 0 ? (v[middle] - v[low]) * wanted / range : 0;
    s.of[high] = wanted;
    s.of[low] = 0;
    return s;
}

static Shade mix_shades(BlendMode mode, Shade below, Shade above) {
    switch (mode) {
    case BLEND_HUE: return with_luminosity_of(with_saturation_of(above, below), below);
    case BLEND_SATURATION: return with_luminosity_of(with_saturation_of(below, above), below);
    case BLEND_COLOUR: return with_luminosity_of(above, below);
    default: return with_luminosity_of(below, above);
    }
}

// The colour that the mode makes, with the upper pixel's alpha.
static Argb mix(BlendMode mode, Argb below, Argb above) {
    bool is_whole = mode >= BLEND_HUE && mode <= BLEND_LUMINOSITY;
    Shade shade = is_whole ? mix_shades(mode, shade_of(below), shade_of(above)) : (Shade){{0}};
    Argb mixed = (Argb)alpha(above);
    for (int c = 0; c < 3; c++) {
        int result = is_whole ? (int)(255 * shade.of[c])
                              : mix_levels(mode, level(below, c), level(above, c));
        mixed = mixed << 8 | (Argb)clamp_int(result, 0, 255);
    }
    return mixed;
}

static Argb over(Argb below, Argb above, int opacity) {
    int cover = level_times(alpha(above), opacity);
    if (cover == 0) {
        return below;
    }
    if (cover == 255 || alpha(below) == 0) {
        return (Argb)cover << 24 | (above & 0xFFFFFF);
    }
    int total = screen(alpha(below), cover);
    Argb result = (Argb)total;
    for (int c = 0; c < 3; c++) {
        result = result << 8 |
                 (Argb)(level(below, c) + (level(above, c) - level(below, c)) * cover / total);
    }
    return result;
}

// Between two pixels of one alpha.
static Argb toward(Argb from, Argb to, int share) {
    Argb result = (Argb)alpha(from);
    for (int c = 0; c < 3; c++) {
        result = result << 8 |
                 (Argb)(level(from, c) + level_times(level(to, c) - level(from, c), share));
    }
    return result;
}

Argb blend(BlendMode mode, Argb below, Argb above, int opacity) {
    Argb plain = over(below, above, opacity);
    if (mode == BLEND_NORMAL || alpha(below) == 0 || alpha(above) == 0) {
        return plain;
    }
    // The mode counts only as far as there is something beneath.
    Argb mixed = over(below, mix(mode, below, above), opacity);
    return toward(toward(plain, mixed, alpha(below)), mixed,
                  level_times(alpha(below), level_times(alpha(above), opacity)));
}
