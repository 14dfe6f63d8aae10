// The workbench: how soon a stroke shows, what it costs a terminal, and how soon the game has it.
#include <stdlib.h>

#include "tests/bench/bench.h"
#include "tests/support/pty.h"
#include "tools/os/clock.h"
#include "tools/os/new_file.h"
#include "tools/workbench/editors/panes/panes.h"

enum { STROKES = 41, ROUNDS = 9 };

static void run(const char *command) {
    ENSURE(system(command) == 0);
}

static void save(const char *dir, const char *name, Bytes content) {
    ENSURE(file_save(path_join(dir, name), content, &(Error){0}));
}

static void make_large_files(const char *dir) {
    CellArea sheet = area_new((Point){1024, 1024});
    Buffer map = {0};
    Buffer code = {0};
    for (uint32_t i = 0; i < 1024 * 1024; i++) {
        sheet.cells[i] = i % 7 ? 0xFF000000 | NAMED_COLOURS[i * 2654435761U >> 28].rgb : 0;
    }
    buffer_format(&map, "tiles = tiles\n# = 0 solid\n%% = 1 solid\n- = 2 one_way\n\n");
    for (uint32_t i = 0; i < 512 * 512; i++) {
        buffer_format(&map, i % 512 == 511 ? "%c\n" : "%c", "#%-."[i * 2654435761U >> 30]);
    }
    for (int i = 0; i < 5000; i++) {
        buffer_format(&code,
                      "local function f%d(x) return ct.sprite(SPR_HERO, %d, x, 4) end -- a line\n",
                      i, i);
    }
    save(dir, "assets/sheet.png",
         png_rewrite(BYTES_OF(""), (PngPixels){sheet.size, sheet.cells}, false));
    save(dir, "assets/large.map", buffer_bytes(&map));
    save(dir, "long.txt", buffer_bytes(&code));
    run(heap_format("mv '%s/long.txt' '%s/long.lua'", dir, dir));
}

// A whole step: the event, the frame, and then the change to the document.
static double step_ms(Editor *editor, DeskEvent event) {
    int64_t start_ns = thread_cpu_ns();
    desk_add(&editor->stage.input, event);
    editor_step(editor, editor->now_ns + 1);
    return (double)(thread_cpu_ns() - start_ns) / NS_PER_MS;
}

static void time_strokes(Editor *editor, const char *path, const char *what) {
    Document *document = project_find(&editor->project, path);
    Point middle = {editor->view.dots.size.x / 4, editor->view.dots.size.y / 4};
    bool is_text = document->kind == AS_TEXT;
    double times[STROKES];
    editor_show(editor, document, (Jump){.line = is_text ? 4000 : 0});
    editor->must_draw = true;
    step_ms(editor, (DeskEvent){DESK_PRESS, .at = middle});
    for (int i = 0; i < STROKES; i++) {
        times[i] = step_ms(
            editor, is_text ? (DeskEvent){DESK_KEY, .code = "ct.sprite(x) "[i % 13]}
                            : (DeskEvent){DESK_MOVE, .at = {middle.x + 11 * i, middle.y + 7 * i}});
    }
    step_ms(editor, (DeskEvent){DESK_RELEASE, .at = middle});
    ENSURE(document->is_dirty);
    bench_at_most(heap_format("from a stroke to the screen, %s, ms", what),
                  bench_median(times, STROKES), 16);
    ENSURE(history_undo(&editor->project, document, &(Undone){0}, &(Error){0}));
}

static bool pack_nothing(Watch *watch, Bytes *image) {
    return false;
}

static void time_window(const char *dir) {
    Editor *editor = heap_take(1, sizeof *editor);
    Options options;
    Error err;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    ENSURE(options_parse(&options, (char *[]){(char *)dir, "--backend=window", "--mute", NULL},
                         &err) &&
           editor_open(editor, &PANES, &options, (StageParts){.pack = pack_nothing}, &err));
    editor_wait(editor, 0);
    editor_step(editor, monotonic_ns());
    printf("a window of %dx%d pixels\n", editor->view.dots.size.x, editor->view.dots.size.y);
    time_strokes(editor, "assets/sheet.png", "a 1024x1024 sheet");
    time_strokes(editor, "assets/large.map", "a 512x512 map");
    time_strokes(editor, "long.lua", "5,000 lines");
    ENSURE(recovery_give_up(&editor->recovery, &editor->project, &err));
    editor_close(editor);
    unsetenv("SDL_VIDEODRIVER");
}

