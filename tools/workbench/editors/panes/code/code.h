// tools/workbench/editors/panes/code/code.h: the parts of the pane for text. The text is the
// document's content as it is, so bytes that are not UTF-8, and any line ends, survive. Places are
// offsets in it.
#ifndef TOOLS_WORKBENCH_EDITORS_PANES_CODE_CODE_H
#define TOOLS_WORKBENCH_EDITORS_PANES_CODE_CODE_H

#include "tools/workbench/editors/shell/dialog.h"

extern const Pane CODE_PANE;

typedef enum { PLAIN_TEXT, LUA_CODE, C_CODE, SETTINGS_TEXT } Language;

enum { TAB_COLUMNS = 4 };

// What is still open at the end of a line: a long comment or string, and its level in Lua.
typedef struct {
    uint8_t open, level;
} LexState;

typedef struct {
    uint32_t start;
    LexState state;
} CodeLine;

typedef struct {
    uint32_t cursor, anchor; // The selection lies between them.
    bool is_marking;         // Moving extends it.
    int wanted_column;       // For going up and down, plus one.
    int top, left;
    bool follows;
    int page; // The rows that show.

    uint32_t revision; // Of the lines, plus one.
    LIST(CodeLine) lines;
    size_t lexed; // The lines whose state is known.

    uint32_t typed_to; // Typing that goes on from here is one step.
    bool suggests;
    int suggestion;
    const char *sought, *replacement;
} CodeState;

typedef struct {
    Editor *editor;
    CodeState *state;
    Bytes text;
    Language language;
} Code;

// code_text.c.
Code code_of(Editor *editor);
int code_line_at(Code code, uint32_t at);
Bytes code_line(Code code, int line); // Without its end.
int code_column_at(Code code, uint32_t at);
uint32_t code_place(Code code, int line, int column);
uint32_t code_beside(Code code, uint32_t at, int direction);
uint32_t code_word_edge(Code code, uint32_t at, int direction);
void code_go(Code code, uint32_t at, bool selects);
Bytes code_selection(Code code);

// A part of the step under way. The cursor goes to the end of what was put in.
Code code_replace(Code code, uint32_t from, uint32_t to, Bytes text);

static inline uint32_t code_offset(Code code, Bytes part) {
    return (uint32_t)(part.data - code.text.data);
}

static inline bool is_word_byte(uint8_t byte) {
    return byte == '_' || byte >= 0x80 || (uint8_t)((byte | 32) - 'a') < 26 ||
           (uint8_t)(byte - '0') < 10;
}

// code_edits.c.
extern const Action CODE_ACTIONS[];
bool code_type(Editor *editor, uint32_t character);
void code_paste(Editor *editor, Bytes text);
void code_complete(Editor *editor, int place); // With -1, the chosen suggestion.
const char *code_find(const char *text, const char *sought);

// syntax.c. `colours` has one for each byte, or is NULL.
Language language_of(const char *path);
LexState lex_line(Language language, LexState state, Bytes line, Rgb *colours);

// reference.c: the names of the API and of the game's assets.
typedef struct {
    const char *name, *form, *meaning;
} ApiName;

typedef LIST(ApiName) ApiNames;

ApiNames reference_of(Code code);
Bytes reference_prefix(Code code); // The name that ends at the cursor.
ApiNames reference_suggest(Code code);
bool reference_at_cursor(Code code,
                         ApiName *entry); // The name there, or else the call that it is in.
void reference_browse(Editor *editor, int unused);

#endif
