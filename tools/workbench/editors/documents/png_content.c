#include "tools/workbench/editors/documents/png_content.h"

#include "kernel/base/hash.h"
#include "tools/pack/import/pictures/png.h"

static uint32_t pixel_bytes(const PngHead *head) {
    return (uint32_t)head->size.x * (uint32_t)head->size.y * (uint32_t)sizeof(uint32_t);
}

PngContent png_content_open(Bytes content) {
    PngContent png;
    memcpy(&png.head, bytes_slice(content, 0, sizeof png.head).data, sizeof png.head);
    uint32_t end = sizeof png.head + pixel_bytes(&png.head);
    png.values = (uint32_t *)(content.data + sizeof png.head);
    png.file = bytes_slice(content, end, content.size - end);
    return png;
}

Bytes png_content_new(const PngHead *head, Bytes file) {
    uint32_t end = sizeof *head + pixel_bytes(head);
    uint8_t *content = heap_take((size_t)end + file.size, 1);
    memcpy(content, head, sizeof *head);
    memcpy(content + end, file.data, file.size);
    return (Bytes){content, end + file.size};
}

static uint64_t hash_of(Bytes content) {
    uint32_t start = offsetof(PngHead, size);
    return hash_bytes(content.data + start,
                      content.size - png_content_open(content).file.size - start, 0);
}

Bytes png_content_decode(Where where, Bytes file) {
    PngForm form;
    Raster raster;
    if (!png_form(file, &form)) {
        report_error(where, "only a plain, still PNG can be written back whole.");
        return (Bytes){0};
    }
    if (!png_decode(where, file, &raster)) {
        return (Bytes){0};
    }
    PngHead head = {.size = raster.size, .colour_count = raster.colour_count};
    if (form.is_indexed) {
        memcpy(head.colours, raster.colours, sizeof head.colours);
    }
    Bytes content = png_content_new(&head, file);
    uint32_t *values = png_content_open(content).values;
    for (size_t i = 0; i < (size_t)raster.size.x * raster.size.y; i++) {
        values[i] = form.is_indexed ? raster.indices[i] : raster.pixels[i];
    }
    put_u64((uint8_t *)content.data, hash_of(content));
    return content;
}

Bytes png_content_encode(Bytes content, bool is_quick) {
    PngContent png = png_content_open(content);
    PngPixels pixels = {png.head.size, png.values, png.head.colours, (int)png.head.colour_count};
    return hash_of(content) == png.head.first_hash ? png.file
                                                   : png_rewrite(png.file, pixels, is_quick);
}
