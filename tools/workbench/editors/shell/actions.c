// The tables of actions: finding a key in them, and listing them.
#include "tools/workbench/editors/shell/dialog.h"

static void add_table(Editor *editor, Actions *actions, const Action *table) {
    for (; table && table->name; table++) {
        if (!table->when || table->when(editor)) {
            *LIST_ADD(actions) = table;
        }
    }
}

Actions actions_now(Editor *editor) {
    Actions actions = {0};
    const Pane *pane = editor_pane(editor);
    for (size_t i = 0; i < COUNT_OF(pane->actions); i++) {
        add_table(editor, &actions, pane->actions[i]);
    }
    add_table(editor, &actions, COMMON_ACTIONS);
    return actions;
}

void action_run(Editor *editor, const Action *action, int place) {
    action->run(editor, action->arg + (action->flags & SERIES ? place : 0));
}

bool actions_take_key(Editor *editor, const char *name) {
    Actions actions = actions_now(editor);
    EACH(action, &actions) {
        int place = key_find((*action)->keys, name);
        if (place >= 0) {
            action_run(editor, *action, place);
            return true;
        }
    }
    return false;
}

const char *action_keys(const Action *action, bool is_short) {
    static const char *const GROUPS[][2] = {
        {ARROWS, "Arrows"},
        {"Shift-Left Shift-Right Shift-Up Shift-Down", "Shift-Arrows"},
        {"1 2 3 4 5 6 7 8 9 0", "1 to 0"}};
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++) {
        if (!strncmp(action->keys, GROUPS[i][0], strlen(GROUPS[i][0]))) {
            return heap_format("%s%s", GROUPS[i][1],
                               is_short ? "" : action->keys + strlen(GROUPS[i][0]));
        }
    }
    Buffer text = {0};
    int most = !is_short ? INT32_MAX : action->flags & SERIES ? 2 : 1;
    for (Bytes rest = bytes_of_string(action->keys), key;
         most-- && (key = word_take(&rest)).size;) {
        bool has_ctrl = is_short && key.size == 6 && !memcmp(key.data, "Ctrl-", 5);
        buffer_format(&text, "%s%s%.*s",
                      !text.size                 ? ""
                      : is_short && key.size > 1 ? "/"
                                                 : " ",
                      has_ctrl ? "^" : "", has_ctrl ? 1 : (int)key.size,
                      key.data + (has_ctrl ? 5 : 0));
    }
    return buffer_string(&text);
}

static bool run_listed(Editor *editor, int place, const char *label, Error *err) {
    (void)err;
    Actions actions = actions_now(editor);
    if (actions.items && place < (int)actions.count &&
        !strcmp(sentence_of(actions.items[place]->name), label)) {
        action_run(editor, actions.items[place], 0);
    }
    return true;
}

void actions_list(Editor *editor, int unused) {
    (void)unused;
    dialog_choose(editor, heap_format("%s: all keys", editor_pane(editor)->name), NULL, true,
                  run_listed);
    Actions actions = actions_now(editor);
    for (size_t i = 0; i < actions.count; i++) {
        const Action *action = actions.items[i];
        dialog_add(editor, (Choice){sentence_of(action->name), action_keys(action, false),
                                    action->help, (int)i});
    }
}
