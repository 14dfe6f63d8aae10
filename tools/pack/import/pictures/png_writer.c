#include "tools/pack/import/pictures/png_writer.h"

#include <png.h>
#include <zlib.h>

#include "tools/os/escape.h"
#include "tools/pack/import/pictures/apple_png.h"
#include "tools/pack/import/pictures/png.h"

#define MAGIC "\x89PNG\r\n\x1a\n"

enum { MAGIC_BYTES = 8, HEADER_BYTES = 13, AT_DEPTH = 8, AT_TYPE = 9 };

typedef struct {
    uint32_t type;
    Bytes data;
} Chunk;

static bool take_chunk(Bytes *rest, Chunk *chunk) {
    uint32_t size = rest->size >= 12 ? __builtin_bswap32(get_u32(rest->data)) : 0;
    if (!range_fits(12, size, rest->size)) {
        return false;
    }
    *chunk = (Chunk){get_u32(rest->data + 4), bytes_slice(*rest, 8, size)};
    *rest = bytes_slice(*rest, 12 + size, rest->size - 12 - size);
    return chunk->type != TAG('I', 'E', 'N', 'D');
}

static Bytes chunks_of(Bytes file) {
    return file.size < MAGIC_BYTES ? file : bytes_slice(file, MAGIC_BYTES, file.size - MAGIC_BYTES);
}

// No data when there is none.
static Bytes find_chunk(Bytes file, uint32_t type) {
    Chunk chunk;
    for (Bytes rest = chunks_of(file); take_chunk(&rest, &chunk);) {
        if (chunk.type == type) {
            return chunk.data;
        }
    }
    return (Bytes){0};
}

bool png_form(Bytes file, PngForm *form) {
    Bytes header = find_chunk(file, TAG('I', 'H', 'D', 'R'));
    int type = header.size == HEADER_BYTES ? header.data[AT_TYPE] : PNG_COLOR_TYPE_RGBA;
    *form = (PngForm){type == PNG_COLOR_TYPE_PALETTE, !(type & PNG_COLOR_MASK_COLOR),
                      type & PNG_COLOR_MASK_ALPHA};
    return png_has_magic(file) && !png_is_apples(file) && header.size == HEADER_BYTES &&
           !find_chunk(file, TAG('a', 'c', 'T', 'L')).data;
}

typedef struct {
    Bytes model;
    PngForm form;
    PngPixels pixels;
    int depth;
    int channels;
    Buffer transparency; // The tRNS chunk.
    uint64_t *samples;   // Each pixel's, at that depth: 16 bits for each channel, the first lowest.
} Writer;

static void take_bytes(png_structp png, png_bytep into, size_t count) {
    Bytes *rest = png_get_io_ptr(png);
    if (count > rest->size) {
        png_error(png, "");
    }
    memcpy(into, rest->data, count);
    *rest = bytes_slice(*rest, (uint32_t)count, rest->size - (uint32_t)count);
}

static void give_up(png_structp png, const char *cause) {
    (void)cause;
    escape_take(png_get_error_ptr(png));
}

static void ignore(png_structp png, const char *warning) {
    (void)png, (void)warning;
}

typedef struct {
    png_structp png;
    png_infop info;
    uint8_t *into;
} DeepRows;

static void read_deep_rows(void *user) {
    const DeepRows *rows = user;
    png_structp png = rows->png;
    png_infop info = rows->info;
    png_read_info(png, info);
    png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < png_get_image_height(png, info); y++) {
            png_read_row(png, rows->into + y * png_get_rowbytes(png, info), NULL);
        }
    }
}

// The reader gives only the high byte of each sample. Where that is the same, so is the low one.
static void restore_low_bytes(Writer *w, Point old_size) {
    const uint64_t high = UINT64_C(0xFF00FF00FF00FF00);
    size_t pixel_bytes = 2 * (size_t)w->channels;
    uint8_t *old = heap_take((size_t)old_size.x * old_size.y, pixel_bytes);
    Bytes rest = w->model;
    Escape escape = {0};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &escape, give_up, ignore);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &rest, take_bytes);
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    escape_try(&escape, read_deep_rows, &(DeepRows){png, info, old});
    png_destroy_read_struct(&png, &info, NULL);
    for (int y = 0; y < min_int(old_size.y, w->pixels.size.y); y++) {
        for (int x = 0; x < min_int(old_size.x, w->pixels.size.x); x++) {
            uint64_t was = 0;
            uint64_t *now = &w->samples[(size_t)y * w->pixels.size.x + x];
            memcpy(&was, old + ((size_t)y * old_size.x + x) * pixel_bytes, pixel_bytes);
            *now = (was & high) == (*now & high) ? was : *now;
        }
    }
}

