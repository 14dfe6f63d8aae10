#include "gfx/png.h"
#include "term/output/graphics.h"

enum { CHUNK_BYTES = 3072 }; // The protocol allows 4096 of base 64.

static void put_base64(Out *out, Bytes bytes) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (uint32_t at = 0; at < bytes.size; at += 3) {
        uint32_t count = min_u32(bytes.size - at, 3);
        uint32_t group = 0;
        for (uint32_t i = 0; i < count; i++) {
            group |= (uint32_t)bytes.data[at + i] << (16 - 8 * i);
        }
        for (uint32_t i = 0; i < 4; i++) {
            out_byte(out, i <= count ? (uint8_t)DIGITS[group >> (18 - 6 * i) & 63] : '=');
        }
    }
}

bool kitty_draw(const Canvas *canvas, const uint32_t rgb[256], int scale, Arena *arena, Out *out,
                Error *err) {
    // We scale, since the terminal would blur. The same ids each time replace the frame before.
    size_t mark = arena->used;
    Bytes png = {0};
    bool ok = png_encode(canvas, rgb, scale, arena, &png, err);
    for (uint32_t at = 0; at < png.size; at += CHUNK_BYTES) {
        uint32_t size = min_u32(png.size - at, CHUNK_BYTES);
        out_format(out, "\033_G%sq=2,m=%d;", at == 0 ? "a=T,f=100,i=1,p=1,C=1," : "",
                   at + size < png.size);
        put_base64(out, bytes_slice(png, at, size));
        OUT(out, "\033\\");
    }
    arena_rewind(arena, mark);
    return ok;
}
