#include "term/input/keyboard.h"

#include <ctype.h>

typedef enum {
    STROKE_PLAIN,
    STROKE_DOWN,
    STROKE_REPEAT,
    STROKE_UP
} StrokeKind; // As kitty numbers them.

void keyboard_init(Keyboard *keyboard, InputQueue *queue) {
    *keyboard = (Keyboard){.holds.queue = queue, .releases.holds = &keyboard->holds};
}

static bool holds_ordinary_key(const InputQueue *queue) {
    bool holds = false;
    for (int key = 0; key < CT_KEY_SHIFT; key++) {
        holds |= queue->keys[key] || queue->resumed[key];
    }
    return holds;
}

void keyboard_expire(Keyboard *keyboard, int64_t now_ns) {
    releases_expire(&keyboard->releases, now_ns);
    holds_expire(&keyboard->holds, now_ns);
    if (keyboard->infers_modifiers && !holds_ordinary_key(keyboard->holds.queue)) {
        input_modifiers(keyboard->holds.queue, 0);
        keyboard->infers_modifiers = false;
    }
    keyboard->holds.queue->infers_releases =
        keyboard->protocol == KEYS_PLAIN && !releases_are_real(&keyboard->releases);
}

void keyboard_release_all(Keyboard *keyboard) {
    releases_let_go(&keyboard->releases);
    holds_release_all(&keyboard->holds);
    input_release_all(keyboard->holds.queue);
}

// A terminal reports letters, not places. For alphabets with no Z, X, C or V, find the place.
static int key_of_character(uint32_t codepoint) {
    static const uint16_t CYRILLIC[] = u"фисвуапршолдьтщзйкыегмцчняФИСВУАПРШОЛДЬТЩЗЙКЫЕГМЦЧНЯ";
    static const uint16_t GREEK[] = u"αβψδεφγηιξκλμνοπ;ρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠ:ΡΣΤΘΩΣΧΥΖ";
    if (codepoint < 0x80) {
        return codepoint == 0x7F   ? CT_KEY_BACKSPACE
               : codepoint == '\n' ? CT_KEY_ENTER
                                   : tolower((int)codepoint);
    }
    for (int i = 0; i < 52; i++) {
        if (CYRILLIC[i] == codepoint || GREEK[i] == codepoint) {
            return 'a' + i % 26;
        }
    }
    return 0;
}

static void set_modifiers(Keyboard *keyboard, unsigned held, StrokeKind kind) {
    keyboard->infers_modifiers = held && kind == STROKE_PLAIN;
    input_modifiers(keyboard->holds.queue, held);
}

// The second parameter, as xterm and kitty both have it.
static unsigned modifiers_of(const Token *token) {
    enum { SHIFT = 1, ALT = 2, CTRL = 4 };
    int bits = token->code == 'Z' ? SHIFT : max_int(token->params[1][0], 1) - 1;
    return (bits & SHIFT ? MODIFIER_SHIFT : 0) | (bits & ALT ? MODIFIER_ALT : 0) |
           (bits & CTRL ? MODIFIER_CTRL : 0);
}

// With Ctrl, these are for the console and not for the game.
static bool is_console_letter(int letter) {
    return shortcut_of_letter(letter) || letter == 'c' || letter == '\\' || letter == 'z' ||
           letter == 'l';
}

static void strike(Keyboard *keyboard, int key, StrokeKind kind, int64_t now_ns) {
    InputQueue *queue = keyboard->holds.queue;
    if (kind == STROKE_PLAIN) {
        releases_stroke(&keyboard->releases, key, now_ns);
    } else if (kind != STROKE_REPEAT || queue->keys[key]) {
        input_key(queue, key, kind != STROKE_UP);
    }
}

static void strike_shortcut(Keyboard *keyboard, Shortcut shortcut, StrokeKind kind,
                            int64_t now_ns) {
    if (kind == STROKE_PLAIN) {
        holds_shortcut(&keyboard->holds, shortcut, now_ns);
    } else {
        shortcuts_key(&keyboard->holds.queue->shortcuts, shortcut, kind != STROKE_UP);
    }
}

