#include "tests/pack/indexed_png.h"

#include <zlib.h>

void add_png_chunk(Buffer *file, const char *type, Bytes body) {
    buffer_add_u32(file, __builtin_bswap32(body.size));
    const uint8_t *start = buffer_add(file, type, 4);
    uLong sum = crc32(crc32(0, start, 4), body.data, body.size);
    buffer_add(file, body.data, body.size);
    buffer_add_u32(file, __builtin_bswap32((uint32_t)sum));
}

Buffer indexed_png(Bytes palette, Bytes alphas, Bytes row) {
    Buffer file = {0};
    buffer_format(&file, "\x89PNG\r\n\x1a\n");
    add_png_chunk(&file, "IHDR", BYTES_OF("\0\0\0\4\0\0\0\1\x08\3\0\0\0"));
    add_png_chunk(&file, "PLTE", palette);
    add_png_chunk(&file, "tRNS", alphas);
    add_png_chunk(&file, "IDAT", deflated(row));
    add_png_chunk(&file, "IEND", BYTES_OF(""));
    return file;
}
