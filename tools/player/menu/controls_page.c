#include "tools/player/menu/controls_page.h"

#include "kernel/input/shortcuts.h"
#include "tools/player/input/controls.h"
#include "tools/text/keys.h"

static void describe_button(int page, int button, const Bindings *bindings, Text *text) {
    text_add(text, "\n%-7s", BUTTON_NAMES[button]);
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

static void describe_console(Text *text) {
    text_add(text, "< The console's keys >\nEsc, or Start+Back: menu");
    for (const ShortcutKeys *keys = SHORTCUTS + 1; keys < SHORTCUTS + SHORTCUT_COUNT; keys++) {
        text_add(text, "\nF%d, Ctrl-%c: %s", keys->function_key, keys->letter - 'a' + 'A',
                 keys->help);
    }
    text_add(text, "\nCtrl-C: quit");
}

void controls_page_describe(int page, const Bindings *bindings, Text *text) {
    if (page == CONTROLS_OF_CONSOLE) {
        describe_console(text);
        return;
    }
    if (page == CONTROLS_OF_PAD) {
        text_add(text, "< Gamepads >");
    } else {
        text_add(text, "< Keys of player %d >", page);
    }
    for (int button = 0; button < INPUT_BUTTONS; button++) {
        describe_button(page, button, bindings, text);
    }
}
