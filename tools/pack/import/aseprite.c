// An Aseprite file as a sprite, with its tags as animations.
#include "tools/pack/import/aseprite.h"

#include "tools/pack/formats.h"
#include "tools/pack/sheet.h"

bool aseprite_decode(Where where, Bytes file, Raster *raster) {
    Aseprite ase;
    return aseprite_read(&ase, where, file) && aseprite_draw(&ase, 1, raster);
}

// A ping-pong is unrolled. Each way counts as one repeat, and the frames where it turns show once.
static PackedAnimation animation_of(const Aseprite *ase, AseTag tag) {
    int from = min_int(tag.from, (int)ase->frames.count - 1);
    int length = clamp_int(tag.to, from, (int)ase->frames.count - 1) - from + 1;
    bool bounces = tag.direction >= ASE_PING_PONG && length > 1;
    bool is_reversed = tag.direction == ASE_REVERSE || tag.direction == ASE_PING_PONG_REVERSE;
    int period = bounces ? 2 * (length - 1) : length;
    int64_t steps = bounces && tag.repeats ? 1 + (int64_t)tag.repeats * (length - 1) : period;
    PackedAnimation animation = {.name = heap_format("%.*s", WORD_ARGS(tag.name)),
                                 .where = ase->where,
                                 .plays = bounces ? tag.repeats > 0 : tag.repeats};
    for (int i = 0; i < min_i64(steps, ANIMATION_MAX_STEPS + 1); i++) {
        int along = i % period < length ? i % period : period - i % period;
        int frame = from + (is_reversed ? length - 1 - along : along);
        *LIST_ADD(&animation.steps) = (AnimationStep){(uint32_t)frame, ase->frames.items[frame].ms};
    }
    return animation;
}

static bool add_animations(const Aseprite *ase, Animations *animations) {
    AseTag whole = {BYTES_OF(""), 0, (int)ase->frames.count - 1, ASE_FORWARD, 0};
    bool ok = ase->frames.count == 1 || animations_add(animations, animation_of(ase, whole));
    for (size_t i = 0; ok && i < ase->tags.count; i++) {
        AseTag tag = ase->tags.items[i];
        tag.name.size = (uint32_t)strnlen((const char *)tag.name.data, tag.name.size);
        if (!animations_find(animations, tag.name)) { // Aseprite lets tags share a name.
            ok = animations_add(animations, animation_of(ase, tag));
        }
    }
    return ok;
}

bool import_aseprite(PackedAsset *asset, const Assets *all) {
    (void)all;
    Buffer file;
    Aseprite ase;
    Raster raster;
    if (!source_read(asset->path, &file) ||
        !aseprite_read(&ase, (Where){asset->path, 0}, buffer_bytes(&file)) ||
        !aseprite_draw(&ase, (int)ase.frames.count, &raster)) {
        return false;
    }
    Picture picture = raster_to_picture(raster);
    picture.height = ase.size.y;
    picture.frames = (int)ase.frames.count;
    return sheet_cut(asset, picture) && add_animations(&ase, &asset->animations);
}
