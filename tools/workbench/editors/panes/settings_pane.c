// The pane for cart.ini: a form, and beside it how the game stands against its limits.
#include "tools/os/environment.h"
#include "tools/pack/files/config_file.h"
#include "tools/workbench/editors/panes/panes.h"

static const struct {
    const char *section, *key, *choices, *help;
} FIELDS[] = {
    {"cart", "title", NULL, "The game's name, as players see it."},
    {"cart", "id", NULL, "It names the saves. Change it, and players start afresh."},
    {"cart", "tick_rate", "30 60 120", "Ticks a second, from 10 to 240."},
    {"cart", "rewind", "on off",
     "Whether players may rewind, step and change the speed. You always may."},
    {"cart", "states", "on off", "Whether players may save and load states. You always may."},
    {"screen", "mode", "pixels cells", "Whether the screen is made of pixels or of characters."},
    {"screen", "size", "128x128 160x96 240x136 320x180",
     "In pixels, up to 640x360; or in cells, up to 240x67."},
    {"screen", "palette", NULL, "A file of colours, in place of the console's 16."},
    {"screen", "snap", NULL, "A longer move than this in one tick is not smoothed."},
    {"input", "keys", "step glide latch taps",
     "How directions last in a terminal that reports no releases."},
    {"input", "hold", NULL, "How many ms a tapped button stays down in such a terminal."},
    {"memory", "ram", "1M 4M 16M 64M", "The game's own memory, up to 64M."},
    {"memory", "stack", "128K 256K 1M", "The part of that which is its stack."},
    {"memory", "entities", "1024 4096 16384", "How many entities there can be."},
    {"memory", "particles", "2048 8192 32768", "How many particles there can be."},
    {"memory", "components", NULL, "How many kinds of component there can be."},
    {"memory", "draws", "8192 32768 131072", "How many things can be drawn in a tick."},
    {"limits", "instructions", "20M 100M 500M",
     "The most that one tick may run, so that a loop cannot hang."},
};

static int *chosen_of(Editor *editor) {
    return editor_state(editor);
}

static bool exists(void *user, const char *path) {
    (void)user;
    return !file_is_absent(path);
}

static void *read_settings(Project *project, Document *document, TextFile file) {
    (void)document;
    Config *config = heap_take(1, sizeof *config);
    config_parse(config, file, project->dir, config_folder_name(project->dir),
                 (FileCheck){exists, NULL});
    return config;
}

static const Pane *choose(Editor *editor) {
    return document_model(&editor->project, editor->document, read_settings) ? &SETTINGS_PANE
                                                                             : NULL;
}

static const char *size_text(uint64_t size_bytes) {
    char buffer[32];
    Text text = TEXT_OVER(buffer);
    text_add_size(&text, size_bytes);
    return heap_format("%s", buffer);
}

static const char *count_text(uint64_t count) {
    return count >= 1000000 ? heap_format("%.4gM", (double)count / 1e6)
                            : heap_format("%u", (unsigned)count);
}

static const char *written_value(Editor *editor, int field) {
    return settings_get(editor->document->content, (Heading){FIELDS[field].section, ""},
                        FIELDS[field].key);
}

static bool is_fixed(Editor *editor, int field) {
    return !strcmp(FIELDS[field].key, "stack") && project_find(&editor->project, "main.lua") &&
           !written_value(editor, field);
}

// As the packer would have it, when the file does not say.
static const char *value_of(Editor *editor, int field) {
    static const char *const STEERING[] = {STEERING_NAMES};
    const Config *config = &library_of(&editor->project)->config;
    const Settings *settings = &config->settings;
    const char *key = FIELDS[field].key;
    const char *const OWN[][2] = {{"title", config->title},
                                  {"id", config->id},
                                  {"mode", "pixels"},
                                  {"palette", ""},
                                  {"rewind", "on"},
                                  {"states", "on"},
                                  {"size", heap_format("%ux%u", settings->width, settings->height)},
                                  {"keys", STEERING[settings->steering]},
                                  {"ram", size_text(settings->ram_bytes)},
                                  {"stack", size_text(settings->stack_bytes)}};
    if (is_fixed(editor, field)) {
        return "fixed, in Lua";
    }
    if (written_value(editor, field)) {
        return written_value(editor, field);
    }
    for (size_t i = 0; i < COUNT_OF(OWN); i++) {
        if (!strcmp(OWN[i][0], key)) {
            return OWN[i][1];
        }
    }
#define SETTING(name, section, spelt, ...) \
    if (!strcmp(key, spelt)) {             \
        return count_text(settings->name); \
    }
#include "kernel/cart/settings.def"
    return "";
}

