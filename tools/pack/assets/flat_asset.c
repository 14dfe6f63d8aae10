#include "tools/pack/assets/flat_asset.h"

// One walk over the asset serves both ways: it writes to `out`, or without one reads from `in`.
typedef struct {
    Buffer *out;
    Bytes in;
} Walk;

static void move(Walk *walk, void *data, size_t size_bytes) {
    if (walk->out) {
        buffer_add(walk->out, data, size_bytes);
    } else {
        memcpy(data, bytes_slice(walk->in, 0, (uint32_t)size_bytes).data, size_bytes);
        walk->in =
            bytes_slice(walk->in, (uint32_t)size_bytes, walk->in.size - (uint32_t)size_bytes);
    }
}
#define MOVE(walk, field) move(walk, &(field), sizeof(field))

// Returns where they now are, with a NUL after them when read.
static void *move_bytes(Walk *walk, const void *data, size_t size_bytes) {
    void *place = walk->out ? (void *)data : heap_take(size_bytes + 1, 1);
    move(walk, place, size_bytes);
    return place;
}

static void move_string(Walk *walk, const char **string) {
    size_t length = walk->out ? strlen(*string) : 0;
    MOVE(walk, length);
    *string = move_bytes(walk, *string, length);
}

static void move_buffer(Walk *walk, Buffer *buffer) {
    MOVE(walk, buffer->size);
    buffer->data = move_bytes(walk, buffer->data, buffer->size);
    buffer->capacity = buffer->size + 1;
}

// The pointers in its items come back stale, and must each be moved afterwards.
#define MOVE_LIST(walk, list)                                                           \
    (move_buffer(walk, &(list)->storage), (list)->items = (void *)(list)->storage.data, \
     (list)->count = (list)->storage.size / sizeof *(list)->items)

static void move_picture(Walk *walk, Picture *picture) {
    MOVE(walk, *picture);
    picture->pixels =
        move_bytes(walk, picture->pixels, picture_pixel_count(picture) * sizeof(Pixel));
}

static void move_inputs(Walk *walk, Inputs *inputs) {
    MOVE_LIST(walk, inputs);
    EACH(input, inputs) {
        move_string(walk, &input->path);
    }
}

static void move_asset(Walk *walk, PackedAsset *asset) {
    move_inputs(walk, &asset->inputs);
    MOVE_LIST(walk, &asset->animations);
    EACH(animation, &asset->animations) {
        move_string(walk, &animation->name);
        MOVE_LIST(walk, &animation->steps);
        animation->where = asset_where(asset);
    }
    MOVE_LIST(walk, &asset->slices);
    move_buffer(walk, &asset->slice_names);
    MOVE_LIST(walk, &asset->tile_art);
    EACH(tile_picture, &asset->tile_art) {
        move_picture(walk, &tile_picture->picture);
    }
    MOVE_LIST(walk, &asset->levels);
    EACH(level, &asset->levels) {
        move_string(walk, &level->name);
        move_buffer(walk, &level->bytes);
    }
    move_buffer(walk, &asset->bytes);
    move_picture(walk, &asset->picture);
}

Buffer asset_flatten(PackedAsset *asset) {
    Buffer flat = {0};
    move_asset(&(Walk){.out = &flat}, asset);
    return flat;
}

void asset_unflatten(Bytes flat, PackedAsset *asset) {
    move_asset(&(Walk){.in = flat}, asset);
}

Inputs flat_asset_inputs(Bytes flat) {
    Inputs inputs = {0};
    move_inputs(&(Walk){.in = flat}, &inputs);
    return inputs;
}
