// What Aseprite's format allows, in files that are put together here.
#include "tests/support/studio.h"
#include "tools/pack/import/pictures/blend.h"
#include "tools/pack/import/pictures/load.h"

enum { OPACITY = 1, GROUP_BLENDING = 2 };
enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
enum { PLAIN, GROUP, TILES };

static Buffer file;
static size_t frame_start;

// Numbers of the sizes that `sizes` has as digits.
static Bytes fields(const char *sizes, const int64_t *values) {
    Buffer out = {0};
    for (; *sizes; sizes++) {
        buffer_add(&out, values++, (size_t)(*sizes - '0'));
    }
    return buffer_bytes(&out);
}
#define FIELDS(sizes, ...) fields(sizes, (const int64_t[]){__VA_ARGS__})

static void frame(int ms) {
    frame_start = file.size;
    buffer_add(&file, FIELDS("422224", 16, 0xF1FA, 0, ms, 0, 0).data, 16);
    file.data[6]++;
}

static void begin(int width, int height, int depth, int flags) {
    file = (Buffer){0};
    memcpy(buffer_add(&file, NULL, 128),
           FIELDS("42222242", 0, 0xA5E0, 0, width, height, depth, flags, 70).data, 20);
    frame(0);
}

static void chunk(int type, Bytes head, Bytes tail) {
    buffer_add(&file, FIELDS("42", 6 + head.size + tail.size, type).data, 6);
    buffer_add(&file, head.data, head.size);
    buffer_add(&file, tail.data, tail.size);
    uint8_t *header = file.data + frame_start;
    put_u32(header, (uint32_t)(file.size - frame_start));
    put_u32(header + 12, get_u32(header + 12) + 1);
}

static void layer(int flags, int type, int depth, int mode, int opacity) {
    chunk(0x2004, FIELDS("2224211224", flags, type, depth, 0, mode, opacity, 0, 0, 0, 7),
          BYTES_OF(""));
}

static Bytes rgba(const char *rows) {
    Raster raster = raster_of_letters(rows);
    Buffer out = {0};
    for (int i = 0; i < raster.size.x * raster.size.y; i++) {
        buffer_add_u32(&out, __builtin_bswap32(raster.pixels[i] << 8 | raster.pixels[i] >> 24));
    }
    return buffer_bytes(&out);
}

static void packed_cel(int index, Point at, int z, Point size, Bytes pixels) {
    chunk(0x2005, FIELDS("2221224122", index, at.x, at.y, 255, 2, z, 0, 0, size.x, size.y),
          deflated(pixels));
}

static void cel(int index, int x, int z, const char *rows) {
    packed_cel(index, (Point){x, 0}, z, raster_of_letters(rows).size, rgba(rows));
}

static void linked_cel(int index, int to_frame) {
    chunk(0x2005, FIELDS("222122412", index, 0, 0, 255, 1, 0, 0, 0, to_frame), BYTES_OF(""));
}

static void tag(const char *name, int from, int to, int direction, int repeats) {
    chunk(0x2018,
          FIELDS("282212822", 1, 0, from, to, direction, repeats, 0, 0, (int64_t)strlen(name)),
          bytes_of_string(name));
}

static void save(void) {
    write_bytes("game/assets/a.aseprite", buffer_bytes(&file));
}

static void assert_flattens_to(const char *rows) {
    save();
    packed("");
    assert_looks("SPR_A", rows);
}

TEST(hidden_and_reference_layers_are_left_out_and_links_repeat_a_cel) {
    begin(3, 1, 32, OPACITY);
    layer(VISIBLE, PLAIN, 0, 0, 255);
    layer(0, GROUP, 0, 0, 255);
    layer(VISIBLE, PLAIN, 1, 0, 255);
    layer(VISIBLE | REFERENCE, PLAIN, 0, 0, 255);
    layer(0, PLAIN, 0, 0, 255);
    cel(0, 0, 0, "rg");
    for (int index = 2; index < 5; index++) {
        cel(index, 0, 0, "www");
    }
    frame(0);
    linked_cel(0, 0);
    frame(0);
    chunk(0x2005, FIELDS("2221224122", 0, -1, 0, 255, 0, 0, 0, 0, 5, 1), rgba("kbcmk")); // Raw.
    assert_flattens_to("rg.rg.bcm");
}

