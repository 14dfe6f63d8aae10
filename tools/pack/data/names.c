#include "tools/pack/data/names.h"

#include <ctype.h>

#include "kernel/base/utf8.h"
#include "kernel/draw/font.h"

const char *names_spell(const char *name) {
    Buffer constant = {0};
    const char *gap = "_";
    for (Bytes rest = bytes_of_string(name); rest.size;) {
        uint32_t codepoint = utf8_take(&rest);
        int plain = codepoint < 0x80 ? (int)codepoint : font_look_alike(codepoint);
        bool is_accent = codepoint >= 0x300 && codepoint <= 0x36F; // As macOS spells names.
        if (isalnum(plain)) {
            buffer_format(&constant, "%s%c", gap, toupper(plain));
            gap = "";
        } else if (!plain && !is_accent) {
            buffer_format(&constant, "_U%04X", codepoint);
            gap = "_";
        } else if (!is_accent) {
            gap = "_";
        }
    }
    return buffer_string(&constant);
}

const char *names_constant(AssetKind kind, const char *name) {
    static const char *const PREFIXES[ASSET_KINDS] = {"", "SPR", "SPR", "MAP", "SND", "DAT", "FNT"};
    return heap_format("%s%s", PREFIXES[kind], names_spell(name));
}

uint32_t names_id(const char *constant) {
    return ASSET_FIRST_ID + (uint32_t)(key_of(constant) % ((uint32_t)INT32_MAX - ASSET_FIRST_ID));
}
