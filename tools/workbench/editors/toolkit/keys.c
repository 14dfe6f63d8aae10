#include "tools/workbench/editors/toolkit/keys.h"

#include <ctype.h>

#include "kernel/base/utf8.h"
#include "tools/pack/formats/sketch.h"

const char *key_name(DeskEvent event) {
    static const char *const NAMES[] = {
        [CT_KEY_BACKSPACE] = "Backspace", [CT_KEY_TAB] = "Tab",       [CT_KEY_ENTER] = "Enter",
        [CT_KEY_ESCAPE] = "Esc",          [CT_KEY_DELETE] = "Delete", [CT_KEY_LEFT] = "Left",
        [CT_KEY_RIGHT] = "Right",         [CT_KEY_UP] = "Up",         [CT_KEY_DOWN] = "Down",
        [CT_KEY_HOME] = "Home",           [CT_KEY_END] = "End",       [CT_KEY_PAGE_UP] = "PgUp",
        [CT_KEY_PAGE_DOWN] = "PgDn",      [CT_KEY_INSERT] = "Insert"};
    bool has_ctrl = event.modifiers & DESK_CTRL;
    uint32_t named = (uint32_t)event.code - DESK_NAMED;
    const char *name =
        event.code >= DESK_FUNCTION ? heap_format("F%d", event.code - DESK_FUNCTION)
        : event.code >= DESK_NAMED
            ? (named < COUNT_OF(NAMES) && NAMES[named] ? NAMES[named] : "Other")
        : event.code == ' '
            ? "Space"
            : character_string(
                  (uint32_t)(has_ctrl && event.code < 0x80 ? toupper(event.code) : event.code));
    bool has_shift = (event.modifiers & DESK_SHIFT) && (has_ctrl || event.code >= DESK_NAMED);
    return heap_format("%s%s%s", has_ctrl ? "Ctrl-" : "", has_shift ? "Shift-" : "", name);
}

int key_find(const char *names, const char *name) {
    Bytes rest = bytes_of_string(names);
    for (int place = 0; rest.size; place++) {
        if (bytes_equal(word_take(&rest), bytes_of_string(name))) {
            return place;
        }
    }
    return -1;
}

uint32_t key_character(DeskEvent event) {
    bool types = event.code <= UNICODE_LAST && !(event.modifiers & DESK_CTRL) &&
                 !unicode_is_control((uint32_t)event.code);
    return types ? (uint32_t)event.code : 0;
}
