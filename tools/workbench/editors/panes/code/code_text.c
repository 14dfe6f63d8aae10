// Finding one's way in a text: lines, columns and words.
#include "kernel/base/utf8.h"
#include "kernel/base/width.h"
#include "tools/workbench/editors/panes/code/code.h"

static void find_lines(CodeState *state, Bytes text) {
    Heap *before = heap_choose(NULL);
    LIST_CUT(&state->lines, 0);
    LIST_ADD(&state->lines)->start = text.size - text_after_mark(text).size;
    for (const char *at = (const char *)text.data; *(at += strcspn(at, "\r\n"));) {
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        LIST_ADD(&state->lines)->start = (uint32_t)(at - (const char *)text.data);
    }
    state->lexed = 1;
    heap_choose(before);
}

// Never within a character, or between the two bytes of a line's end.
static uint32_t settled(Code code, uint32_t at) {
    const uint8_t *text = code.text.data;
    at = max_u32(min_u32(at, code.text.size), code.state->lines.items->start);
    for (uint32_t back = 1; back < UTF8_MAX && back <= at && (text[at - back + 1] & 0xC0) == 0x80;
         back++) {
        Bytes rest = bytes_slice(code.text, at - back, code.text.size - at + back);
        utf8_take(&rest);
        if (code_offset(code, rest) > at) {
            return at - back;
        }
    }
    return at - (at && text[at] == '\n' && text[at - 1] == '\r');
}

Code code_of(Editor *editor) {
    Document *document = editor->document;
    CodeState *state = editor_text_state(editor);
    Code code = {editor, state, document->content, language_of(document->path)};
    if (state->revision != document->revision + 1) {
        state->revision = document->revision + 1;
        find_lines(state, code.text);
    }
    if (editor->target.line) {
        Bytes line = code_line(code, editor->target.line - 1);
        uint32_t indent = (uint32_t)strspn((const char *)line.data, " \t");
        code_go(code,
                code_offset(code, line) +
                    min_u32(editor->target.column ? (uint32_t)editor->target.column - 1 : indent,
                            line.size),
                false);
        state->top = max_int(editor->target.line - 1 - max_int(state->page, 16) / 3, 0);
    }
    editor->target = (Jump){0};
    state->cursor = settled(code, state->cursor);
    state->anchor = settled(code, state->anchor);
    return code;
}

int code_line_at(Code code, uint32_t at) {
    size_t low = 0;
    for (size_t high = code.state->lines.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(code.state->lines.items[middle].start <= at ? &low : &high) = middle;
    }
    return (int)low;
}

Bytes code_line(Code code, int line) {
    uint32_t start =
        code.state->lines.items[clamp_int(line, 0, (int)code.state->lines.count - 1)].start;
    return bytes_slice(code.text, start,
                       (uint32_t)strcspn((const char *)code.text.data + start, "\r\n"));
}

static int column_after(int column, Bytes *rest) {
    uint32_t character = utf8_take(rest);
    return character == '\t' ? (column / TAB_COLUMNS + 1) * TAB_COLUMNS
                             : column + unicode_width(printable_codepoint(character));
}

int code_column_at(Code code, uint32_t at) {
    int column = 0;
    for (Bytes rest = code_line(code, code_line_at(code, at));
         rest.size && code_offset(code, rest) < at;) {
        column = column_after(column, &rest);
    }
    return column;
}

uint32_t code_place(Code code, int line, int column) {
    Bytes rest = code_line(code, line);
    Bytes next = rest;
    for (int reached = 0; next.size && (reached = column_after(reached, &next)) <= column;) {
        rest = next;
    }
    return code_offset(code, rest);
}

uint32_t code_beside(Code code, uint32_t at, int direction) {
    if (direction < 0 || at == code.text.size) {
        return settled(code, at - (direction < 0 && at));
    }
    Bytes rest = bytes_slice(code.text, at, code.text.size - at);
    bool is_pair = utf8_take(&rest) == '\r' && rest.data[0] == '\n';
    return code_offset(code, rest) + is_pair;
}

uint32_t code_word_edge(Code code, uint32_t at, int direction) {
    const uint8_t *text = code.text.data - (direction < 0);
    uint32_t end = direction < 0 ? code.state->lines.items->start : code.text.size;
    uint32_t start = at;
    for (; at != end && (text[at] == ' ' || text[at] == '\t'); at += (uint32_t)direction) {
    }
    uint32_t word = at;
    for (; at != end && is_word_byte(text[at]); at += (uint32_t)direction) {
    }
    return at == word && (at == start || at == end || !strchr("\r\n", text[at]))
               ? code_beside(code, at, direction)
               : at;
}

void code_go(Code code, uint32_t at, bool selects) {
    CodeState *state = code.state;
    state->cursor = at;
    state->anchor = selects || state->is_marking ? state->anchor : at;
    state->wanted_column = 0;
    state->follows = true;
    state->suggests = false;
}

Bytes code_selection(Code code) {
    uint32_t from = min_u32(code.state->cursor, code.state->anchor);
    return bytes_slice(code.text, from, max_u32(code.state->cursor, code.state->anchor) - from);
}

// The lines above the change keep what is known of their syntax.
Code code_replace(Code code, uint32_t from, uint32_t to, Bytes text) {
    Editor *editor = code.editor;
    CodeState *state = code.state;
    if ((uint64_t)code.text.size + text.size > DOCUMENT_MAX_TEXT_BYTES) {
        editor_tell(editor, "The file would be over 16 MiB.");
        return code;
    }
    size_t kept = (size_t)min_i64((int64_t)state->lexed, max_int(code_line_at(code, from), 1));
    CodeLine *lines =
        memcpy(heap_take(kept, sizeof *lines), state->lines.items, kept * sizeof *lines);
    document_splice(&editor->project, editor->document, from, to - from, text);
    state->is_marking = false;
    code_go(code, from + text.size, false);
    code = code_of(editor);
    memcpy(state->lines.items, lines, kept * sizeof *lines);
    state->lexed = kept;
    return code;
}
