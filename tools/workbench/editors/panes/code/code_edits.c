// What the keys do to a text.
#include <ctype.h>

#include "tools/workbench/editors/panes/code/code.h"

static const char TYPING[] = "typing";

static Code begin(Editor *editor, const char *label) {
    history_begin(&editor->project, label);
    return code_of(editor);
}

// One undo takes back a run of typing, as far as the end of its line.
static Code begin_typing(Editor *editor) {
    Code code = code_of(editor);
    bool goes_on = editor->project.label == TYPING && code.state->typed_to == code.state->cursor &&
                   !code_selection(code).size;
    return goes_on ? code : begin(editor, TYPING);
}

static Code replace_selection(Code code, Bytes text) {
    Bytes selection = code_selection(code);
    code = code_replace(code, code_offset(code, selection),
                        code_offset(code, selection) + selection.size, text);
    code.state->typed_to = code.state->cursor;
    return code;
}

static Bytes indent_of(Bytes line) {
    return bytes_slice(line, 0,
                       min_u32((uint32_t)strspn((const char *)line.data, " \t"), line.size));
}

// That of the first line which is indented.
static Bytes indent_unit(Code code) {
    for (int i = 0; i < min_int((int)code.state->lines.count, 500); i++) {
        Bytes line = code_line(code, i);
        Bytes indent = indent_of(line);
        if (indent.size && indent.size < line.size &&
            (indent.data[0] == '\t' || indent.size == 2 || indent.size == 4)) {
            return indent.data[0] == '\t' ? BYTES_OF("\t") : indent;
        }
    }
    return BYTES_OF("    ");
}

static bool ends_with_word(Bytes text, const char *word) {
    uint32_t size = (uint32_t)strlen(word);
    return text.size >= size && !memcmp(text.data + text.size - size, word, size) &&
           (text.size == size || !is_word_byte(text.data[text.size - size - 1]));
}

static bool opens_block(Code code, Bytes line) {
    line = word_trim(line);
    uint8_t last = line.size ? line.data[line.size - 1] : 0;
    if (code.language != LUA_CODE) {
        return code.language == C_CODE && last == '{';
    }
    const uint8_t *function = memmem(line.data, line.size, "function", 8);
    const uint8_t *close =
        function ? memchr(function, ')', (size_t)(line.data + line.size - function)) : NULL;
    return last == '{' || last == '(' || close == line.data + line.size - 1 ||
           ends_with_word(line, "then") || ends_with_word(line, "do") ||
           ends_with_word(line, "else") || ends_with_word(line, "repeat");
}

// A line that has just become a block's end goes back a level, unless its typist has seen to that.
static void close_block(Code code) {
    static const char *const CLOSERS[] = {"}", "end", "else", "until"};
    int number = code_line_at(code, code.state->cursor);
    Bytes line = code_line(code, number);
    Bytes above = line;
    for (int i = number - 1; i >= 0 && (above = code_line(code, i), !word_trim(above).size); i--) {
    }
    uint32_t unit = indent_unit(code).size;
    uint32_t indent = indent_of(line).size;
    int count = code.language == LUA_CODE ? (int)COUNT_OF(CLOSERS) : code.language == C_CODE;
    if (number && indent >= unit && word_find(word_trim(line), CLOSERS, count) >= 0 &&
        indent >= indent_of(above).size + (opens_block(code, above) ? unit : 0)) {
        uint32_t cursor = code.state->cursor;
        code = code_replace(code, code_offset(code, line), code_offset(code, line) + unit,
                            BYTES_OF(""));
        code_go(code, code.state->typed_to = cursor - unit, false);
    }
}

bool code_type(Editor *editor, uint32_t character) {
    Code code =
        replace_selection(begin_typing(editor), bytes_of_string(character_string(character)));
    if (character < 0x80 && strchr("}del", (int)character)) {
        close_block(code);
    }
    code.state->suggests = true;
    code.state->suggestion = 0;
    return true;
}

