#include "tools/player/menu/controls_page.h"

#include "kernel/input/shortcuts.h"
#include "tools/text/keys.h"

static void describe_button(int page, int button, const Bindings *bindings, Text *text) {
    text_add(text, "%-7s", BUTTON_NAMES[button]);
    uint32_t bare = text->length;
    if (page != CONTROLS_OF_PAD) {
        text_add_keys_of(text, bindings, CONTROL(page, button));
    }
    for (int pad_button = 0; page == CONTROLS_OF_PAD && pad_button < PAD_BUTTONS; pad_button++) {
        if (bindings->pad[pad_button] == button + 1) {
            text_add(text, " %s", PAD_NAMES[pad_button]);
        }
    }
    text_add(text, "%s", text->length == bare ? " (none)" : "");
}

void controls_page_describe_console(const Session *session, bool has_tools, Text *text) {
    text_add(text, "< The console's keys >\nEsc, or Start+Back: menu");
    for (Shortcut shortcut = 1; shortcut < SHORTCUT_COUNT; shortcut++) {
        const ShortcutKeys *keys = &SHORTCUTS[shortcut];
        bool is_tool = shortcut == SHORTCUT_OVERLAY || shortcut == SHORTCUT_INSPECT;
        if (is_tool ? has_tools : session_allows_shortcut(session, shortcut)) {
            text_add(text, "\nF%d, Ctrl-%c: %s", keys->function_key, keys->letter - 'a' + 'A',
                     keys->help);
        }
    }
    text_add(text, "\nCtrl-C: quit");
}

void controls_page_describe(Rebinding chosen, bool is_binding, const Bindings *bindings,
                            Text *text) {
    int page = chosen.section;
    text_add(text, page == CONTROLS_OF_PAD ? "< Gamepads >" : "< Keys of player %d >", page);
    for (int row = 0; row < CONTROLS_ROWS; row++) {
        text_add(text, "\n%c ", row == chosen.button ? '>' : ' ');
        if (row == INPUT_BUTTONS) {
            text_add(text, "Back to the defaults");
        } else if (row == chosen.button && is_binding) {
            text_add(text, "%-7s Press a %s, or Esc", BUTTON_NAMES[row],
                     page == CONTROLS_OF_PAD ? "button" : "key");
        } else {
            describe_button(page, row, bindings, text);
        }
    }
    text_add(text, "\nChoose a row to change it.");
}
