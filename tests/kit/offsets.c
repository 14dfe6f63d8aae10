// A layer's tiles are solid where they are drawn, whichever editor gave it its offset.
#include "tests/support/studio.h"

// Both have cells of 8 pixels, a solid one at column 0 of a layer that is moved by 19, 4, and
// another at column 5 of one that is not.
static const char *const MAPS[][2] = {
    {"game/assets/room.tmx",
     "<map orientation='orthogonal' width='6' height='1' tilewidth='8' tileheight='8'>"
     "<tileset firstgid='1' tilewidth='8' tileheight='8' tilecount='1' columns='1'>"
     "<image source='../block.png' width='8' height='8'/><tile id='0' type='solid'/></tileset>"
     "<layer width='6' height='1'><data encoding='csv'>0,0,0,0,0,1</data></layer>"
     "<group offsetx='16'><layer width='6' height='1' offsetx='3' offsety='4'>"
     "<data encoding='csv'>1,0,0,0,0,0</data></layer></group></map>"},
    {"game/assets/room.ldtk",
     "{\"defs\": {\"layers\": [{\"uid\": 1, \"intGridValues\": [{\"value\": 1, \"identifier\": \"solid\"}]}]},"
     "\"levels\": [{\"identifier\": \"One\", \"pxWid\": 48, \"pxHei\": 8, \"layerInstances\": ["
     "{\"__identifier\": \"Moved\", \"__type\": \"IntGrid\", \"layerDefUid\": 1, \"__gridSize\": 8,"
     "\"__cWid\": 6, \"__cHei\": 1, \"__pxTotalOffsetX\": 19, \"__pxTotalOffsetY\": 4,"
     "\"intGridCsv\": [1, 0, 0, 0, 0, 0]},"
     "{\"__identifier\": \"Plain\", \"__type\": \"IntGrid\", \"layerDefUid\": 1, \"__gridSize\": 8,"
     "\"__cWid\": 6, \"__cHei\": 1, \"intGridCsv\": [0, 0, 0, 0, 0, 1]}]}]}"},
};

TEST_ROWS(a_layers_offset_moves_what_it_collides_with, COUNT_OF(MAPS)) {
    write_file(MAPS[row][0], MAPS[row][1]);
    write_picture("game/block.png",
                  "rrrrrrrr/rrrrrrrr/rrrrrrrr/rrrrrrrr/rrrrrrrr/rrrrrrrr/rrrrrrrr/rrrrrrrr");
    shell_ok("cp %s %s game", source_path("tests/kit/carts/check.h"),
             source_path("tests/kit/carts/offsets.c"));
    Outcome run = run_game("--ticks 1");
    ck_assert_msg(!strcmp(run.out, "done\n"), "%.1500s", run.err);
}
