#include "tools/pack/import/pictures/gif.h"

#include "kernel/base/stream.h"
#include "tools/pack/data/frames.h"
#include "tools/pack/import/importer.h"
#include "tools/pack/import/pictures/decoder.h"

enum { MAGIC_BYTES = 6, HAS_PALETTE = 0x80, IS_INTERLACED = 0x40, OPAQUE = -1 };
enum { THEN_CLEAR = 2, THEN_RESTORE = 3 };

typedef struct {
    Box box;
    bool is_interlaced;
    Bytes palette;
    Bytes packed;
    int transparent; // An index, or OPAQUE.
    int afterwards;
    uint32_t ms;
} Image;

typedef struct {
    Point size;
    Bytes palette;
    LIST(Image) images;
    uint32_t plays; // Zero: for ever.
} Gif;

// As in browsers, this also stands for a time of under 20 ms.
enum { USUAL_MS = 100 };
static const Image PLAIN_IMAGE = {.transparent = OPAQUE, .ms = USUAL_MS};

bool gif_has_magic(Bytes file) {
    return file.size >= MAGIC_BYTES && !memcmp(file.data, "GIF8", 4);
}

static int take_number(StreamIn *in, uint32_t size_bytes) {
    uint16_t number = 0;
    stream_get(in, &number, size_bytes);
    return number;
}

static Point take_point(StreamIn *in) {
    int x = take_number(in, 2);
    return (Point){x, take_number(in, 2)};
}

static Bytes take_palette(StreamIn *in, int flags, Bytes otherwise) {
    return flags & HAS_PALETTE ? stream_take(in, 3 * (2U << (flags & 7))) : otherwise;
}

// One byte, then pieces that each start with their size, up to an empty one.
static Bytes take_pieces(StreamIn *in) {
    Bytes all = in->rest;
    stream_take(in, 1);
    while (stream_take(in, (uint32_t)take_number(in, 1)).size) {
    }
    return bytes_slice(all, 0, all.size - in->rest.size);
}

static void read_extension(Gif *gif, Bytes block, Image *next) {
    enum { CONTROL = 0xF9, CONTROL_BYTES = 6, REPEATS_BYTES = 17 };
    const uint8_t *at = block.data;
    if (block.size >= CONTROL_BYTES && at[0] == CONTROL) {
        uint32_t ms = 10U * get_u16(at + 3);
        next->afterwards = at[2] >> 2 & 7;
        next->ms = ms < 20 ? USUAL_MS : min_u32(ms, ANIMATION_MAX_STEP_MS);
        next->transparent = at[2] & 1 ? at[5] : OPAQUE;
    } else if (block.size >= REPEATS_BYTES && !memcmp(at, "\xFF\x0BNETSCAPE2.0\3\1", 15)) {
        gif->plays = get_u16(at + 15) ? get_u16(at + 15) + 1U : 0;
    }
}

static void read_image(Gif *gif, StreamIn *in, Image image) {
    Point at = take_point(in);
    Point size = take_point(in);
    int flags = take_number(in, 1);
    image.box = box_at(at.x, at.y, size.x, size.y);
    image.is_interlaced = flags & IS_INTERLACED;
    image.palette = take_palette(in, flags, gif->palette);
    image.packed = take_pieces(in);
    *LIST_ADD(&gif->images) = image;
}

// Returns what is wrong, or NULL.
static const char *take_apart(Gif *gif, Bytes file) {
    StreamIn in = {bytes_slice(file, MAGIC_BYTES, file.size - MAGIC_BYTES), false};
    *gif = (Gif){.size = take_point(&in), .plays = 1};
    int flags = take_number(&in, 1);
    stream_take(&in, 2); // The background, which browsers leave transparent, and a pixel's shape.
    gif->palette = take_palette(&in, flags, BYTES_OF(""));
    Image next = PLAIN_IMAGE;
    for (int mark = 0; stream_has_more(&in) && (mark = take_number(&in, 1)) != ';';) {
        if (gif->images.count > ANIMATION_MAX_STEPS) {
            return heap_format("a GIF may have %d frames. Split it.", ANIMATION_MAX_STEPS);
        }
        if (mark == '!') {
            read_extension(gif, take_pieces(&in), &next);
        } else if (mark == ',') {
            read_image(gif, &in, next);
            next = PLAIN_IMAGE;
        } else {
            stream_require(&in, mark == 0);
        }
    }
    return in.failed ? "the GIF is damaged or cut short. Export it again." : NULL;
}

