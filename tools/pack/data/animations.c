#include "tools/pack/data/animations.h"

#include "kernel/cart/asset.h"

enum { USUAL_STEP_MS = 100 };

// N, or FIRST-LAST in either direction.
static bool add_frames(PackedAnimation *animation, Bytes word) {
    const uint8_t *dash = memchr(word.data, '-', word.size);
    uint32_t split = dash ? (uint32_t)(dash - word.data) : word.size;
    uint64_t frame = 0;
    uint64_t last = 0;
    if (!word_number(bytes_slice(word, 0, split), INT32_MAX, &frame) ||
        !word_number(dash ? bytes_slice(word, split + 1, word.size - split - 1) : word, INT32_MAX,
                     &last)) {
        return false;
    }
    for (; animation->steps.count < ANIMATION_MAX_STEPS; frame += frame < last ? 1 : -1) {
        LIST_ADD(&animation->steps)->frame = (uint32_t)frame;
        if (frame == last) {
            return true;
        }
    }
    return false;
}

// A duration is that of each frame before it that has none yet.
static void time_steps(PackedAnimation *animation, uint32_t ms) {
    for (size_t i = animation->steps.count; i > 0 && !animation->steps.items[i - 1].ms; i--) {
        animation->steps.items[i - 1].ms = ms;
    }
}

static bool take_word(PackedAnimation *animation, Bytes word) {
    uint64_t ms = 0;
    if (word_is(word, "once")) {
        animation->plays = 1;
        return true;
    }
    if (word.size > 2 && word_is(bytes_slice(word, word.size - 2, 2), "ms")) {
        bool ok = word_number(bytes_slice(word, 0, word.size - 2), ANIMATION_MAX_STEP_MS, &ms);
        time_steps(animation, (uint32_t)ms);
        return ok && ms > 0 && animation->steps.count > 0;
    }
    return add_frames(animation, word);
}

bool animations_parse(Animations *animations, Where where, Bytes name, Bytes words) {
    PackedAnimation animation = {.name = heap_format("%.*s", WORD_ARGS(name)), .where = where};
    Bytes rest = words;
    bool ok = true;
    for (Bytes word = word_take(&rest); ok && word.size; word = word_take(&rest)) {
        ok = take_word(&animation, word);
    }
    if (!ok || animation.steps.count == 0) {
        heap_free(animation.steps.items);
        return report_error(where,
                            "'%.*s' is no animation. Give frames, then how long each lasts, such "
                            "as `0 1 4-6 80ms`, and `once` if it should not loop.",
                            WORD_ARGS(words));
    }
    time_steps(&animation, USUAL_STEP_MS);
    bool is_added = animations_add(animations, animation);
    heap_free(is_added ? NULL : animation.steps.items);
    return is_added;
}

PackedAnimation *animations_find(const Animations *animations, Bytes name) {
    EACH(animation, animations) {
        if (bytes_equal(name, bytes_of_string(animation->name))) {
            return animation;
        }
    }
    return NULL;
}

bool animations_add(Animations *animations, PackedAnimation animation) {
    size_t steps = animation.steps.count;
    EACH(other, animations) {
        steps += other->steps.count;
    }
    if (animations->count == SPRITE_MAX_ANIMATIONS || steps > ANIMATION_MAX_STEPS) {
        return report_error(animation.where,
                            "a sprite may have %d animations, of %d steps in all. Split it.",
                            SPRITE_MAX_ANIMATIONS, ANIMATION_MAX_STEPS);
    }
    if (animations_find(animations, bytes_of_string(animation.name))) {
        return report_error(animation.where, "the animation '%s' is given twice. Remove one.",
                            animation.name);
    }
    *LIST_ADD(animations) = animation;
    return true;
}

void animations_override(Animations *animations, const Animations *others) {
    EACH(other, others) {
        PackedAnimation *known = animations_find(animations, bytes_of_string(other->name));
        if (known) {
            *known = *other;
        } else {
            animations_add(animations, *other);
        }
    }
}

bool animations_check(const Animations *animations, int frames) {
    EACH(animation, animations) {
        EACH(step, &animation->steps) {
            if (step->frame >= (uint32_t)frames) {
                return report_error(animation->where,
                                    "'%s' shows frame %u, and the sprite has frames 0 to %d. "
                                    "Choose among those.",
                                    animation->name, step->frame, frames - 1);
            }
        }
    }
    return true;
}

void animations_store(const Animations *animations, Buffer *sprite) {
    Buffer rows = {0};
    EACH(animation, animations) {
        buffer_add_u32(&rows, (uint32_t)sprite->size);
        buffer_add_u32(&rows, (uint32_t)strlen(animation->name));
        buffer_add(sprite, animation->name, strlen(animation->name));
        buffer_add_u32(&rows, (uint32_t)sprite->size);
        buffer_add_u32(&rows, (uint32_t)animation->steps.count * ANIMATION_STEP_BYTES);
        buffer_add_u32(&rows, animation->plays);
        uint32_t end_ms = 0;
        EACH(step, &animation->steps) {
            buffer_add_u32(sprite, step->frame);
            buffer_add_u32(sprite, end_ms += step->ms);
        }
    }
    buffer_add(sprite, rows.data, rows.size);
    put_u32(sprite->data + SPRITE_AT_ANIMATIONS, (uint32_t)animations->count);
}
