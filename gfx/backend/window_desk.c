#include "gfx/backend/window_desk.h"

#include "kernel/base/utf8.h"

// Ctrl and Alt together are AltGr, which types.
static int modifiers_of(unsigned mod) {
    return (mod & KMOD_SHIFT ? DESK_SHIFT : 0) |
           ((mod & KMOD_CTRL) && !(mod & (KMOD_ALT | KMOD_MODE)) ? DESK_CTRL : 0);
}

static int named_key(SDL_Keycode key) {
    switch (key) {
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return CT_KEY_ENTER;
    case SDLK_ESCAPE: return CT_KEY_ESCAPE;
    case SDLK_BACKSPACE: return CT_KEY_BACKSPACE;
    case SDLK_TAB: return CT_KEY_TAB;
    case SDLK_DELETE: return CT_KEY_DELETE;
    case SDLK_INSERT: return CT_KEY_INSERT;
    case SDLK_HOME: return CT_KEY_HOME;
    case SDLK_END: return CT_KEY_END;
    case SDLK_PAGEUP: return CT_KEY_PAGE_UP;
    case SDLK_PAGEDOWN: return CT_KEY_PAGE_DOWN;
    case SDLK_LEFT: return CT_KEY_LEFT;
    case SDLK_RIGHT: return CT_KEY_RIGHT;
    case SDLK_UP: return CT_KEY_UP;
    case SDLK_DOWN: return CT_KEY_DOWN;
    default: return 0;
    }
}

// Characters come as text. With Ctrl, a layout that has no Latin letters goes by their places.
static int32_t key_of(SDL_Keysym key) {
    if (named_key(key.sym)) {
        return DESK_NAMED + named_key(key.sym);
    }
    if (key.sym >= SDLK_F1 && key.sym <= SDLK_F12) {
        return DESK_FUNCTION + key.sym - SDLK_F1 + 1;
    }
    bool is_letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return !(modifiers_of(key.mod) & DESK_CTRL) ? 0
           : key.sym < 0x80                     ? key.sym
           : is_letter                          ? 'a' + (int32_t)(key.scancode - SDL_SCANCODE_A)
                                                : 0;
}

static void take_mouse(DeskInput *input, const SDL_Event *event, Point mouse) {
    DeskEvent taken = {DESK_MOVE, modifiers_of(sdl.GetModState()), 0, mouse};
    if (event->type == SDL_MOUSEWHEEL) {
        taken.kind = DESK_WHEEL;
        taken.code = event->wheel.y;
    } else if (event->type != SDL_MOUSEMOTION && event->button.button <= SDL_BUTTON_RIGHT) {
        taken.kind = event->type == SDL_MOUSEBUTTONDOWN ? DESK_PRESS : DESK_RELEASE;
        taken.code = event->button.button == SDL_BUTTON_LEFT    ? CT_MOUSE_LEFT
                     : event->button.button == SDL_BUTTON_RIGHT ? CT_MOUSE_RIGHT
                                                                : CT_MOUSE_MIDDLE;
    }
    desk_add(input, taken);
}

bool window_desk_event(DeskInput *input, const SDL_Event *event, Point mouse) {
    switch (event->type) {
    case SDL_QUIT: desk_add(input, (DeskEvent){.kind = DESK_CLOSE}); return true;
    case SDL_KEYDOWN: {
        SDL_Keysym key = event->key.keysym;
        bool fills_screen = key.sym == SDLK_F11 || (key.sym == SDLK_RETURN && (key.mod & KMOD_ALT));
        return !fills_screen && desk_add_key(input, key_of(key), modifiers_of(key.mod));
    }
    case SDL_TEXTINPUT:
        for (Bytes text = bytes_of_string(event->text.text); text.size;) {
            desk_add_key(input, (int32_t)utf8_take(&text), 0);
        }
        return input->has_keys;
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEWHEEL:
        if (input->has_keys) {
            take_mouse(input, event, mouse);
        }
        return input->has_keys;
    default: return false;
    }
}