TEST(a_cels_z_index_moves_it_among_the_layers) {
    begin(3, 1, 32, OPACITY);
    for (int i = 0; i < 3; i++) {
        layer(VISIBLE, PLAIN, 0, 0, 255);
    }
    cel(0, 0, 1, "rr");
    cel(1, 0, 0, "ggg");
    cel(2, 1, 0, "b");
    assert_flattens_to("rbg");
}

TEST_ROWS(a_group_blends_as_one_only_if_the_file_says_so, 2) {
    begin(2, 1, 32, OPACITY | (row ? GROUP_BLENDING : 0));
    layer(VISIBLE, PLAIN, 0, 0, 255);
    layer(VISIBLE, GROUP, 0, BLEND_MULTIPLY, row ? 255 : 0);
    layer(VISIBLE, PLAIN, 1, 0, 255);
    layer(VISIBLE, GROUP, 0, 0, 255);
    layer(VISIBLE, PLAIN, 1, BLEND_DIFFERENCE, 255);
    cel(0, 0, 0, "yy");
    cel(2, 0, 0, "c");
    cel(4, 1, 0, "r");
    assert_flattens_to(row ? "gr" : "cg");
}

// Worked out from W3C's formulas in floating point, for 0x4080c0 under 0xd06020.
static const uint32_t BLENDED[BLEND_MODES] = {0xD06020, 0x343018, 0xDCB0C8, 0x686191, 0x406020,
                                              0xD080C0, 0xFFCDDC, 0x150000, 0xB96030, 0x68709C,
                                              0x9020A0, 0xA880B0, 0xB26132, 0x2D85DD, 0xC95919,
                                              0x4787C7, 0xFFE0E0, 0x0020A0, 0x4EFFFF};

TEST_ROWS(every_blend_mode_follows_its_formula, BLEND_MODES) {
    Argb got = blend((BlendMode)row, 0xFF4080C0, 0xFFD06020, 255);
    for (int shift = 0; shift < 24; shift += 8) {
        ck_assert_msg(abs_int((int)(got >> shift & 255) - (int)(BLENDED[row] >> shift & 255)) <= 1,
                      "%08x", got);
    }
    ck_assert_uint_eq(blend((BlendMode)row, 0, 0xFFD06020, 200), 0xC8D06020);
}

TEST(an_index_is_transparent_but_on_the_background_and_palettes_may_change) {
    begin(2, 1, 8, OPACITY);
    file.data[28] = 1;
    chunk(0x0011, FIELDS("211111111", 1, 0, 2, 63, 0, 0, 0, 63, 0), BYTES_OF(""));
    layer(VISIBLE | BACKGROUND, PLAIN, 0, 0, 0);
    layer(VISIBLE, PLAIN, 0, 0, 255);
    packed_cel(0, (Point){0, 0}, 0, (Point){2, 1}, BYTES_OF("\1\0"));
    packed_cel(1, (Point){0, 0}, 0, (Point){2, 1}, BYTES_OF("\1\1"));
    frame(0);
    chunk(0x2019, FIELDS("4448211112", 2, 0, 0, 0, 1, 0, 0, 255, 255, 4), BYTES_OF("blue"));
    linked_cel(0, 0);
    assert_flattens_to("grgb");
}

TEST(the_oldest_palette_has_the_number_and_the_levels_that_aseprite_gives_it) {
    begin(1, 1, 8, 0);
    chunk(11, FIELDS("211111", 1, 1, 1, 11, 48, 63), BYTES_OF(""));
    layer(VISIBLE, PLAIN, 0, 0, 0);
    packed_cel(0, (Point){0, 0}, 0, (Point){1, 1}, BYTES_OF("\1"));
    save();
    packed("");
    ck_assert_uint_eq(extracted("SPR_A").pixels[0], 0xFF2CC3FF);
}

