// What the tracker does to a song.
#include <math.h>

#include "tools/workbench/editors/panes/sound/sound_panes.h"

static const struct {
    const char *name, *keys;
} STARTERS[] = {
    {"lead", "duty=25 decay=200 sustain=60 release=60 vibrato=0.15 volume=55"},
    {"bass", "wave=triangle release=40 volume=85"},
    {"pad", "wave=saw attack=250 release=400 lowpass=1200 volume=35"},
    {"bell", "wave=sine decay=600 sustain=10 release=300 volume=70"},
    {"kick", "wave=sine note=D3 slide=-220 decay=110 sustain=0"},
    {"snare", "wave=noise note=A5 decay=130 sustain=0 volume=55"},
    {"hat", "wave=noise note=C8 decay=35 sustain=0 highpass=4000 volume=35"},
};

// A dialog may outlast the song that it asked about.
static bool has_song(Editor *editor) {
    return sounds_of(&editor->project, editor->document);
}

static bool write_text(Editor *editor, const char *label, Bytes text, Error *err) {
    if (label) {
        history_begin(&editor->project, label);
    }
    return sounds_write(&editor->project, editor->document, text, err);
}

static bool write_pattern(const Tracker *tracker, const char *label, Error *err) {
    return write_text(
        tracker->editor, label,
        pattern_write(tracker->sounds->text, tracker->song, tracker->section, &tracker->pattern),
        err);
}

static void keep_pattern(const Tracker *tracker, const char *label) {
    Error err;
    editor_expect(tracker->editor, write_pattern(tracker, label, &err), &err);
}

static const char **step_at(Tracker *tracker, int x, int y) {
    return &tracker->pattern.tracks[x].steps[y];
}

void tracker_enter(Editor *editor, const char *step) {
    Tracker tracker = tracker_of(editor);
    SoundState *state = tracker.state;
    int pitch = step_pitch(step);
    *step_at(&tracker, state->cursor.x, state->cursor.y) = step;
    keep_pattern(&tracker, "note");
    if (!state->playing && !strchr(".-", *step)) {
        Heading heading = {"instrument", tracker.pattern.tracks[state->cursor.x].instrument};
        editor_listen(editor,
                      patch_sound(tracker.sounds->text, heading,
                                  pitch < 0 ? 0 : 440 * exp2((pitch - 57) / 12.0)),
                      0, false);
    }
    state->is_marking = false;
    state->cursor.y = (state->cursor.y + state->advance) % tracker.pattern.rows;
}

// It moves the note's stop, and leaves the notes after it alone.
void tracker_stretch(Editor *editor, int first_row, int last_row) {
    Tracker tracker = tracker_of(editor);
    const char **steps = step_at(&tracker, tracker.state->cursor.x, 0);
    for (int y = first_row + 1; y < tracker.pattern.rows && strchr(".-", *steps[y]); y++) {
        steps[y] = y == last_row + 1 ? "-" : ".";
    }
    keep_pattern(&tracker, NULL);
}

bool tracker_type(Editor *editor, uint32_t character) {
    static const char PIANO[] = "zsxdcvgbhnjmq2w3er5t6y7ui9o0p";
    const char *key = character < 0x80 ? strchr(PIANO, (int)character) : NULL;
    if (key) {
        tracker_enter(editor, step_with_pitch("", 12 * tracker_of(editor).state->octave +
                                                      (int)(key - PIANO)));
    }
    return key;
}

static void explain_piano(Editor *editor, int unused) {
    (void)unused;
    editor_tell(editor, "Press the keys that the piano shows, or click on it.");
}

static void enter_sign(Editor *editor, int sign) {
    tracker_enter(editor, heap_format("%c", sign));
}

