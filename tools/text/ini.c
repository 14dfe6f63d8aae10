#include "tools/text/ini.h"

#include <ctype.h>

static IniLine section_of(Bytes text) {
    const uint8_t *end = memchr(text.data, ']', text.size);
    Bytes rest = bytes_slice(text, 1, (end ? (uint32_t)(end - text.data) : text.size) - 1);
    Bytes name = word_take(&rest);
    return (IniLine){INI_SECTION, text, name, word_trim(rest), .is_unclosed = !end};
}

static IniLine setting_of(Bytes text) {
    for (uint32_t at = 0; at < text.size; at++) {
        if (text.data[at] == '=' || text.data[at] == ':') {
            return (IniLine){INI_SETTING, text, word_trim(bytes_slice(text, 0, at)),
                             .rest = bytes_slice(text, at + 1, text.size - at - 1)};
        }
    }
    return (IniLine){INI_MALFORMED, .text = text};
}

bool ini_next(IniReader *reader, IniLine *line) {
    while (reader->rest.size) {
        Bytes text = word_trim(line_take(&reader->rest));
        reader->line_number++;
        if (text.size && text.data[0] != ';' && text.data[0] != '#') {
            *line = text.data[0] == '[' ? section_of(text) : setting_of(text);
            return true;
        }
    }
    return false;
}

static bool has_comment_at(Bytes value, uint32_t at, IniValueKind kind) {
    if (at > 0 ? !isspace(value.data[at - 1]) : kind != INI_KEY_NAMES) {
        return false;
    }
    if (value.data[at] == ';') {
        return kind != INI_KEY_NAMES || at + 1 < value.size;
    }
    return kind == INI_FREE_TEXT ? text_has_hash_comment_at(value, at) : value.data[at] == '#';
}

static Bytes before_comment(Bytes value, IniValueKind kind) {
    uint32_t size = 0;
    while (size < value.size && !has_comment_at(value, size, kind)) {
        size++;
    }
    return word_trim(bytes_slice(value, 0, size));
}

Bytes ini_value(const IniLine *line, IniValueKind kind) {
    Bytes value = word_trim(line->rest);
    bool opens_quote = kind != INI_KEY_NAMES && value.size && value.data[0] == '"';
    const uint8_t *close = opens_quote ? memchr(value.data + 1, '"', value.size - 1) : NULL;
    uint32_t end = close ? (uint32_t)(close - value.data) + 1 : 0;
    bool is_quoted = close && !before_comment(bytes_slice(value, end, value.size - end), kind).size;
    return is_quoted ? bytes_slice(value, 1, end - 2) : before_comment(line->rest, kind);
}
