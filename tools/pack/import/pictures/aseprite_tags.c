// Unrolls tags into the steps of animations. A tag plays each tag that lies within it, in that
// one's direction and with its repeats, and mirrors them all while it runs backward itself.
#include <stdlib.h>

#include "tools/pack/import/pictures/aseprite.h"

typedef struct {
    const Aseprite *ase;
    AseTag *tags; // Within the frames, by their first, and the longest first.
    size_t tag_count;
    PackedAnimation animation;
    bool has_turned; // So that the frame where a ping-pong turns shows once.
} Playback;

static bool is_full(const Playback *playback) {
    return playback->animation.steps.count > ANIMATION_MAX_STEPS;
}

static void show(Playback *playback, int frame) {
    PackedAnimation *made = &playback->animation;
    if (!playback->has_turned || (int)made->steps.items[made->steps.count - 1].frame != frame) {
        *LIST_ADD(&made->steps) =
            (AnimationStep){(uint32_t)frame, playback->ase->frames.items[frame].ms};
    }
    playback->has_turned = false;
}

static bool bounces(AseTag tag) {
    return tag.direction >= ASE_PING_PONG && tag.to > tag.from;
}

// Of a tag that loops for ever, one round.
static uint32_t passes_of(AseTag tag) {
    return tag.repeats ? tag.repeats : bounces(tag) ? 2 : 1;
}

typedef LIST(AseTag) Tags;

// Less those within another of them. One over the very same frames is another way to play those.
static Tags tags_within(const Playback *playback, AseTag outer) {
    Tags inner = {0};
    int reach = -1;
    for (const AseTag *tag = playback->tags; tag < playback->tags + playback->tag_count; tag++) {
        if (tag->from >= outer.from && tag->to <= outer.to && tag->to > reach &&
            tag->to - tag->from < outer.to - outer.from) {
            *LIST_ADD(&inner) = *tag;
            reach = tag->to;
        }
    }
    return inner;
}

static void play(Playback *playback, AseTag tag, uint32_t passes, bool is_mirrored);

static void play_pass(Playback *playback, AseTag tag, const Tags *inner, bool is_backward) {
    int way = is_backward ? -1 : 1;
    int frame = is_backward ? tag.to : tag.from;
    for (size_t i = 0; i < inner->count && !is_full(playback); i++) {
        AseTag next = inner->items[is_backward ? inner->count - 1 - i : i];
        for (; is_backward ? frame > next.to : frame < next.from; frame += way) {
            show(playback, frame);
        }
        play(playback, next, passes_of(next), is_backward);
        frame = (is_backward ? next.from : next.to) + way;
    }
    for (; frame >= tag.from && frame <= tag.to && !is_full(playback); frame += way) {
        show(playback, frame);
    }
}

// Each way of a ping-pong is one pass.
static void play(Playback *playback, AseTag tag, uint32_t passes, bool is_mirrored) {
    Tags inner = tags_within(playback, tag);
    bool is_backward =
        is_mirrored != (tag.direction == ASE_REVERSE || tag.direction == ASE_PING_PONG_REVERSE);
    for (uint32_t pass = 0; pass < passes && !is_full(playback); pass++) {
        playback->has_turned |= pass > 0 && bounces(tag);
        play_pass(playback, tag, &inner, is_backward != (bounces(tag) && pass % 2));
    }
    heap_free(inner.items);
}

static PackedAnimation animation_of(Playback playback, AseTag tag) {
    PackedAnimation *made = &playback.animation;
    *made = (PackedAnimation){.name = heap_format("%.*s", WORD_ARGS(tag.name)),
                              .where = playback.ase->where,
                              .plays = bounces(tag) ? tag.repeats > 0 : tag.repeats};
    play(&playback, tag, bounces(tag) ? passes_of(tag) : 1, false);
    // An endless ping-pong turns at its first frame too.
    if (bounces(tag) && !tag.repeats && !is_full(&playback) &&
        made->steps.items[made->steps.count - 1].frame == made->steps.items[0].frame) {
        made->steps.count--;
        made->steps.storage.size -= sizeof(AnimationStep);
    }
    return *made;
}

static AseTag tidied(const Aseprite *ase, AseTag tag) {
    tag.name.size = (uint32_t)strnlen((const char *)tag.name.data, tag.name.size);
    tag.from = min_int(tag.from, (int)ase->frames.count - 1);
    tag.to = clamp_int(tag.to, tag.from, (int)ase->frames.count - 1);
    return tag;
}

// Names lie in the file, so their addresses keep its order.
static int by_frames(const void *left, const void *right) {
    const AseTag *a = left;
    const AseTag *b = right;
    return a->from != b->from ? a->from - b->from
           : a->to != b->to   ? b->to - a->to
                              : (a->name.data > b->name.data) - (a->name.data < b->name.data);
}

bool aseprite_add_animations(const Aseprite *ase, Animations *animations) {
    if (ase->tags.count > SPRITE_MAX_ANIMATIONS) {
        return report_error(ase->where, "a file may have %d tags. Split it.",
                            SPRITE_MAX_ANIMATIONS);
    }
    Playback playback = {ase, .tags = heap_take(ase->tags.count, sizeof(AseTag))};
    AseTag whole = {BYTES_OF(""), 0, (int)ase->frames.count - 1, ASE_FORWARD, 0};
    bool ok = ase->frames.count == 1 || animations_add(animations, animation_of(playback, whole));
    EACH(tag, &ase->tags) {
        playback.tags[playback.tag_count++] = tidied(ase, *tag);
    }
    qsort(playback.tags, playback.tag_count, sizeof(AseTag), by_frames);
    for (size_t i = 0; ok && i < ase->tags.count; i++) {
        AseTag tag = tidied(ase, ase->tags.items[i]);
        if (!animations_find(animations, tag.name)) { // Aseprite lets tags share a name.
            ok = animations_add(animations, animation_of(playback, tag));
        }
    }
    return ok;
}