TEST(the_tiles_of_a_tilemap_layer_flip) {
    begin(10, 2, 32, OPACITY);
    Bytes tiles = deflated(rgba("../../rg/bw"));
    chunk(0x2023, FIELDS("444228824", 7, 6, 2, 2, 2, 0, 0, 0, tiles.size), tiles);
    layer(VISIBLE, TILES, 0, 0, 255);
    chunk(0x2005,
          FIELDS("22212241222444482", 0, 0, 0, 255, 3, 0, 0, 0, 5, 1, 32, 0x1FFFFFFF, 0x80000000,
                 0x40000000, 0x20000000, 0, 0),
          deflated(FIELDS("44444", 0, 0x80000001, 0x40000001, 0x20000001, 0xA0000001)));
    assert_flattens_to("..grbwrbbr/..wbrggwwg");
}

TEST(tags_become_animations_and_cart_ini_may_replace_them) {
    begin(1, 1, 32, OPACITY);
    tag("back", 0, 2, 1, 3);
    tag("swing", 0, 2, 2, 0);
    tag("thrice", 0, 2, 3, 3);
    tag("still", 2, 9, 2, 0);
    tag("back", 0, 0, 0, 0);
    tag("old", 0, 0, 0, 0);
    frame(20);
    frame(30);
    save();
    Cart cart = packed("[asset a]\nanimation old = 1 5ms once");
    ck_assert_str_eq(animations_of(asset_named(&cart, "SPR_A").bytes),
                     ": 0@70 1@20 2@30 x0\n"
                     "back: 2@30 1@20 0@70 x3\n"
                     "swing: 0@70 1@20 2@30 1@20 x0\n"
                     "thrice: 2@30 1@20 0@70 1@20 2@30 1@20 0@70 x1\n"
                     "still: 2@30 x0\n"
                     "old: 1@5 x1\n");
}

enum { FORWARD, REVERSE, PING_PONG, PING_PONG_REVERSE };

// An outer tag over frames 0 to 4, up to two within it, and the frames that the outer one shows.
static const struct {
    int direction, repeats;
    int inner[2][4];
    const char *frames;
} NESTINGS[] = {
    {FORWARD, 0, {{1, 2, FORWARD, 3}}, "012121234"},
    {FORWARD, 2, {{0, 1, REVERSE, 0}, {2, 4, PING_PONG, 0}}, "1023432"},
    {REVERSE, 0, {{1, 2, FORWARD, 2}}, "4321210"},
    {PING_PONG, 2, {{2, 3, REVERSE, 2}}, "0132324232310"},
    {PING_PONG, 0, {{3, 4, FORWARD, 2}}, "012343434321"},
    {FORWARD, 0, {{1, 3, FORWARD, 2}, {2, 2, FORWARD, 3}}, "012223122234"},
    {FORWARD, 0, {{1, 2, FORWARD, 2}, {2, 3, FORWARD, 2}}, "0121223234"},
    {FORWARD, 0, {{0, 4, REVERSE, 2}}, "01234"},
};

TEST_ROWS(a_tag_plays_those_within_it_with_their_repeats, COUNT_OF(NESTINGS)) {
    begin(1, 1, 32, OPACITY);
    for (int i = 0; i < 2 && NESTINGS[row].inner[i][1]; i++) {
        const int *inner = NESTINGS[row].inner[i];
        tag(i ? "b" : "a", inner[0], inner[1], inner[2], inner[3]);
    }
    tag("outer", 0, 4, NESTINGS[row].direction, NESTINGS[row].repeats);
    for (int i = 0; i < 4; i++) {
        frame(0);
    }
    save();
    Cart cart = packed("");
    Bytes sprite = asset_named(&cart, "SPR_A").bytes;
    Bytes steps = animation_at(sprite, animation_count(sprite) - 1).steps;
    Buffer shown = {0};
    for (uint32_t at = 0; at < steps.size; at += ANIMATION_STEP_BYTES) {
        buffer_format(&shown, "%u", get_u32(steps.data + at));
    }
    ck_assert_str_eq(buffer_string(&shown), NESTINGS[row].frames);
    ck_assert_uint_eq(animation_at(sprite, 0).steps.size, 5 * ANIMATION_STEP_BYTES);
}

