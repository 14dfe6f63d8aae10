#include "kernel/world/style.h"

#include "kernel/cart/constants.h"
#include "kernel/draw/warp.h"
#include "kernel/draw/work.h"

#define PI 3.14159265358979323846

// By its series, which gives the same bits on every CPU. NaN, and an angle so large that a float
// cannot say where it points, count as zero.
static double sine_of(float radians, double added_turns) {
    double turns = (__builtin_fabsf(radians) < 1e9F ? radians / (2 * PI) : 0) + added_turns;
    double x = (turns - (double)(int32_t)(turns + (turns < 0 ? -0.5 : 0.5))) * 2 * PI;
    double sum = 0;
    double term = x;
    for (int n = 2; n <= 24; n += 2) {
        sum += term;
        term *= -x * x / (n * (n + 1));
    }
    return sum;
}

static double factor_of(float scale) {
    return scale != 0 ? scale : 1;
}

static WarpDesc describe(const StyledSprite *styled) {
    const LookStyle *style = styled->style;
    const DrawSource *source = &styled->sprite->first;
    double sine = sine_of(style->angle, 0);
    double cosine = sine_of(style->angle, 0.25);
    double across = factor_of(style->scale) * factor_of(style->scale_x);
    double down = factor_of(style->scale) * factor_of(style->scale_y);
    across = styled->flips & CT_FLIP_X ? -across : across;
    down = styled->flips & CT_FLIP_Y ? -down : down;
    // The middle of an odd side lies half way through a pixel, as it does without a style.
    double x = source->width % 2 * 0.5;
    double y = source->height % 2 * 0.5;
    return (WarpDesc){source->width / 2.0 + style->pivot_x - (x * cosine + y * sine) / across,
                      source->height / 2.0 + style->pivot_y - (y * cosine - x * sine) / down,
                      cosine * across,
                      sine * across,
                      -sine * down,
                      cosine * down};
}

bool style_plan(StyledSprite *styled, const LookStyle *style, const CachedSprite *sprite, int frame,
                unsigned flips, Point middle) {
    *styled = (StyledSprite){style, sprite, frame, flips, middle, .warp.source = sprite->first};
    styled->is_warped =
        sprite->kind == DRAW_SPRITE &&
        (style->angle != 0 || factor_of(style->scale) != 1 || factor_of(style->scale_x) != 1 ||
         factor_of(style->scale_y) != 1 || style->pivot_x != 0 || style->pivot_y != 0);
    Point corner = {-sprite->middle.x, -sprite->middle.y};
    Warp *warp = &styled->warp;
    warp->size = (Point){sprite->first.width, sprite->first.height};
    warp->source.offset += frame_wrap(frame, sprite->frames) * sprite->frame_bytes;
    if (styled->is_warped) {
        WarpDesc desc = describe(styled);
        if (!warp_plan(warp, &desc, &corner)) {
            return false;
        }
    }
    styled->box = box_at(middle.x + corner.x, middle.y + corner.y, warp->size.x, warp->size.y);
    return true;
}

// Backward, so that the first pair for a colour counts, and unused pairs of zeros do not undo it.
static bool take_remap(const LookStyle *style, DrawList *list) {
    if (!memcmp(style->from, style->to, sizeof style->from)) {
        return false;
    }
    for (size_t i = sizeof style->from; i-- > 0;) {
        list->remap[style->from[i]] = style->to[i];
    }
    draw_remap_changed(list);
    return true;
}

static Draw *add_warp(const StyledSprite *styled, DrawList *list) {
    Point size = styled->warp.size;
    uint32_t stored = draw_store(list, &styled->warp, sizeof styled->warp);
    Draw *draw = stored ? draw_add(list, DRAW_WARP, (Point){styled->box.left, styled->box.top},
                                   work_of(list, WARP, size.x, size.y))
                        : NULL;
    if (draw) {
        draw->warp = stored;
    }
    return draw;
}

Draw *style_draw(const StyledSprite *styled, DrawList *list) {
    bool is_remapped = take_remap(styled->style, list);
    Draw *draw = styled->is_warped
                     ? add_warp(styled, list)
                     : cached_sprite_draw(styled->sprite, list, styled->frame, styled->middle,
                                          styled->flips, styled->sprite->remapped_work);
    if (is_remapped) {
        draw_remap_reset(list);
    }
    return draw;
}
