// Structs that are stored as they lie, and numbers that files hold, against version 1. Writers and
// readers share these definitions, so a change would pass every round trip and break older files.
#include "kernel/cart/asset.h"
#include "kernel/history/journal.h"
#include "tests/support/test.h"

typedef struct {
    const char *what;
    size_t is;
    size_t was;
} Frozen;

#define SIZE(type, bytes) \
    { "the size of " #type, sizeof(type), bytes }
#define AT(type, field, offset) \
    { "the offset of " #type "." #field, offsetof(type, field), offset }
#define NUMBER(name, value) \
    { #name, name, value }

static void assert_frozen(const Frozen *rows, size_t count) {
    for (const Frozen *row = rows; row < rows + count; row++) {
        ck_assert_msg(row->is == row->was, "%s is %zu, but released files have %zu", row->what,
                      row->is, row->was);
    }
}

// clang-format off
static const Frozen MAPS[] = {
    SIZE(MapHeader, 80), AT(MapHeader, columns, 0), AT(MapHeader, rows, 4), AT(MapHeader, tile, 8),
    AT(MapHeader, parallax_origin, 16), AT(MapHeader, properties, 24), AT(MapHeader, bounds, 32),
    AT(MapHeader, layer_count, 48), AT(MapHeader, tile_count, 52), AT(MapHeader, step_count, 56),
    AT(MapHeader, object_count, 60), AT(MapHeader, point_count, 64),
    AT(MapHeader, property_count, 68), AT(MapHeader, cell_count, 72), AT(MapHeader, text_count, 76),

    SIZE(MapLayer, 84), AT(MapLayer, name, 0), AT(MapLayer, properties, 8), AT(MapLayer, tiles, 16),
    AT(MapLayer, first_cell, 24), AT(MapLayer, columns, 28), AT(MapLayer, rows, 32),
    AT(MapLayer, cell, 36), AT(MapLayer, offset, 44), AT(MapLayer, parallax, 52),
    AT(MapLayer, reach, 60), AT(MapLayer, flags, 76), AT(MapLayer, pattern, 80),

    SIZE(MapTile, 44), AT(MapTile, sprite, 0), AT(MapTile, frame, 4), AT(MapTile, flips, 8),
    AT(MapTile, offset, 12), AT(MapTile, number, 20), AT(MapTile, flags, 24),
    AT(MapTile, steps, 28), AT(MapTile, properties, 36),

    SIZE(MapObject, 60), AT(MapObject, name, 0), AT(MapObject, type, 8),
    AT(MapObject, properties, 16), AT(MapObject, points, 24), AT(MapObject, id, 32),
    AT(MapObject, cell, 36), AT(MapObject, x, 40), AT(MapObject, y, 44), AT(MapObject, w, 48),
    AT(MapObject, h, 52), AT(MapObject, degrees, 56),

    SIZE(MapProperty, 20), AT(MapProperty, name, 0), AT(MapProperty, text, 8),
    SIZE(MapStep, 8), AT(MapStep, tile, 0), SIZE(MapPoint, 8), AT(MapPoint, x, 0),
    SIZE(MapSpan, 8), AT(MapSpan, first, 0), SIZE(Point, 8), AT(Point, x, 0),
    SIZE(Box, 16), AT(Box, left, 0), AT(Box, top, 4), AT(Box, right, 8),

    NUMBER(LAYER_HIDDEN, 1), NUMBER(LAYER_REPEATS_X, 2), NUMBER(LAYER_REPEATS_Y, 4),
    NUMBER(LAYER_IS_PICTURE, 8), NUMBER(LAYER_LEFTWARD, 16), NUMBER(LAYER_UPWARD, 32),
    NUMBER(CELL_FLIP_SHIFT, 29), NUMBER(PARALLAX_ONE, 65536),
};

static const Frozen CARTS[] = {
    AT(Settings, tick_rate, 0), AT(Settings, mode, 4), AT(Settings, width, 8),
    AT(Settings, height, 12), AT(Settings, snap, 16), AT(Settings, hold_ms, 20),
    AT(Settings, steering, 24), AT(Settings, ram_bytes, 28), AT(Settings, stack_bytes, 32),
    AT(Settings, entities, 36), AT(Settings, draws, 40), AT(Settings, instructions, 44),
    AT(Settings, guard_bytes, 48), AT(Settings, components, 52), AT(Settings, particles, 56),
    AT(Settings, rewind, 60), AT(Settings, states, 64),

    NUMBER(ASSET_SPRITE, 1), NUMBER(ASSET_ART, 2), NUMBER(ASSET_MAP, 3), NUMBER(ASSET_SOUND, 4),
    NUMBER(ASSET_DATA, 5), NUMBER(ASSET_FONT, 6), NUMBER(ART_CELL_BYTES, 8),

    SIZE(GlyphsHeader, 16), AT(GlyphsHeader, height, 0), AT(GlyphsHeader, ascent, 4),
    AT(GlyphsHeader, space, 8), SIZE(Glyph, 16), AT(Glyph, codepoint, 0), AT(Glyph, offset, 4),
    AT(Glyph, left, 8), AT(Glyph, top, 10), AT(Glyph, width, 12), AT(Glyph, height, 13),
    AT(Glyph, advance, 14),

    NUMBER(ENCODING_PCM, 0), NUMBER(ENCODING_ADPCM, 1), NUMBER(ENCODING_SCORE, 2),
    NUMBER(ADPCM_BLOCK_FRAMES, 512), NUMBER(ADPCM_BLOCK_BYTES, 260), NUMBER(WAVE_TABLE, 5),
    AT(Instrument, wave, 0), AT(Instrument, duty, 4), AT(Instrument, volume, 8),
    AT(Instrument, pan, 12), AT(Instrument, attack, 16), AT(Instrument, decay, 20),
    AT(Instrument, sustain, 24), AT(Instrument, release, 28), AT(Instrument, slide, 32),
    AT(Instrument, vibrato, 36), AT(Instrument, vibrato_rate, 40),
    AT(Instrument, arpeggio_time, 44), AT(Instrument, lowpass, 48), AT(Instrument, highpass, 52),
    AT(Instrument, resonance, 56), NUMBER(INSTRUMENT_AT_ARPEGGIO, 80),
    NUMBER(INSTRUMENT_AT_TABLE, 96),
};

static const Frozen STATES[] = {
    SIZE(Particle, 48), AT(Particle, at, 0), AT(Particle, from, 8), AT(Particle, velocity, 16),
    AT(Particle, gravity, 24), AT(Particle, keeps, 28), AT(Particle, sprite, 32),
    AT(Particle, age, 36), AT(Particle, life, 38), AT(Particle, colours, 40),
    AT(Particle, colour_count, 44), AT(Particle, size, 45), AT(Particle, layer, 46),

    AT(Layout, size_bytes, 32), AT(Layout, capacity, 36), AT(Layout, address, 40),
    AT(Layout, is_watched, 44), AT(Layout, field_count, 48), AT(Layout, fields, 52),
    SIZE(Field, 48), AT(Field, type, 32), AT(Field, offset, 36), AT(Field, size_bytes, 40),

    SIZE(PoolSlot, 8), AT(PoolSlot, generation, 0), SIZE(Vec, 8), AT(Vec, x, 0),
    SIZE(Area, 16), AT(Area, left, 0), AT(Area, top, 4), AT(Area, right, 8),
    SIZE(ScoreTable, 160), SIZE(ScoreView, 176), NUMBER(OWNER_ARRIVED, 1 << 25),
    NUMBER(INPUT_DEVICES, 5), NUMBER(INPUT_KEY_WORDS, 5), NUMBER(INPUT_AXES, 6),
    NUMBER(VOICE_COUNT, 16), NUMBER(SOUND_PLAY, 1), NUMBER(SOUND_TONE, 2),

    NUMBER(JOURNAL_START, 1), NUMBER(JOURNAL_STATE, 2), NUMBER(JOURNAL_TICK, 3),
    NUMBER(INPUT_EVENT_RESUME, 128), NUMBER(INPUT_EVENT_LAPSE, 129),
    NUMBER(INPUT_EVENT_KEY_RESUME, 130), NUMBER(INPUT_EVENT_KEY_LAPSE, 131),
    NUMBER(INPUT_EVENT_AXIS, 132), NUMBER(INPUT_EVENT_SCORES, 133), NUMBER(INPUT_EVENT_REPEAT, 134),
};

// A cart's code has these offsets compiled in.
static const Frozen COMPONENTS[] = {
    SIZE(Body, 32), AT(Body, x, 0), AT(Body, y, 4), AT(Body, vx, 8), AT(Body, vy, 12),
    AT(Body, gravity, 16), AT(Body, bounce, 20), AT(Body, radius, 24),

    SIZE(Collider, 28), AT(Collider, w, 0), AT(Collider, h, 4), AT(Collider, radius, 8),
    AT(Collider, x, 12), AT(Collider, y, 16), AT(Collider, layers, 20),

    SIZE(Look, 32), AT(Look, asset, 0), AT(Look, frame, 4), AT(Look, depth, 8), AT(Look, age, 12),
    AT(Look, x, 16), AT(Look, y, 18), AT(Look, animation, 20), AT(Look, layer, 22),
    AT(Look, flip_x, 23), AT(Look, flip_y, 24), AT(Look, hidden, 25), AT(Look, by_y, 26),
    AT(Look, finished, 27), AT(Look, flash_ticks, 28), AT(Look, flash_colour, 30),

    SIZE(Lifetime, 4),

    SIZE(Burst, 52), AT(Burst, count, 0), AT(Burst, seconds, 4), AT(Burst, speed, 8),
    AT(Burst, angle, 12), AT(Burst, spread, 16), AT(Burst, radius, 20), AT(Burst, vx, 24),
    AT(Burst, vy, 28), AT(Burst, gravity, 32), AT(Burst, drag, 36), AT(Burst, sprite, 40),
    AT(Burst, colours, 44), AT(Burst, size, 48), AT(Burst, layer, 49),
};
// clang-format on

TEST(maps_lie_as_in_version_1) {
    assert_frozen(MAPS, COUNT_OF(MAPS));
}

TEST(settings_fonts_and_sounds_lie_as_in_version_1) {
    assert_frozen(CARTS, COUNT_OF(CARTS));
}

TEST(states_and_replays_lie_as_in_version_1) {
    assert_frozen(STATES, COUNT_OF(STATES));
}

TEST(what_carts_share_with_the_console_lies_as_in_version_1) {
    assert_frozen(COMPONENTS, COUNT_OF(COMPONENTS));
}
