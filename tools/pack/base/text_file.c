#include "tools/pack/base/text_file.h"

#include <ctype.h>

bool text_file_begin(TextFile *file, Where where, Bytes bytes) {
    Bytes text = text_after_mark(bytes);
    where.line = (int)text_first_bad_line(text);
    *file = (TextFile){where_whole(where), where.line ? BYTES_OF("") : text};
    return !where.line || report_error(where, TEXT_IS_NOT_UTF8);
}

Bytes text_with_plain_spaces(Bytes text, uint32_t start) {
    static const char NO_BREAK[] = "\xC2\xA0";
    if (!memmem(text.data + start, text.size - start, NO_BREAK, 2)) {
        return text;
    }
    Buffer plain = {0};
    buffer_add(&plain, text.data, start);
    for (uint32_t at = start; at < text.size; at++) {
        bool is_space = at + 1 < text.size && !memcmp(text.data + at, NO_BREAK, 2);
        buffer_add(&plain, is_space ? " " : (const char *)text.data + at, 1);
        at += is_space;
    }
    return buffer_bytes(&plain);
}

bool text_file_next(TextFile *file, Bytes *line) {
    while (file->rest.size) {
        *line = text_with_plain_spaces(line_take(&file->rest), 0);
        file->where.line++;
        while (line->size && isspace(line->data[line->size - 1])) {
            line->size--;
        }
        if (line->size) {
            return true;
        }
    }
    return false;
}

Bytes text_before_comment(Bytes line) {
    uint32_t size = 0;
    while (size < line.size && line.data[size] != ';' && !text_has_hash_comment_at(line, size)) {
        size++;
    }
    return word_trim(bytes_slice(line, 0, size));
}