// `letter` was pressed with Ctrl; or it came up, by when Ctrl may have too.
static void control(Keyboard *keyboard, int letter, StrokeKind kind, int64_t now_ns) {
    strike_shortcut(keyboard, shortcut_of_letter(letter), kind, now_ns);
    if (kind == STROKE_UP) {
        return;
    }
    keyboard->wants_quit |= letter == 'c' || letter == '\\';
    keyboard->wants_suspend |= letter == 'z';
    keyboard->wants_redraw |= letter == 'l';
}

static void take_character(Keyboard *keyboard, uint32_t codepoint, int64_t now_ns) {
    int key = key_of_character(codepoint);
    if (key > 0 && key < ' ' && key != CT_KEY_BACKSPACE && key != CT_KEY_TAB &&
        key != CT_KEY_ENTER && key != CT_KEY_ESCAPE) {
        control(keyboard, tolower(key + '@'), STROKE_PLAIN, now_ns);
        return;
    }
    bool is_capital = codepoint >= 'A' && codepoint <= 'Z' && !keyboard->holds.queue->text_input;
    set_modifiers(keyboard, is_capital ? MODIFIER_SHIFT : 0, STROKE_PLAIN);
    strike(keyboard, key, STROKE_PLAIN, now_ns);
    input_text(keyboard->holds.queue, codepoint);
}

int keyboard_named_key(const Token *token) {
    static const uint8_t NUMBERED[] = {0,          CT_KEY_HOME,    CT_KEY_INSERT,    CT_KEY_DELETE,
                                       CT_KEY_END, CT_KEY_PAGE_UP, CT_KEY_PAGE_DOWN, CT_KEY_HOME,
                                       CT_KEY_END};
    switch (token->code) {
    case 'A': return CT_KEY_UP;
    case 'B': return CT_KEY_DOWN;
    case 'C': return CT_KEY_RIGHT;
    case 'D': return CT_KEY_LEFT;
    case 'H': return CT_KEY_HOME;
    case 'F': return CT_KEY_END;
    case 'Z': return CT_KEY_TAB; // With Shift.
    case 'M': return token->kind == TOKEN_SS3 ? CT_KEY_ENTER : 0;
    case '~':
        return token->params[0][0] < (int)COUNT_OF(NUMBERED) ? NUMBERED[token->params[0][0]] : 0;
    default: return 0;
    }
}

// CSI R is no F3, since it also reports the cursor's place.
int keyboard_function_key(const Token *token) {
    int number = token->params[0][0];
    int last = (int)token->code;
    if (token->marker == '[') { // The Linux console.
        return last >= 'A' && last <= 'E' ? last - 'A' + 1 : 0;
    }
    if (token->marker || token->intermediate || token->kind == TOKEN_STRING) {
        return 0;
    }
    if (last >= 'P' && last <= 'S') {
        return last != 'R' || token->kind == TOKEN_SS3 ? last - 'P' + 1 : 0;
    }
    bool is_numbered = last == '~' && number >= 11 && number <= 24 && number != 16 && number != 22;
    return is_numbered ? number - 10 - (number > 16) - (number > 22) : 0;
}

// In the kitty protocol, a sequence that gives no kind is a press.
static StrokeKind kind_of(const Keyboard *keyboard, const Token *token) {
    int kind = token->params[1][1];
    if (kind >= STROKE_DOWN && kind <= STROKE_UP) {
        return (StrokeKind)kind;
    }
    return keyboard->protocol == KEYS_KITTY && token->kind == TOKEN_CSI ? STROKE_DOWN
                                                                        : STROKE_PLAIN;
}

