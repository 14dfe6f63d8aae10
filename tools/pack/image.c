#include "tools/pack/image.h"

#include "kernel/base/hash.h"

// Readers need no alignment, but rows of sprites load faster with it.
enum { ALIGNMENT = 16 };

static void add_piece(Buffer *rows, Buffer *data, const void *bytes, size_t size_bytes) {
    buffer_add_u32(rows, (uint32_t)data->size);
    buffer_add_u32(rows, (uint32_t)size_bytes);
    buffer_add(data, bytes, size_bytes);
}

static uint64_t most_bytes_of(const Assets *assets) {
    uint64_t total = 0;
    EACH(asset, &assets->list) {
        total += CART_ASSET_ROW_BYTES + strlen(asset->constant) + ALIGNMENT + asset->bytes.size;
    }
    return total;
}

static void write_assets(const Assets *assets, Buffer *rows, Buffer *data) {
    EACH(asset, &assets->list) {
        buffer_add_u32(rows, asset->id);
        buffer_add_u32(rows, asset->kind);
        add_piece(rows, data, asset->constant, strlen(asset->constant));
        buffer_align(data, ALIGNMENT);
        add_piece(rows, data, asset->bytes.data, asset->bytes.size);
    }
}

void image_seal(uint8_t *image, uint32_t size_bytes) {
    put_u32(image + CART_AT_SIZE, size_bytes);
    put_u64(image + CART_AT_CHECKSUM,
            hash_bytes(image + CART_AT_SECTION_COUNT, size_bytes - CART_AT_SECTION_COUNT, 0));
}

Buffer image_write(const Config *config, const Assets *assets, Bytes code, Bytes lines) {
    Buffer settings = {0};
#define SETTING(field, ...) buffer_add_u32(&settings, config->settings.field);
#include "kernel/cart/settings.def"

    Buffer palette = {0};
    for (uint32_t i = 0; i < assets->palette.count; i++) {
        uint32_t rgb = assets->palette.rgb[i];
        buffer_add(&palette, (uint8_t[]){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb},
                   3);
    }
    if (most_bytes_of(assets) + code.size + lines.size + assets->source_hashes.size >
        CART_MAX_BYTES - MIB) {
        report_error(config_where(config), "the cart would be over %d MiB. Use smaller assets.",
                     CART_MAX_BYTES / MIB);
        return (Buffer){0};
    }
    Buffer rows = {0};
    Buffer data = {0};
    write_assets(assets, &rows, &data);
    struct {
        uint32_t tag;
        Bytes bytes;
    } sections[] = {
        {CART_SETTINGS, buffer_bytes(&settings)},
        {CART_TITLE, bytes_of_string(config->title)},
        {CART_ID, bytes_of_string(config->id)},
        {CART_PALETTE, buffer_bytes(&palette)},
        {CART_CODE, code},
        {CART_LINES, lines},
        {CART_ASSETS, buffer_bytes(&rows)},
        {CART_DATA, buffer_bytes(&data)},
        {CART_SOURCES, buffer_bytes(&assets->source_hashes)},
        {CART_KEYS, {config->bindings.keys, config->has_keys ? INPUT_KEYS : 0}},
    };
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        uint32_t tag = sections[i].tag;
        if (sections[i].bytes.size || (tag != CART_SOURCES && tag != CART_KEYS)) {
            sections[count++] = sections[i];
        }
    }

    Buffer image = {0};
    buffer_add(&image, NULL, CART_HEADER_BYTES + (size_t)count * CART_SECTION_ROW_BYTES);
    memcpy(image.data, CART_MAGIC, sizeof CART_MAGIC - 1);
    put_u32(image.data + CART_AT_VERSION, CART_VERSION);
    put_u32(image.data + CART_AT_SECTION_COUNT, count);
    for (size_t i = 0; i < count; i++) {
        buffer_align(&image, ALIGNMENT);
        const uint32_t row[] = {sections[i].tag, (uint32_t)image.size, sections[i].bytes.size};
        memcpy(image.data + CART_HEADER_BYTES + i * CART_SECTION_ROW_BYTES, row, sizeof row);
        buffer_add(&image, sections[i].bytes.data, sections[i].bytes.size);
    }
    heap_free(data.data);
    image_seal(image.data, (uint32_t)image.size);
    return image;
}
