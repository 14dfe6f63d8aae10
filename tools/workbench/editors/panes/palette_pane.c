// The pane for a palette: .hex, .gpl or .pal.
#include <math.h>

#include "tools/workbench/editors/documents/colours.h"
#include "tools/workbench/editors/panes/panes.h"

enum { RED, GREEN, BLUE, HUE, SATURATION, VALUE, CHANNELS };

static const int MOST_LEVELS[CHANNELS] = {255, 255, 255, 359, 100, 100};

// A colour as its sliders have it. It is kept, since a grey does not tell its hue.
typedef struct {
    int levels[CHANNELS];
} Mix;

typedef struct {
    int chosen, columns, first_row;
    Mix mix;
} PaletteState;

static const Palette *palette_of(Editor *editor) {
    const Palette *palette = colours_of(&editor->project, editor->document);
    PaletteState *state = editor_state(editor);
    state->chosen = palette ? clamp_int(state->chosen, 0, (int)palette->count - 1) : 0;
    return palette;
}

static const Pane *choose(Editor *editor) {
    return palette_of(editor) ? &PALETTE_PANE : NULL;
}

static int chosen_of(Editor *editor) {
    return ((PaletteState *)editor_state(editor))->chosen;
}

static void show(Editor *editor, int place) {
    history_begin(&editor->project, NULL);
    ((PaletteState *)editor_state(editor))->chosen = place;
}

static void write_entries(Editor *editor, const PaletteEntry *entries, int count, int chosen) {
    int rewritten = colours_write(&editor->project, editor->document, entries, count);
    ((PaletteState *)editor_state(editor))->chosen = chosen;
    if (rewritten) {
        editor_tell(editor, "%d sprite%s rewritten, to look the same. Numbers in the code are not.",
                    rewritten, rewritten > 1 ? "s were" : " was");
    }
}

// Changes to one colour that follow each other are one step.
static void set_colour(Editor *editor, Rgb rgb) {
    static const char LABEL[] = "change of a colour";
    const Palette *palette = palette_of(editor);
    PaletteEntry *entries = colours_entries(palette);
    if (editor->project.label != LABEL) {
        history_begin(&editor->project, LABEL);
    }
    entries[chosen_of(editor)].rgb = rgb;
    write_entries(editor, entries, (int)palette->count, chosen_of(editor));
}

static Rgb rgb_of(Mix mix) {
    return (Rgb)(mix.levels[RED] << 16 | mix.levels[GREEN] << 8 | mix.levels[BLUE]);
}

static Mix mix_of(Rgb rgb) {
    int red = (int)(rgb >> 16 & 255);
    int green = (int)(rgb >> 8 & 255);
    int blue = (int)(rgb & 255);
    int most = max_int(red, max_int(green, blue));
    double range = most - min_int(red, min_int(green, blue));
    double sixths = range == 0      ? 0
                    : most == red   ? 6 + (green - blue) / range
                    : most == green ? 2 + (blue - red) / range
                                    : 4 + (red - green) / range;
    return (Mix){{red, green, blue, (int)lround(60 * sixths) % 360,
                  (int)lround(100 * range / max_int(most, 1)), (int)lround(most / 2.55)}};
}

static Mix with_level(Mix mix, int channel, int level) {
    int *levels = mix.levels;
    levels[channel] = clamp_int(level, 0, MOST_LEVELS[channel]);
    if (channel < HUE) {
        return mix_of(rgb_of(mix));
    }
    for (int i = RED; i <= BLUE; i++) {
        double sixths = (300 - 120 * i + levels[HUE]) % 360 / 60.0;
        double lack = fmax(fmin(fmin(sixths, 4 - sixths), 1), 0) * levels[SATURATION] / 100;
        levels[i] = (int)lround(255 * levels[VALUE] * (1 - lack) / 100);
    }
    return mix;
}

static Mix chosen_mix(Editor *editor) {
    const PaletteState *state = editor_state(editor);
    Rgb rgb = palette_of(editor)->rgb[chosen_of(editor)];
    return rgb_of(state->mix) == rgb ? state->mix : mix_of(rgb);
}

static void set_mix(Editor *editor, Mix mix) {
    ((PaletteState *)editor_state(editor))->mix = mix;
    set_colour(editor, rgb_of(mix));
}