static void clear(Editor *editor, int unused) {
    (void)unused;
    Tracker tracker = tracker_of(editor);
    Box box = tracker_selection(&tracker);
    if (!tracker.state->is_marking) {
        tracker_enter(editor, ".");
        return;
    }
    for (int i = 0; i < box_size(box).x * box_size(box).y; i++) {
        *step_at(&tracker, box.left + i % box_size(box).x, box.top + i / box_size(box).x) = ".";
    }
    tracker.state->is_marking = false;
    keep_pattern(&tracker, "clearing");
}

static void shift_rows(Editor *editor, int removes) {
    Tracker tracker = tracker_of(editor);
    Point *at = &tracker.state->cursor;
    at->y -= removes && at->y;
    const char **steps = step_at(&tracker, at->x, at->y);
    int rest = tracker.pattern.rows - 1 - at->y;
    memmove(steps + !removes, steps + removes, (size_t)rest * sizeof *steps);
    steps[removes ? rest : 0] = ".";
    keep_pattern(&tracker, "shift");
}

// With nothing selected, it is the step at the cursor that moves.
static void transpose(Editor *editor, int key) {
    Tracker tracker = tracker_of(editor);
    Box box = tracker_selection(&tracker);
    for (int i = 0; i < box_size(box).x * box_size(box).y; i++) {
        const char **step =
            step_at(&tracker, box.left + i % box_size(box).x, box.top + i / box_size(box).x);
        *step = step_pitch(*step) < 0
                    ? *step
                    : step_with_pitch(*step, step_pitch(*step) + (int[]){-1, 1, -12, 12}[key]);
    }
    keep_pattern(&tracker, "transposing");
}

static void copy(Editor *editor, int cuts) {
    Tracker tracker = tracker_of(editor);
    SoundState *state = tracker.state;
    Box box = state->is_marking ? tracker_selection(&tracker)
                                : box_at(state->cursor.x, 0, 1, tracker.pattern.rows);
    Buffer text = {0};
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            buffer_format(&text, x + 1 < box.right ? "%s " : "%s\n", *step_at(&tracker, x, y));
            *step_at(&tracker, x, y) = ".";
        }
    }
    lasting_set(&editor->copied_steps, buffer_string(&text));
    state->is_marking = false;
    editor_tell(editor, "%s %d rows of %d track%s.", cuts ? "Cut" : "Copied", box_size(box).y,
                box_size(box).x, box_size(box).x > 1 ? "s" : "");
    if (cuts) {
        keep_pattern(&tracker, "cut");
    }
}

static void paste(Editor *editor, int unused) {
    (void)unused;
    Tracker tracker = tracker_of(editor);
    Point at = tracker.state->cursor;
    Bytes rest = bytes_of_string(editor->copied_steps ? editor->copied_steps : "");
    for (int y = at.y; y < tracker.pattern.rows && rest.size; y++) {
        Bytes line = line_take(&rest);
        for (int x = at.x; x < tracker.pattern.track_count && line.size; x++) {
            *step_at(&tracker, x, y) = heap_string(word_take(&line));
        }
    }
    keep_pattern(&tracker, "paste");
}

static const char *free_name(const Sections *sections, const char *wanted) {
    const char *name = wanted;
    for (int number = 2; sections_index(sections, bytes_of_string(name)) >= 0; number++) {
        name = heap_format("%s%d", wanted, number);
    }
    return name;
}

static const char *order_of(const Tracker *tracker) {
    const char *written = settings_get(tracker->sounds->text, NO_HEADING, "order");
    Buffer all = {0};
    EACH(pattern, &tracker->song->patterns) {
        buffer_format(&all, "%s%s", all.size ? " " : "", pattern->name);
    }
    return written && *written ? written : buffer_string(&all);
}