static size_t pixel_count(const Writer *w) {
    return (size_t)w->pixels.size.x * w->pixels.size.y;
}

static void deepen(Writer *w) {
    while (w->form.is_indexed && w->depth < 8 && w->pixels.colour_count > 1 << w->depth) {
        w->depth *= 2;
    }
    for (size_t i = 0; !w->form.is_indexed && w->depth < 8 && i < pixel_count(w); i++) {
        while ((w->pixels.values[i] & 255) % (255 / ((1U << w->depth) - 1))) {
            w->depth *= 2;
        }
    }
}

static uint64_t samples_of(const Writer *w, uint32_t value) {
    uint64_t alpha = w->form.has_alpha ? value >> 24 : 0;
    if (w->form.is_indexed) {
        return value;
    }
    uint64_t bytes = w->form.is_grey ? (value & 255) | alpha << 16
                                     : (value >> 16 & 255) | (uint64_t)(value >> 8 & 255) << 16 |
                                           (uint64_t)(value & 255) << 32 | alpha << 48;
    return w->depth == 16 ? bytes * 257 : w->depth == 8 ? bytes : bytes >> (8 - w->depth);
}

// With no channel for alpha, one colour that no opaque pixel has stands for the transparent ones.
static bool choose_key(Writer *w, bool keeps_depth) {
    Bytes old = find_chunk(w->model, TAG('t', 'R', 'N', 'S'));
    bool has_key = keeps_depth && old.size == 2U * w->channels;
    bool is_needed = false;
    uint64_t key = samples_of(w, 0xFF00FF);
    Table used = {0};
    for (size_t i = 0; i < pixel_count(w); i++) {
        is_needed |= !(w->pixels.values[i] >> 24);
    }
    for (size_t i = 0; (is_needed || has_key) && i < pixel_count(w); i++) {
        if (w->pixels.values[i] >> 24) {
            table_add(&used, w->samples[i]);
        }
    }
    for (int i = 0; has_key && i < w->channels; i++) {
        key = (i ? key : 0) | (uint64_t)__builtin_bswap16(get_u16(old.data + 2 * (size_t)i))
                                  << 16 * i;
    }
    if (!is_needed && (!has_key || table_get(&used, key))) {
        return true;
    }
    for (uint32_t value = 0; table_get(&used, key); key = samples_of(w, value++)) {
        if (value > (w->form.is_grey ? 255 : PIXEL_RGB)) {
            return false;
        }
    }
    for (size_t i = 0; i < pixel_count(w); i++) {
        w->samples[i] = w->pixels.values[i] >> 24 ? w->samples[i] : key;
    }
    for (int i = 0; i < w->channels; i++) {
        put_u16(buffer_add(&w->transparency, NULL, 2),
                __builtin_bswap16((uint16_t)(key >> 16 * i)));
    }
    return true;
}

static bool make_samples(Writer *w, Bytes header) {
    for (size_t i = 0; i < pixel_count(w); i++) {
        w->samples[i] = samples_of(w, w->pixels.values[i]);
    }
    if (w->depth == 16) {
        restore_low_bytes(w, (Point){(int)__builtin_bswap32(get_u32(header.data)),
                                     (int)__builtin_bswap32(get_u32(header.data + 4))});
    }
    return w->form.is_indexed || w->form.has_alpha ||
           choose_key(w, w->depth == header.data[AT_DEPTH]);
}

// Rows are not filtered, which suits pixel art.
static Bytes deflate_rows(const Writer *w, bool is_quick) {
    Point size = w->pixels.size;
    size_t row_bytes = 1 + ((size_t)size.x * w->channels * w->depth + 7) / 8;
    uint8_t *rows = heap_take((size_t)size.y, row_bytes);
    const uint64_t *samples = w->samples;
    for (int y = 0; y < size.y; y++) {
        uint8_t *to = rows + y * row_bytes + 1;
        for (int x = 0; x < size.x; x++, samples++) {
            if (w->depth < 8) {
                to[x * w->depth / 8] |= (uint8_t)(*samples << (8 - w->depth - x * w->depth % 8));
            }
            for (int i = 0; w->depth >= 8 && i < w->channels; i++) {
                if (w->depth == 16) {
                    *to++ = (uint8_t)(*samples >> (16 * i + 8));
                }
                *to++ = (uint8_t)(*samples >> 16 * i);
            }
        }
    }
    uLongf deflated_bytes = compressBound(size.y * row_bytes);
    uint8_t *deflated = heap_take(deflated_bytes, 1);
    ENSURE(compress2(deflated, &deflated_bytes, rows, size.y * row_bytes,
                     is_quick ? Z_NO_COMPRESSION : Z_DEFAULT_COMPRESSION) == Z_OK);
    heap_free(rows);
    return (Bytes){deflated, (uint32_t)deflated_bytes};
}

