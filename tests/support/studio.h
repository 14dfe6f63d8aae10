// tests/support/studio.h: makes art, packs it in a game without code, and looks at the result.
// Pictures are written as rows of letters with '/' between them: '.' is transparent, and r, g, b,
// y, c, m, w and k are the corners of the colour cube.
#ifndef TESTS_SUPPORT_STUDIO_H
#define TESTS_SUPPORT_STUDIO_H

#include "tests/support/shell.h"
#include "tools/pack/assets/assets.h"

Raster raster_of_letters(const char *rows);
const char *letters_of(Raster raster); // '?' for any other colour.
void write_picture(const char *path, const char *rows);
Raster read_raster(const char *path);

// Both pack the folder `game`, with this in its cart.ini. The second must succeed.
Outcome try_packing(const char *ini);
Cart packed(const char *ini);

// Asserts a failure whose message has `part`.
void assert_refused(const char *ini, const char *part);

Raster extracted(const char *constant); // From game.cart.
#define assert_looks(constant, rows) ck_assert_str_eq(letters_of(extracted(constant)), rows)

bool has_asset(const Cart *cart, const char *constant);
Asset asset_named(const Cart *cart, const char *constant);
Map map_named(const Cart *cart, const char *constant);

const char *text_of(const Map *map, MapSpan text);
const char *properties_of(const Map *map, MapSpan properties);        // "name=text name=text".
MapTile tile_in(const Map *map, uint32_t layer, int column, int row); // Number -1 if there is none.

// Each as "name: frame@ms frame@ms xPLAYS", a line each.
const char *animations_of(Bytes sprite);

Bytes deflated(Bytes bytes);
const char *base64_of(Bytes bytes);

#endif