// CSI code : shifted : in the base layout ; modifiers : kind ; text u
static void take_kitty_key(Keyboard *keyboard, const Token *token, int64_t now_ns) {
    enum { KEYPAD_ENTER = 57414, LEFT_SHIFT = 57441, RIGHT_SHIFT = 57447 }; // Ctrl and Alt follow.
    static const uint8_t KEYPAD[] = {CT_KEY_ENTER,     '=',         ',',         CT_KEY_LEFT,
                                     CT_KEY_RIGHT,     CT_KEY_UP,   CT_KEY_DOWN, CT_KEY_PAGE_UP,
                                     CT_KEY_PAGE_DOWN, CT_KEY_HOME, CT_KEY_END,  CT_KEY_INSERT,
                                     CT_KEY_DELETE};
    uint32_t code = (uint32_t)token->params[0][0];
    uint32_t place = token->params[0][2] ? (uint32_t)token->params[0][2] : code;
    int key = code - KEYPAD_ENTER < COUNT_OF(KEYPAD) ? KEYPAD[code - KEYPAD_ENTER]
                                                     : key_of_character(place);
    StrokeKind kind = kind_of(keyboard, token);
    uint32_t own = min_u32(code - LEFT_SHIFT, code - RIGHT_SHIFT);
    unsigned own_bit = own <= CT_KEY_ALT - CT_KEY_SHIFT ? 1U << own : 0;
    // Terminals differ on whether a modifier's own event counts it.
    unsigned held =
        kind == STROKE_UP ? modifiers_of(token) & ~own_bit : modifiers_of(token) | own_bit;
    set_modifiers(keyboard, held, kind);
    bool has_ctrl = held & MODIFIER_CTRL;
    if (has_ctrl || kind == STROKE_UP) {
        control(keyboard, key_of_character(code), kind, now_ns);
    }
    if (has_ctrl && kind != STROKE_UP && is_console_letter(key_of_character(code))) {
        return;
    }
    if (key) {
        strike(keyboard, key, kind, now_ns);
    }
    for (int i = 0; i < TOKEN_MAX_PARTS && token->params[2][i] && kind != STROKE_UP && !has_ctrl;
         i++) {
        input_text(keyboard->holds.queue, printable_codepoint((uint32_t)token->params[2][i]));
    }
}

static int key_of_win32(int virtual_key, int scan_code) {
    // Scan codes are places. The keypad shares those of the arrows, so they go by virtual key.
    static const char PLACES[] =
        "\0\0331234567890-=\b\tqwertyuiop[]\r\0asdfghjkl;'`\0\\zxcvbnm,./\0\0\0 ";
    static const uint8_t MOVERS[] = {
        CT_KEY_PAGE_UP, CT_KEY_PAGE_DOWN, CT_KEY_END, CT_KEY_HOME, CT_KEY_LEFT, CT_KEY_UP,
        CT_KEY_RIGHT,   CT_KEY_DOWN,      0,          0,           0,           0,
        CT_KEY_INSERT,  CT_KEY_DELETE};
    enum { VK_PRIOR = 0x21 };
    if (virtual_key >= VK_PRIOR && virtual_key < VK_PRIOR + (int)COUNT_OF(MOVERS)) {
        return MOVERS[virtual_key - VK_PRIOR];
    }
    if (scan_code == 0) {
        return virtual_key >= 'A' && virtual_key <= 'Z' ? tolower(virtual_key)
               : virtual_key <= ' '                     ? virtual_key
                                                        : 0;
    }
    return scan_code < (int)sizeof PLACES ? PLACES[scan_code] : 0;
}

