// The pane for a .song: a tracker. It shows one pattern, with a column for each track.
#include "tools/workbench/editors/panes/sound/sound_panes.h"

enum { NUMBER_COLUMNS = 5 };

static SoundState *state_of(Editor *editor) {
    return editor_state(editor);
}

static const Pane *choose(Editor *editor) {
    return !sounds_of(&editor->project, editor->document) ? NULL
           : state_of(editor)->instrument                 ? &EFFECT_PANE
                                                          : &SONG_PANE;
}

bool passage_has(const Passage *passage, const Section *pattern) {
    for (int i = 0; i < passage->lane_count; i++) {
        if (passage->lanes[i].pattern == pattern) {
            return true;
        }
    }
    return false;
}

Tracker tracker_of(Editor *editor) {
    SoundState *state = state_of(editor);
    const Sounds *sounds = sounds_of(&editor->project, editor->document);
    const Song *song = &sounds->song;
    if (!state->has_begun) {
        *state = (SoundState){.has_begun = true,
                              .octave = 4,
                              .advance = 1,
                              .follows = true,
                              .pattern =
                                  (int)(song->order.items->lanes->pattern - song->patterns.items)};
    }
    state->pattern = clamp_int(state->pattern, 0, (int)song->patterns.count - 1);
    const Section *section = &song->patterns.items[state->pattern];
    state->place = clamp_int(state->place, 0, (int)song->order.count - 1);
    for (int i = 0;
         i < (int)song->order.count && !passage_has(&song->order.items[state->place], section);
         i++) {
        state->place = passage_has(&song->order.items[i], section) ? i : state->place;
    }
    state->cursor = (Point){clamp_int(state->cursor.x, 0, section->track_count - 1),
                            clamp_int(state->cursor.y, 0, (int)section->rows - 1)};
    return (Tracker){editor, state, sounds, song, section, pattern_of(song, section)};
}

Box tracker_selection(const Tracker *tracker) {
    const SoundState *state = tracker->state;
    return box_overlap(box_between(state->is_marking ? state->mark : state->cursor, state->cursor),
                       box_at(0, 0, tracker->pattern.track_count, tracker->pattern.rows));
}

static void move(Editor *editor, int key) {
    Tracker tracker = tracker_of(editor);
    Point *cursor = &tracker.state->cursor;
    Point step = arrow_step(key);
    int rows = tracker.pattern.rows;
    int far = 4 * (int)tracker.song->rows_per_beat;
    *cursor = key < 4 ? (Point){cursor->x + step.x, (cursor->y + step.y + rows) % rows}
                      : (Point){cursor->x,
                                (int[]){0, rows - 1, cursor->y - far, cursor->y + far}[key - 4]};
}

static void show_pattern(Editor *editor, int pattern) {
    SoundState *state = state_of(editor);
    state->pattern = pattern;
    state->is_marking = false;
    state->played_revision -= state->playing == PLAYS_PATTERN;
}

static void step_pattern(Editor *editor, int forward) {
    Tracker tracker = tracker_of(editor);
    int count = (int)tracker.song->patterns.count;
    show_pattern(editor, (tracker.state->pattern + (forward ? 1 : count - 1)) % count);
}

static void show_place(Editor *editor, int place) {
    Tracker tracker = tracker_of(editor);
    const Passage *passage =
        &tracker.song->order.items[tracker.state->place = place % (int)tracker.song->order.count];
    if (!passage_has(passage, tracker.section)) {
        show_pattern(editor, (int)(passage->lanes->pattern - tracker.song->patterns.items));
    }
    tracker.state->cursor.y = 0;
    if (tracker.state->playing == PLAYS_SONG) {
        tracker.state->playing = SILENT;
        tracker_listen(editor, false);
    }
}

static void step_place(Editor *editor, int backward) {
    Tracker tracker = tracker_of(editor);
    show_place(editor, tracker.state->place + (backward ? (int)tracker.song->order.count - 1 : 1));
}

static void step_octave(Editor *editor, int up) {
    state_of(editor)->octave = clamp_int(state_of(editor)->octave + (up ? 1 : -1), 0, 8);
}

static void step_advance(Editor *editor, int unused) {
    (void)unused;
    int *advance = &state_of(editor)->advance;
    *advance = *advance == 4 ? 0 : max_int(2 * *advance, 1);
}

