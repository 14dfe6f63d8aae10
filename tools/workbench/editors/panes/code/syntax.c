// The colours of Lua, C and the settings files. It goes by words alone, so it is never confused for
// long by text that is half typed.
#include <ctype.h>

#include "tools/workbench/editors/documents/files.h"
#include "tools/workbench/editors/panes/code/code.h"

enum { OPEN_NOTHING, OPEN_COMMENT, OPEN_STRING };

static const char *const KEYWORDS[] = {
    [LUA_CODE] =
        " and break do else elseif end false for function goto if in local nil not or repeat return then true until while ",
    [C_CODE] =
        " bool break case char const continue default do double else enum extern false float for goto if inline int long NULL "
        "return short signed sizeof static struct switch true typedef union unsigned void volatile while ",
};

Language language_of(const char *path) {
    return path_has_extension(path, "lua")                           ? LUA_CODE
           : path_has_extension(path, "c h")                         ? C_CODE
           : path_has_extension(path, "ini sprite map sfx song hex") ? SETTINGS_TEXT
                                                                     : PLAIN_TEXT;
}

typedef struct {
    Language language;
    LexState state;
    Bytes line;
    uint32_t at;
    Rgb *colours;
} Lexer;

static void take(Lexer *lexer, uint32_t size, Rgb colour) {
    uint32_t end = min_u32(lexer->at + size, lexer->line.size);
    for (; lexer->colours && lexer->at < end; lexer->at++) {
        lexer->colours[lexer->at] = colour;
    }
    lexer->at = end;
}

static uint8_t ahead(const Lexer *lexer, uint32_t by) {
    return lexer->at + by < lexer->line.size ? lexer->line.data[lexer->at + by] : 0;
}

// The size of Lua's [[ or [==[, or of its end; zero if there is none.
static uint32_t long_bracket(const Lexer *lexer, uint32_t from, uint8_t bracket) {
    uint32_t size = 1;
    while (ahead(lexer, from + size) == '=') {
        size++;
    }
    return ahead(lexer, from) == bracket && ahead(lexer, from + size) == bracket ? size + 1 : 0;
}

static void take_open(Lexer *lexer) {
    Rgb colour = lexer->state.open == OPEN_COMMENT ? RGB_DIM : RGB_GREEN;
    bool is_lua = lexer->language == LUA_CODE;
    bool closes = is_lua
                      ? ahead(lexer, 0) == ']' && long_bracket(lexer, 0, ']') == lexer->state.level
                      : ahead(lexer, 0) == '*' && ahead(lexer, 1) == '/';
    take(lexer, closes ? lexer->state.level : 1, colour);
    lexer->state.open = closes ? OPEN_NOTHING : lexer->state.open;
}

static void open_long(Lexer *lexer, uint8_t what, uint32_t size, uint32_t closing_size) {
    lexer->state = (LexState){what, (uint8_t)closing_size};
    take(lexer, size, what == OPEN_COMMENT ? RGB_DIM : RGB_GREEN);
}

static Rgb colour_of_word(const Lexer *lexer, uint32_t size) {
    char word[34] = " ";
    const uint8_t *start = lexer->line.data + lexer->at;
    memcpy(word + 1, start, min_u32(size, sizeof word - 3));
    word[strlen(word)] = ' ';
    bool follows_ct = lexer->at >= 3 && !memcmp(start - 3, "ct.", 3);
    if (isdigit(*start)) {
        return RGB_ACCENT;
    }
    if (strstr(KEYWORDS[lexer->language], word)) {
        return RGB_PINK;
    }
    if (size > 1 && strspn(word + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") + 2 == strlen(word)) {
        return RGB_YELLOW;
    }
    bool is_ours = follows_ct || !strcmp(word, " ct ") || !strncmp(word, " ct_", 4) ||
                   !strncmp(word, " Ct", 3) || !strncmp(word, " cart_", 6);
    return is_ours ? RGB_CYAN : ahead(lexer, size) == '(' ? RGB_BLUE : RGB_INK;
}

static void take_token(Lexer *lexer) {
    bool is_lua = lexer->language == LUA_CODE;
    uint8_t first = ahead(lexer, 0);
    uint32_t size = 1;
    if (is_word_byte(first)) {
        while (is_word_byte(ahead(lexer, size)) || (isdigit(first) && ahead(lexer, size) == '.')) {
            size++;
        }
        take(lexer, size, lexer->colours ? colour_of_word(lexer, size) : 0);
    } else if (is_lua && first == '-' && ahead(lexer, 1) == '-' && long_bracket(lexer, 2, '[')) {
        open_long(lexer, OPEN_COMMENT, 2 + long_bracket(lexer, 2, '['),
                  long_bracket(lexer, 2, '['));
    } else if (is_lua && first == '[' && long_bracket(lexer, 0, '[')) {
        open_long(lexer, OPEN_STRING, long_bracket(lexer, 0, '['), long_bracket(lexer, 0, '['));
    } else if (!is_lua && first == '/' && ahead(lexer, 1) == '*') {
        open_long(lexer, OPEN_COMMENT, 2, 2);
    } else if (first == (is_lua ? '-' : '/') && ahead(lexer, 1) == first) {
        take(lexer, lexer->line.size, RGB_DIM);
    } else if (first == '"' || first == '\'') {
        while (ahead(lexer, size) && ahead(lexer, size) != first) {
            size += ahead(lexer, size) == '\\' ? 2 : 1;
        }
        take(lexer, size + 1, RGB_GREEN);
    } else {
        while (!is_lua && first == '#' && isalpha(ahead(lexer, size))) {
            size++;
        }
        take(lexer, size, size > 1 ? RGB_PINK : RGB_INK);
    }
}

static void take_setting(Lexer *lexer) {
    Bytes line = lexer->line;
    Bytes content = text_before_comment(line);
    uint32_t end = content.size ? (uint32_t)(content.data - line.data) + content.size : 0;
    const uint8_t *equals = memmem(line.data, end, " = ", 3);
    bool is_row = !equals && !memchr(line.data, ';', line.size);
    take(lexer, equals ? (uint32_t)(equals - line.data) : 0, RGB_CYAN);
    take(lexer, is_row ? line.size : end - lexer->at,
         content.size && content.data[0] == '[' ? RGB_PINK : RGB_INK);
    take(lexer, line.size, RGB_DIM);
}

LexState lex_line(Language language, LexState state, Bytes line, Rgb *colours) {
    Lexer lexer = {language, state, line, 0, colours};
    if (language == SETTINGS_TEXT) {
        take_setting(&lexer);
    }
    while (lexer.at < line.size) {
        if (language == PLAIN_TEXT) {
            take(&lexer, line.size, RGB_INK);
        } else {
            (lexer.state.open ? take_open : take_token)(&lexer);
        }
    }
    return lexer.state;
}