TEST(repeats_within_repeats_stop_at_the_limit) {
    begin(1, 1, 32, OPACITY);
    for (int i = 0; i < 8; i++) {
        tag(heap_format("t%d", i), 0, 8 - i, FORWARD, 65535);
        frame(0);
    }
    save();
    assert_refused("", "65536 steps in all");
}

TEST(wide_and_tall_pixels_keep_their_shape) {
    begin(2, 1, 32, OPACITY);
    layer(VISIBLE, PLAIN, 0, 0, 255);
    cel(0, 0, 0, "r.");
    memcpy(file.data + 34, "\4\2", 2);
    assert_flattens_to("rr..");
    memcpy(file.data + 34, "\1\2", 2);
    assert_flattens_to("r./r.");
    Cart cart = packed("[asset a]\nframe = 1x1");
    Sprite cut = sprite_of(asset_named(&cart, "SPR_A").bytes);
    ck_assert(cut.width == 1 && cut.height == 2 && cut.frames == 2);
}

TEST(an_indexed_file_keeps_its_indices_and_as_the_palette_its_order) {
    begin(2, 1, 8, OPACITY | GROUP_BLENDING);
    chunk(0x0004, FIELDS("211", 1, 0, 4), BYTES_OF("\0\0\0\xFF\0\0\0\0\0\xFF\0\0"));
    layer(VISIBLE, GROUP, 0, BLEND_MULTIPLY, 255);
    layer(VISIBLE, PLAIN, 1, 0, 255);
    packed_cel(1, (Point){0, 0}, 0, (Point){2, 1}, BYTES_OF("\3\2"));
    save();
    write_bytes("game/p.ase", buffer_bytes(&file));
    Cart cart = packed("[screen]\npalette = p.ase");
    assert_looks("PALETTE", "krkr");
    ck_assert_mem_eq(sprite_of(asset_named(&cart, "SPR_A").bytes).pixels, "\3\2", 2);
}

TEST(a_file_keeps_its_name_and_its_section_beside_its_export) {
    begin(1, 1, 32, OPACITY);
    layer(VISIBLE, PLAIN, 0, 0, 255);
    cel(0, 0, 0, "r");
    frame(0);
    cel(0, 0, 0, "g");
    write_bytes("game/assets/art/a.aseprite", buffer_bytes(&file));
    write_picture("game/assets/art/a.png", "bw");
    packed("[asset a]\nanimation = 1 0");
    assert_looks("SPR_A", "rg");
    assert_looks("SPR_ART_A_PNG", "bw");
}

TEST(a_file_that_is_cut_short_anywhere_is_refused) {
    begin(2, 1, 32, OPACITY);
    layer(VISIBLE, PLAIN, 0, 0, 255);
    cel(0, 0, 0, "rg");
    for (uint32_t size = 0; size <= file.size; size++) {
        Raster raster;
        ck_assert(raster_decode((Where){&(Report){0}, "a", 0}, (Bytes){file.data, size}, &raster) ==
                  (size == file.size));
    }
}

TEST(aseprite_files_past_a_limit_are_refused) {
    begin(8192, 2048, 32, OPACITY);
    frame(0);
    save();
    assert_refused("", "is 8192x2048 in 2 frames, and the limits are");

    begin(1, 1, 8, OPACITY);
    layer(VISIBLE, PLAIN, 0, 0, 255);
    packed_cel(0, (Point){0, 0}, 0, (Point){4096, 4096}, BYTES_OF("short"));
    save();
    assert_refused("", "a cel does not inflate to its size");
    for (int i = 0; i < 20; i++) {
        frame(0);
        linked_cel(0, 0);
    }
    save();
    assert_refused("", "the layers of all frames may have");

    begin(1, 1, 32, OPACITY);
    for (int depth = 0; depth < 34; depth++) {
        layer(VISIBLE, GROUP, depth, 0, 255);
    }
    save();
    assert_refused("", "in groups 32 deep");
}

static void named_layer(int flags, int type, int depth, const char *name) {
    chunk(0x2004, FIELDS("222421122", flags, type, depth, 0, 0, 255, 0, 0, (int64_t)strlen(name)),
          bytes_of_string(name));
}