// Each channel has a key to lower it and one to raise it.
static void nudge(Editor *editor, int key) {
    Mix mix = chosen_mix(editor);
    int by = key / 2 > HUE ? 2 : 5;
    set_mix(editor, with_level(mix, key / 2, mix.levels[key / 2] + (key % 2 ? by : -by)));
}

static void lighten(Editor *editor, int is_lighter) {
    Mix mix = chosen_mix(editor);
    for (int channel = RED; channel <= BLUE; channel++) {
        mix = with_level(mix, channel, mix.levels[channel] + (is_lighter ? 5 : -5));
    }
    set_mix(editor, mix);
}

static void point_at_channel(Editor *editor, const Pointer *pointer, int channel) {
    Mix mix = chosen_mix(editor);
    if (pointer_clicks(pointer)) {
        history_begin(&editor->project, NULL);
    }
    if (pointer->event.kind == DESK_WHEEL) {
        set_mix(editor, with_level(mix, channel, mix.levels[channel] + pointer->event.code));
    } else if (pointer->button == CT_MOUSE_LEFT) {
        set_mix(editor,
                with_level(mix, channel, (int)lround(MOST_LEVELS[channel] * slider_at(pointer))));
    }
}

static void move(Editor *editor, int arrow) {
    const PaletteState *state = editor_state(editor);
    Point step = arrow_step(arrow);
    int place = state->chosen + step.x + step.y * state->columns;
    show(editor, place >= 0 && place < (int)palette_of(editor)->count ? place : state->chosen);
}

static void move_to(Editor *editor, int place) {
    const Palette *palette = palette_of(editor);
    PaletteEntry *entries = colours_entries(palette);
    int from = chosen_of(editor);
    place = clamp_int(place, 0, (int)palette->count - 1);
    for (int i = from, step = place > from ? 1 : -1; i != place; i += step) {
        PaletteEntry moved = entries[i];
        entries[i] = entries[i + step];
        entries[i + step] = moved;
    }
    history_begin(&editor->project, "reordering");
    write_entries(editor, entries, (int)palette->count, place);
}

static void reorder(Editor *editor, int later) {
    move_to(editor, chosen_of(editor) + (later ? 1 : -1));
}

static void add(Editor *editor, int unused) {
    (void)unused;
    const Palette *palette = palette_of(editor);
    PaletteEntry *entries = colours_entries(palette);
    if (palette->count == PALETTE_MAX_COLOURS) {
        editor_tell(editor, "A palette has up to %d colours.", PALETTE_MAX_COLOURS);
        return;
    }
    entries[palette->count].rgb = entries[chosen_of(editor)].rgb;
    history_begin(&editor->project, "new colour");
    write_entries(editor, entries, (int)palette->count + 1, (int)palette->count);
}

static void remove_colour(Editor *editor, int unused) {
    (void)unused;
    const Palette *palette = palette_of(editor);
    PaletteEntry *entries = colours_entries(palette);
    int chosen = chosen_of(editor);
    if (palette->count > 1) {
        memmove(entries + chosen, entries + chosen + 1,
                (palette->count - 1 - (size_t)chosen) * sizeof *entries);
        history_begin(&editor->project, "removing of a colour");
        write_entries(editor, entries, (int)palette->count - 1, chosen);
    }
}

static bool take_hex(Editor *editor, int unused, const char *text, Error *err) {
    (void)unused;
    Rgb rgb = 0;
    if (!palette_parse_rgb(word_trim(bytes_of_string(text)), &rgb)) {
        return error_set(err, ERR_USAGE, "give six hex digits, such as ff8800.");
    }
    if (palette_of(editor)) {
        set_colour(editor, rgb);
    }
    return true;
}

static void ask_for_hex(Editor *editor, int unused) {
    (void)unused;
    dialog_ask(editor, "Colour", "Red, green and blue, as six hex digits.",
               heap_format("%06x", palette_of(editor)->rgb[chosen_of(editor)]), take_hex, 0);
}

// Each colour takes the place of the one that had its index.
static bool load(Editor *editor, int unused, const char *path, Error *err) {
    (void)unused;
    Palette loaded;
    const Palette *palette = palette_of(editor);
    if (!palette || !colours_load(project_path(&editor->project, path), &loaded, err)) {
        return !palette;
    }
    PaletteEntry *entries = colours_entries(palette);
    for (uint32_t i = 0; i < loaded.count; i++) {
        entries[i].rgb = loaded.rgb[i];
    }
    history_begin(&editor->project, "loading");
    write_entries(editor, entries, (int)loaded.count, 0);
    return true;
}

