#include "tools/workbench/lua/browser.h"

#include "kernel/base/utf8.h"
#include "kernel/console/fault.h"
#include "tools/text/words.h"

enum { VISIBLE = PANEL_ROWS - 2, WIDTH = PANEL_COLUMNS - 2, VALUE_COLUMN = 15 };

// Enough to go through a full heap, and yet an endless loop ends within seconds.
enum { BUDGET = 2000 * 1000 * 1000 };

void browser_forget_game(Browser *b) {
    double_close(&b->twin);
    b->is_listed = false;
}

// As much of the text as one row of the panel holds.
static Bytes take_row(Bytes *text) {
    Bytes row = *text;
    for (int column = 0; column < WIDTH && text->size && text->data[0] != '\n'; column++) {
        utf8_take(text);
    }
    row.size -= text->size;
    bool has_end = text->size && text->data[0] == '\n';
    *text = bytes_slice(*text, has_end, text->size - has_end);
    return row;
}

// The text may be untrusted.
static void add_lines(Browser *b, Ink ink, Bytes text) {
    while (text.size) {
        if (b->line_count == BROWSER_LINES) {
            memmove(b->lines, b->lines + 1, (size_t)--b->line_count * sizeof *b->lines);
        }
        BrowserLine *line = &b->lines[b->line_count++];
        Text into = TEXT_OVER(line->text);
        text_add_printable(&into, take_row(&text));
        line->ink = ink;
    }
}

static void hear_log(void *browser, Bytes line) {
    add_lines(browser, INK_WHITE, line);
}

// The answer lasts until the next. A fault is an answer with the mark of an error.
static Bytes ask(Browser *b, const Console *game, const char *request) {
    Console *twin = &b->twin.console;
    if (game->vm.trap || game->is_starting) {
        return BYTES_OF("!The game is not running.");
    }
    if (!double_open(&b->twin, game, (ConsoleHost){.user = b, .log = hear_log, .warn = hear_log}) ||
        !double_pass_state(&b->twin, twin, game)) {
        return BYTES_OF("!There is no room for a copy of the game.");
    }
    twin->save.is_new = false;
    bool ok = scripts_ask(twin, request, BUDGET);
    console_flush_log(twin);
    if (ok) {
        return scripts_answer(twin);
    }
    Text report = TEXT_OVER(b->listing);
    text_add(&report, "!%s",
             twin->vm.trap == TRAP_BUDGET ? "That did not end, and was undone." : "");
    if (twin->vm.trap != TRAP_BUDGET) {
        fault_report(twin, &report);
    }
    b->is_listed = false;
    return text_bytes(&report);
}

static Bytes ask_of_row(Browser *b, const Console *game, const char *verb, const char *more) {
    char buffer[2 * BROWSER_TYPED_BYTES + 64];
    Text request = TEXT_OVER(buffer);
    text_add(&request, "%s\n", verb);
    for (int i = 0; i < b->depth; i++) {
        text_add(&request, "%d ", b->path[i]);
    }
    text_add(&request, "\n%d\n%s", b->row, more);
    return ask(b, game, buffer);
}

static uint32_t take_number(Bytes *line, uint32_t most) {
    uint64_t number = 0;
    return word_number(word_take(line), most, &number) ? (uint32_t)number : 0;
}

// The game may have changed beneath the path, so the answer says how much of it still leads
// anywhere.
static void list(Browser *b, const Console *game) {
    if (b->is_listed && b->listed_at == game->ticks) {
        return;
    }
    Bytes answer = ask_of_row(b, game, "list", "");
    uint32_t size = min_u32(answer.size, sizeof b->listing - 1);
    memmove(b->listing, answer.data, size);
    b->listing[size] = '\0';
    b->is_listed = true;
    b->listed_at = game->ticks;
    Bytes rest = bytes_of_string(b->listing);
    Bytes head = line_take(&rest);
    b->depth = (int)take_number(&head, (uint32_t)b->depth);
    b->row = (int)take_number(&head, INT32_MAX / 2);
    for (int line = (int)take_number(&head, (uint32_t)b->row) - 1; line < b->row && rest.size;
         line++) {
        line_take(&rest);
    }
    b->can_open = rest.size && rest.data[0] == '+';
}