static void switch_following(Editor *editor, int unused) {
    (void)unused;
    state_of(editor)->follows = !state_of(editor)->follows;
    editor_tell(editor, state_of(editor)->follows
                            ? "The cursor follows the music."
                            : "The cursor stays, so you can write while it plays.");
}

static void mark(Editor *editor, int what) {
    Tracker tracker = tracker_of(editor);
    SoundState *state = tracker.state;
    state->is_marking = what || !state->is_marking;
    state->mark = what ? (Point){0, 0} : state->cursor;
    state->cursor =
        what ? (Point){tracker.pattern.track_count - 1, tracker.pattern.rows - 1} : state->cursor;
}

// The argument is a track's width.
static void point_at_grid(Editor *editor, const Pointer *pointer, int width) {
    SoundState *state = state_of(editor);
    Point unit = editor->view.unit;
    Point at = {
        state->first_track +
            floor_div((pointer->event.at.x - pointer->box.left) / unit.x - NUMBER_COLUMNS, width),
        state->first_row + floor_div(pointer->event.at.y - pointer->box.top, unit.y)};
    if (pointer->event.kind == DESK_WHEEL) {
        state->cursor.y -= 2 * pointer->event.code;
    } else if (pointer->button == CT_MOUSE_LEFT) {
        state->mark = pointer_clicks(pointer) ? at : state->mark;
        state->cursor = at;
        state->is_marking = at.x != state->mark.x || at.y != state->mark.y;
    }
}

static void point_at_track(Editor *editor, const Pointer *pointer, int track) {
    if (pointer->event.kind == DESK_PRESS) {
        state_of(editor)->cursor.x = track;
        tracker_mute(editor, pointer->button == CT_MOUSE_RIGHT);
    }
}

static Rgb instrument_colour(int instrument) {
    static const Rgb COLOURS[] = {RGB_CYAN, RGB_GREEN, RGB_YELLOW, RGB_PINK, RGB_BLUE, RGB_RED};
    return COLOURS[instrument % COUNT_OF(COLOURS)];
}

static void draw_step(const Tracker *tracker, Point at, Box box, bool is_muted) {
    View *view = &tracker->editor->view;
    const char *step = tracker->pattern.tracks[at.x].steps[at.y];
    const SongTrack *track = &tracker->section->tracks[at.x];
    const SongStep *read = &track->steps.items[at.y % track->steps.count];
    bool is_cursor = at.x == tracker->state->cursor.x && at.y == tracker->state->cursor.y;
    if (is_cursor || box_has(tracker_selection(tracker), at)) {
        view_fill(view, box, is_cursor ? RGB_ACCENT : RGB_CHOSEN);
    }
    Rgb colour = is_cursor                             ? 0
                 : is_muted || read->kind == STEP_HOLD ? RGB_FAINT
                 : read->kind == STEP_OFF              ? RGB_DIM
                                                       : instrument_colour(read->instrument);
    int name = (int)strcspn(step, ":@");
    view_text(view, (Point){box.left + 1, box.top}, box.right,
              (Style){colour, RGB_BENEATH, is_cursor},
              read->kind == STEP_HOLD  ? "·"
              : read->kind == STEP_OFF ? "---"
                                       : heap_format("%-3.*s%s", name, step, step + name));
}

// The row where the note that sounds at `row` begins, or else `row`.
static int start_of_note(const Tracker *tracker, int row) {
    const char **steps = tracker->pattern.tracks[tracker->state->cursor.x].steps;
    int start = row;
    while (start > 0 && *steps[start] == '.') {
        start--;
    }
    return strchr(".-", *steps[start]) ? row : start;
}

// A click writes a note, dragging down sets its length, and the right button removes it. The
// argument is the dots of a semitone, and the lowest pitch.
static void point_at_roll(Editor *editor, const Pointer *pointer, int layout) {
    Tracker tracker = tracker_of(editor);
    SoundState *state = tracker.state;
    int row =
        state->first_row + floor_div(pointer->event.at.y - pointer->box.top, editor->view.unit.y);
    int pitch = (layout & 255) + (pointer->event.at.x - pointer->box.left) / (layout >> 8);
    bool is_left = pointer->button == CT_MOUSE_LEFT;
    if (pointer->event.kind == DESK_WHEEL) {
        state->cursor.y -= 2 * pointer->event.code;
    } else if (pointer->event.kind == DESK_PRESS) {
        state->is_stretching = false;
        state->pressed_row = row < tracker.pattern.rows ? row : -1;
        if (state->pressed_row >= 0) {
            state->cursor.y = is_left ? row : start_of_note(&tracker, row);
            tracker_enter(editor, is_left ? step_with_pitch("", pitch) : ".");
            state->cursor.y = row;
        }
    } else if (is_left && state->pressed_row >= 0 &&
               (state->is_stretching || row > state->pressed_row)) {
        state->is_stretching = true;
        tracker_stretch(editor, state->pressed_row, max_int(row, state->pressed_row));
    }
}

