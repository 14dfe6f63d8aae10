// PNGs that bend their specification or are damaged, put together here.
#include <zlib.h>

#include "tests/support/studio.h"

enum { INDEXED = 3, RGBA = 6 };

static Buffer file;

static void chunk(const char *type, Bytes body) {
    buffer_add_u32(&file, __builtin_bswap32(body.size));
    buffer_add(&file, type, 4);
    buffer_add(&file, body.data, body.size);
    uint32_t sum = (uint32_t)crc32(0, file.data + file.size - body.size - 4, body.size + 4);
    buffer_add_u32(&file, __builtin_bswap32(sum));
}

// Of one row.
static void begin(uint8_t width, uint8_t kind) {
    const uint8_t header[] = {0, 0, 0, width, 0, 0, 0, 1, 8, kind, 0, 0, 0};
    file = (Buffer){0};
    buffer_format(&file, "\x89PNG\r\n\x1a\n");
    chunk("IHDR", (Bytes){header, sizeof header});
}

static void finish(Bytes row) {
    chunk("IDAT", deflated(row));
    chunk("IEND", BYTES_OF(""));
    write_bytes("game/assets/a.png", buffer_bytes(&file));
}

TEST(an_index_past_the_palette_is_black) {
    begin(4, INDEXED);
    chunk("PLTE", BYTES_OF("\xFF\0\0"));
    finish(BYTES_OF("\0\0\1\x80\xFF"));
    packed("");
    assert_looks("SPR_A", "rkkk");
}

TEST(transparency_that_does_not_fit_the_picture_is_no_obstacle) {
    begin(2, INDEXED);
    chunk("PLTE", BYTES_OF("\xFF\0\0\0\xFF\0"));
    chunk("tRNS", BYTES_OF("\0\xFF\xFF\xFF"));
    finish(BYTES_OF("\0\0\1"));
    packed("");
    assert_looks("SPR_A", ".g");

    begin(1, RGBA);
    chunk("tRNS", BYTES_OF("\0\0\0\0\0\xFF"));
    finish(BYTES_OF("\0\0\0\xFF\xFF"));
    packed("");
    assert_looks("SPR_A", "b");
}

TEST(a_wrong_checksum_counts_only_where_the_pixels_depend_on_it) {
    for (int is_palette = 0; is_palette < 2; is_palette++) {
        begin(1, INDEXED);
        chunk("PLTE", BYTES_OF("\xFF\0\0"));
        if (!is_palette) {
            chunk("tEXt", BYTES_OF("a\0b"));
        }
        file.data[file.size - 5] ^= 0xFF;
        finish(BYTES_OF("\0\0"));
        ck_assert_int_eq(try_packing("").status, is_palette);
    }
    assert_refused("", "a.png: error: the PNG is damaged: PLTE: CRC error");
}

TEST(an_animated_png_says_that_it_gives_one_frame) {
    begin(1, RGBA);
    chunk("acTL", BYTES_OF("\0\0\0\2\0\0\0\0"));
    finish(BYTES_OF("\0\0\0\xFF\xFF"));
    assert_contains(try_packing("").err, "warning: only one frame of an animated PNG is read");
}