// It gets the file's own line ends, and is otherwise as it came.
void code_paste(Editor *editor, Bytes text) {
    Code code = begin(editor, "paste");
    Bytes ending = text_line_ending(code.text);
    Buffer fitted = {0};
    while (text.size) {
        uint32_t had = text.size;
        Bytes line = line_take(&text);
        buffer_add(&fitted, line.data, line.size);
        buffer_add(&fitted, ending.data, had > line.size ? ending.size : 0);
    }
    replace_selection(code, buffer_bytes(&fitted));
}

static void new_line(Editor *editor, int unused) {
    (void)unused;
    Code code = begin_typing(editor);
    Bytes selection = code_selection(code);
    Bytes line = code_line(code, code_line_at(code, code_offset(code, selection)));
    line.size = (uint32_t)(selection.data - line.data);
    Bytes unit = opens_block(code, line) ? indent_unit(code) : BYTES_OF("");
    const char *text = heap_format("%.*s%.*s%.*s", WORD_ARGS(text_line_ending(code.text)),
                                   WORD_ARGS(indent_of(line)), WORD_ARGS(unit));
    // A line that has nothing but its indentation is left empty.
    code = code_replace(
        code, code_offset(code, word_trim(line).size || code.language > C_CODE ? selection : line),
        code_offset(code, selection) + selection.size, bytes_of_string(text));
    code.state->typed_to = UINT32_MAX;
}

enum { ERASE_BEFORE, ERASE_AFTER, ERASE_WORD };

static void erase(Editor *editor, int what) {
    Code code = begin_typing(editor);
    CodeState *state = code.state;
    Bytes line = code_line(code, code_line_at(code, state->cursor));
    uint32_t column = state->cursor - code_offset(code, line);
    uint32_t unit = indent_unit(code).size;
    bool suggests = state->suggests;
    if (!code_selection(code).size) {
        bool is_indent = what == ERASE_BEFORE && column &&
                         column <= strspn((const char *)line.data, " ") && code.language <= C_CODE;
        state->anchor = is_indent ? state->cursor - 1 - (column - 1) % unit
                        : what == ERASE_WORD
                            ? code_word_edge(code, state->cursor, -1)
                            : code_beside(code, state->cursor, what == ERASE_AFTER ? 1 : -1);
    }
    replace_selection(code, BYTES_OF(""));
    state->suggests = suggests;
}

enum {
    LEFT,
    RIGHT,
    UP,
    DOWN,
    HOME,
    END,
    PAGE_UP,
    PAGE_DOWN,
    WORD_LEFT,
    WORD_RIGHT,
    TOP,
    BOTTOM,
    SELECTS = 16
};

static void move(Editor *editor, int how) {
    Code code = code_of(editor);
    CodeState *state = code.state;
    bool selects = how & SELECTS;
    int number = code_line_at(code, state->cursor);
    Bytes line = code_line(code, number);
    Bytes selection = selects || state->is_marking ? BYTES_OF("") : code_selection(code);
    uint32_t text_start = code_offset(code, line) + indent_of(line).size;
    int column =
        state->wanted_column ? state->wanted_column - 1 : code_column_at(code, state->cursor);
    how &= ~SELECTS;
    if (how == UP || how == DOWN || how == PAGE_UP || how == PAGE_DOWN) {
        int by = (how % 2 ? 1 : -1) * (how >= PAGE_UP ? max_int(state->page - 1, 1) : 1);
        state->top += how >= PAGE_UP ? by : 0;
        code_go(code,
                number + by >= (int)state->lines.count ? code.text.size
                                                       : code_place(code, number + by, column),
                selects);
        state->wanted_column = column + 1;
        return;
    }
    code_go(code,
            how <= RIGHT && selection.size
                ? code_offset(code, selection) + (how == RIGHT ? selection.size : 0)
            : how <= RIGHT ? code_beside(code, state->cursor, how == RIGHT ? 1 : -1)
            : how == HOME  ? (state->cursor == text_start ? code_offset(code, line) : text_start)
            : how == END   ? code_offset(code, line) + line.size
            : how <= WORD_RIGHT ? code_word_edge(code, state->cursor, how == WORD_RIGHT ? 1 : -1)
            : how == TOP        ? 0
                                : code.text.size,
            selects);
}