static void add_chunk(Buffer *out, uint32_t type, Bytes data) {
    buffer_add_u32(out, __builtin_bswap32(data.size));
    buffer_add_u32(out, type);
    buffer_add(out, data.data, data.size);
    uLong crc = crc32(0, out->data + out->size - data.size - 4, data.size + 4);
    buffer_add_u32(out, __builtin_bswap32((uint32_t)crc));
}

static void add_palette(Writer *w, Buffer *out) {
    Buffer entries = {0};
    for (int i = 0; i < w->pixels.colour_count; i++) {
        Argb colour = w->pixels.colours[i];
        buffer_add(&entries, (uint8_t[]){colour >> 16, colour >> 8, colour}, 3);
        while (colour >> 24 != 255 && w->transparency.size <= (size_t)i) {
            buffer_add(&w->transparency, &(uint8_t){w->pixels.colours[w->transparency.size] >> 24},
                       1);
        }
    }
    add_chunk(out, TAG('P', 'L', 'T', 'E'), buffer_bytes(&entries));
}

// The format lets an editor copy those that it knows, and those that say that they are safe.
static bool is_carried_over(uint32_t type, const Writer *w, bool keeps_depth) {
    enum { SAFE_TO_COPY = 0x20 << 24 };
    static const char KNOWN[][4] = {"gAMA", "cHRM", "sRGB", "iCCP", "cICP", "sBIT", "sPLT", "tIME"};
    bool is_known = (type == TAG('b', 'K', 'G', 'D') && (keeps_depth || w->form.is_indexed)) ||
                    type == TAG('P', 'L', 'T', 'E');
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        is_known |= type == get_u32((const uint8_t *)KNOWN[i]);
    }
    return is_known || (type & SAFE_TO_COPY);
}

static void add_pixels(Writer *w, Buffer *out, bool is_quick) {
    if (w->transparency.size) {
        add_chunk(out, TAG('t', 'R', 'N', 'S'), buffer_bytes(&w->transparency));
    }
    add_chunk(out, TAG('I', 'D', 'A', 'T'), deflate_rows(w, is_quick));
}

Bytes png_rewrite(Bytes model, PngPixels pixels, bool is_quick) {
    uint8_t header[HEADER_BYTES] = {[AT_DEPTH] = 8, [AT_TYPE] = PNG_COLOR_TYPE_RGBA};
    Writer w = {.model = model, .pixels = pixels};
    if (png_form(model, &w.form)) {
        memcpy(header, find_chunk(model, TAG('I', 'H', 'D', 'R')).data, AT_TYPE + 1);
    }
    w.depth = header[AT_DEPTH];
    w.channels = w.form.is_indexed ? 1 : (w.form.is_grey ? 1 : 3) + w.form.has_alpha;
    w.samples = heap_take(pixel_count(&w), sizeof *w.samples);
    deepen(&w);
    for (; !make_samples(&w, (Bytes){header, sizeof header}); w.depth *= 2) {
        if (w.depth >= 8) {
            return BYTES_OF("");
        }
    }
    bool keeps_depth = w.depth == header[AT_DEPTH];
    put_u32(header, __builtin_bswap32((uint32_t)pixels.size.x));
    put_u32(header + 4, __builtin_bswap32((uint32_t)pixels.size.y));
    header[AT_DEPTH] = (uint8_t)w.depth;
    Buffer out = {0};
    buffer_add(&out, MAGIC, MAGIC_BYTES);
    add_chunk(&out, TAG('I', 'H', 'D', 'R'), (Bytes){header, sizeof header});
    bool has_pixels = false;
    Chunk chunk;
    for (Bytes rest = chunks_of(model); take_chunk(&rest, &chunk);) {
        if (chunk.type == TAG('P', 'L', 'T', 'E') && w.form.is_indexed) {
            add_palette(&w, &out);
        } else if (chunk.type == TAG('I', 'D', 'A', 'T') && !has_pixels) {
            add_pixels(&w, &out, is_quick);
            has_pixels = true;
        } else if (is_carried_over(chunk.type, &w, keeps_depth)) {
            add_chunk(&out, chunk.type, chunk.data);
        }
    }
    if (!has_pixels) {
        add_pixels(&w, &out, is_quick);
    }
    add_chunk(&out, TAG('I', 'E', 'N', 'D'), BYTES_OF(""));
    heap_free(w.samples);
    return buffer_bytes(&out);
}