static bool set(Editor *editor, int field, const char *text, Error *err) {
    const char *value = heap_string(word_trim(bytes_of_string(text)));
    Bytes changed = settings_set(editor->document->content, (Heading){FIELDS[field].section, ""},
                                 FIELDS[field].key, *value ? value : NULL);
    Report report = {0};
    TextFile file;
    if (text_file_begin(&file, (Where){&report, SETTINGS_FILE, 0}, changed)) {
        read_settings(&editor->project, NULL, file);
    }
    if (report.error_count) {
        return error_set(err, ERR_USAGE, "%s", report.first->text);
    }
    history_begin(&editor->project, "change of a setting");
    document_replace(&editor->project, editor->document, changed);
    return true;
}

static void ask(Editor *editor, int unused) {
    (void)unused;
    int field = *chosen_of(editor);
    if (is_fixed(editor, field)) {
        editor_tell(editor, "Only a game in C can set its stack.");
        return;
    }
    dialog_ask(editor, FIELDS[field].key,
               heap_format("%s An empty line gives the default.", FIELDS[field].help),
               value_of(editor, field), set, field);
}

// With -1, it goes back to the default.
static void turn(Editor *editor, int forward) {
    int field = *chosen_of(editor);
    Strings choices = {0};
    for (Bytes rest = bytes_of_string(FIELDS[field].choices ? FIELDS[field].choices : "");
         rest.size;) {
        *LIST_ADD(&choices) = heap_string(word_take(&rest));
    }
    int place =
        word_find(bytes_of_string(value_of(editor, field)), choices.items, (int)choices.count);
    Error err;
    if (forward < 0 || (choices.count && !is_fixed(editor, field))) {
        editor_expect(editor,
                      set(editor, field,
                          forward < 0 ? ""
                                      : choices.items[clamp_int(place + (forward ? 1 : -1), 0,
                                                                (int)choices.count - 1)],
                          &err),
                      &err);
    }
}

static void move(Editor *editor, int down) {
    *chosen_of(editor) =
        (*chosen_of(editor) + (down ? 1 : (int)COUNT_OF(FIELDS) - 1)) % (int)COUNT_OF(FIELDS);
}

static void click(Editor *editor, int field) {
    *chosen_of(editor) = field;
    ask(editor, 0);
}

static void draw_form(Editor *editor, Box box) {
    View *view = &editor->view;
    bool is_airy = box_size(box).y > (int)COUNT_OF(FIELDS) + 6;
    draw_heading(editor, &box, "Settings", "");
    for (int i = 0; i < (int)COUNT_OF(FIELDS) && !box_is_empty(box); i++) {
        bool starts_section = !i || strcmp(FIELDS[i].section, FIELDS[i - 1].section) != 0;
        box_cut_top(&box, is_airy && starts_section);
        Box row = box_cut_top(&box, 1);
        bool is_chosen = i == *chosen_of(editor);
        view_text(view, (Point){row.left + 1, row.top}, row.right, ink(RGB_PINK),
                  starts_section ? FIELDS[i].section : "");
        row.left += 8;
        view_fill(view, row, is_chosen ? RGB_CHOSEN : RGB_PAPER);
        view_text(view, (Point){row.left + 1, row.top}, row.right,
                  ink(is_chosen ? RGB_BRIGHT : RGB_CYAN), FIELDS[i].key);
        view_text(view, (Point){row.left + 15, row.top}, row.right,
                  ink(written_value(editor, i) || is_chosen ? RGB_BRIGHT : RGB_DIM),
                  value_of(editor, i));
        editor_add_button(editor, row, click, i);
    }
}

static void draw_gauge(Editor *editor, Box *box, const char *name, uint64_t used, uint64_t limit,
                       const char *(*spell)(uint64_t)) {
    View *view = &editor->view;
    Box row = box_inset(box_cut_top(box, 1), 1, 0);
    double share = limit ? (double)used / (double)limit : 0;
    const char *figures = heap_format("%s of %s", spell(used), spell(limit));
    if (box_is_empty(row)) {
        return;
    }
    Box dots = view_picture(view, row, RGB_DEEP);
    dots.right = dots.left + (int)(box_size(dots).x * fmin(share, 1) + 0.5);
    view_dots(view, dots, share > 0.9 ? 0x870000 : RGB_CHOSEN);
    view_text(view, box_corner(row), row.right, ink(RGB_INK), name);
    view_text(view, (Point){row.right - text_width(figures), row.top}, row.right, ink(RGB_BRIGHT),
              figures);
}

