#include "term/input/desk_keys.h"

#include "term/input/keyboard.h"

#define PASTE_PATIENCE_NS (5 * NS_PER_SECOND)

enum { PASTE_START = 200, PASTE_END = 201, KITTY_RELEASE = 3 };

static bool take_character(DeskInput *input, uint32_t code) {
    switch (code) {
    case '\b':
    case 0x7F: return desk_add_key(input, DESK_NAMED + CT_KEY_BACKSPACE, 0);
    case '\n': return desk_add_key(input, DESK_NAMED + CT_KEY_ENTER, 0);
    case '\r':
    case '\t':
    case ESC: return desk_add_key(input, DESK_NAMED + (int32_t)code, 0);
    case 0: return desk_add_key(input, ' ', DESK_CTRL);
    case 0x1F: return desk_add_key(input, '/', DESK_CTRL);
    default:
        return code < ' ' ? desk_add_key(input, (int32_t)code + 'a' - 1, DESK_CTRL)
                          : desk_add_key(input, (int32_t)code, 0);
    }
}

static void take_mouse(DeskInput *input, const Token *token) {
    enum { WHICH = 3, SHIFT = 4, CTRL = 16, MOTION = 32, WHEEL = 64, EXTRA = 128, FARTHEST = 4096 };
    static const CtMouseButton BUTTONS[] = {CT_MOUSE_LEFT, CT_MOUSE_MIDDLE, CT_MOUSE_RIGHT};
    int flags = token->params[0][0];
    int which = flags & WHICH;
    DeskEvent event = {DESK_MOVE, (flags & SHIFT ? DESK_SHIFT : 0) | (flags & CTRL ? DESK_CTRL : 0),
                       .at = {min_int(token->params[1][0], FARTHEST) - 1,
                              2 * (min_int(token->params[2][0], FARTHEST) - 1)}};
    if (flags & WHEEL) {
        event.kind = DESK_WHEEL;
        event.code = which == 0 ? 1 : which == 1 ? -1 : 0;
    } else if (!(flags & (MOTION | EXTRA)) && which < (int)COUNT_OF(BUTTONS)) {
        event.kind = token->code == 'M' ? DESK_PRESS : DESK_RELEASE;
        event.code = (int32_t)BUTTONS[which];
    }
    desk_add(input, event);
}

// In a game's protocol, which a terminal goes on with until it hears that the game has been left.
static bool take_reported_key(DeskInput *input, const Token *token, int modifiers) {
    uint32_t key = (uint32_t)token->params[0][0];
    uint32_t typed = (uint32_t)token->params[2][0];
    if (token->code == '_') {
        return token->params[3][0] && typed && take_character(input, typed);
    }
    if (modifiers & DESK_CTRL) {
        return key < 0x80 && desk_add_key(input, (int32_t)key, modifiers);
    }
    typed = !typed && (key < ' ' || key == 0x7F) ? key : typed;
    return typed && take_character(input, typed);
}

static void end_paste(DeskKeys *keys, DeskInput *input) {
    keys->is_pasting = false;
    desk_add(input, (DeskEvent){.kind = DESK_PASTE_END});
}

bool desk_keys_take(DeskKeys *keys, DeskInput *input, const Token *token, int64_t now_ns) {
    bool is_csi = token->kind == TOKEN_CSI;
    int number = is_csi && token->code == '~' ? token->params[0][0] : 0;
    int modifiers = (max_int(token->params[1][0], 1) - 1) & (DESK_SHIFT | DESK_CTRL);
    if (keys->is_pasting || (number == PASTE_START && input->has_keys)) {
        *keys = (DeskKeys){true, now_ns};
        if (number == PASTE_END) {
            end_paste(keys, input);
        } else if (token->kind == TOKEN_CHARACTER) {
            desk_add(input, (DeskEvent){DESK_PASTED, .code = (int32_t)token->code});
        }
        return true;
    }
    if (token->kind == TOKEN_CHARACTER) {
        return take_character(input, token->code);
    }
    if (is_csi && token->params[1][1] == KITTY_RELEASE) {
        return input->has_keys;
    }
    if (is_csi && !token->marker && (token->code == 'u' || token->code == '_')) {
        return take_reported_key(input, token, modifiers) || input->has_keys;
    }
    if (!input->has_keys) {
        return false;
    }
    if (token->marker == '<' && (token->code == 'M' || token->code == 'm')) {
        take_mouse(input, token);
    } else if (keyboard_function_key(token)) {
        desk_add_key(input, DESK_FUNCTION + keyboard_function_key(token), modifiers);
    } else if (token->kind != TOKEN_STRING && !token->marker && keyboard_named_key(token)) {
        desk_add_key(input, DESK_NAMED + keyboard_named_key(token),
                     token->code == 'Z' ? DESK_SHIFT : modifiers);
    }
    return true;
}

void desk_keys_expire(DeskKeys *keys, DeskInput *input, int64_t now_ns) {
    if (keys->is_pasting && now_ns - keys->pasted_ns > PASTE_PATIENCE_NS) {
        end_paste(keys, input);
    }
}
