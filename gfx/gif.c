#include "gfx/gif.h"

enum { MAX_CODE_BITS = 12, STRING_BITS = 14, BLOCK_BYTES = 255, MAX_DELAY_CS = 60000 };

#define PUT_BYTES(out, ...) \
    stream_put(out, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)

void gif_begin(Gif *gif, StreamOut out, Point size, int scale, uint32_t tick_rate, Arena *arena) {
    *gif = (Gif){
        .out = out, .tick_rate = tick_rate, .step_cs = tick_rate > 50 ? 2 : 1, .scale = scale};
    gif->held = canvas_take(arena, size.x, size.y);
    gif->changed = canvas_box(&gif->held);
    gif->strings = ARENA_ARRAY(arena, "gif", uint32_t, 1 << STRING_BITS);
    // No global colours, since a fade changes them with every frame. Then "loop for ever".
    PUT_BYTES(&gif->out, 'G', 'I', 'F', '8', '9', 'a', WORD(size.x * scale), WORD(size.y * scale),
              0x70, 0, 0);
    stream_put(&gif->out, "\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0", 19);
}

void gif_limit_rate(Gif *gif, uint32_t pictures) {
    if (pictures < gif->tick_rate) {
        gif->step_cs = max_u32(gif->step_cs, (100 + pictures - 1) / pictures);
    }
}

typedef struct {
    Gif *gif;
    int colour_bits;
    int code_bits;
    uint32_t next_code;
    uint32_t waiting; // Bits that do not yet fill a byte,
    int waiting_count;
    uint8_t block[1 + BLOCK_BYTES]; // and bytes that do not fill a block, after their count.
} Lzw;

static void end_block(Lzw *lzw) {
    stream_put(&lzw->gif->out, lzw->block, 1U + lzw->block[0]);
    lzw->block[0] = 0;
}

static void put_bits(Lzw *lzw, uint32_t bits, int count) {
    lzw->waiting |= bits << lzw->waiting_count;
    for (lzw->waiting_count += count; lzw->waiting_count >= 8; lzw->waiting_count -= 8) {
        lzw->block[++lzw->block[0]] = (uint8_t)lzw->waiting;
        lzw->waiting >>= 8;
        if (lzw->block[0] == BLOCK_BYTES) {
            end_block(lzw);
        }
    }
}

static void start_afresh(Lzw *lzw) {
    put_bits(lzw, 1U << lzw->colour_bits, lzw->code_bits);
    lzw->code_bits = lzw->colour_bits + 1;
    lzw->next_code = (1U << lzw->colour_bits) + 2;
    memset(lzw->gif->strings, 0, sizeof(uint32_t) << STRING_BITS);
}

// A reader makes a code for each that it gets, and widens them when they run out.
static uint32_t put_string(Lzw *lzw, uint32_t code) {
    put_bits(lzw, code, lzw->code_bits);
    lzw->code_bits += lzw->next_code == 1U << lzw->code_bits;
    return lzw->next_code++;
}

// Returns the code of `string` followed by `colour`; or writes `string`, and starts from `colour`.
// An entry of the hash table is those two, above their code.
static uint32_t extend(Lzw *lzw, uint32_t string, uint8_t colour) {
    uint32_t *strings = lzw->gif->strings;
    uint32_t key = string << 8 | colour;
    uint32_t at = key * 0x9E3779B1U >> (32 - STRING_BITS);
    for (; strings[at]; at = (at + 1) % (1U << STRING_BITS)) {
        if (strings[at] >> MAX_CODE_BITS == key) {
            return strings[at] % (1U << MAX_CODE_BITS);
        }
    }
    strings[at] = key << MAX_CODE_BITS | put_string(lzw, string);
    if (lzw->next_code == 1U << MAX_CODE_BITS) {
        start_afresh(lzw);
    }
    return colour;
}