static void mark(Editor *editor, int what) {
    Code code = code_of(editor);
    CodeState *state = code.state;
    state->is_marking = what == 'l' && !state->is_marking;
    state->anchor = what == 'a' ? 0 : state->cursor;
    state->cursor = what == 'a' ? code.text.size : state->cursor;
    state->suggests = false;
}

// The lines that the selection touches, or the cursor's, with the last one's end.
static Bytes whole_lines(Code code) {
    Bytes selection = code_selection(code);
    uint32_t from =
        code_offset(code, code_line(code, code_line_at(code, code_offset(code, selection))));
    size_t last = (size_t)code_line_at(code, code_offset(code, selection) + selection.size -
                                                 (selection.size > 0));
    return bytes_slice(code.text, from,
                       (last + 1 < code.state->lines.count ? code.state->lines.items[last + 1].start
                                                           : code.text.size) -
                           from);
}

static void copy(Editor *editor, int cuts) {
    Code code = begin(editor, "cut");
    Bytes taken = code_selection(code).size ? code_selection(code) : whole_lines(code);
    editor_copy_text(editor, heap_string(taken));
    code.state->is_marking = false;
    if (cuts) {
        code_replace(code, code_offset(code, taken), code_offset(code, taken) + taken.size,
                     BYTES_OF(""));
    } else {
        editor_tell(editor,
                    code_selection(code).size ? "Copied the selection." : "Copied the line.");
    }
}

static void paste(Editor *editor, int unused) {
    (void)unused;
    const char *text = editor_pasted_text(editor);
    if (text) {
        code_paste(editor, bytes_of_string(text));
    } else {
        editor_tell(editor, "Nothing has been copied here. Your terminal's own paste works too.");
    }
}

enum { INDENT, OUTDENT, COMMENT };

static void change_lines(Editor *editor, int how) {
    static const char *const MARKS[] = {"# ", "-- ", "// ", "; "};
    Code code = begin(editor, how == COMMENT ? "commenting" : "indenting");
    Bytes lines = whole_lines(code);
    Bytes unit = indent_unit(code);
    const char *sign = MARKS[code.language];
    bool removes = !strncmp((const char *)word_trim(lines).data, sign, strlen(sign) - 1);
    bool had_selection = code_selection(code).size;
    Buffer changed = {0};
    for (Bytes rest = lines; rest.size;) {
        Bytes line = line_take(&rest);
        Bytes indent = indent_of(line);
        const uint8_t *from = line.data;
        if (how == INDENT && line.size) {
            buffer_add(&changed, unit.data, unit.size);
        } else if (how == OUTDENT) {
            from += min_u32(indent.size, unit.size);
        } else if (how == COMMENT && indent.size < line.size) {
            buffer_format(&changed, "%.*s%s", WORD_ARGS(indent), removes ? "" : sign);
            from += indent.size;
            size_t size = removes && !strncmp((const char *)from, sign, strlen(sign) - 1)
                              ? strlen(sign) - 1
                              : 0;
            from += size + (size && from[size] == ' ');
        }
        buffer_add(&changed, from, (size_t)(rest.data - from));
    }
    uint32_t start = code_offset(code, lines);
    int64_t cursor = (int64_t)code.state->cursor + (int64_t)changed.size - lines.size;
    code = code_replace(code, start, start + lines.size, buffer_bytes(&changed));
    code.state->anchor = start;
    if (!had_selection) {
        code_go(code, (uint32_t)max_i64(cursor, start), false);
    }
}

static void tab(Editor *editor, int unused) {
    (void)unused;
    Code code = code_of(editor);
    if (code_selection(code).size) {
        change_lines(editor, INDENT);
    } else {
        replace_selection(begin_typing(editor), bytes_of_string(heap_string(indent_unit(code))));
    }
}

static bool suggests(Editor *editor) {
    return reference_suggest(code_of(editor)).count > 0;
}