TEST(layers_are_chosen_or_left_out_by_name) {
    static const char *const CHOICES[][2] = {
        {"", "rg..y"},
        {"layers = sketch", "...c."},
        {"layers = BODY , sky", "rg..."},
        {"layers = body/hat", "..b.."},
        {"skip_layers = body", "r...y"},
        {"skip_layers = hat", "rg..."},
        {"layers = body, hat\nskip_layers = left arm #2", "..b.y"},
    };
    begin(5, 1, 32, OPACITY);
    named_layer(VISIBLE, PLAIN, 0, "Sky");
    named_layer(VISIBLE, GROUP, 0, "Body");
    named_layer(VISIBLE, PLAIN, 1, "Left arm #2");
    named_layer(0, PLAIN, 1, "Hat");
    named_layer(0, PLAIN, 0, "Sketch");
    named_layer(VISIBLE, PLAIN, 0, "Hat");
    for (int i = 0; i < 5; i++) {
        cel(i + (i > 0), i, 0, heap_format("%c", "rgbcy"[i]));
    }
    save();
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++) {
        packed(heap_format("[asset a]\n%s", CHOICES[i][0]));
        assert_looks("SPR_A", CHOICES[i][1]);
    }
    assert_refused("[asset a]\nlayers = sky/hat", "no layer 'sky/hat'. Choose among 'Sky', 'Body'");
    assert_refused("[asset a]\nskip_layers = ,", "skip_layers is empty");
    write_picture("game/assets/b.png", "r");
    assert_refused("[asset b]\nlayers = sky", "is no Aseprite file");
}

static void slice(const char *name, int keys, int flags, Bytes rest) {
    Buffer tail = {0};
    buffer_add(&tail, name, strlen(name));
    buffer_add(&tail, rest.data, rest.size);
    chunk(0x2022, FIELDS("4442", keys, flags, 0, (int64_t)strlen(name)), buffer_bytes(&tail));
}

TEST(slices_have_their_borders_and_pivots_in_each_frame) {
    begin(16, 8, 32, OPACITY);
    slice("door", 1, 0, FIELDS("44444", 0, 9, 1, 4, 6));
    write_bytes("game/assets/sheet.aseprite", buffer_bytes(&file));
    slice("box", 3, 3,
          FIELDS("444444444444444444444444444444444", 1, 2, 1, 9, 7, 1, 2, 5, 1, -3, 4, 2, 0, 0, 0,
                 0, 0, 0, 0, 0, 0, 0, 3, -1, 0, 3, 3, 1, 1, 1, 1, 0, 0));
    tag("run", 0, 1, 0, 0);
    for (int i = 0; i < 4; i++) {
        frame(0);
    }
    save();
    write_file("game/cart.ini", "[asset sheet]\nframe = 8x8");
    write_game(
        "static void say(CtAsset a, int frame, const char *name) { CtSlice s = ct_slice(a, frame, name);"
        "  ct_log(\"%d %d %d %d, %d %d %d %d, %d %d\", s.x, s.y, s.w, s.h, s.left, s.top, s.right, s.bottom, s.pivot_x, s.pivot_y); }"
        "void cart_tick(void) { for (int i = 0; i < 5; i++) { say(SPR_A, i, \"box\"); } say(SPR_A, 4, NULL);"
        "  say(SPR_SHEET, 0, \"door\"); say(SPR_SHEET, 1, \"door\"); ct_nine_slice(SPR_A, 0, \"bx\", 0, 0, 9, 9); }");
#define NO_SLICE "0 0 0 0, 0 0 0 0, 0 0\n"
    for (int is_cached = 0; is_cached < 2; is_cached++) {
        Outcome run = run_game("--ticks 1");
        ck_assert_str_eq(run.out,
                         NO_SLICE "2 1 9 7, 1 2 3 4, -1 5\n" NO_SLICE
                                  "-1 0 3 3, 1 1 1 1, -1 0\n-1 0 3 3, 1 1 1 1, -1 0\n"
                                  "9 1 4 6, 0 0 0 0, 11 4\n" NO_SLICE "1 1 4 6, 0 0 0 0, 3 4\n");
        assert_contains(run.err, "has no slice of");
    }
}
