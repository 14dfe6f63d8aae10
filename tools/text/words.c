#include "tools/text/words.h"

#include <ctype.h>
#include <strings.h>

#include "kernel/base/utf8.h"

static Bytes take(Bytes *text, uint32_t size) {
    Bytes taken = bytes_slice(*text, 0, size);
    *text = bytes_slice(*text, size, text->size - size);
    return taken;
}

Bytes word_trim(Bytes text) {
    while (text.size && isspace(text.data[0])) {
        take(&text, 1);
    }
    while (text.size && isspace(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

Bytes word_take(Bytes *text) {
    *text = word_trim(*text);
    uint32_t size = 0;
    while (size < text->size && !isspace(text->data[size])) {
        size++;
    }
    return take(text, size);
}

Bytes line_take(Bytes *text) {
    uint32_t size = 0;
    while (size < text->size && text->data[size] != '\n' && text->data[size] != '\r') {
        size++;
    }
    Bytes line = take(text, size);
    take(text, text->size > 0 && text->data[0] == '\r');
    take(text, text->size > 0 && text->data[0] == '\n');
    return line;
}

bool text_has_hash_comment_at(Bytes line, uint32_t at) {
    if (at > 0 && !isspace(line.data[at - 1])) {
        return false;
    }
    uint32_t end = at;
    while (end < line.size && line.data[end] == '#') {
        end++;
    }
    return end > at && (end == line.size || isspace(line.data[end]));
}

bool word_is(Bytes word, const char *name) {
    return word.size == strlen(name) && strncasecmp((const char *)word.data, name, word.size) == 0;
}

int word_find(Bytes word, const char *const *names, int count) {
    for (int i = 0; i < count; i++) {
        if (names[i] && word_is(word, names[i])) {
            return i;
        }
    }
    return -1;
}

bool word_number(Bytes word, uint64_t most, uint64_t *value) {
    *value = 0;
    for (uint32_t i = 0; i < word.size; i++) {
        if (!isdigit(word.data[i]) || __builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, word.data[i] - '0', value)) {
            return false;
        }
    }
    return word.size > 0 && *value <= most;
}

bool word_expected(Error *err, const char *what, Bytes found) {
    found.size = min_u32(found.size, 60);
    return found.size
               ? error_set(err, ERR_SCRIPT, "expected %s, not '%.*s'.", what, WORD_ARGS(found))
               : error_set(err, ERR_SCRIPT, "expected %s.", what);
}

Bytes text_after_mark(Bytes text) {
    Bytes mark = BYTES_OF("\xEF\xBB\xBF");
    bool has_mark = text.size >= mark.size && !memcmp(text.data, mark.data, mark.size);
    return has_mark ? bytes_slice(text, mark.size, text.size - mark.size) : text;
}

uint32_t text_first_bad_line(Bytes text) {
    for (uint32_t number = 1; text.size; number++) {
        Bytes line = line_take(&text);
        if (!utf8_is_valid(line) || memchr(line.data, '\0', line.size)) {
            return number;
        }
    }
    return 0;
}

bool text_start(Bytes *text, const char *path, Error *err) {
    *text = text_after_mark(*text);
    uint32_t line = text_first_bad_line(*text);
    return !line || error_set(err, ERR_SCRIPT, "%s:%u: " TEXT_IS_NOT_UTF8, path, line);
}

enum { MAX_NAME = 64 };

static bool is_alike(Bytes a, uint32_t i, Bytes b, uint32_t j) {
    return tolower(a.data[i]) == tolower(b.data[j]);
}

// How many characters must be added, dropped, changed, or swapped with the next.
static int distance(Bytes a, Bytes b) {
    int steps[MAX_NAME + 1][MAX_NAME + 1];
    for (uint32_t i = 0; i <= a.size; i++) {
        for (uint32_t j = 0; j <= b.size; j++) {
            steps[i][j] = !i || !j ? (int)(i + j)
                                   : min_int(steps[i - 1][j - 1] + !is_alike(a, i - 1, b, j - 1),
                                             min_int(steps[i - 1][j], steps[i][j - 1]) + 1);
            if (i > 1 && j > 1 && is_alike(a, i - 1, b, j - 2) && is_alike(a, i - 2, b, j - 1)) {
                steps[i][j] = min_int(steps[i][j], steps[i - 2][j - 2] + 1);
            }
        }
    }
    return steps[a.size][b.size];
}

int word_nearest(Bytes word, const char *const *names, size_t count) {
    int best = -1;
    int best_distance = word.size < 4 ? 2 : 3;
    for (size_t i = 0; i < count && word.size <= MAX_NAME; i++) {
        Bytes name = bytes_of_string(names[i]);
        int apart = name.size <= MAX_NAME ? distance(word, name) : MAX_NAME;
        if (apart < best_distance) {
            best = (int)i;
            best_distance = apart;
        }
    }
    return best;
}

void text_add_suggestion(Text *text, Bytes word, const char *const *names, size_t count) {
    int nearest = word_nearest(word, names, count);
    if (nearest >= 0) {
        text_add(text, " Did you mean '%s'?", names[nearest]);
    }
}
