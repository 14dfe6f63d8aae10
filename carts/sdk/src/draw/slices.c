#include <math.h>
#include <string.h>

#include "../core/kit.h"

CtSlice ct_slice(CtAsset sprite, int frame, const char *name) {
    CtSlice slice = {0};
    ct_find_slice(sprite, frame, name ? name : "", name ? strlen(name) : 0, &slice);
    return slice;
}

// One of the three columns or rows of a nine-slice.
typedef struct {
    int from, size; // In the frame.
    float at, shown;
} Strip;

// Borders that do not fit share the room, and keep their outer pixels.
static void cut_strips(Strip strips[3], int from, int size, int before, int after, float at,
                       float shown) {
    int room = (int)ct_clamp(floorf(shown), 0, 1 << 22);
    int first = before + after > room ? (int)((int64_t)room * before / (before + after)) : before;
    int last = smaller(after, room - first);
    at = floorf(at);
    strips[0] = (Strip){from, first, at, (float)first};
    strips[1] = (Strip){from + before, size - before - after, at + (float)first,
                        (float)(room - first - last)};
    strips[2] = (Strip){from + size - last, last, at + (float)(room - last), (float)last};
}

static void draw_part(CtAsset sprite, int frame, Strip x, Strip y) {
    if (x.size <= 0 || y.size <= 0) {
        return;
    }
    if (x.shown == (float)x.size && y.shown == (float)y.size) {
        ct_sprite_part(sprite, frame, x.from, y.from, x.size, y.size, x.at, y.at, 0);
    } else {
        ct_sprite_warp(sprite, frame, x.at, y.at,
                       &(CtWarp){x.from, y.from, x.size, y.size,
                                 .across_x = x.shown / (float)x.size,
                                 .down_y = y.shown / (float)y.size});
    }
}

void ct_nine_slice(CtAsset sprite, int frame, const char *name, float x, float y, float w,
                   float h) {
    CtSlice s = ct_slice(sprite, frame, name);
    if (s.w == 0 && name && *name) {
        WARN_ONCE(
            "ct_nine_slice was given a name that the frame has no slice of, so it drew nothing. "
            "Give a slice's name as Aseprite has it, or NULL.");
        return;
    }
    if (s.w == 0) {
        s = (CtSlice){.w = ct_width(sprite), .h = ct_height(sprite)};
    }
    if (s.left + s.top + s.right + s.bottom == 0) {
        s.left = s.right = s.w / 3;
        s.top = s.bottom = s.h / 3;
    }
    Strip columns[3];
    Strip rows[3];
    cut_strips(columns, s.x, s.w, s.left, s.right, x, w);
    cut_strips(rows, s.y, s.h, s.top, s.bottom, y, h);
    for (int i = 0; i < 9; i++) {
        draw_part(sprite, frame, columns[i % 3], rows[i / 3]);
    }
}
