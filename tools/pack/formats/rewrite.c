#include "tools/pack/formats/rewrite.h"

#include <ctype.h>

Rewrite rewrite_open(Bytes text) {
    Bytes rest = text_after_mark(text);
    Rewrite rewrite = {.mark = bytes_slice(text, 0, text.size - rest.size)};
    *LIST_ADD(&rewrite.lines) = (RewriteLine){BYTES_OF(""), BYTES_OF(""), .is_removed = true};
    while (rest.size) {
        Bytes line = line_take(&rest);
        const uint8_t *end = line.data + line.size;
        *LIST_ADD(&rewrite.lines) =
            (RewriteLine){line, .ending = {end, (uint32_t)(rest.data - end)}};
    }
    return rewrite;
}

void rewrite_set(Rewrite *rewrite, int number, const char *text) {
    rewrite->lines.items[number].text = bytes_of_string(text);
}

void rewrite_add_after(Rewrite *rewrite, int number, const char *text) {
    *LIST_ADD(&rewrite->lines.items[number].added) = text;
}

void rewrite_set_part(Rewrite *rewrite, int number, Bytes part, const char *text) {
    Bytes line = rewrite_line(rewrite, number);
    ENSURE(bytes_lie_in(part, line));
    uint32_t start = (uint32_t)(part.data - line.data);
    uint32_t end = start + part.size;
    rewrite_set(rewrite, number,
                heap_format("%.*s%s%.*s", (int)start, line.data, text, (int)(line.size - end),
                            line.data + end));
}

void rewrite_remove(Rewrite *rewrite, int number, Bytes content) {
    RewriteLine *line = &rewrite->lines.items[number];
    uint32_t end = (uint32_t)(content.data + content.size - line->text.data);
    line->text = word_trim(bytes_slice(line->text, end, line->text.size - end));
    line->is_removed = !line->text.size;
}

void rewrite_add_paragraph(Rewrite *rewrite, const char *first_line) {
    int last = rewrite_last(rewrite);
    if (word_trim(rewrite_line(rewrite, last)).size) {
        rewrite_add_after(rewrite, last, "");
    }
    rewrite_add_after(rewrite, last, first_line);
}

Bytes text_line_ending(Bytes text) {
    Bytes rest = text;
    uint32_t end = line_take(&rest).size;
    return end < text.size ? bytes_slice(text, end, text.size - rest.size - end) : BYTES_OF("\n");
}

Bytes rewrite_finish(const Rewrite *rewrite) {
    int last = rewrite_last(rewrite);
    Bytes usual = last && rewrite->lines.items[1].ending.size ? rewrite->lines.items[1].ending
                                                              : BYTES_OF("\n");
    Bytes ending = BYTES_OF("");
    Buffer out = {0};
    buffer_add(&out, rewrite->mark.data, rewrite->mark.size);
    EACH(line, &rewrite->lines) {
        if (!line->is_removed) {
            buffer_add(&out, ending.data, ending.size);
            buffer_add(&out, line->text.data, line->text.size);
            ending = line->ending.size ? line->ending : usual;
        }
        EACH(added, &line->added) {
            buffer_add(&out, ending.data, ending.size);
            buffer_add(&out, *added, strlen(*added));
            ending = usual;
        }
    }
    if (!last || rewrite->lines.items[last].ending.size) {
        buffer_add(&out, ending.data, ending.size);
    }
    return buffer_bytes(&out);
}

static bool joins(uint8_t byte, const char *joiners) {
    return isalnum(byte) || byte >= 0x80 || (byte && strchr(joiners, byte));
}

Bytes text_replace_word(Bytes text, const char *old, const char *new, const char *joiners) {
    uint32_t size = (uint32_t)strlen(old);
    Buffer out = {0};
    uint32_t done = 0;
    for (uint32_t at = 0; size && at + size <= text.size; at++) {
        if (!memcmp(text.data + at, old, size) && !(at && joins(text.data[at - 1], joiners)) &&
            !(at + size < text.size && joins(text.data[at + size], joiners))) {
            buffer_add(&out, text.data + done, at - done);
            buffer_add(&out, new, strlen(new));
            done = at + size;
            at = done - 1;
        }
    }
    buffer_add(&out, text.data + done, text.size - done);
    return buffer_bytes(&out);
}