static void put_pixels(Gif *gif, int colour_bits) {
    Box box = gif->changed;
    Lzw lzw = {gif, colour_bits, colour_bits + 1, 0, 0, 0, {0}};
    PUT_BYTES(&gif->out, (uint8_t)colour_bits);
    start_afresh(&lzw);
    uint32_t string = UINT32_MAX;
    for (int y = box.top * gif->scale; y < box.bottom * gif->scale; y++) {
        const uint8_t *row = canvas_at(&gif->held, 0, y / gif->scale);
        for (int x = box.left; x < box.right; x++) {
            for (int copy = 0; copy < gif->scale; copy++) {
                string = string == UINT32_MAX ? row[x] : extend(&lzw, string, row[x]);
            }
        }
    }
    put_string(&lzw, string);
    put_bits(&lzw, (1U << colour_bits) + 1, lzw.code_bits);
    put_bits(&lzw, 0, 7);
    if (lzw.block[0]) {
        end_block(&lzw);
    }
    end_block(&lzw);
}

static int colour_bits_for(const Canvas *canvas, Box box) {
    uint32_t used = 3; // The compressor takes no fewer than two bits.
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            used |= *canvas_at(canvas, x, y);
        }
    }
    return 32 - __builtin_clz(used);
}

static void put_held(Gif *gif, uint64_t until_cs) {
    enum { KEEP_BENEATH = 1 << 2, OWN_COLOURS = 0x80 };
    Box box = gif->changed;
    int scale = gif->scale;
    int bits = colour_bits_for(&gif->held, box);
    PUT_BYTES(&gif->out, 0x21, 0xF9, 4, KEEP_BENEATH, WORD(until_cs - gif->held_since_cs), 0, 0);
    PUT_BYTES(&gif->out, 0x2C, WORD(box.left * scale), WORD(box.top * scale),
              WORD(box_size(box).x * scale), WORD(box_size(box).y * scale),
              (uint8_t)(OWN_COLOURS | (bits - 1)));
    for (int i = 0; i < 1 << bits; i++) {
        PUT_BYTES(&gif->out, (uint8_t)(gif->rgb[i] >> 16), (uint8_t)(gif->rgb[i] >> 8),
                  (uint8_t)gif->rgb[i]);
    }
    put_pixels(gif, bits);
    gif->held_since_cs = until_cs;
}

static uint64_t start_cs(const Gif *gif, uint64_t tick) {
    uint64_t step_cs = gif->step_cs;
    return (tick * 100 + gif->tick_rate * step_cs - 1) / (gif->tick_rate * step_cs) * step_cs;
}

bool gif_wants_picture(const Gif *gif) {
    return start_cs(gif, gif->ticks) < start_cs(gif, gif->ticks + 1);
}

static Box difference(const Gif *gif, const Canvas *canvas, const uint32_t rgb[256]) {
    Box box = {canvas->width, canvas->height, 0, 0};
    for (int y = 0; y < canvas->height; y++) {
        const uint8_t *was = canvas_at(&gif->held, 0, y);
        const uint8_t *now = canvas_at(canvas, 0, y);
        for (int x = 0; x < canvas->width; x++) {
            if (gif->rgb[was[x]] != rgb[now[x]]) {
                box = (Box){min_int(box.left, x), min_int(box.top, y), max_int(box.right, x + 1),
                            y + 1};
            }
        }
    }
    return box;
}

static void take_picture(Gif *gif, const Canvas *canvas, const uint32_t rgb[256]) {
    uint64_t now_cs = start_cs(gif, gif->ticks);
    if (gif->has_picture) {
        Box changed = difference(gif, canvas, rgb);
        if (box_is_empty(changed) && now_cs - gif->held_since_cs < MAX_DELAY_CS) {
            return;
        }
        put_held(gif, now_cs);
        gif->changed = box_is_empty(changed) ? box_at(0, 0, 1, 1) : changed;
    }
    memcpy(gif->held.pixels, canvas->pixels, (size_t)canvas->stride * canvas->height);
    memcpy(gif->rgb, rgb, sizeof gif->rgb);
    gif->has_picture = true;
}

void gif_add_tick(Gif *gif, const Canvas *canvas, const uint32_t rgb[256]) {
    if (gif_wants_picture(gif)) {
        take_picture(gif, canvas, rgb);
    }
    gif->ticks++;
}

void gif_end(Gif *gif) {
    put_held(gif, start_cs(gif, gif->ticks));
    PUT_BYTES(&gif->out, 0x3B);
}
