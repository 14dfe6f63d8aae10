#include "tools/web/workbench/workbench.h"

#include "kernel/base/utf8.h"
#include "kernel/vm/rewrite/rewriter.h"
#include "tools/os/clock.h"
#include "tools/os/fatal.h"
#include "tools/web/workbench/screen.h"
#include "tools/workbench/editors/panes/panes.h"

// Of one frame's steps. A game that is behind then slows down, and the page still answers.
#define LONGEST_WORK_NS (12 * NS_PER_MS)

// For the game's saves and states. Nothing stores it, so they last as long as the tab.
#define SCRATCH_DATA "/data"

struct WebPlayer {
    Options options;
    Editor editor;
    int64_t deadline_ns;
    const char *text;
};

static Display *display_of(WebPlayer *web) {
    return &web->editor.stage.player->display;
}

static Screen *screen_of(WebPlayer *web) {
    return display_of(web)->self;
}

WebPlayer *web_open(const char *dir) {
    WebPlayer *web = heap_take(1, sizeof *web);
    Error err;
    web->options = (Options){.cart = dir, .data = SCRATCH_DATA, .own_engine = &REWRITER};
    if (!editor_open(&web->editor, &PANES, &web->options, (StageParts){0}, &err)) {
        fatal_error(err.message);
    }
    return web;
}

bool web_frame(WebPlayer *web) {
    Editor *editor = &web->editor;
    Screen *screen = screen_of(web);
    int64_t now_ns = monotonic_ns();
    int64_t end_ns = now_ns + LONGEST_WORK_NS;
    bool is_due = now_ns >= web->deadline_ns || editor->stage.input.count || editor->must_draw ||
                  editor->stage.is_in_front || display_of(web)->inbox.redraw;
    for (screen->has_presented = false; is_due && !editor->is_over;) {
        editor_wait(editor, 0);
        web->deadline_ns = editor_step(editor, now_ns);
        now_ns = monotonic_ns();
        is_due = web->deadline_ns <= now_ns && now_ns < end_ns && !screen->has_presented;
    }
    bool has_quit = editor->is_over;
    editor->is_over = false;
    return !has_quit;
}

void web_resize(WebPlayer *web, int width, int height, int density) {
    screen_of(web)->size = (Point){max_int(width, 1), max_int(height, 1)};
    screen_of(web)->density = max_int(density, 1);
    display_of(web)->inbox.redraw = true;
}

bool web_key(WebPlayer *web, int32_t key, int modifiers) {
    return desk_add_key(&web->editor.stage.input, key, modifiers);
}

bool web_is_playing(WebPlayer *web) {
    return !web->editor.stage.input.has_keys;
}

bool web_shortcut(WebPlayer *web, int number, int letter, bool down) {
    Shortcut shortcut = number ? shortcut_of_function_key(number) : shortcut_of_letter(letter);
    shortcuts_key(&web_queue(web)->shortcuts, shortcut, down);
    return shortcut != SHORTCUT_NONE;
}

void web_mouse(WebPlayer *web, int kind, int code, int modifiers, int x, int y) {
    InputQueue *queue = web_queue(web);
    Point at = screen_point(screen_of(web), (Point){x, y}, web_is_playing(web));
    if (!web_is_playing(web)) {
        desk_add(&web->editor.stage.input, (DeskEvent){(DeskEventKind)kind, modifiers, code, at});
        return;
    }
    input_mouse_move(queue, at.x, at.y);
    if (kind == DESK_WHEEL) {
        input_mouse_wheel(queue, code);
    } else if (kind != DESK_MOVE) {
        input_mouse_button(queue, (CtMouseButton)code, kind == DESK_PRESS);
    }
}

void web_set_clipboard(WebPlayer *web, const char *text) {
    lasting_set(&screen_of(web)->clipboard, text);
}

// What the page asks for between steps has a heap of its own, as a step has.
static Heap *interrupt(WebPlayer *web) {
    Heap *heap = heap_new();
    heap_choose(heap);
    stage_leave(&web->editor.stage);
    dialog_close(&web->editor);
    return heap;
}

static bool go_on(Heap *heap, bool result) {
    heap_choose(NULL);
    heap_delete(heap);
    return result;
}

void web_add_file(WebPlayer *web, const char *name, const uint8_t *bytes, uint32_t size) {
    Heap *heap = interrupt(web);
    go_on(heap, new_file_take(&web->editor, name, (Bytes){bytes, size}));
}

bool web_save(WebPlayer *web) {
    Heap *heap = interrupt(web);
    return go_on(heap, editor_save_all(&web->editor));
}

bool web_export(WebPlayer *web, bool is_page) {
    Heap *heap = interrupt(web);
    return go_on(heap, export_download(&web->editor, is_page));
}

void web_keep(WebPlayer *web) {
    Editor *editor = &web->editor;
    Heap *heap = heap_new();
    IN_HEAP(heap, recovery_write(&editor->recovery, &editor->project, &(Error){0}));
    heap_delete(heap);
}

const char *web_text(WebPlayer *web) {
    const DeskPicture *shown = &screen_of(web)->shown;
    Heap *heap = heap_new();
    heap_choose(heap);
    Buffer text = {0};
    for (int i = 0; i < shown->size.x * shown->size.y; i++) {
        uint8_t spelt[UTF8_MAX];
        uint32_t codepoint = shown->cells[i].codepoint;
        buffer_add(&text, spelt, codepoint ? utf8_encode(codepoint, spelt) : 0);
        buffer_add(&text, "\n", (i + 1) % shown->size.x == 0);
    }
    lasting_set(&web->text, buffer_string(&text));
    go_on(heap, true);
    return web->text;
}

InputQueue *web_queue(WebPlayer *web) {
    return &display_of(web)->inbox.input;
}

bool web_hides_cursor(WebPlayer *web) {
    return display_of(web)->inbox.hides_cursor;
}

uint32_t web_ticks(WebPlayer *web) {
    return web->editor.stage.player->session.console.ticks;
}

const char *web_engine(WebPlayer *web) {
    const Stage *stage = &web->editor.stage;
    return stage->has_begun ? stage->player->session.console.vm.desc.engine->name : "";
}