static void draw_limits(Editor *editor, Box box) {
    static const struct {
        const char *name;
        GaugeKind kind;
    } GAUGES[] = {{"ram", GAUGE_RAM_BYTES},
                  {"stack", GAUGE_STACK_BYTES},
                  {"entities", GAUGE_ENTITIES},
                  {"particles", GAUGE_PARTICLES},
                  {"draws", GAUGE_DRAWS},
                  {"save", GAUGE_SAVE_BYTES},
                  {"instructions", GAUGE_INSTRUCTIONS}};
    const Stage *stage = &editor->stage;
    Meters *meters = workbench_meters(stage->player);
    view_fill(&editor->view, box, RGB_PANEL);
    draw_heading(editor, &box, "The cart", "");
    if (stage->built.is_known) {
        draw_gauge(editor, &box, "file", stage->built.file_bytes, CART_MAX_BYTES, size_text);

        draw_gauge(editor, &box, "colours", stage->built.colours, PALETTE_MAX_COLOURS, count_text);
        draw_gauge(editor, &box, "assets", stage->built.assets, CART_MAX_ASSETS, count_text);
    } else {
        view_paragraph(&editor->view, box_inset(box_cut_top(&box, 3), 1, 0), ink(RGB_DIM),
                       "It has not packed yet.");
    }
    box_cut_top(&box, 1);
    draw_heading(editor, &box, "The most used in play", "");
    if (!stage->has_begun) {
        view_paragraph(&editor->view, box_inset(box, 1, 0), ink(RGB_DIM),
                       "Play the game, with Ctrl-R, to see these.");
        return;
    }
    meters_read_memory(meters, &stage->player->session.console);
    for (size_t i = 0; i < COUNT_OF(GAUGES); i++) {
        const Gauge *gauge = &meters->gauges[GAUGES[i].kind];
        bool is_size = GAUGES[i].kind >= GAUGE_SAVE_BYTES;
        if (gauge->limit) {
            draw_gauge(editor, &box, GAUGES[i].name, gauge->most, gauge->limit,
                       is_size ? size_text : count_text);
        }
    }
}

static void draw(Editor *editor, Box box) {
    draw_limits(editor, box_cut_right(&box, max_int(box_size(box).x * 2 / 5, 33)));
    draw_form(editor, box);
    editor->status = FIELDS[*chosen_of(editor)].help;
}

void settings_open(Editor *editor, int unused) {
    (void)unused;
    Error err;
    Document *document = project_settings(&editor->project, &err);
    if (editor_expect(editor, document, &err)) {
        editor_show(editor, document, (Jump){0});
    }
}

enum { AS_PAGE, AS_PROGRAM, AS_CART };

static void exported(Editor *editor, bool ok, const char *printed) {
    editor_tell(editor,
                !ok       ? "%s"
                : IS_PAGE ? "Look for %s among your downloads."
                          : "Exported: %s",
                ok && IS_PAGE ? path_name(printed) : printed);
    editor->is_warning = !ok;
}

static bool export_as(Editor *editor, int form, const char *path) {
    const char *args[] = {"cartty",
                          form == AS_CART ? "pack" : "export",
                          path_absolute(editor->project.dir),
                          (const char *[]){"--web", "--native", "-o"}[form],
                          path_absolute(path),
                          NULL};
    bool is_saved = editor_save_all(editor);
    if (is_saved) {
        editor_tell(editor, "Exporting…");
        editor_run_errand(editor, args, exported);
    }
    return is_saved;
}

static const char *export_name(const Editor *editor, int form) {
    return heap_format("%s%s", config_folder_name(editor->project.dir),
                       (const char *[]){".html", "", ".cart"}[form]);
}

bool export_download(Editor *editor, bool is_page) {
    int form = is_page ? AS_PAGE : AS_CART;
    return export_as(editor, form, export_name(editor, form));
}

static bool export_to(Editor *editor, int form, const char *path, Error *err) {
    (void)err;
    export_as(editor, form, project_path(&editor->project, path));
    return true;
}

static bool take_form(Editor *editor, int form, const char *label, Error *err) {
    (void)err;
    if (IS_PAGE) {
        export_download(editor, form == AS_PAGE);
    } else {
        dialog_ask(editor, label, "Where to write it, from the game's folder.",
                   export_name(editor, form), export_to, form);
    }
    return true;
}

void export_ask(Editor *editor, int unused) {
    (void)unused;
    dialog_choose(editor, "Export", "All changes are saved first.", false, take_form);
    dialog_add(editor, (Choice){"Web page", "one file, for any browser or itch.io", NULL, AS_PAGE});
    if (!IS_PAGE) {
        dialog_add(editor,
                   (Choice){"Program", "for Linux, with the player inside", NULL, AS_PROGRAM});
    }
    dialog_add(editor, (Choice){"Cart", "for those who have Cartty", NULL, AS_CART});
}

static const Action ACTIONS[] = {
    {"Up Down", "choose", "Chooses a setting.", move, 0, SERIES, NULL},
    {"Enter", "type", "Sets it by typing.", ask, 0, HINT, NULL},
    {"Left Right", "usual values", "Steps through its usual values.", turn, 0, HINT | SERIES, NULL},
    {"Delete", "default", "Puts it back to its default.", turn, -1, HINT, NULL},
    {"x", "export", "Saves all, and exports the game.", export_ask, 0, HINT, NULL},
    {0},
};

const Pane SETTINGS_PANE = {.name = "Settings",
                            .actions = {ACTIONS},
                            .state_bytes = sizeof(int),
                            .choose = choose,
                            .draw = draw};