static int rows_between_lines(const Song *song) {
    return max_int((int)song->rows_per_beat, 1) * (song->rows_per_beat < 2 ? 4 : 1);
}

// Beside the rows, where there is room: each note at its pitch, for as long as it lasts.
static void draw_roll(const Tracker *tracker, Box head, Box box, int heard) {
    enum { OCTAVES = 6, BLACK_KEYS = 0x54A };
    View *view = &tracker->editor->view;
    const SoundState *state = tracker->state;
    Box dots = view_dots_of(view, box);
    int wide = max_int(box_size(dots).x / (12 * OCTAVES), 1);
    int lowest = 12 * max_int(state->octave - min_int(box_size(dots).x / wide / 24, 3), 0);
    dots = view_picture(view, box, RGB_PANEL);
    for (int key = 0; key * wide < box_size(dots).x; key++) {
        view_dots(
            view,
            (Box){dots.left + key * wide, dots.top, dots.left + (key + 1) * wide, dots.bottom},
            BLACK_KEYS >> key % 12 & 1 ? RGB_PAPER
            : key % 12                 ? RGB_PANEL
                                       : 0x303030);
        if (key % 12 == 0 && key * wide / view->unit.x + 2 <= box_size(box).x) {
            view_text(view, (Point){box.left + key * wide / view->unit.x, head.top}, box.right,
                      ink(RGB_DIM), heap_format("C%d", (lowest + key) / 12));
        }
    }
    for (int y = 0; y < box_size(box).y; y++) {
        Box row = view_dots_of(view, box_at(box.left, box.top + y, box_size(box).x, 1));
        view_tint(view, row, state->first_row + y == heard ? 0xA0005F00 : 0);
        if (!view->has_characters &&
            (state->first_row + y) % rows_between_lines(tracker->song) == 0) {
            view_dots(view, (Box){row.left, row.top, row.right, row.top + 1}, RGB_RAISED);
        }
    }
    view_tint(view,
              view_dots_of(view, box_at(box.left, box.top + state->cursor.y - state->first_row,
                                        box_size(box).x, 1)),
              0x18FFFFFF);
    for (int i = 1; i <= tracker->pattern.track_count; i++) {
        int x = (state->cursor.x + i) % tracker->pattern.track_count;
        Argb colour = instrument_colour(tracker->section->tracks[x].instrument) |
                      (x == state->cursor.x ? 0xFF000000 : 0x70000000);
        for (int y = 0, pitch = -1;
             y < min_int(tracker->pattern.rows, state->first_row + box_size(box).y); y++) {
            const char *step = tracker->pattern.tracks[x].steps[y];
            int gap = *step != '.';
            pitch = gap ? step_pitch(step) : pitch;
            view_tint(view,
                      box_at(dots.left + (pitch - lowest) * wide,
                             dots.top + (y - state->first_row) * view->unit.y + gap,
                             pitch < 0 ? 0 : wide, view->unit.y - gap),
                      colour);
        }
    }
    editor_add_spot(tracker->editor, box, point_at_roll, wide << 8 | lowest);
}