static void add_pattern(Editor *editor, int copies) {
    Tracker tracker = tracker_of(editor);
    const char *name = free_name(&tracker.song->patterns, "part");
    Bytes text = settings_copy_section(tracker.sounds->text,
                                       (Heading){"pattern", tracker.section->name}, name);
    Error err;
    if (settings_get(text, NO_HEADING, "order")) {
        text =
            settings_set(text, NO_HEADING, "order", heap_format("%s %s", order_of(&tracker), name));
    }
    if (!editor_expect(editor, write_text(editor, "new pattern", text, &err), &err)) {
        return;
    }
    tracker.state->pattern = (int)tracker.song->patterns.count;
    tracker.state->cursor.y = 0;
    tracker = tracker_of(editor);
    for (int x = 0; !copies && x < tracker.pattern.track_count; x++) {
        tracker.pattern.tracks[x].steps = pattern_new_track(&tracker.pattern, "").steps;
    }
    keep_pattern(&tracker, NULL);
    editor_tell(editor, "%s is at the end of the order. R renames it, and O changes the order.",
                name);
}

// Each place in the order that plays it goes too.
static void remove_pattern(Editor *editor, int unused) {
    (void)unused;
    Tracker tracker = tracker_of(editor);
    Bytes text = settings_rename_section(tracker.sounds->text,
                                         (Heading){"pattern", tracker.section->name}, NULL);
    Bytes rest = bytes_of_string(order_of(&tracker));
    Buffer kept = {0};
    size_t count = 0;
    EACH(passage, &tracker.song->order) {
        Bytes word = word_take(&rest);
        bool plays_it = false;
        for (int i = 0; i < passage->lane_count; i++) {
            plays_it |= passage->lanes[i].pattern == tracker.section;
        }
        if (!plays_it) {
            buffer_format(&kept, "%s%.*s", count++ ? " " : "", WORD_ARGS(word));
        }
    }
    if (settings_get(text, NO_HEADING, "order")) {
        text = settings_set(text, NO_HEADING, "order", count ? buffer_string(&kept) : NULL);
    }
    text = tracker.song->loop >= count ? settings_set(text, NO_HEADING, "loop", NULL) : text;
    Error err;
    editor_expect(editor, write_text(editor, "removing of a pattern", text, &err), &err);
}

static void remove_track(Editor *editor, int unused) {
    (void)unused;
    Tracker tracker = tracker_of(editor);
    PatternTrack *track = &tracker.pattern.tracks[tracker.state->cursor.x];
    if (tracker.pattern.track_count == 1) {
        editor_tell(editor, "A pattern's only track cannot be removed.");
        return;
    }
    memmove(track, track + 1,
            (size_t)(--tracker.pattern.track_count - tracker.state->cursor.x) * sizeof *track);
    keep_pattern(&tracker, "removing of a track");
}

enum { FOR_NEW_TRACK = 1 << 16, IS_STARTER = 1 << 17 };

static bool take_instrument(Editor *editor, int value, const char *label, Error *err) {
    if (!has_song(editor)) {
        return true;
    }
    Tracker tracker = tracker_of(editor);
    const char *name = label;
    history_begin(&editor->project,
                  value & FOR_NEW_TRACK ? "new track" : "choice of an instrument");
    if (value & IS_STARTER) {
        Bytes text = tracker.sounds->text;
        name = free_name(&tracker.song->instruments, STARTERS[value & 255].name);
        for (Bytes rest = bytes_of_string(STARTERS[value & 255].keys); rest.size;) {
            const char *key = heap_string(word_take(&rest));
            text = settings_set(text, (Heading){"instrument", name},
                                heap_format("%.*s", (int)strcspn(key, "="), key),
                                strchr(key, '=') + 1);
        }
        if (!write_text(editor, NULL, text, err)) {
            return false;
        }
        tracker = tracker_of(editor);
    }
    Pattern *pattern = &tracker.pattern;
    if ((value & FOR_NEW_TRACK) && pattern->track_count < SCORE_TRACKS) {
        pattern->tracks[tracker.state->cursor.x = pattern->track_count++] =
            pattern_new_track(pattern, name);
    }
    pattern->tracks[tracker.state->cursor.x].instrument = name;
    bool ok = write_pattern(&tracker, NULL, err);
    if (!ok) {
        history_cancel(&editor->project);
    }
    return ok;
}