// Returns whether the game has taken the double's state.
static bool settle(Browser *b, Console *game, Bytes answer, bool is_read_only) {
    bool has_changed = answer.size && answer.data[0] == '*';
    bool is_error = !answer.size || answer.data[0] == '!';
    Bytes text = answer.size ? bytes_slice(answer, 1, answer.size - 1) : answer;
    Text complaint = TEXT_OVER(b->complaint);
    if (b->is_console) {
        add_lines(b, is_error ? INK_RED : INK_GREEN, text);
    } else if (is_error) {
        text_add_printable(&complaint, text);
    }
    b->is_listed = false;
    if (has_changed && is_read_only) {
        text_add(&complaint, "A replay cannot be changed.");
    } else if (has_changed && double_pass_state(&b->twin, game, &b->twin.console)) {
        game->save.is_new |= b->twin.console.save.is_new;
        return true;
    }
    return false;
}

static void type(Browser *b, int key, int character) {
    uint32_t length = (uint32_t)strlen(b->typed);
    if (key == CT_KEY_BACKSPACE) {
        while (length > 0 && (b->typed[--length] & 0xC0) == 0x80) {
        }
    } else if (character >= ' ' && length + 5 < sizeof b->typed) {
        length += utf8_encode((uint32_t)character, (uint8_t *)b->typed + length);
    }
    b->typed[length] = '\0';
}

static bool evaluate(Browser *b, Console *game, bool is_read_only) {
    char buffer[BROWSER_TYPED_BYTES + 16];
    Text text = TEXT_OVER(buffer);
    text_add(&text, "> %s", b->typed);
    add_lines(b, INK_GREY, text_bytes(&text));
    text = TEXT_OVER(buffer);
    text_add(&text, "evaluate\n%s", b->typed);
    memcpy(b->last_typed, b->typed, sizeof b->typed);
    b->typed[0] = '\0';
    return settle(b, game, ask(b, game, buffer), is_read_only);
}

static int rows_asked(int key) {
    return key == CT_KEY_UP          ? -1
           : key == CT_KEY_DOWN      ? 1
           : key == CT_KEY_PAGE_UP   ? -VISIBLE
           : key == CT_KEY_PAGE_DOWN ? VISIBLE
           : key == CT_KEY_HOME      ? -(1 << 24)
           : key == CT_KEY_END       ? 1 << 24
                                     : 0;
}

static bool browse(Browser *b, Console *game, int key, int character, bool is_read_only) {
    list(b, game);
    if (b->can_open && (key == CT_KEY_ENTER || key == CT_KEY_RIGHT) && b->depth < BROWSER_DEPTH) {
        b->path[b->depth++] = b->row;
        b->row = 0;
        b->is_listed = false;
    } else if (key == CT_KEY_LEFT || key == CT_KEY_RIGHT) {
        return settle(b, game, ask_of_row(b, game, "set", key == CT_KEY_LEFT ? "-" : "+"),
                      is_read_only);
    } else if (character || key == CT_KEY_ENTER) {
        b->is_typing = true;
        b->typed[0] = '\0';
        type(b, 0, character);
    }
    return false;
}

bool browser_take(Browser *b, Console *game, const InputEvent *event, bool is_read_only) {
    int key = event->kind == CT_EVENT_KEY || event->kind == CT_EVENT_KEY_REPEAT ? event->code : 0;
    int character = event->kind == CT_EVENT_TEXT && event->code >= ' ' ? event->code : 0;
    int steps =
        event->kind == CT_EVENT_MOUSE_WHEEL ? -clamp_int(event->code, -9, 9) : rows_asked(key);
    if (!key && !character && !steps) {
        return false;
    }
    b->complaint[0] = '\0';
    if (key == CT_KEY_TAB) {
        b->is_console = !b->is_console;
        b->is_typing = false;
        b->typed[0] = '\0';
    } else if (b->is_console && key == CT_KEY_UP) {
        memcpy(b->typed, b->last_typed, sizeof b->typed);
    } else if (b->is_console && key == CT_KEY_ENTER) {
        return b->typed[0] && evaluate(b, game, is_read_only);
    } else if (b->is_typing && key == CT_KEY_ENTER) {
        bool has_changed =
            b->typed[0] && settle(b, game, ask_of_row(b, game, "set", b->typed), is_read_only);
        b->is_typing = b->complaint[0] != '\0';
        return has_changed;
    } else if (b->is_console || b->is_typing) {
        type(b, key, character);
    } else if (steps) {
        b->row = clamp_int(b->row + steps, 0, 1 << 24);
        b->is_listed = false;
    } else {
        return browse(b, game, key, character, is_read_only);
    }
    return false;
}

