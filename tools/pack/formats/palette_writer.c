#include "tools/pack/formats/palette_writer.h"

#include <ctype.h>

#include "tools/pack/data/palette.h"

typedef struct {
    int number;
    Bytes line;
    Bytes digits; // The part of the line that gives the colour.
    uint32_t rgb;
} Written;

static bool read_colour(Bytes line, bool is_hex, Written *written) {
    if (is_hex) {
        written->digits = text_before_comment(line);
        return written->digits.size && palette_parse_rgb(written->digits, &written->rgb);
    }
    Bytes rest = line;
    for (int channel = 0; channel < 3; channel++) {
        uint64_t level = 0;
        if (!word_number(word_take(&rest), 255, &level)) {
            return false;
        }
        written->rgb = written->rgb << 8 | (uint32_t)level;
    }
    written->digits = bytes_slice(line, 0, (uint32_t)(rest.data - line.data));
    return true;
}

// As `model` is spelt.
static const char *spell(uint32_t rgb, bool is_hex, Bytes model) {
    const char *like = heap_string(model);
    if (is_hex) {
        return heap_format(strpbrk(like, "ABCDEF") ? "%s%06X" : "%s%06x", *like == '#' ? "#" : "",
                           rgb);
    }
    bool is_padded = isspace((unsigned char)*like) || strstr(like, "  ");
    return heap_format(is_padded            ? "%3u %3u %3u"
                       : strchr(like, '\t') ? "%u\t%u\t%u"
                                            : "%u %u %u",
                       rgb >> 16, rgb >> 8 & 255, rgb & 255);
}

Bytes palette_write(Bytes text, const PaletteEntry *entries, int count) {
    Rewrite rewrite = rewrite_open(text);
    Bytes rest = text_after_mark(text);
    Bytes first_word = word_take(&rest);
    bool is_jasc = word_is(first_word, "JASC-PAL");
    bool is_hex = !is_jasc && !word_is(first_word, "GIMP");
    LIST(Written) old = {0};
    int count_line = 0;
    for (int number = 1; number <= rewrite_last(&rewrite); number++) {
        Written written = {number, .line = rewrite_line(&rewrite, number)};
        if (read_colour(written.line, is_hex, &written)) {
            *LIST_ADD(&old) = written;
        } else if (is_jasc && !old.count && word_trim(written.line).size) {
            count_line = number;
        }
    }
    // Those past what a cart can have are not shown, and stay.
    int had = min_int((int)old.count, PALETTE_MAX_COLOURS);
    for (int i = 0; i < max_int(count, had); i++) {
        int number = had ? old.items[min_int(i, had - 1)].number : rewrite_last(&rewrite);
        if (i >= count) {
            rewrite_remove(&rewrite, number, rewrite_line(&rewrite, number));
            continue;
        }
        const Written *from = entries[i].origin >= 0 && entries[i].origin < had
                                  ? &old.items[entries[i].origin]
                                  : NULL;
        const char *line = spell(entries[i].rgb, is_hex,
                                 from  ? from->digits
                                 : had ? old.items->digits
                                       : BYTES_OF(""));
        if (from) {
            uint32_t end = (uint32_t)(from->digits.data - from->line.data) + from->digits.size;
            line = from->rgb == entries[i].rgb
                       ? heap_string(from->line)
                       : heap_format("%s%.*s", line, (int)(from->line.size - end),
                                     from->line.data + end);
        }
        (i < had ? rewrite_set : rewrite_add_after)(&rewrite, number, line);
    }
    uint64_t declared = 0;
    if (count_line && count != had &&
        word_number(word_trim(rewrite_line(&rewrite, count_line)), INT32_MAX, &declared)) {
        rewrite_set(&rewrite, count_line, heap_format("%d", (int)declared + count - had));
    }
    return rewrite_finish(&rewrite);
}