static void ask_for_instrument(Editor *editor, int purpose) {
    Tracker tracker = tracker_of(editor);
    if (purpose && tracker.pattern.track_count == SCORE_TRACKS) {
        editor_tell(editor, "A pattern has up to %d tracks.", SCORE_TRACKS);
        return;
    }
    dialog_choose(editor, purpose ? "The new track's instrument" : "This track's instrument", NULL,
                  true, take_instrument);
    EACH(instrument, &tracker.song->instruments) {
        dialog_add(editor, (Choice){instrument->name, NULL, NULL, purpose});
    }
    for (int i = 0; i < (int)COUNT_OF(STARTERS); i++) {
        dialog_add(editor, (Choice){heap_format("New %s", STARTERS[i].name),
                                    i >= 4 ? "a drum: write its hits with X" : NULL, NULL,
                                    purpose | IS_STARTER | i});
    }
}

void tracker_edit_instrument(Editor *editor, int instrument) {
    Tracker tracker = tracker_of(editor);
    audition_stop(&editor->audition);
    tracker.state->playing = SILENT;
    tracker.state->instrument =
        1 +
        (instrument < 0 ? tracker.section->tracks[tracker.state->cursor.x].instrument : instrument);
}

static bool set_volume(Tracker *tracker, const char *text, Error *err) {
    Box box = tracker_selection(tracker);
    int volume = 0;
    if (!number_parse(text, 0, 100, &volume, err)) {
        return false;
    }
    for (int i = 0; i < box_size(box).x * box_size(box).y; i++) {
        const char **step =
            step_at(tracker, box.left + i % box_size(box).x, box.top + i / box_size(box).x);
        if (!strchr(".-", **step)) {
            *step =
                heap_format("%.*s%s%s", (int)strcspn(*step, ":@"), *step,
                            volume < 100 ? heap_format(":%d", volume) : "", strchrnul(*step, '@'));
        }
    }
    return write_pattern(tracker, "change of volume", err);
}

static const char *const SETTING_KEYS[] = {"tempo", "rows_per_beat", "loop", "order"};

static bool take_answer(Editor *editor, int what, const char *text, Error *err) {
    if (!has_song(editor)) {
        return true;
    }
    Tracker tracker = tracker_of(editor);
    Bytes song = tracker.sounds->text;
    int rows = 0;
    text = heap_string(word_trim(bytes_of_string(text)));
    if (what <= ASK_ORDER) {
        return write_text(editor, SETTING_KEYS[what],
                          settings_set(song, NO_HEADING, SETTING_KEYS[what], *text ? text : NULL),
                          err);
    }
    if (what == ASK_ROWS && number_parse(text, 1, 1024, &rows, err)) {
        pattern_set_rows(&tracker.pattern, rows);
        return write_pattern(&tracker, "change of length", err);
    }
    if (what == ASK_ROWS || what == ASK_VOLUME) {
        return what == ASK_VOLUME && set_volume(&tracker, text, err);
    }
    if (!*text || strpbrk(text, " &+-:@|=;#[]")) {
        return error_set(err, ERR_USAGE, "give one word of letters and digits.");
    }
    return write_text(editor, "renaming",
                      what == ASK_NAME
                          ? song_rename_pattern(song, tracker.section->name, text)
                          : song_rename_instrument(
                                song, tracker.song,
                                tracker.pattern.tracks[tracker.state->cursor.x].instrument, text),
                      err);
}