static void ask_for_file(Editor *editor, int unused) {
    (void)unused;
    dialog_ask(editor, "Load colours",
               "Give the path of a .hex, .gpl or .pal, or of a picture, from the game's folder.",
               "", load, 0);
}

static bool is_unused(Editor *editor) {
    return colours_in_use(&editor->project) != editor->document;
}

static void adopt(Editor *editor, int unused) {
    (void)unused;
    Error err;
    history_begin(&editor->project, "choice of a palette");
    editor_expect(editor,
                  library_set(&editor->project, (Heading){"screen", ""}, "palette",
                              editor->document->path, &err),
                  &err);
}

static void point_at_colour(Editor *editor, const Pointer *pointer, int place) {
    if (pointer_clicks(pointer)) {
        show(editor, place);
        if (pointer->is_double) {
            ask_for_hex(editor, 0);
        }
    } else if (pointer->event.kind == DESK_RELEASE && pointer->button == CT_MOUSE_LEFT) {
        EACH(spot, &editor->spots) {
            if (spot->point == point_at_colour && spot->arg != place &&
                box_has(spot->box, pointer->event.at)) {
                move_to(editor, spot->arg);
            }
        }
    }
}

static void draw_colours(Editor *editor, const Palette *palette, Box box) {
    PaletteState *state = editor_state(editor);
    View *view = &editor->view;
    int count = (int)palette->count;
    state->columns = count <= 64 ? 8 : min_int(16, box_size(box).x / 3);
    int rows = (count + state->columns - 1) / state->columns;
    Point size = {box_size(box).x / state->columns, 1};
    size.y = clamp_int(box_size(box).y / rows, 1, size.x / 2);
    state->first_row = scroll_to_show(state->first_row, state->chosen / state->columns,
                                      box_size(box).y / size.y, rows);
    for (int i = state->first_row * state->columns; i < count; i++) {
        Box place =
            box_at(box.left + i % state->columns * size.x,
                   box.top + (i / state->columns - state->first_row) * size.y, size.x, size.y);
        if (place.bottom > box.bottom) {
            break;
        }
        Style style = ink(rgb_legible_on(palette->rgb[i]));
        view_fill(view, place, palette->rgb[i]);
        if (i == state->chosen && size.y >= 3) {
            view_border(view, place, style);
        }
        const char *label =
            heap_format(i == state->chosen && size.y < 3 ? (size.x > 4 ? "[%d]" : "[%.0d")
                        : size.x > 3                     ? "%d"
                                                         : "%.0d",
                        size.x > 3 ? i : 0);
        view_text(
            view,
            (Point){place.left + (size.x - text_width(label) + 1) / 2, place.top + size.y / 2},
            place.right, style, label);
        editor_add_spot(editor, place, point_at_colour, i);
    }
}

// On a screen, the slider's track shows the colours that it leads to.
static void draw_channel(Editor *editor, Box row, int channel) {
    static const char *const NAMES[] = {"r R Red", "g G Green",      "b B Blue",
                                        "h H Hue", "s S Saturation", "v V Value"};
    static const Rgb COLOURS[] = {RGB_RED, RGB_GREEN, RGB_BLUE, RGB_PINK, RGB_YELLOW, RGB_INK};
    View *view = &editor->view;
    Mix mix = chosen_mix(editor);
    int most = MOST_LEVELS[channel];
    int end = view_text(
        view, (Point){row.left + 4, row.top}, row.right, ink(RGB_INK),
        heap_format("%-*s%3d", channel < HUE ? 6 : 11, NAMES[channel] + 4, mix.levels[channel]));
    view_text(view, box_corner(row), row.right, bold(RGB_ACCENT),
              heap_format("%.3s", NAMES[channel]));
    row = (Box){end + 1, row.top, row.right - 2, row.bottom};
    editor_add_spot(editor, row, point_at_channel, channel);
    if (view->has_characters) {
        draw_slider(editor, row, 0, (double)mix.levels[channel] / most, COLOURS[channel]);
        return;
    }
    Box dots = view_picture(view, row, RGB_PANEL);
    int span = max_int(box_size(dots).x - view->unit.x, 1);
    for (int x = 0; x < box_size(dots).x; x++) {
        view_dots(view, box_at(dots.left + x, dots.top + 3, 1, 11),
                  rgb_of(with_level(mix, channel, (x - view->unit.x / 2) * most / span)));
    }
    Box thumb = box_at(dots.left + mix.levels[channel] * span / most, dots.top + 1, 8, 15);
    view_dots(view, thumb, 0);
    view_dots(view, box_inset(thumb, 2, 1), RGB_BRIGHT);
}

