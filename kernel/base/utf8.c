#include "kernel/base/utf8.h"

static bool is_character(uint32_t codepoint) {
    return codepoint <= UNICODE_LAST && (codepoint < 0xD800 || codepoint > 0xDFFF);
}

static uint32_t encoded_size(uint32_t codepoint) {
    return 1U + (codepoint >= 0x80) + (codepoint >= 0x800) + (codepoint >= 0x10000);
}

uint32_t utf8_sequence_size(uint8_t lead) {
    return lead < 0xC2 || lead > 0xF4 ? 1 : 2U + (lead >= 0xE0) + (lead >= 0xF0);
}

uint32_t utf8_take(Bytes *text) {
    const uint8_t *at = text->data;
    if (at[0] < 0x80) {
        *text = (Bytes){at + 1, text->size - 1};
        return at[0];
    }
    uint32_t size = utf8_sequence_size(at[0]);
    uint32_t codepoint = size == 1 ? at[0] : at[0] & (0x7FU >> size);
    bool valid = size <= text->size;
    for (uint32_t i = 1; valid && i < size; i++) {
        valid = (at[i] & 0xC0) == 0x80;
        codepoint = codepoint << 6 | (at[i] & 0x3FU);
    }
    if (!valid || encoded_size(codepoint) != size || !is_character(codepoint)) {
        codepoint = UNICODE_REPLACEMENT;
        size = 1;
    }
    *text = (Bytes){at + size, text->size - size};
    return codepoint;
}

bool utf8_is_valid(Bytes text) {
    while (text.size) {
        uint32_t before = text.size;
        if (utf8_take(&text) == UNICODE_REPLACEMENT && before - text.size == 1) {
            return false;
        }
    }
    return true;
}

uint32_t utf8_encode(uint32_t codepoint, uint8_t out[UTF8_MAX]) {
    static const uint8_t LEAD[] = {0, 0, 0xC0, 0xE0, 0xF0};
    if (!is_character(codepoint)) {
        codepoint = UNICODE_REPLACEMENT;
    }
    uint32_t size = encoded_size(codepoint);
    for (uint32_t i = size - 1; i > 0; i--) {
        out[i] = (uint8_t)(0x80 | (codepoint & 0x3F));
        codepoint >>= 6;
    }
    out[0] = (uint8_t)(LEAD[size] | codepoint);
    return size;
}

bool unicode_is_control(uint32_t codepoint) {
    return codepoint < 0x20 || (codepoint >= 0x7F && codepoint <= 0x9F) ||
           (codepoint >= 0x2028 && codepoint <= 0x202E) ||
           (codepoint >= 0x2066 && codepoint <= 0x2069);
}