void tracker_ask(Editor *editor, int what) {
    Tracker tracker = tracker_of(editor);
    const Song *song = tracker.song;
    const char *const ASKED[][3] = {
        [ASK_TEMPO] = {"Tempo", "Beats a minute.", heap_format("%g", song->tempo)},
        [ASK_BEAT] = {"Rows a beat", "How many rows make one beat.",
                      heap_format("%g", song->rows_per_beat)},
        [ASK_LOOP] = {"Loop",
                      "The place in the order that the song goes back to at its end, from 1.",
                      heap_format("%zu", song->loop + 1)},
        [ASK_ORDER] =
            {"Order",
             "The patterns as they play. a&b plays two together, and a+5 plays one five semitones higher.",
             order_of(&tracker)},
        [ASK_ROWS] = {"Length", "How many rows this pattern has.",
                      heap_format("%d", tracker.pattern.rows)},
        [ASK_NAME] = {"Rename the pattern", NULL, tracker.section->name},
        [ASK_VOLUME] = {"Volume", "Of this note, or the selected ones, in percent.", "100"},
        [ASK_INSTRUMENT_NAME] = {"Rename the instrument", NULL,
                                 tracker.pattern.tracks[tracker.state->cursor.x].instrument},
    };
    dialog_ask(editor, ASKED[what][0], ASKED[what][1], ASKED[what][2], take_answer, what);
}

const Action SONG_EDITS[] = {
    {"z…m q…p", "notes",
     "The two rows of letters are a piano, with its black keys in the rows above. A note lasts until the next, or a stop.",
     explain_piano, 0, HINT, NULL},
    {"-", "stop", "Writes a stop, which lets go of the note before it.", enter_sign, '-', HINT,
     NULL},
    {"Delete .", "clear", "Clears the step or the selection, so that the note before it goes on.",
     clear, 0, HINT, NULL},
    {"X", "drum hit", "Writes the instrument's own note, which suits drums.", enter_sign, 'x', 0,
     NULL},
    {"Insert Backspace", "shift rows",
     "Pushes the track down from the cursor, or pulls it up over the row above.", shift_rows, 0,
     SERIES, NULL},
    {"V", "volume", "Sets the volume of the note or the selection.", tracker_ask, ASK_VOLUME, 0,
     NULL},
    {"( ) { }", "transpose",
     "Moves the note or the selection down or up by a semitone, or by an octave.", transpose, 0,
     SERIES, NULL},
    {"Ctrl-C Ctrl-X", "copy or cut", "Copies or cuts the selection, or else the track.", copy, 0,
     SERIES, NULL},
    {"Ctrl-V", "paste", "Pastes at the cursor.", paste, 0, 0, NULL},
    {"T", "new track", "Adds a track, with one of the song's instruments or a new one.",
     ask_for_instrument, FOR_NEW_TRACK, HINT, NULL},
    {"K", "remove track", "Removes this track from the pattern.", remove_track, 0, 0, NULL},
    {"I", "instrument", "Gives this track another instrument, or a new one.", ask_for_instrument, 0,
     0, NULL},
    {"E", "edit instrument", "Opens the sliders of this track's instrument.",
     tracker_edit_instrument, -1, 0, NULL},
    {"", "rename instrument", "Renames this track's instrument.", tracker_ask, ASK_INSTRUMENT_NAME,
     0, NULL},
    {"N", "new pattern", "Adds an empty pattern with the same tracks, at the end of the order.",
     add_pattern, false, HINT, NULL},
    {"D", "copy pattern", "Adds a copy of this pattern there.", add_pattern, true, 0, NULL},
    {"R", "rename pattern", "Renames this pattern.", tracker_ask, ASK_NAME, 0, NULL},
    {"L", "length", "Sets its number of rows.", tracker_ask, ASK_ROWS, 0, NULL},
    {"", "remove pattern", "Removes this pattern, and its places in the order.", remove_pattern, 0,
     0, NULL},
    {"O", "order", "Changes the order in which the patterns play.", tracker_ask, ASK_ORDER, 0,
     NULL},
    {"P", "loop point", "Sets the place in the order that the song loops back to.", tracker_ask,
     ASK_LOOP, 0, NULL},
    {"B", "tempo", "Sets the tempo.", tracker_ask, ASK_TEMPO, 0, NULL},
    {"W", "rows a beat", "Sets how many rows make a beat.", tracker_ask, ASK_BEAT, 0, NULL},
    {0},
};
