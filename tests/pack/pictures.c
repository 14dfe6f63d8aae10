// GIF, BMP, JPEG and TGA, and the indices of indexed art. The files are put together here.
#include <stb_image_write.h>

#include "tests/pack/indexed_png.h"

static Buffer file;

static void add(Bytes bytes) {
    buffer_add(&file, bytes.data, bytes.size);
}

static void save(const char *name) {
    write_bytes(heap_format("game/assets/%s", name), buffer_bytes(&file));
}

// Its palette is red, green, blue, and red again.
static void begin_gif(uint8_t width) {
    file = (Buffer){0};
    buffer_format(&file, "GIF89a%c%c\1%c\x81\1%c", width, 0, 0, 0);
    add(BYTES_OF("\xFF\0\0\0\xFF\0\0\0\xFF\xFF\0\0"));
}

enum { KEEP = 1, CLEAR, RESTORE };

// Pixels are digits, and '.' is transparent. A clear code before each keeps the codes at 8 bits.
static void add_image(uint8_t x, const char *pixels, uint8_t hundredths, int afterwards) {
    uint8_t width = (uint8_t)strlen(pixels);
    buffer_add(&file,
               (uint8_t[]){'!', 0xF9, 4, (uint8_t)(afterwards << 2 | 1), hundredths, 0, 9, 0}, 8);
    buffer_add(&file, (uint8_t[]){',', x, 0, 0, 0, width, 0, 1, 0, 0, 7, 2 * width + 1}, 12);
    for (; *pixels; pixels++) {
        buffer_add(&file, (uint8_t[]){0x80, *pixels == '.' ? 9 : *pixels - '0'}, 2);
    }
    add(BYTES_OF("\x81\0"));
}

static const char *animations_of_a(void) {
    Cart cart = packed("");
    return animations_of(asset_named(&cart, "SPR_A").bytes);
}

TEST(a_gif_has_its_frames_and_their_times) {
    begin_gif(3);
    add_image(0, "00", 5, KEEP);
    add_image(1, "11", 0, RESTORE);
    add_image(0, "2.", 200, CLEAR);
    add_image(2, "11", 2, KEEP);
    add(BYTES_OF(";"));
    save("a.gif");
    ck_assert_str_eq(animations_of_a(), ": 0@50 1@100 2@2000 3@20 x1\n");
    assert_looks("SPR_A", "rr.rggbr...g");
}

TEST_ROWS(a_gif_repeats_as_often_as_it_says, 2) {
    begin_gif(1);
    buffer_format(&file, "!\xFF\x0BNETSCAPE2.0\3\1%c%c%c", 2 * row, 0, 0);
    add_image(0, "0", 2, KEEP);
    add_image(0, "1", 2, KEEP);
    save("a.gif");
    ck_assert_str_eq(animations_of_a(), row ? ": 0@20 1@20 x3\n" : ": 0@20 1@20 x0\n");
}

TEST(a_gif_that_is_cut_short_or_stands_for_too_much_is_refused) {
    begin_gif(2);
    add_image(0, "00", 2, KEEP);
    add_image(0, "11", 2, KEEP);
    file.size -= 3;
    save("a.gif");
    assert_refused("", "a.gif: error: the GIF is damaged or cut short");
    file.size += 3;
    memcpy(file.data + 6, (uint16_t[]){4096, 4096}, 4);
    save("a.gif");
    assert_refused("", "the picture is 4096x4096 in 2 frames, and the limits are");
}

static void add_written(void *user, void *data, int size) {
    buffer_add(&file, data, (size_t)size);
}

TEST_ROWS(a_bmp_or_a_tga_is_a_sprite_unless_it_is_cut_short, 2) {
    const char *name = row ? "a.tga" : "a.BMP";
    stbi_write_tga_with_rle = 0;
    (row ? stbi_write_tga_to_func : stbi_write_bmp_to_func)(add_written, NULL, 2, 2, 3,
                                                            "\xFF\0\0\0\xFF\0\0\0\xFF\xFF\xFF\xFF");
    save(name);
    packed("");
    assert_looks("SPR_A", "rg/bw");
    file.size -= 5;
    save(name);
    assert_refused("", "the picture is cut short");
}

// Blocks of 8x8 pixels, in which a JPEG keeps black and white exactly.
static void write_jpeg(const char *rows, Bytes notes) {
    Raster small = raster_of_letters(rows);
    Raster large = raster_sample(small, box_at(0, 0, small.size.x, small.size.y),
                                 (Point){8 * small.size.x, 8 * small.size.y});
    file = (Buffer){0};
    stbi_write_jpg_to_func(add_written, NULL, large.size.x, large.size.y, 4, large.pixels, 100);
    Bytes plain = buffer_bytes(&file);
    file = (Buffer){0};
    add(bytes_slice(plain, 0, 2));
    add(notes);
    add(bytes_slice(plain, 2, plain.size - 2));
    save("a.jpg");
}

static const char *const TURNED[] = {"wwk/kkk",  "kww/kkk",  "kkk/kww",  "kkk/wwk",
                                     "wk/wk/kk", "kw/kw/kk", "kk/kw/kw", "kk/wk/wk"};

