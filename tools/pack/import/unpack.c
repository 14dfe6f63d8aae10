#include "tools/pack/import/unpack.h"

#include <ctype.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

bool unpack_base64(const char *text, Buffer *out) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    *out = (Buffer){0};
    uint8_t *to = buffer_add(out, NULL, strlen(text));
    uint32_t bits = 0;
    for (int held = 0; *text && *text != '='; text++) {
        const char *digit = strchr(DIGITS, *text);
        if (digit) {
            bits = bits << 6 | (uint32_t)(digit - DIGITS);
            held += 6;
        } else if (!isspace((unsigned char)*text)) {
            return false;
        }
        if (held >= 8) {
            held -= 8;
            *to++ = (uint8_t)(bits >> held);
        }
    }
    out->size = (size_t)(to - out->data);
    return true;
}

bool unpack_zlib(Bytes packed, void *out, size_t size_bytes) {
    enum { EITHER_WRAPPING = 32 };
    z_stream stream = {.next_in = packed.data,
                       .avail_in = packed.size,
                       .next_out = out,
                       .avail_out = (uInt)size_bytes};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_WRAPPING) != Z_OK) {
        return false;
    }
    bool ok = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return ok;
}

bool unpack_zstd(Bytes packed, void *out, size_t size_bytes) {
    return ZSTD_decompress(out, size_bytes, packed.data, packed.size) == size_bytes;
}