static bool decode_image(Where where, const Image *image, Raster *raster) {
    Point size = box_size(image->box);
    const uint16_t sides[] = {(uint16_t)size.x, (uint16_t)size.y};
    Buffer file = {0};
    buffer_add(&file, "GIF89a", MAGIC_BYTES);
    buffer_add(&file, sides, sizeof sides);
    buffer_add(&file, (uint8_t[]){HAS_PALETTE | 7, 0, 0}, 3);
    decoder_add_ramp(&file, 3);
    buffer_add(&file, ",\0\0\0\0", 5);
    buffer_add(&file, sides, sizeof sides);
    buffer_add(&file, &(uint8_t){image->is_interlaced ? IS_INTERLACED : 0}, 1);
    buffer_add(&file, image->packed.data, image->packed.size);
    Argb *colours = decoder_colours(image->palette);
    if (image->transparent != OPAQUE) {
        colours[image->transparent] = 0;
    }
    return decoder_read_indexed(where, buffer_bytes(&file), colours, 0, raster);
}

static bool draw_image(Where where, const Image *image, Raster frame) {
    Box box = box_overlap(image->box, box_at(0, 0, frame.size.x, frame.size.y));
    HeapMark mark = heap_mark();
    Raster own;
    bool ok = box_is_empty(box) || decode_image(where, image, &own);
    for (int y = box.top; ok && y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            Point source = {x - image->box.left, y - image->box.top};
            if (*raster_at(own, source.x, source.y)) {
                raster_copy(frame, (Point){x, y}, own, source);
            }
        }
    }
    heap_free_since(mark, NULL);
    return ok;
}

static void copy_all(Raster to, Raster from) {
    size_t count = (size_t)to.size.x * to.size.y;
    memcpy(to.pixels, from.pixels, count * sizeof(Argb));
    memcpy(to.indices, from.indices, count);
}

// Leaves in `beneath` what the next image is drawn over.
static void dispose(const Image *image, Raster frame, Raster beneath) {
    Box box = box_overlap(image->box, box_at(0, 0, frame.size.x, frame.size.y));
    if (image->afterwards != THEN_RESTORE) {
        copy_all(beneath, frame);
    }
    for (int y = box.top; image->afterwards == THEN_CLEAR && y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            *raster_at(beneath, x, y) = 0;
        }
    }
}

// The first `frames`, one below another.
static bool draw(Where where, const Gif *gif, int frames, Raster *raster) {
    Point widest = gif->size; // An image may reach past the picture, and is decoded whole.
    EACH(image, &gif->images) {
        widest = (Point){max_int(widest.x, box_size(image->box).x),
                         max_int(widest.y, box_size(image->box).y)};
    }
    if (gif->images.count == 0) {
        return report_error(where, "the GIF has no frames. Export it again.");
    }
    if (!picture_size_check(where, gif->size, frames) ||
        !picture_size_check(where, widest, frames)) {
        return false;
    }
    *raster = raster_new_indexed((Point){gif->size.x, gif->size.y * frames});
    raster->colours = decoder_colours(gif->images.items[0].palette);
    raster->colour_count = (int)gif->images.items[0].palette.size / 3;
    Raster beneath = raster_new_indexed(gif->size);
    bool ok = true;
    for (int i = 0; ok && i < frames; i++) {
        Raster frame = raster_rows(*raster, i * gif->size.y, gif->size.y);
        copy_all(frame, beneath);
        ok = draw_image(where, &gif->images.items[i], frame);
        dispose(&gif->images.items[i], frame, beneath);
    }
    heap_free(beneath.pixels);
    return ok;
}

static bool read_gif(Gif *gif, Where where, Bytes file) {
    const char *problem = take_apart(gif, file);
    return !problem || report_error(where, "%s", problem);
}

bool gif_decode(Where where, Bytes file, Raster *raster) {
    Gif gif;
    return read_gif(&gif, where, file) && draw(where, &gif, 1, raster);
}

bool weigh_gif(const PackedAsset *asset, uint64_t *least_bytes) {
    Buffer file;
    Gif gif;
    return !source_peek(asset->path, &file) || !gif_has_magic(buffer_bytes(&file)) ||
           take_apart(&gif, buffer_bytes(&file)) ||
           frames_weigh(asset, gif.size, (int)gif.images.count, least_bytes);
}

bool import_gif(Packer *packer, PackedAsset *asset, const Assets *all) {
    Where where = asset_where(asset);
    Buffer file;
    Gif gif;
    Raster raster = {0};
    if (!source_read(packer, asset->path, &file)) {
        return false;
    }
    if (!gif_has_magic(buffer_bytes(&file))) {
        return import_picture(packer, asset, all);
    }
    if (!read_gif(&gif, where, buffer_bytes(&file)) ||
        !draw(where, &gif, (int)gif.images.count, &raster)) {
        return false;
    }
    Picture picture = raster_to_picture(raster);
    picture.height = gif.size.y;
    picture.frames = (int)gif.images.count;
    PackedAnimation whole = {.name = "", .where = where, .plays = gif.plays};
    EACH(image, &gif.images) {
        *LIST_ADD(&whole.steps) = (AnimationStep){(uint32_t)(image - gif.images.items), image->ms};
    }
    return frames_cut(asset, picture) &&
           (picture.frames == 1 || animations_add(&asset->animations, whole));
}