bool browser_go_back(Browser *b) {
    bool was_inside = !b->is_console && (b->is_typing || b->depth > 0);
    if (was_inside && !b->is_typing) {
        b->row = b->path[--b->depth];
    }
    b->is_typing = b->is_listed = false;
    b->complaint[0] = '\0';
    return was_inside;
}

// As much of its end as fits.
static void show_typed(const Browser *b, Panel *panel, Point at) {
    Bytes rest = bytes_of_string(b->typed);
    while ((int)rest.size > PANEL_COLUMNS - 2 - at.x && rest.size) {
        utf8_take(&rest);
    }
    panel_print(panel, at, INK_YELLOW, "%.*s_", WORD_ARGS(rest));
}

static void show_console(const Browser *b, Panel *panel) {
    panel_begin(panel, PANEL_ROWS, "Console", "F7 step  F10 close");
    for (int i = 0; i < b->line_count; i++) {
        panel_print(panel, (Point){1, 1 + i}, b->lines[i].ink, "%s", b->lines[i].text);
    }
    Point at = {1, 1 + b->line_count};
    show_typed(b, panel, (Point){panel_print(panel, at, INK_YELLOW, "> "), at.y});
}

static void show_row(const Browser *b, Panel *panel, Bytes line, int y, bool is_chosen) {
    const uint8_t *tab = memchr(line.data, '\t', line.size);
    if (!tab || tab == line.data) {
        return;
    }
    int key_bytes = (int)(tab - line.data) - 1;
    Point at = {panel_print(panel, (Point){1, y}, line.data[0] == '+' ? INK_CYAN : INK_GREY,
                            "%.*s ", min_int(key_bytes, WIDTH / 2), line.data + 1),
                y};
    at.x = max_int(at.x, VALUE_COLUMN);
    if (is_chosen && b->is_typing) {
        show_typed(b, panel, at);
    } else {
        panel_print(panel, at, INK_WHITE, "%.*s", (int)line.size - key_bytes - 2, tab + 1);
    }
    if (is_chosen) {
        panel_highlight(panel, y);
    }
}

static Handle show_rows(Browser *b, const Console *game, Panel *panel) {
    enum { TITLE_BYTES = 22 };
    list(b, game);
    Bytes rest = bytes_of_string(b->listing);
    if (b->listing[0] == '!') {
        panel_begin(panel, PANEL_ROWS, "Variables", "F10 close");
        rest = bytes_of_string(b->listing + 1);
        for (int y = 1; y <= VISIBLE && rest.size; y++) {
            Bytes line = take_row(&rest);
            panel_print(panel, (Point){1, y}, INK_RED, "%.*s", WORD_ARGS(line));
        }
        return 0;
    }
    Bytes head = line_take(&rest);
    Bytes path = line_take(&rest);
    uint32_t numbers[4];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        numbers[i] = take_number(&head, UINT32_MAX);
    }
    while (path.size > TITLE_BYTES) {
        utf8_take(&path);
    }
    char buffer[TITLE_BYTES + 1];
    Text title = TEXT_OVER(buffer);
    text_add(&title, "%.*s", WORD_ARGS(path));
    panel_begin(panel, PANEL_ROWS, path.size ? buffer : "Variables", "F7 step  F10 close");
    if (!rest.size) {
        panel_print(panel, (Point){1, 1}, INK_GREY, "There is nothing here.");
    }
    for (uint32_t i = 0; i < VISIBLE && rest.size; i++) {
        show_row(b, panel, line_take(&rest), 1 + (int)i, numbers[2] + i == (uint32_t)b->row);
    }
    return numbers[3];
}

Handle browser_show(Browser *b, const Console *game, Panel *panel) {
    Handle chosen = 0;
    if (b->is_console) {
        show_console(b, panel);
    } else {
        chosen = show_rows(b, game, panel);
    }
    panel_print(panel, (Point){1, PANEL_ROWS - 1}, b->complaint[0] ? INK_RED : INK_SLATE, "%s",
                b->complaint[0] ? b->complaint
                : b->is_console ? "Enter runs Lua  Up: again  Tab: variables"
                : b->is_typing  ? "Enter sets it  Esc leaves it"
                : b->can_open   ? "Enter: open  Esc: back  Tab: console"
                                : "Type Lua  Left, Right: by 1  Tab: console");
    return chosen;
}
