#include "tests/support/editors/desk.h"

#include "kernel/base/utf8.h"

static DeskRoom room;

static void follow(void *self, Inbox *inbox) {}

static DeskRoom room_of(void *self) {
    return room;
}

static bool show(void *self, const DeskPicture *picture, Error *err) {
    return true;
}

static bool change_cart(void *self, const Cart *cart, Arena *arena, Error *err) {
    return true;
}

static const DeskBackend DESK = {
    .follow = follow, .room = room_of, .show = show, .change_cart = change_cart};

static void step(Editor *editor, int64_t by_ns) {
    editor_step(editor, editor->now_ns + by_ns);
}

Editor *desk_open(const char *dir, bool has_characters) {
    Editor *editor = heap_take(1, sizeof *editor);
    Options *options = heap_take(1, sizeof *options);
    Error err;
    room = (DeskRoom){has_characters ? (Point){80, 23} : (Point){120, 36}, has_characters};
    ck_assert(options_parse(
        options, (char *[]){(char *)dir, "--backend=headless", "--mute", "--threads=1", NULL},
        &err));
    ck_assert_msg(editor_open(editor, &PANES, options, (StageParts){&DESK, desk_pack}, &err), "%s",
                  err.message);
    // Tests cause faults on purpose, and their reports would look like failures.
    editor->stage.player->log.messages.has_failed = true;
    step(editor, NS_PER_SECOND);
    step(editor, 0);
    return editor;
}

void desk_send(Editor *editor, DeskEvent event) {
    desk_add(&editor->stage.input, event);
    step(editor, 1000);
}

static DeskEvent event_named(const char *name) {
    int modifiers =
        (strstr(name, "Ctrl-") ? DESK_CTRL : 0) | (strstr(name, "Shift-") ? DESK_SHIFT : 0);
    for (int i = 0; i < 3 * 140; i++) {
        DeskEvent event = {DESK_KEY, modifiers, i % 3 * DESK_NAMED + 139 - i / 3};
        char *spelt = (char *)key_name(event);
        bool matches = !strcmp(spelt, name);
        heap_free(spelt);
        if (matches) {
            return event;
        }
    }
    return (DeskEvent){DESK_KEY, 0, 'z'}; // The piano's keys have no one name.
}

void desk_press(Editor *editor, const char *keys) {
    for (Bytes rest = bytes_of_string(keys); rest.size;) {
        const char *name = heap_string(word_take(&rest));
        HeapMark mark = heap_mark();
        DeskEvent event = name[1] ? event_named(name) : (DeskEvent){DESK_KEY, 0, *name};
        heap_free_since(mark, NULL);
        desk_send(editor, event);
    }
}

void desk_type(Editor *editor, const char *text) {
    for (Bytes rest = bytes_of_string(text); rest.size;) {
        uint32_t character = utf8_take(&rest);
        desk_add(&editor->stage.input,
                 (DeskEvent){DESK_KEY, 0,
                             character == '\n' ? DESK_NAMED + CT_KEY_ENTER : (int32_t)character});
    }
    step(editor, 1000);
}

void desk_wait(Editor *editor, int ms) {
    for (int waited = 0; waited < ms; waited += 50) {
        step(editor, 50 * NS_PER_MS);
    }
}

void desk_show(Editor *editor, const char *path) {
    Document *document = project_find(&editor->project, path);
    ck_assert_msg(document, "%s is not listed", path);
    editor_show(editor, document, (Jump){0});
    editor->must_draw = true;
    step(editor, 0);
}

const char *desk_text(const Editor *editor) {
    Buffer text = {0};
    const View *view = &editor->view;
    for (int i = 0; i < view->size.x * view->size.y; i++) {
        uint8_t spelt[UTF8_MAX];
        buffer_add(&text, spelt,
                   view->cells[i].codepoint ? utf8_encode(view->cells[i].codepoint, spelt) : 0);
        buffer_add(&text, "\n", (i + 1) % view->size.x == 0);
    }
    return buffer_string(&text);
}

const char *desk_content(Editor *editor, const char *path) {
    Document *document = project_find(&editor->project, path);
    ck_assert_msg(document && document_load(&editor->project, document), "%s cannot be loaded",
                  path);
    return heap_string(document->content);
}