TEST_ROWS(a_jpeg_is_a_sprite_that_stands_as_its_camera_did, COUNT_OF(TURNED)) {
    uint8_t notes[] = "\xFF\xE1\0\x22"
                      "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0";
    *(uint8_t *)memchr(notes, '?', sizeof notes) = (uint8_t)(row + 1);
    write_jpeg(TURNED[0], (Bytes){notes, sizeof notes - 1});
    packed("");
    Raster large = extracted("SPR_A");
    ck_assert_str_eq(letters_of(raster_sample(large, box_at(0, 0, large.size.x, large.size.y),
                                              (Point){large.size.x / 8, large.size.y / 8})),
                     TURNED[row]);
}

TEST(a_jpegs_colours_give_way_and_its_name_too) {
    uint8_t noise[32 * 32 * 3];
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = (uint8_t)random_u32();
    }
    stbi_write_jpg_to_func(add_written, NULL, 32, 32, 3, noise, 100);
    save("photo.jpeg");
    save("a.jpg");
    write_file("game/assets/art/a.sprite", "x = #123456\nx");
    assert_contains(try_packing("").err, "warning: JPEGs, backdrops");
    ck_assert_uint_eq(extracted("SPR_A").pixels[0], 0xFF123456);
    ck_assert_int_eq(extracted("SPR_A_JPG").size.x, 32);
}

TEST(a_picture_or_a_sound_that_cannot_be_read_says_that_it_is_data) {
    write_file("game/assets/a.webp", "RIFF");
    assert_contains(try_packing("").err, "a.webp: warning: this kind of file cannot be shown");
    ck_assert_str_eq(try_packing("[asset a.webp]\nkind = data").err, "");
}

#define BGR_PALETTE(pad) "\0\0\xFF" pad "\0\xFF\0" pad "\xFF\0\0" pad "\0\0\xFF" pad

// Each has the GIF's palette, and the pixels 3, 2, 0 and 3.
static const char *write_indexed(int kind) {
    file = (Buffer){0};
    if (kind == 0) {
        begin_gif(4);
        add_image(0, "3203", 0, KEEP);
        return "a.gif";
    }
    if (kind == 1) {
        add(BYTES_OF("BM"));
        buffer_add(&file, (uint32_t[]){74, 0, 70, 40, 4, 1, 1 | 4 << 16, 0, 4, 0, 0, 4, 0}, 52);
        add(BYTES_OF(BGR_PALETTE("\0") "\x32\x03\0\0"));
        return "a.bmp";
    }
    if (kind == 2) {
        add(BYTES_OF("\0\1\1\0\0\4\0\x18\0\0\0\0\4\0\1\0\x08\0" BGR_PALETTE("") "\3\2\0\3"));
        return "a.tga";
    }
    file = indexed_png(BYTES_OF("\xFF\0\0\0\xFF\0\0\0\xFF\xFF\0\0\0\xFF\0\0\xFF\0"), BYTES_OF(""),
                       BYTES_OF("\0\3\2\0\3"));
    return "a.png";
}

static const uint8_t *pixels_of(const Cart *cart, const char *constant) {
    return sprite_of(asset_named(cart, constant).bytes).pixels;
}

TEST_ROWS(indexed_art_keeps_its_indices_and_as_the_palette_its_order, 4) {
    const char *name = write_indexed(row);
    save(name);
    write_bytes(heap_format("game/%s", name), buffer_bytes(&file));
    write_file(
        "game/assets/m.tmx",
        heap_format(
            "<map width='1' height='1' tilewidth='4' tileheight='1'><tileset firstgid='1'>"
            "<image source='%s'/></tileset><layer><data encoding='csv'>536870913</data></layer></map>",
            name));
    Cart cart = packed(heap_format("[screen]\npalette = %s", name));
    assert_looks("PALETTE", "rgbr");
    ck_assert_mem_eq(pixels_of(&cart, "SPR_A"), "\3\2\0\3", 4);
    ck_assert_mem_eq(pixels_of(&cart, "TILES_1X4"), "\3\2\0\3", 4);

    write_file("game/other.hex", "0000ff\nff0000\n00ff00\n00ff00");
    cart = packed("[screen]\npalette = other.hex");
    ck_assert_mem_eq(pixels_of(&cart, "SPR_A"), "\1\0\1\1", 4);
}

TEST(ldtks_stacked_tiles_keep_their_indices) {
    save(write_indexed(0));
    write_file("game/p.hex", "ff0000\n00ff00\n0000ff\nff0000");
    write_file("game/assets/m.ldtk",
               "{\"defs\":{\"tilesets\":[{\"uid\":1,\"relPath\":\"a.gif\",\"tileGridSize\":1}]},"
               "\"levels\":[{\"identifier\":\"A\",\"pxWid\":1,\"pxHei\":1,\"layerInstances\":[{"
               "\"__gridSize\":1,\"__cWid\":1,\"__cHei\":1,\"__tilesetDefUid\":1,\"gridTiles\":["
               "{\"px\":[0,0],\"src\":[2,0]},{\"px\":[0,0],\"src\":[0,0]}]}]}]}");
    Cart cart = packed("[screen]\npalette = p.hex");
    Map map = map_named(&cart, "MAP_M");
    ck_assert_int_eq(pixels_of(&cart, "TILES_1X1")[tile_in(&map, 0, 0, 0).frame], 3);
}