// CSI virtual key ; scan code ; UTF-16 unit ; is down ; modifiers ; repeats _
static void take_win32_key(Keyboard *keyboard, const Token *token, int64_t now_ns) {
    enum { ALT = 1 | 2, CTRL = 4 | 8, SHIFT = 16, VK_F1 = 0x70 };
    int virtual_key = token->params[0][0];
    uint32_t unit = (uint32_t)token->params[2][0];
    bool is_down = token->params[3][0];
    int modifiers = token->params[4][0];
    StrokeKind kind = is_down ? STROKE_DOWN : STROKE_UP;
    set_modifiers(keyboard,
                  (modifiers & SHIFT ? MODIFIER_SHIFT : 0) |
                      (modifiers & CTRL ? MODIFIER_CTRL : 0) | (modifiers & ALT ? MODIFIER_ALT : 0),
                  kind);
    strike_shortcut(keyboard, shortcut_of_function_key(virtual_key - VK_F1 + 1), kind, now_ns);
    if (!is_down || ((modifiers & CTRL) && !(modifiers & ALT))) { // Both together are AltGr.
        uint32_t typed = unit && unit < ' ' ? unit + '@' : (uint32_t)virtual_key;
        int letter = virtual_key < VK_F1 ? key_of_character(typed) : 0;
        control(keyboard, letter, kind, now_ns);
        if (is_down && is_console_letter(letter)) {
            return;
        }
    }
    input_key(keyboard->holds.queue, key_of_win32(virtual_key, token->params[1][0]), is_down);
    if (is_down && (unit & ~0x3FFU) == 0xD800) {
        keyboard->high_surrogate = unit;
    } else if (is_down && unit >= ' ' && unit != 0x7F) {
        bool is_low = (unit & ~0x3FFU) == 0xDC00;
        uint32_t pair = 0x10000 + ((keyboard->high_surrogate & 0x3FF) << 10 | (unit & 0x3FF));
        input_text(keyboard->holds.queue, printable_codepoint(is_low ? pair : unit));
    }
}

// CSI < buttons ; column ; row, then M, or m for a release.
static void take_mouse(Keyboard *keyboard, const Token *token) {
    enum { WHICH = 3, MOTION = 32, WHEEL = 64, EXTRA = 128, FARTHEST = 4096 };
    static const CtMouseButton BUTTONS[] = {CT_MOUSE_LEFT, CT_MOUSE_MIDDLE, CT_MOUSE_RIGHT};
    InputQueue *queue = keyboard->holds.queue;
    int flags = token->params[0][0];
    int which = flags & WHICH;
    Point cell = {min_int(token->params[1][0], FARTHEST) - 1,
                  min_int(token->params[2][0], FARTHEST) - 1};
    Point at = screen_point_at(keyboard->screen, cell);
    input_mouse_move(queue, at.x, at.y);
    if (flags & WHEEL) {
        input_mouse_wheel(queue, which == 0 ? 1 : which == 1 ? -1 : 0);
    } else if (!(flags & (MOTION | EXTRA)) && which < (int)COUNT_OF(BUTTONS)) {
        input_mouse_button(queue, BUTTONS[which], token->code == 'M');
    }
}

void keyboard_take(Keyboard *keyboard, const Token *token, int64_t now_ns) {
    bool is_csi = token->kind == TOKEN_CSI;
    if (token->kind == TOKEN_CHARACTER) {
        take_character(keyboard, token->code, now_ns);
    } else if (token->marker == '<' && (token->code == 'M' || token->code == 'm') &&
               keyboard->screen) {
        take_mouse(keyboard, token);
    } else if (keyboard_function_key(token)) {
        strike_shortcut(keyboard, shortcut_of_function_key(keyboard_function_key(token)),
                        kind_of(keyboard, token), now_ns);
    } else if (token->kind == TOKEN_STRING || token->marker || token->intermediate) {
        return;
    } else if (is_csi && token->code == 'u') {
        take_kitty_key(keyboard, token, now_ns);
    } else if (is_csi && token->code == '_') {
        take_win32_key(keyboard, token, now_ns);
    } else if (is_csi && token->code == 'O') {
        keyboard_release_all(keyboard);
    } else if (keyboard_named_key(token)) {
        set_modifiers(keyboard, modifiers_of(token), kind_of(keyboard, token));
        strike(keyboard, keyboard_named_key(token), kind_of(keyboard, token), now_ns);
    }
}