static void draw_grid(const Tracker *tracker, Box box, int heard) {
    Editor *editor = tracker->editor;
    SoundState *state = tracker->state;
    View *view = &editor->view;
    const Pattern *pattern = &tracker->pattern;
    enum { LEAST_ROLL_COLUMNS = 40, ROLL_TRACK_COLUMNS = 10 };
    int spare = box_size(box).x - NUMBER_COLUMNS - ROLL_TRACK_COLUMNS * pattern->track_count;
    Box roll = box_cut_right(&box, spare >= LEAST_ROLL_COLUMNS ? spare : 0);
    int width = clamp_int((box_size(box).x - NUMBER_COLUMNS) / pattern->track_count, 7, 14);
    int tracks = min_int((box_size(box).x - NUMBER_COLUMNS) / width, pattern->track_count);
    int beat = rows_between_lines(tracker->song);
    Box head = box_cut_top(&box, 1);
    view_fill(view, head, RGB_RAISED);
    state->first_track =
        scroll_to_show(state->first_track, state->cursor.x, tracks, pattern->track_count);
    state->first_row =
        scroll_to_show(state->first_row, min_int(state->cursor.y + 2, pattern->rows - 1),
                       box_size(box).y, pattern->rows);
    state->first_row = min_int(state->first_row, max_int(state->cursor.y - 2, 0));
    if (!box_is_empty(roll)) {
        Box roll_head = box_cut_top(&roll, 1);
        view_fill(view, roll_head, RGB_RAISED);
        if (box_size(roll).y > pattern->rows + 1) {
            view_text(view, (Point){roll.left, roll.top + pattern->rows + 1}, roll.right,
                      ink(RGB_DIM),
                      "Click for a note, drag down for its length, right-click to remove it.");
        }
        draw_roll(tracker, roll_head, box_cut_top(&roll, pattern->rows), heard);
    }
    editor_add_spot(editor, box, point_at_grid, width);
    for (int y = state->first_row; y < min_int(pattern->rows, state->first_row + box_size(box).y);
         y++) {
        Box row = box_at(box.left, box.top + y - state->first_row, box_size(box).x, 1);
        view_fill(view, row, y == heard ? 0x005F00 : y % beat ? RGB_PAPER : RGB_PANEL);
        view_text(view, box_corner(row), row.right,
                  ink(y == state->cursor.y ? RGB_ACCENT
                      : y % beat           ? RGB_FAINT
                                           : RGB_DIM),
                  heap_format("%4d", y));
    }
    for (int x = state->first_track; x < state->first_track + tracks; x++) {
        Box column = box_at(box.left + NUMBER_COLUMNS + (x - state->first_track) * width, head.top,
                            width - 1, 1);
        bool is_muted = tracker_is_muted(tracker, x);
        view_text(
            view, (Point){column.left + 1, column.top}, column.right + 1,
            bold(is_muted ? RGB_DIM : instrument_colour(tracker->section->tracks[x].instrument)),
            heap_format(is_muted ? "(%s)" : "%s", pattern->tracks[x].instrument));
        editor_add_spot(editor, column, point_at_track, x);
        for (int y = state->first_row;
             y < min_int(pattern->rows, state->first_row + box_size(box).y); y++) {
            draw_step(tracker, (Point){x, y},
                      box_at(column.left, box.top + y - state->first_row, width - 1, 1), is_muted);
        }
    }
}

static void draw_list(const Tracker *tracker, Box box, const Sections *sections, int chosen,
                      Run *run) {
    View *view = &tracker->editor->view;
    for (int i = scroll_to_show(0, chosen, box_size(box).y, (int)sections->count);
         i < (int)sections->count && !box_is_empty(box); i++) {
        Box row = box_cut_top(&box, 1);
        view_fill(view, row, i == chosen ? RGB_CHOSEN : RGB_PANEL);
        view_text(view, (Point){row.left + 1, row.top}, row.right,
                  ink(run == show_pattern ? RGB_INK : instrument_colour(i)),
                  sections->items[i].name);
        editor_add_button(tracker->editor, row, run, i);
    }
}

