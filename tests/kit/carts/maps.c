#include "check.h"

static void check_objects(void) {
    CT_EACH_OBJECT(object, MAP_ROOM, NULL) {
        note(object.type);
    }
    CT_EACH_OBJECT(door, MAP_ROOM, "door") {
        ct_assert(door.x == 72 && ct_object_middle(&door).y == 28 && door.tile == -1);
        ct_assert(ct_property(MAP_ROOM, CT_OF_OBJECT, door.index, "speed", 0) == 2.5F);
        ct_assert(ct_property(MAP_ROOM, CT_OF_OBJECT, door.index, "locked", 0) == 1);
        ct_assert(ct_property(MAP_ROOM, CT_OF_OBJECT, door.index, "spee", 7) == 7);
        note(ct_property_text(MAP_ROOM, CT_OF_OBJECT, door.index, "to", "none"));
    }
    note(ct_property_text(MAP_ROOM, CT_OF_OBJECT, 2, "to", "none"));
    CT_EACH_OBJECT(object, 0, NULL) {
        note("never");
    }
    EXPECT_TRAIL("hero door cellar none");
    ct_assert(ct_property(MAP_ROOM, CT_OF_TILE, '^', "damage", 0) == 3);
}

void cart_tick(void) {
    CtMapInfo info = ct_map_info(MAP_ROOM);
    ct_assert(info.columns == 10 && info.rows == 6 && info.tile_w == 8 && info.layers == 2 &&
              info.objects == 2);
    ct_assert(ct_tile(MAP_ROOM, 2, 4) == '~' && ct_tile_on(MAP_ROOM, 0, 2, 4) == '^' &&
              ct_tile_on(MAP_ROOM, 2, 2, 4) == -1);
    ct_assert(ct_tile_flags(MAP_ROOM, 2, 4) == (CT_HAZARD | CT_WATER) &&
              ct_tile(MAP_ROOM, 2, 1) == -1);
    ct_assert(ct_flags_at(MAP_ROOM, 0, 8) == CT_SOLID && !ct_flags_at(MAP_ROOM, -0.5F, 8) &&
              !ct_flags_at(MAP_ROOM, 1e30F, NAN));
    ct_assert(ct_layer_named(MAP_ROOM, "sky") == -1);
    check_objects();

    ct_tile_set(MAP_ROOM, 0, 9, 5, '-');
    ct_tile_set(MAP_ROOM, 0, 0, 1, -1);
    ct_tile_set(MAP_ROOM, 0, 0, 2, '?');
    ct_tile_set(MAP_ROOM, 0, 10, 0, '-');
    ct_tile_set(MAP_ROOM, 0, -1, 1, '-');
    ct_assert(ct_tile_flags(MAP_ROOM, 9, 5) == CT_ONE_WAY && ct_tile(MAP_ROOM, 0, 1) == -1);
    ct_assert(ct_tile(MAP_ROOM, 0, 2) == '#' && ct_tile(MAP_ROOM, 9, 0) == -1);
    ct_map_reset(MAP_ROOM);
    ct_assert(ct_tile(MAP_ROOM, 0, 1) == '#' && ct_tile(MAP_ROOM, 9, 5) == -1);
    done();
}