static void draw(Editor *editor, Box box) {
    View *view = &editor->view;
    const Palette *palette = palette_of(editor);
    Rgb rgb = palette->rgb[chosen_of(editor)];
    draw_heading(editor, &box,
                 is_unused(editor) ? "A palette that the game does not use" : "The game's palette",
                 "");
    Box panel = box_cut_bottom(&box, 6);
    draw_colours(editor, palette, box_inset(box, 2, 1));
    view_fill(view, panel, RGB_PANEL);
    draw_heading(editor, &panel, heap_format("Colour %d: #%06x", chosen_of(editor), rgb),
                 "Enter type it");
    panel = box_inset(panel, 2, 1);
    view_fill(view, box_cut_right(&panel, box_size(panel).x / 12), rgb);
    Box left = box_cut_left(&panel, box_size(panel).x / 2);
    for (int channel = 0; channel < CHANNELS; channel++) {
        draw_channel(editor, box_cut_top(channel < HUE ? &left : &panel, 1), channel);
    }
    Buffer names = {0};
    for (int name = 0; name < NAMED_COLOUR_COUNT; name++) {
        buffer_format(&names, palette_named(palette, name) == chosen_of(editor) ? " %s" : "%.0s",
                      NAMED_COLOURS[name].name);
    }
    editor->status = heap_format("%u of %d colours%s%s", palette->count, PALETTE_MAX_COLOURS,
                                 names.size ? ". In code, this one is" : "", buffer_string(&names));
}

static bool make_palette(Editor *editor, int agrees, const char *label, Error *err) {
    (void)label;
    Document *document = agrees ? colours_adopt(&editor->project, err) : NULL;
    if (document) {
        editor_show(editor, document, (Jump){0});
    }
    return document || !agrees;
}

void palette_open(Editor *editor, int unused) {
    (void)unused;
    Document *document = colours_in_use(&editor->project);
    if (document && document->kind == AS_PALETTE) {
        editor_show(editor, document, (Jump){0});
        return;
    }
    dialog_choose(editor, "Palette",
                  document ? "This game's palette is a picture."
                           : "This game has the console's own 16 colours.",
                  false, make_palette);
    dialog_add(editor, (Choice){"Make a palette.hex of them, to edit", NULL, NULL, true});
    dialog_add(editor, (Choice){"Cancel", NULL, NULL, false});
}

static const Action ACTIONS[] = {
    {ARROWS, "choose", "Chooses a colour.", move, 0, SERIES, NULL},
    {"u", "use in game", "Makes this the game's palette.", adopt, 0, HINT, is_unused},
    {"Enter", "hex", "Sets the colour by its hex digits.", ask_for_hex, 0, HINT, NULL},
    {"r R g G b B", "channels", "Lowers its red, green or blue; a capital raises it.", nudge, 0,
     SERIES, NULL},
    {"h H s S v V", "hue and shade", "Lowers its hue, saturation or value; a capital raises it.",
     nudge, 2 * HUE, SERIES, NULL},
    {"- +", "darker/lighter", "Makes it darker or lighter.", lighten, 0, SERIES, NULL},
    {"< >", "reorder",
     "Moves it earlier or later, as dragging does. Sprites that use indices are rewritten to look the same.",
     reorder, 0, HINT | SERIES, NULL},
    {"n", "new", "Adds a copy of it at the end.", add, 0, HINT, NULL},
    {"Delete X", "remove", "Removes it. Sprites that used it keep the colour itself.",
     remove_colour, 0, HINT, NULL},
    {"l", "load", "Takes all the colours from another palette file, or from a picture.",
     ask_for_file, 0, HINT, NULL},
    {0},
};

const Pane PALETTE_PANE = {.name = "Palette",
                           .actions = {ACTIONS},
                           .state_bytes = sizeof(PaletteState),
                           .choose = choose,
                           .draw = draw};