static void draw_order(const Tracker *tracker, Box bar) {
    Editor *editor = tracker->editor;
    View *view = &editor->view;
    const Song *song = tracker->song;
    const char *written = settings_get(tracker->sounds->text, NO_HEADING, "order");
    Bytes rest = bytes_of_string(written ? written : "");
    Strings names = {0};
    EACH(passage, &song->order) {
        Bytes word = word_take(&rest);
        *LIST_ADD(&names) = heap_format(
            " %s%s ", song->loop && passage == song->order.items + song->loop ? ">" : "",
            word.size ? heap_string(word) : passage->lanes->pattern->name);
    }
    if (!names.items) {
        return;
    }
    view_fill(view, bar, RGB_PANEL);
    Box title = box_cut_left(&bar, 14);
    editor_add_button(editor, title, tracker_ask, ASK_ORDER);
    draw_heading(editor, &title, "Order", "O edit");
    ENSURE(names.items); // A song has at least one passage.
    int first = tracker->state->place;
    for (int used = text_width(names.items[first]);
         first > 0 && (used += text_width(names.items[first - 1])) < box_size(bar).x * 2 / 3;) {
        first--;
    }
    for (int i = first; i < (int)names.count && !box_is_empty(bar); i++) {
        Box chip = box_cut_left(&bar, text_width(names.items[i]));
        bool has = passage_has(&song->order.items[i], tracker->section);
        view_text(view, box_corner(chip), chip.right,
                  has && i == tracker->state->place ? (Style){RGB_BRIGHT, RGB_CHOSEN, false}
                                                    : ink(has ? RGB_INK : RGB_DIM),
                  names.items[i]);
        editor_add_button(editor, chip, show_place, i);
    }
}

static void press_key(Editor *editor, int character) {
    tracker_type(editor, (uint32_t)character);
}

// Two octaves, as the keyboard has them.
static void draw_piano(const Tracker *tracker, Box box) {
    static const char WHITE[] = "zxcvbnmqwertyui";
    static const char BLACK[] = "sd ghj 23 567 ";
    Editor *editor = tracker->editor;
    View *view = &editor->view;
    int wide = clamp_int((box_size(box).x - 14) / 15, 3, 5);
    int tall = box_size(box).y / 2;
    view_fill(view, box, RGB_PANEL);
    view_text(view, (Point){box.left + 1, box.top}, box.right, ink(RGB_INK),
              heap_format("z is C%d", tracker->state->octave));
    view_text(view, (Point){box.left + 1, box.top + 1}, box.right, bold(RGB_ACCENT), "< >");
    view_text(view, (Point){box.left + 5, box.top + 1}, box.right, ink(RGB_INK), "octave");
    editor_add_button(editor, box_at(box.left, box.top + 1, 2, 1), step_octave, false);
    editor_add_button(editor, box_at(box.left + 2, box.top + 1, 9, 1), step_octave, true);
    for (int i = 0; WHITE[i]; i++) {
        Box key = box_at(box.left + 13 + i * wide, box.top, wide, box_size(box).y);
        view_fill(view, key, i % 2 ? RGB_INK : 0xEEEEEE);
        view_put(view, (Point){key.left + wide / 2, key.bottom - 1}, (uint32_t)WHITE[i], ink(0));
        editor_add_button(editor, key, press_key, WHITE[i]);
    }
    for (int i = 0; BLACK[i]; i++) {
        Box key = box_at(box.left + 13 + i * wide + wide - 1, box.top, wide > 4 ? 3 : 2, tall);
        if (BLACK[i] != ' ') {
            view_fill(view, key, 0);
            view_put(view, (Point){key.left + (wide > 4), key.bottom - 1}, (uint32_t)BLACK[i],
                     ink(RGB_BRIGHT));
            editor_add_button(editor, key, press_key, BLACK[i]);
        }
    }
}

static void draw_setting(Editor *editor, Box *side, const char *key, const char *text, Run *run,
                         int arg) {
    Box row = box_cut_top(side, 1);
    view_text(&editor->view, (Point){row.left + 1, row.top}, row.right, bold(RGB_ACCENT), key);
    view_text(&editor->view, (Point){row.left + 3, row.top}, row.right, ink(RGB_INK), text);
    editor_add_button(editor, row, run, arg);
}

static void press_letter(Editor *editor, int letter) {
    actions_take_key(editor, heap_format("%c", letter));
}

// Buttons at the foot of a list that can spare the room. Each label starts with its key.
static void draw_commands(Editor *editor, Box *list, size_t listed, const char *const *labels,
                          int count) {
    if (box_size(*list).y > min_int((int)listed, 6) + count + 1) {
        Box foot = box_cut_bottom(list, count + 1);
        for (int i = 0; i < count; i++) {
            draw_setting(editor, &foot, heap_format("%c", *labels[i]), labels[i] + 2, press_letter,
                         *labels[i]);
        }
    }
}

