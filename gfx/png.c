#include "gfx/png.h"

#define ZLIB_CONST
#include <zlib.h>

#include "kernel/cart/asset.h"

enum { CHUNK_HEAD_BYTES = 8, CHUNK_TAIL_BYTES = 4, OTHER_CHUNKS_BYTES = 1024 };
enum { FILTER_NONE = 0, FILTER_UP = 2 };

static voidpf take(voidpf arena, uInt count, uInt size) {
    return arena_take(arena, "png", (uint64_t)count * size);
}

static void give_back(voidpf arena, voidpf piece) {
    (void)arena;
    (void)piece;
}

static void put_big_endian(uint8_t *at, uint32_t value) {
    put_u32(at, __builtin_bswap32(value));
}

// Frames the `size` bytes that lie past the head of `chunk`, and returns where the next one starts.
static uint8_t *close_chunk(uint8_t *chunk, uint32_t type, uint32_t size) {
    put_big_endian(chunk, size);
    put_u32(chunk + 4, type);
    put_big_endian(chunk + CHUNK_HEAD_BYTES + size, (uint32_t)crc32(0, chunk + 4, size + 4));
    return chunk + CHUNK_HEAD_BYTES + size + CHUNK_TAIL_BYTES;
}

static uint8_t *add_header(uint8_t *chunk, Point size, bool is_rgba) {
    enum { DEPTH = 8, INDEXED = 3, RGBA = 6, SIZE = 13 };
    uint8_t *body = chunk + CHUNK_HEAD_BYTES;
    put_big_endian(body, (uint32_t)size.x);
    put_big_endian(body + 4, (uint32_t)size.y);
    memcpy(body + 8, (uint8_t[]){DEPTH, is_rgba ? RGBA : INDEXED, 0, 0, 0}, 5);
    return close_chunk(chunk, TAG('I', 'H', 'D', 'R'), SIZE);
}

static uint8_t *add_palette(uint8_t *chunk, const Canvas *canvas, const uint32_t rgb[256]) {
    int highest = 0;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            highest = max_int(highest, *canvas_at(canvas, x, y));
        }
    }
    uint32_t size = 3 * (uint32_t)(highest + 1);
    for (uint32_t i = 0; i < size; i++) {
        chunk[CHUNK_HEAD_BYTES + i] = (uint8_t)(rgb[i / 3] >> (16 - i % 3 * 8));
    }
    return close_chunk(chunk, TAG('P', 'L', 'T', 'E'), size);
}

static void feed(z_stream *stream, const uint8_t *bytes, int size) {
    stream->next_in = bytes;
    stream->avail_in = (uInt)size;
    ENSURE(deflate(stream, Z_NO_FLUSH) == Z_OK);
}

// The copies of a row are all zeros under the filter that subtracts the row above.
static void feed_row(z_stream *stream, const uint8_t *row, int width, int scale, uint8_t *line) {
    line[0] = FILTER_NONE;
    for (int x = 0; x < width; x++) {
        for (int i = 0; i < scale; i++) {
            line[1 + x * scale + i] = row[x];
        }
    }
    feed(stream, line, 1 + width * scale);
    line[0] = FILTER_UP;
    memset(line + 1, 0, (size_t)width * scale);
    for (int i = 1; i < scale; i++) {
        feed(stream, line, 1 + width * scale);
    }
}

static void feed_rgba_row(z_stream *stream, const uint8_t *row, int width, const uint32_t rgb[256],
                          uint8_t *line) {
    line[0] = FILTER_NONE;
    for (int x = 0; x < width; x++) {
        put_big_endian(line + 1 + 4 * (size_t)x,
                       row[x] == COLOUR_NONE ? 0 : rgb[row[x]] << 8 | 255);
    }
    feed(stream, line, 1 + 4 * width);
}

static bool encode(const Canvas *canvas, const uint32_t rgb[256], int scale, bool is_rgba,
                   Arena *arena, Bytes *png, Error *err) {
    enum { QUICK_LEVEL = 4 }; // Terminals get a PNG a frame.
    Point size = {canvas->width * scale, canvas->height * scale};
    z_stream stream = {.zalloc = take, .zfree = give_back, .opaque = arena};
    if (deflateInit(&stream, QUICK_LEVEL) != Z_OK) {
        return arena_check(arena, err) && error_set(err, ERR_DEVICE, "zlib would not start.");
    }
    uLong line_bytes = 1 + (uLong)size.x * (is_rgba ? 4 : 1);
    uLong most = deflateBound(&stream, line_bytes * size.y);
    uint8_t *line = arena_take(arena, "png", line_bytes);
    uint8_t *start = arena_take(arena, "png", most + OTHER_CHUNKS_BYTES);
    if (!start) {
        return arena_check(arena, err);
    }
    Bytes signature = BYTES_OF("\x89PNG\r\n\x1a\n");
    memcpy(start, signature.data, signature.size);
    uint8_t *chunk = add_header(start + signature.size, size, is_rgba);
    chunk = is_rgba ? chunk : add_palette(chunk, canvas, rgb);

    stream.next_out = chunk + CHUNK_HEAD_BYTES;
    stream.avail_out = (uInt)most;
    for (int y = 0; y < canvas->height; y++) {
        if (is_rgba) {
            feed_rgba_row(&stream, canvas_at(canvas, 0, y), canvas->width, rgb, line);
        } else {
            feed_row(&stream, canvas_at(canvas, 0, y), canvas->width, scale, line);
        }
    }
    ENSURE(deflate(&stream, Z_FINISH) == Z_STREAM_END);
    chunk = close_chunk(chunk, TAG('I', 'D', 'A', 'T'), (uint32_t)stream.total_out);
    chunk = close_chunk(chunk, TAG('I', 'E', 'N', 'D'), 0);
    *png = (Bytes){start, (uint32_t)(chunk - start)};
    return true;
}

bool png_encode(const Canvas *canvas, const uint32_t rgb[256], int scale, Arena *arena, Bytes *png,
                Error *err) {
    return encode(canvas, rgb, scale, false, arena, png, err);
}

bool png_encode_rgba(const Canvas *canvas, const uint32_t rgb[256], Arena *arena, Bytes *png,
                     Error *err) {
    return encode(canvas, rgb, 1, true, arena, png, err);
}
