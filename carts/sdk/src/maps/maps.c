#include <cartty.h>
#include <math.h>
#include <string.h>

#include "layers.h"

int ct_layer_named(CtAsset map, const char *name) {
    return ct_map_find_layer(map, name, strlen(name));
}

uint32_t ct_flags_at(CtAsset map, float x, float y) {
    CtMapInfo info = ct_map_info(map);
    Layer layer = {PLAIN_LAYERS, {0, 0}};
    uint32_t flags = ct_map_shape_flags(map, x, y, 0, 0);
    do {
        CtVec at = {x - layer.offset.x, y - layer.offset.y};
        if (at.x >= 0 && at.y >= 0 && info.tile_w) {
            flags |=
                ct_tile_filled(map, layer.number, (int)at.x / info.tile_w, (int)at.y / info.tile_h);
        }
    } while (next_layer(map, &layer));
    return flags;
}

bool ct_next_object(CtAsset map, const char *type, CtObject *object) {
    while (ct_map_object(map, object->index + 1, object)) {
        if (!type || !strcmp(type, object->type)) {
            return true;
        }
    }
    return false;
}

CtVec ct_object_middle(const CtObject *object) {
    float cosine = cosf(object->degrees * (CT_PI / 180));
    float sine = sinf(object->degrees * (CT_PI / 180));
    return (CtVec){object->x + (object->w * cosine - object->h * sine) / 2,
                   object->y + (object->w * sine + object->h * cosine) / 2};
}

float ct_property(CtAsset map, CtOwner owner, int index, const char *name, float otherwise) {
    ct_map_property(map, ct_map_find_property(map, owner, index, name, strlen(name)), &otherwise,
                    NULL, 0);
    return otherwise;
}