static void draw(Editor *editor, Box box) {
    static const char *const FOR_PATTERNS[] = {"N new", "D copy", "R rename"};
    static const char *const FOR_TRACKS[] = {"I another", "T new track", "M mute", "S solo"};
    int heard = tracker_follow_playing(editor);
    Tracker tracker = tracker_of(editor);
    const SoundState *state = tracker.state;
    const Song *song = tracker.song;
    draw_order(&tracker, box_cut_top(&box, 1));
    Box left = box_cut_left(&box, 14);
    view_fill(&editor->view, left, RGB_PANEL);
    Box settings = box_cut_bottom(&left, 5);
    Box patterns = box_cut_top(&left, box_size(left).y / 2);
    draw_heading(editor, &patterns, "Patterns", "[ ]");
    draw_commands(editor, &patterns, song->patterns.count, FOR_PATTERNS, COUNT_OF(FOR_PATTERNS));
    draw_list(&tracker, patterns, &song->patterns, state->pattern, show_pattern);
    draw_heading(editor, &left, "Sounds", "E edit");
    draw_commands(editor, &left, song->instruments.count, FOR_TRACKS, COUNT_OF(FOR_TRACKS));
    draw_list(&tracker, left, &song->instruments,
              tracker.section->tracks[state->cursor.x].instrument, tracker_edit_instrument);
    draw_heading(editor, &settings, "Settings", "");
    draw_setting(editor, &settings, "B", heap_format("tempo %g", song->tempo), tracker_ask,
                 ASK_TEMPO);
    draw_setting(editor, &settings, "W", heap_format("%g a beat", song->rows_per_beat), tracker_ask,
                 ASK_BEAT);
    draw_setting(editor, &settings, "L", heap_format("%d rows", tracker.pattern.rows), tracker_ask,
                 ASK_ROWS);
    draw_setting(editor, &settings, "A", heap_format("advance %d", state->advance), step_advance,
                 0);
    draw_piano(&tracker, box_cut_bottom(&box, box_size(box).y >= 30 ? 4 : 2));
    draw_grid(&tracker, box, heard);
    Sound sound = sound_of(tracker.sounds->sound);
    editor->status =
        heap_format("%s   pattern %s, row %d, track %d of %d   the song lasts %.1f s%s",
                    state->playing ? "Playing" : "Stopped", tracker.section->name, state->cursor.y,
                    state->cursor.x + 1, tracker.pattern.track_count,
                    (double)sound.frames / sound.rate, state->is_marking ? "   selecting" : "");
}

static bool is_marking(Editor *editor) {
    return state_of(editor)->is_marking;
}

static const Action ACTIONS[] = {
    {"Space", "play", "Plays the song from the cursor, or stops it.", tracker_listen, false, HINT,
     NULL},
    {"Enter", "loop pattern",
     "Plays this pattern alone, over and over. You can write while it plays.", tracker_listen, true,
     0, NULL},
    {"F", "follow", "Has the cursor follow the music, or stay.", switch_following, 0, 0, NULL},
    {ARROWS, "move", "Moves between tracks and rows.", move, 0, SERIES, NULL},
    {"Home End PgUp PgDn", "jump", "Goes to the first or last row, or by four beats.", move, 4,
     SERIES, NULL},
    {"[ ]", "pattern", "Shows the previous or the next pattern.", step_pattern, 0, SERIES, NULL},
    {"Tab Shift-Tab", "place in order", "Goes to the next or the previous place in the order.",
     step_place, 0, SERIES, NULL},
    {"< >", "octave", "Moves the piano an octave down or up.", step_octave, 0, SERIES, NULL},
    {"A", "advance", "Sets how far the cursor moves after a note: 0, 1, 2 or 4 rows.", step_advance,
     0, 0, NULL},
    {"M", "mute", "Mutes this track while you listen here, as a click on its name does.",
     tracker_mute, false, 0, NULL},
    {"S", "solo", "Mutes all the others, or none.", tracker_mute, true, 0, NULL},
    {"Ctrl-L", "select", "Starts a selection at the cursor, or drops it. Dragging selects too.",
     mark, false, 0, NULL},
    {"Esc", "deselect", "Drops the selection.", mark, false, HINT, is_marking},
    {"Ctrl-A", "select all", "Selects the whole pattern.", mark, true, 0, NULL},
    {0},
};

const Pane SONG_PANE = {.name = "Song",
                        .actions = {ACTIONS, SONG_EDITS},
                        .state_bytes = sizeof(SoundState),
                        .choose = choose,
                        .draw = draw,
                        .type = tracker_type};
