#include "gfx/blocks.h"

#include "kernel/draw/font.h"

static const uint16_t QUADRANTS[] = u" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

uint8_t octants_of_quadrants(unsigned mask) {
    return (uint8_t)((mask & 3) * 0x05 | (mask >> 2) * 0x50);
}

int quadrants_of_codepoint(uint32_t codepoint) {
    for (int mask = 1; mask < 16; mask++) {
        if (QUADRANTS[mask] == codepoint) {
            return mask;
        }
    }
    return -1;
}

// Zero unless Unicode had this shape before it had octants, or put it apart from them.
static uint32_t octant_elsewhere(unsigned mask) {
    unsigned quadrants = (mask & 3) | (mask >> 4 & 3) << 2;
    switch (mask) {
    case 0x01: return 0x1CEA8;
    case 0x02: return 0x1CEAB;
    case 0x03: return 0x1FB82;
    case 0x14: return 0x1FBE6;
    case 0x28: return 0x1FBE7;
    case 0x3F: return 0x1FB85;
    case 0x40: return 0x1CEA3;
    case 0x80: return 0x1CEA0;
    case 0xC0: return 0x2582;
    case 0xFC: return 0x2586;
    default: return octants_of_quadrants(quadrants) == mask ? QUADRANTS[quadrants] : 0;
    }
}

uint32_t octant_codepoint(uint8_t mask) {
    // The others follow each other in the order of their masks. This counts those left out.
    static const uint8_t ELSEWHERE[] = {0x00, 0x01, 0x02, 0x03, 0x05, 0x0A, 0x0F, 0x14, 0x28,
                                        0x3F, 0x40, 0x50, 0x55, 0x5A, 0x5F, 0x80, 0xA0, 0xA5,
                                        0xAA, 0xAF, 0xC0, 0xF0, 0xF5, 0xFA, 0xFC, 0xFF};
    uint32_t codepoint = octant_elsewhere(mask);
    if (!codepoint) {
        codepoint = 0x1CD00U + mask;
        for (size_t i = 0; ELSEWHERE[i] < mask; i++) {
            codepoint--;
        }
    }
    return codepoint;
}

uint32_t sextant_codepoint(uint8_t mask) {
    enum { COLUMN = 0x15 }; // The left half. Its multiples are the right half and the whole.
    return mask % COLUMN == 0 ? QUADRANTS[mask / COLUMN * 5] : 0x1FB00U + mask - 1 - mask / COLUMN;
}

Arms arms_of(uint32_t codepoint) {
    // From U+2500, two bits each: left, right, up, down.
    static const uint8_t ARMS[128] = {
        0x05, 0x0A, 0x50, 0xA0, 0x05, 0x0A, 0x50, 0xA0, 0x05, 0x0A, 0x50, 0xA0, 0x44, 0x48, 0x84,
        0x88, 0x41, 0x42, 0x81, 0x82, 0x14, 0x18, 0x24, 0x28, 0x11, 0x12, 0x21, 0x22, 0x54, 0x58,
        0x64, 0x94, 0xA4, 0x68, 0x98, 0xA8, 0x51, 0x52, 0x61, 0x91, 0xA1, 0x62, 0x92, 0xA2, 0x45,
        0x46, 0x49, 0x4A, 0x85, 0x86, 0x89, 0x8A, 0x15, 0x16, 0x19, 0x1A, 0x25, 0x26, 0x29, 0x2A,
        0x55, 0x56, 0x59, 0x5A, 0x65, 0x95, 0xA5, 0x66, 0x69, 0x96, 0x99, 0x6A, 0x9A, 0xA6, 0xA9,
        0xAA, 0x05, 0x0A, 0x50, 0xA0, 0x0F, 0xF0, 0x4C, 0xC4, 0xCC, 0x43, 0xC1, 0xC3, 0x1C, 0x34,
        0x3C, 0x13, 0x31, 0x33, 0x5C, 0xF4, 0xFC, 0x53, 0xF1, 0xF3, 0x4F, 0xC5, 0xCF, 0x1F, 0x35,
        0x3F, 0x5F, 0xF5, 0xFF, 0x44, 0x41, 0x11, 0x14, 0x00, 0x00, 0x00, 0x01, 0x10, 0x04, 0x40,
        0x02, 0x20, 0x08, 0x80, 0x09, 0x90, 0x06, 0x60};
    unsigned bits = codepoint - 0x2500 < COUNT_OF(ARMS) ? ARMS[codepoint - 0x2500] : 0;
    return (Arms){bits & 3, bits >> 2 & 3, bits >> 4 & 3, bits >> 6};
}

static char ascii_for_quadrants(unsigned mask) {
    return " `'\",[/P.\\]7_LJ#"[mask];
}

char ascii_for(uint32_t codepoint) {
    static const uint16_t SYMBOLS[] =
        u"░.▒:▓%■#□o▲^▶>▼v◀<◆*●o○o★*♥*♦*♣&♠&╱/╲\\╳X≈~∙.►>◄<≡=πnΩO♪d♫d☺@☼*";
    Arms arms = arms_of(codepoint);
    if (arms.left || arms.right || arms.up || arms.down) {
        return !arms.up && !arms.down ? '-' : !arms.left && !arms.right ? '|' : '+';
    }
    if (quadrants_of_codepoint(codepoint) >= 0) {
        return ascii_for_quadrants((unsigned)quadrants_of_codepoint(codepoint));
    }
    for (size_t i = 0; SYMBOLS[i]; i += 2) {
        if (SYMBOLS[i] == codepoint) {
            return (char)SYMBOLS[i + 1];
        }
    }
    uint32_t alike = codepoint < 0x7F ? codepoint : (uint32_t)font_look_alike(codepoint);
    return (char)(alike ? alike : '?');
}