static size_t bytes_until_quiet(Pty *s, int quiet_ms) {
    size_t total = 0;
    for (size_t got = 0; (got = pty_pump(s, quiet_ms));) {
        total += got;
    }
    return total;
}

static void count_bytes(Pty *s) {
    double bytes[8];
    pty_type(s, "\033[<0;27;8M");
    bytes_until_quiet(s, 100);
    for (size_t i = 0; i < COUNT_OF(bytes); i++) {
        pty_type(s, heap_format("\033[<32;%zu;8M", 31 + 4 * i));
        bytes[i] = (double)bytes_until_quiet(s, 100);
    }
    pty_type(s, "\033[<0;59;8m");
    bytes_until_quiet(s, 100);
    bench_at_most("a brush stroke in a terminal, bytes for each move",
                  bench_median(bytes, COUNT_OF(bytes)), 500);
    bench_at_most("while idle for 2 s, bytes", (double)pty_pump(s, 2000), 0);
}

// The game prints the colour of the pixel that is painted.
static void time_game(const char *dir, bool is_lua) {
    run(heap_format("rm -rf '%s' && mkdir -p '%s/assets'", dir, dir));
    save(dir, "cart.ini", BYTES_OF("[screen]\nmode = cells\n"));
    save(dir, "assets/dot.sprite",
         BYTES_OF(
             "0.......\n........\n........\n........\n........\n........\n........\n........\n"));
    save(
        dir, is_lua ? "main.lua" : "main.c",
        bytes_of_string(
            is_lua
                ? "function cart_draw() ct.text(0, 0, 5, 'colour %d', ct.sprite_pixel(SPR_DOT, 0, 0, 0)) end\n"
                : "#include <cartty.h>\n#include \"assets.h\"\n"
                  "void cart_tick(void) { ct_text(0, 0, 5, \"colour %d\", ct_sprite_pixel(SPR_DOT, 0, 0, 0)); }\n"));
    Pty *s = pty_start(
        emulator_new((Point){80, 24}),
        heap_format("exec '%s' edit '%s' --backend term --mute", bench_path("../cartty"), dir));
    ENSURE(pty_await(s, "dot.sprite"));
    pty_type(s, "/dot\r\022");
    ENSURE(pty_await(s, "colour 0"));
    double times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        pty_type(s, "\003");
        ENSURE(pty_await(s, "Pencil"));
        int64_t start_ns = monotonic_ns();
        pty_type(s, heap_format("%d \022", round + 1));
        ENSURE(
            PTY_UNTIL(s, strstr(emulator_text(s->terminal), heap_format("colour %d", round + 1))));
        times[round] = (double)(monotonic_ns() - start_ns) / NS_PER_SECOND;
    }
    bench_at_most(
        heap_format("from an edit of an asset to the running game in %s, s", is_lua ? "Lua" : "C"),
        bench_median(times, ROUNDS), 0.1);
    pty_type(s, "\003");
    ENSURE(pty_await(s, "Pencil"));
    if (is_lua) {
        count_bytes(s);
    }
    pty_type(s, "\023\021");
    ENSURE(PTY_UNTIL(s, pty_status(s) >= 0));
}

void bench_editors(void) {
    const char *dir = bench_path("editors");
    setenv("XDG_STATE_HOME", heap_format("%s/.state", dir), 1);
    run(heap_format("rm -rf '%s' && '%s' new '%s' --lua --template platformer > /dev/null", dir,
                    bench_path("../cartty"), dir));
    make_large_files(dir);
    time_window(dir);
    time_game(dir, true);
    time_game(dir, false);
}