static void step_suggestion(Editor *editor, int down) {
    Code code = code_of(editor);
    int count = (int)reference_suggest(code).count;
    code.state->suggestion = (code.state->suggestion + (down ? 1 : count - 1)) % max_int(count, 1);
}

void code_complete(Editor *editor, int place) {
    Code code = code_of(editor);
    ApiNames found = reference_suggest(code);
    place = place < 0 ? code.state->suggestion : place;
    if (place < (int)found.count) {
        code = code_replace(begin_typing(editor), code_offset(code, reference_prefix(code)),
                            code.state->cursor, bytes_of_string(found.items[place].name));
        code.state->typed_to = code.state->cursor;
    }
}

// With no capital in what is sought, letter case does not matter.
const char *code_find(const char *text, const char *sought) {
    return strpbrk(sought, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") ? strstr(text, sought)
                                                         : strcasestr(text, sought);
}

static bool find_next(Code code, Error *err) {
    const char *text = (const char *)code.text.data;
    const char *sought = code.state->sought;
    const char *found = code_find(text + max_u32(code.state->cursor, code.state->anchor), sought);
    found = found ? found : code_find(text, sought);
    if (!found || !*sought) {
        return error_set(err, ERR_NONE, "'%s' is not in this file.", sought);
    }
    code.state->is_marking = false;
    code_go(code, (uint32_t)(found - text), false);
    code.state->cursor += (uint32_t)strlen(sought);
    return true;
}

static bool go_to_line(Editor *editor, int unused, const char *text, Error *err) {
    (void)unused;
    return number_parse(text, 1, INT32_MAX, &editor->target.line, err);
}

static void ask_for_line(Editor *editor, int unused) {
    (void)unused;
    dialog_ask(editor, "Go to line", NULL, "", go_to_line, 0);
}

static bool find(Editor *editor, int unused, const char *text, Error *err) {
    Code code = code_of(editor);
    if (text[0] == ':' && isdigit((unsigned char)text[1])) {
        return go_to_line(editor, unused, text + 1, err);
    }
    lasting_set(&code.state->sought, text);
    return find_next(code, err);
}

static void ask_what_to_find(Editor *editor, int unused) {
    (void)unused;
    Code code = code_of(editor);
    Bytes selection = code_selection(code);
    bool is_usable =
        selection.size && selection.size < 200 && !memchr(selection.data, '\n', selection.size);
    const char *sought = code.state->sought ? code.state->sought : "";
    dialog_ask(editor, "Find",
               "Letter case matters only if you type a capital. :12 goes to line 12.",
               is_usable && !word_is(selection, sought) ? heap_string(selection) : sought, find, 0);
}

// What was found is selected.
static bool has_found(Editor *editor) {
    Code code = code_of(editor);
    return code.state->sought && *code.state->sought &&
           word_is(code_selection(code), code.state->sought);
}

static void find_again(Editor *editor, int unused) {
    (void)unused;
    Error err;
    if (code_of(editor).state->sought) {
        editor_expect(editor, find_next(code_of(editor), &err), &err);
    }
}

static bool replace(Editor *editor, int replaces_all, const char *label, Error *err) {
    (void)label, (void)err;
    Code code = begin(editor, "replacing");
    CodeState *state = code.state;
    Bytes with = bytes_of_string(state->replacement);
    if (!replaces_all) {
        find_next(has_found(editor) ? replace_selection(code, with) : code, &(Error){0});
        return true;
    }
    Buffer changed = {0};
    int count = 0;
    const char *rest = (const char *)code.text.data;
    for (const char *found = NULL; (found = code_find(rest, state->sought));
         rest = found + strlen(state->sought), count++) {
        buffer_add(&changed, rest, (size_t)(found - rest));
        buffer_add(&changed, with.data, with.size);
    }
    code_replace(code, 0, (uint32_t)(rest - (const char *)code.text.data), buffer_bytes(&changed));
    editor_tell(editor, "Replaced %d.", count);
    return true;
}

static bool take_replacement(Editor *editor, int unused, const char *text, Error *err) {
    (void)unused, (void)err;
    lasting_set(&code_of(editor).state->replacement, text);
    dialog_choose(editor, "Replace", NULL, false, replace);
    dialog_add(editor, (Choice){"This one", "and find the next", NULL, false});
    dialog_add(editor, (Choice){"All in this file", NULL, NULL, true});
    return true;
}

static void ask_for_replacement(Editor *editor, int unused) {
    (void)unused;
    const CodeState *state = code_of(editor).state;
    if (has_found(editor)) {
        dialog_ask(editor, "Replace", heap_format("Replace '%s' with:", state->sought),
                   state->replacement ? state->replacement : "", take_replacement, 0);
    } else {
        editor_tell(editor, "First find it, with Ctrl-F. Then Tab replaces it.");
    }
}

static bool has_selection(Editor *editor) {
    return code_selection(code_of(editor)).size || code_of(editor).state->is_marking;
}

static bool is_code(Editor *editor) {
    Language language = language_of(editor->document->path);
    return language == LUA_CODE || language == C_CODE;
}

const Action CODE_ACTIONS[] = {
    {"Tab", "complete", "While names are suggested, takes the chosen one.", code_complete, -1, HINT,
     suggests},
    {"Up Down", "choose", "Chooses among them.", step_suggestion, 0, HINT | SERIES, suggests},
    {"Esc", "close", "Closes that list.", mark, 0, HINT, suggests},
    {"Enter", "next", "After a search, finds the next.", find_again, 0, HINT, has_found},
    {"Tab", "replace", "After a search, replaces what was found, or all that are like it.",
     ask_for_replacement, 0, HINT, has_found},
    {"Esc", "deselect", "Drops the selection.", mark, 0, HINT, has_selection},
    {"Ctrl-D", "API help",
     "Lists the calls of the API and the game's assets, to search, read about and insert.",
     reference_browse, 0, HINT, is_code},
    {"Ctrl-F", "find", "Finds text, or goes to a line.", ask_what_to_find, 0, HINT, NULL},
    {"F3", "find again", "Finds the next.", find_again, 0, 0, NULL},
    {"", "go to line", "Goes to a line by its number.", ask_for_line, 0, 0, NULL},
    {"Ctrl-L", "select",
     "Starts a selection, which moving then extends. Shift and dragging select too.", mark, 'l',
     HINT, NULL},
    {"Ctrl-A", "select all", "Selects all.", mark, 'a', 0, NULL},
    {"Ctrl-C Ctrl-X", "copy or cut", "Copies or cuts the selection, or else the line.", copy, 0,
     SERIES, NULL},
    {"Ctrl-V", "paste", "Pastes. So does the terminal's own paste, and the text is left as it is.",
     paste, 0, 0, NULL},
    {"Enter", "new line", "Starts a line, and indents it.", new_line, 0, 0, NULL},
    {"Tab", "indent", "Indents, at the cursor or all the selected lines.", tab, 0, 0, NULL},
    {"Shift-Tab", "outdent", "Takes a level of indentation away.", change_lines, OUTDENT, 0, NULL},
    {"Ctrl-/", "comment", "Turns the lines into comments, or back.", change_lines, COMMENT, 0,
     NULL},
    {"Backspace Delete", "erase", "Erases before or after the cursor.", erase, 0, SERIES, NULL},
    {"Ctrl-W Ctrl-Backspace", "erase a word", "Erases the word before the cursor.", erase,
     ERASE_WORD, 0, NULL},
    {ARROWS " Home End PgUp PgDn", "move", "Moves the cursor.", move, 0, SERIES, NULL},
    {"Ctrl-Left Ctrl-Right Ctrl-Home Ctrl-End", "jump",
     "Moves by a word, or to the start or the end of the file.", move, WORD_LEFT, SERIES, NULL},
    {"Shift-Left Shift-Right Shift-Up Shift-Down Shift-Home Shift-End Shift-PgUp Shift-PgDn Ctrl-Shift-Left Ctrl-Shift-Right Ctrl-Shift-Home Ctrl-Shift-End",
     "extend", "Moves, and selects.", move, SELECTS, SERIES, NULL},
    {0},
};
