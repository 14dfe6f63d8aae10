#include "tools/pack/formats/text_palette.h"

#include <ctype.h>

static bool take_hex(Palette *palette, Where where, Bytes line) {
    Bytes word = text_before_comment(line);
    uint32_t rgb = 0;
    if (word.size == 0) {
        return true;
    }
    return palette_parse_rgb(word, &rgb)
               ? palette_add_fixed(palette, where, rgb)
               : report_error(where, "expected one colour a line, as six hex digits such as "
                                     "ff8800, or a GIMP or JASC palette.");
}

// A name or an alpha may follow.
static bool take_decimal(Palette *palette, Where where, Bytes line) {
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        uint64_t level = 0;
        if (!word_number(word_take(&line), 255, &level)) {
            return report_error(where, "expected red, green and blue, each from 0 to 255.");
        }
        rgb = rgb << 8 | (uint32_t)level;
    }
    return palette_add_fixed(palette, where, rgb);
}

static bool take_gimp(Palette *palette, Where where, Bytes line) {
    line = word_trim(line);
    bool is_setting = isalpha(line.data[0]) && memchr(line.data, ':', line.size);
    return is_setting || line.data[0] == '#' || take_decimal(palette, where, line);
}

static void read_jasc(Palette *palette, TextFile *file) {
    Bytes line;
    uint64_t count = 0;
    if (!text_file_next(file, &line) || !word_is(word_trim(line), "0100") ||
        !text_file_next(file, &line) || !word_number(word_trim(line), UINT32_MAX, &count)) {
        report_error(file->where, "expected 0100, then the number of colours, after JASC-PAL.");
        return;
    }
    for (uint64_t i = 0; i < count; i++) {
        if (!text_file_next(file, &line)) {
            report_error(file->where,
                         "the palette ends after %u of its %u colours. Export it again.",
                         (unsigned)i, (unsigned)count);
            return;
        }
        if (!take_decimal(palette, file->where, line)) {
            return;
        }
    }
}

void text_palette_parse(TextFile file, Palette *palette) {
    Bytes line;
    if (!text_file_next(&file, &line)) {
        return;
    }
    if (word_is(word_trim(line), "JASC-PAL")) {
        read_jasc(palette, &file);
        return;
    }
    Bytes rest = line;
    bool is_gimps = word_is(word_take(&rest), "GIMP");
    for (bool goes_on = is_gimps || take_hex(palette, file.where, line);
         goes_on && text_file_next(&file, &line);) {
        goes_on = (is_gimps ? take_gimp : take_hex)(palette, file.where, line);
    }
}
