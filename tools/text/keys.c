#include "tools/text/keys.h"

#include <ctype.h>

const char *const BUTTON_NAMES[INPUT_BUTTONS + INPUT_MOUSE_BUTTONS] = {
    "left", "right", "up",     "down",       "a",           "b",           "x",
    "y",    "start", "select", "mouse_left", "mouse_right", "mouse_middle"};

static const struct {
    const char *name;
    int key;
} KEYS[] = {
    {"backspace", CT_KEY_BACKSPACE},
    {"tab", CT_KEY_TAB},
    {"enter", CT_KEY_ENTER},
    {"return", CT_KEY_ENTER},
    {"escape", CT_KEY_ESCAPE},
    {"esc", CT_KEY_ESCAPE},
    {"space", ' '},
    {"semicolon", ';'},
    {"delete", CT_KEY_DELETE},
    {"left", CT_KEY_LEFT},
    {"right", CT_KEY_RIGHT},
    {"up", CT_KEY_UP},
    {"down", CT_KEY_DOWN},
    {"home", CT_KEY_HOME},
    {"end", CT_KEY_END},
    {"page_up", CT_KEY_PAGE_UP},
    {"page_down", CT_KEY_PAGE_DOWN},
    {"insert", CT_KEY_INSERT},
    {"shift", CT_KEY_SHIFT},
    {"ctrl", CT_KEY_CTRL},
    {"alt", CT_KEY_ALT},
};

int key_named(Bytes name) {
    for (uint32_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (word_is(name, KEYS[i].name)) {
            return KEYS[i].key;
        }
    }
    return name.size == 1 && isgraph(name.data[0]) ? tolower(name.data[0]) : 0;
}

void text_add_key(Text *text, int key) {
    for (uint32_t i = 0; i < COUNT_OF(KEYS) && (key <= ' ' || key >= CT_KEY_DELETE); i++) {
        if (KEYS[i].key == key) {
            text_add(text, "%s", KEYS[i].name);
            return;
        }
    }
    text_add(text, "%c", key);
}

bool keys_bind(Bindings *bindings, int player, const IniLine *line, Error *err) {
    int button = word_find(line->name, BUTTON_NAMES, INPUT_BUTTONS);
    if (button < 0) {
        return word_expected(err, BUTTON_CHOICES, line->name);
    }
    uint8_t meaning = (uint8_t)(CONTROL(player, button) + 1);
    for (int key = 0; key < INPUT_KEYS; key++) {
        bindings->keys[key] = bindings->keys[key] == meaning ? 0 : bindings->keys[key];
    }
    Bytes rest = ini_value(line, INI_KEY_NAMES);
    for (Bytes word = word_take(&rest); word.size; word = word_take(&rest)) {
        int key = key_named(word);
        if (key == 0 || key == CT_KEY_ESCAPE) {
            return word_expected(
                err, key ? "a key other than that of the console's menu" : KEY_CHOICES, word);
        }
        bindings->keys[key] = meaning;
    }
    return true;
}

void text_add_keys_of(Text *text, const Bindings *bindings, int control) {
    for (int key = 0; key < INPUT_KEYS; key++) {
        if (bindings_control(bindings, key) == control) {
            text_add(text, " ");
            text_add_key(text, key);
        }
    }
}
