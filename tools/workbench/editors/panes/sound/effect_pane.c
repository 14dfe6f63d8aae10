// The pane for a .sfx, and for one of a song's instruments.
#include <math.h>

#include "kernel/base/hash.h"
#include "tools/os/clock.h"
#include "tools/workbench/editors/panes/sound/sound_panes.h"

static const char *const PRESETS[] = {"coin", "jump", "laser", "hit", "powerup", "explosion"};

static SoundState *state_of(Editor *editor) {
    return editor_state(editor);
}

static const Pane *choose(Editor *editor) {
    return sounds_of(&editor->project, editor->document) ? &EFFECT_PANE : NULL;
}

static bool is_instrument(Editor *editor) {
    return editor->document->kind == AS_SONG;
}

static Heading heading_of(Editor *editor) {
    const Sounds *sounds = sounds_of(&editor->project, editor->document);
    int place = sounds && is_instrument(editor)
                    ? min_int(state_of(editor)->instrument, (int)sounds->song.instruments.count)
                    : 0;
    return place ? (Heading){"instrument", sounds->song.instruments.items[place - 1].name}
                 : NO_HEADING;
}

static void listen(Editor *editor, int unused) {
    (void)unused;
    state_of(editor)->playing = SILENT;
    editor_listen(editor, patch_sound(editor->document->content, heading_of(editor), 0), 0, false);
}

// Changes to one slider that follow each other are one step.
static bool write_text(Editor *editor, const char *label, Bytes text, Error *err) {
    uint32_t revision = editor->document->revision;
    if (editor->project.label != label || label != KNOBS[state_of(editor)->knob].key) {
        history_begin(&editor->project, label);
    }
    bool ok = sounds_write(&editor->project, editor->document, text, err);
    if (editor->document->revision != revision) {
        listen(editor, 0);
    }
    return ok;
}

static void change(Editor *editor, const char *label, Bytes text) {
    Error err;
    editor_expect(editor, write_text(editor, label, text, &err), &err);
}

// From 0 to 1 along its slider, and back.
static double place_of(const Knob *knob, double value) {
    if (!knob->is_curved) {
        return (value - knob->least) / (knob->most - knob->least);
    }
    double bent = copysign(pow(fabs(value) / knob->most, 0.4), value);
    return knob->least < 0 ? (bent + 1) / 2 : bent;
}

static double value_at(const Knob *knob, double place) {
    double bent = knob->least < 0 ? 2 * place - 1 : place;
    return knob->is_curved ? copysign(pow(fabs(bent), 2.5) * knob->most, bent)
                           : knob->least + place * (knob->most - knob->least);
}

static void turn(Editor *editor, int key) {
    int place = state_of(editor)->knob;
    const Knob *knob = &KNOBS[place];
    Bytes text = editor->document->content;
    double value = knob_value(text, heading_of(editor), place);
    double sign = key % 2 ? 1 : -1;
    bool is_list = place <= KNOB_TABLE || place == KNOB_ARPEGGIO || place == KNOB_SEED;
    double far =
        is_list ? 0
        : place == KNOB_NOTE
            ? (key >= 2) * 12
            : fabs(value_at(knob, place_of(knob, value) + sign * (key >= 2 ? 0.1 : 0.02)) - value);
    change(editor, knob->key,
           knob_set(text, heading_of(editor), place, value + sign * fmax(far, knob->step)));
}

static void move(Editor *editor, int down) {
    history_begin(&editor->project, NULL);
    state_of(editor)->knob = (state_of(editor)->knob + (down ? 1 : KNOB_COUNT - 1)) % KNOB_COUNT;
}

static bool take_value(Editor *editor, int knob, const char *text, Error *err) {
    return write_text(editor, KNOBS[knob].key,
                      knob_set_words(editor->document->content, heading_of(editor), knob,
                                     heap_string(word_trim(bytes_of_string(text)))),
                      err);
}

static void ask_for_value(Editor *editor, int unused) {
    (void)unused;
    int knob = state_of(editor)->knob;
    dialog_ask(editor, KNOBS[knob].key, KNOBS[knob].help,
               knob_words(editor->document->content, heading_of(editor), knob), take_value, knob);
}

static void reset(Editor *editor, int unused) {
    (void)unused;
    change(editor, "reset",
           settings_set(editor->document->content, heading_of(editor),
                        KNOBS[state_of(editor)->knob].key, NULL));
}

static void use_preset(Editor *editor, int preset) {
    change(editor, "preset",
           patch_use_preset(editor->document->content, heading_of(editor), PRESETS[preset]));
}

static void vary(Editor *editor, int mutates) {
    change(editor, mutates ? "mutation" : "randomising",
           (mutates ? patch_mutate : patch_randomise)(editor->document->content, heading_of(editor),
                                                      random_number()));
}

static void point_at_slider(Editor *editor, const Pointer *pointer, int knob) {
    if (pointer->event.kind == DESK_WHEEL || pointer_clicks(pointer)) {
        history_begin(&editor->project, pointer_clicks(pointer) || state_of(editor)->knob != knob
                                            ? NULL
                                            : editor->project.label);
        state_of(editor)->knob = knob;
    }
    if (pointer->event.kind == DESK_WHEEL && pointer->event.code) {
        turn(editor, pointer->event.code > 0);
    } else if (pointer->button == CT_MOUSE_LEFT) {
        change(editor, KNOBS[knob].key,
               knob_set(editor->document->content, heading_of(editor), knob,
                        value_at(&KNOBS[knob], slider_at(pointer))));
    }
}

static void point_at_name(Editor *editor, const Pointer *pointer, int knob) {
    if (pointer_clicks(pointer)) {
        state_of(editor)->knob = knob;
        if (pointer->is_double) {
            ask_for_value(editor, 0);
        }
    }
}

static void choose_wave(Editor *editor, int wave) {
    history_begin(&editor->project, NULL);
    state_of(editor)->knob = KNOB_WAVE;
    change(editor, KNOBS[KNOB_WAVE].key,
           knob_set(editor->document->content, heading_of(editor), KNOB_WAVE, wave));
}

// Waves have no order, so they are buttons where there is room for their names.
static bool draw_wave_names(Editor *editor, Box row, const char *chosen) {
    enum { COLUMNS = 35 };
    if (box_size(row).x < COLUMNS) {
        return false;
    }
    for (int wave = 0; wave <= KNOBS[KNOB_WAVE].most; wave++) {
        const char *name = knob_words_for(KNOB_WAVE, wave);
        Box place = box_cut_left(&row, text_width(name) + 2);
        view_text(&editor->view, box_corner(place), place.right,
                  strcmp(name, chosen) ? ink(RGB_INK) : (Style){0, RGB_CYAN, true},
                  heap_format(" %s ", name));
        editor_add_button(editor, place, choose_wave, wave);
    }
    return true;
}

static void draw_knobs(Editor *editor, Box box) {
    SoundState *state = state_of(editor);
    View *view = &editor->view;
    Bytes text = editor->document->content;
    Heading heading = heading_of(editor);
    bool is_airy = box_size(box).y >= KNOB_COUNT + 7;
    state->first_knob = scroll_to_show(state->first_knob, state->knob, box_size(box).y, KNOB_COUNT);
    for (int i = state->first_knob; i < KNOB_COUNT && !box_is_empty(box); i++) {
        static const Rgb GROUPS[] = {RGB_CYAN, RGB_GREEN, RGB_YELLOW, RGB_PINK, RGB_BLUE, RGB_RED};
        const Knob *knob = &KNOBS[i];
        int group = (i > KNOB_NOTE) + (i > 8) + (i > 10) + (i > 15) + (i > 18);
        box_cut_top(&box, is_airy && (i == 0 || i == 4 || i == 9 || i == 11 || i == 16 || i == 19));
        Box row = box_cut_top(&box, 1);
        bool is_set = settings_get(text, heading, knob->key);
        const char *words = knob_words(text, heading, i);
        view_fill(view, row, i == state->knob ? RGB_CHOSEN : RGB_PAPER);
        editor_add_spot(editor, row, point_at_name, i);
        Box name = box_cut_left(&row, 15);
        Box value = box_cut_right(&row, 11);
        view_text(view, (Point){name.left + 1, name.top}, name.right,
                  ink(i == state->knob ? RGB_BRIGHT : RGB_INK), knob->key);
        view_text(view, (Point){value.left + 1, value.top}, value.right,
                  ink(is_set || i == state->knob ? RGB_BRIGHT : RGB_DIM),
                  *words ? heap_format("%s%s%s", words, *knob->unit ? " " : "", knob->unit)
                         : "none");
        if (i == KNOB_WAVE && draw_wave_names(editor, row, words)) {
            continue;
        }
        draw_slider(editor, row, knob->least < 0 ? 0.5 : 0,
                    place_of(knob, knob_value(text, heading, i)), GROUPS[group]);
        editor_add_spot(editor, row, point_at_slider, i);
    }
}

static void render_samples(Waveform *state, Bytes sound) {
    enum { MOST_FRAMES = 4 * MIXER_RATE, LEAST_FRAMES = 2048 };
    uint64_t hash = hash_bytes(sound.data, sound.size, 0);
    if (state->drawn_hash == hash) {
        return;
    }
    Sound header = sound_of(sound);
    state->drawn_hash = hash;
    state->sample_count = (uint32_t)max_i64(
        min_i64((int64_t)header.frames * MIXER_RATE / header.rate, MOST_FRAMES), LEAST_FRAMES);
    heap_free(state->samples);
    state->samples =
        (int16_t *)lasting_bytes((Bytes){(const uint8_t *)sound_render(sound, state->sample_count),
                                         state->sample_count * 2})
            .data;
}

// Each column spans the samples that fall in it. They are scaled to the loudest.
static void draw_samples(View *view, Box dots, const int16_t *samples, int count, Rgb colour) {
    Point size = box_size(dots);
    int peak = 1;
    for (int i = 0; i < count; i++) {
        peak = max_int(peak, abs_int(samples[i]));
    }
    view_dots(view, box_at(dots.left, dots.top + (size.y - 1) / 2, size.x, 1), RGB_RAISED);
    for (int x = 0; x < size.x; x++) {
        int low = peak;
        int high = -peak;
        for (int64_t i = (int64_t)x * count / size.x;
             i <= min_i64((int64_t)(x + 1) * count / size.x, count - 1); i++) {
            low = min_int(low, samples[i]);
            high = max_int(high, samples[i]);
        }
        view_dots(
            view,
            (Box){dots.left + x, dots.top + (peak - high) * (size.y - 1) / (2 * peak),
                  dots.left + x + 1,
                  dots.top + (peak - low) * (size.y - 1) / (2 * peak) + 1 + !view->has_characters},
            colour);
    }
}

static Box plot_in(View *view, Box box) {
    Box dots = view_picture(view, box, RGB_DEEP);
    return view->has_characters ? dots : box_inset(dots, 8, 8);
}

void wave_draw(Editor *editor, Bytes sound, Box box) {
    Box dots = plot_in(&editor->view, box);
    if (sound_is_valid(sound)) {
        render_samples(&editor->waveform, sound);
        draw_samples(&editor->view, dots, editor->waveform.samples,
                     (int)editor->waveform.sample_count, RGB_YELLOW);
    }
}

static void draw_envelope(View *view, Box dots, const Patch *patch, double held_ms) {
    const Instrument *in = &patch->instrument;
    double total_ms = fmax(held_ms + in->release, 1);
    for (int x = 0, last_top = dots.bottom - 1; x < box_size(dots).x; x++) {
        double at_ms = (x + 0.5) * total_ms / box_size(dots).x;
        double ms = fmin(at_ms, held_ms);
        double level = ms < in->attack
                           ? ms / in->attack
                           : 1 - (1 - in->sustain / 100.0) *
                                     (in->decay ? fmin((ms - in->attack) / in->decay, 1) : 1);
        level *= at_ms > held_ms ? 1 - (at_ms - held_ms) / fmax(in->release, 1) : 1;
        int top = dots.bottom - 1 - (int)lround(level * (box_size(dots).y - 1));
        view_dots(view, (Box){dots.left + x, top, dots.left + x + 1, dots.bottom},
                  at_ms > held_ms ? 0x005F5F : 0x005F00);
        view_dots(view,
                  box_at(dots.left + x, min_int(top, last_top), 1,
                         abs_int(top - last_top) + 1 + !view->has_characters),
                  RGB_GREEN);
        last_top = top;
    }
}

enum { DRAWN_STEPS = 16 };

// The wave as it is, in DRAWN_STEPS hex digits, so that drawing changes it and does not wipe it.
static char *table_to_draw_on(Editor *editor) {
    static const char *const LIKE_WAVES[] = {[CT_TRIANGLE] = "8acefdb975310246",
                                             [CT_SAW] = "0123456789abcdef",
                                             [CT_SINE] = "9ceffec963100136",
                                             [CT_NOISE] = "c3f6190d5b2e84a7"};
    Bytes text = editor->document->content;
    const char *old = settings_get(text, heading_of(editor), "table");
    old = old && *old ? old : LIKE_WAVES[(int)knob_value(text, heading_of(editor), KNOB_WAVE)];
    double duty = knob_value(text, heading_of(editor), KNOB_DUTY);
    char *digits = heap_take(DRAWN_STEPS + 1, 1);
    for (size_t i = 0; i < DRAWN_STEPS; i++) {
        digits[i] = *(old                                    ? old + i * strlen(old) / DRAWN_STEPS
                      : (double)i * 100 < duty * DRAWN_STEPS ? "f"
                                                             : "0");
    }
    return digits;
}

// Dragging over the close view draws a table. A quick hand skips steps, which are filled in.
static void point_at_wave(Editor *editor, const Pointer *pointer, int unused) {
    (void)unused;
    SoundState *state = state_of(editor);
    if (pointer->button != CT_MOUSE_LEFT) {
        return;
    }
    Point size = box_size(pointer->box);
    Point to = {clamp_int((pointer->event.at.x - pointer->box.left) * DRAWN_STEPS / size.x, 0,
                          DRAWN_STEPS - 1),
                clamp_int((pointer->event.at.y - pointer->box.top) * 16 / size.y, 0, 15)};
    if (pointer_clicks(pointer)) {
        history_begin(&editor->project, NULL);
        state->drawn = to;
    }
    char *digits = table_to_draw_on(editor);
    Point from = state->drawn;
    int span = abs_int(to.x - from.x);
    for (int i = 0; i <= span; i++) {
        digits[to.x + (from.x < to.x ? -i : i)] =
            "fedcba9876543210"[to.y + (from.y - to.y) * i / max_int(span, 1)];
    }
    state->drawn = to;
    state->knob = KNOB_TABLE;
    change(editor, KNOBS[KNOB_TABLE].key,
           knob_set_words(editor->document->content, heading_of(editor), KNOB_TABLE, digits));
}

static void draw_wave(Editor *editor, const Patch *patch, Box box) {
    const Waveform *state = &editor->waveform;
    Box dots = plot_in(&editor->view, box);
    editor_add_spot(editor, box, point_at_wave, 0);
    if (patch->instrument.wave == WAVE_TABLE) {
        int16_t steps[8 * TABLE_STEPS];
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            steps[i] = (int16_t)(patch->instrument.table[i / 8] * 128);
        }
        draw_samples(&editor->view, dots, steps, COUNT_OF(steps), RGB_CYAN);
        return;
    }
    int count = clamp_int((int)(2.5 * MIXER_RATE / patch->hz) *
                              (patch->instrument.wave == CT_NOISE ? 4 : 1),
                          8, (int)state->sample_count / 2);
    int first =
        min_int((patch->instrument.attack + 5) * MIXER_RATE / 1000, (int)state->sample_count / 2);
    draw_samples(&editor->view, dots, state->samples + first, count, RGB_CYAN);
}

static void draw_buttons(Editor *editor, Box box) {
    View *view = &editor->view;
    const char *preset = settings_get(editor->document->content, heading_of(editor), "preset");
    view_fill(view, box, RGB_PANEL);
    draw_heading(editor, &box, "Start from", "");

    for (int i = 0; i < (int)COUNT_OF(PRESETS); i++) {
        Box place = box_at(box.left + i % 3 * 10 + (i % 3 == 2), box.top + i / 3, 10 + i % 3, 1);
        bool is_on = preset && word_is(bytes_of_string(preset), PRESETS[i]);
        view_put(view, (Point){place.left + 1, place.top}, (uint32_t)('1' + i), bold(RGB_ACCENT));
        view_text(view, (Point){place.left + 3, place.top}, box.right,
                  is_on ? (Style){RGB_BRIGHT, RGB_CHOSEN, false} : ink(RGB_INK), PRESETS[i]);
        editor_add_button(editor, place, use_preset, i);
    }
    box_cut_top(&box, 2);
    draw_action(editor, box_cut_left(&box, 13), vary, false, false);
    draw_action(editor, box_cut_left(&box, 10), vary, true, false);
}

static void draw(Editor *editor, Box box) {
    Heading heading = heading_of(editor);
    Patch patch = patch_unvaried(editor->document->content, heading);
    Bytes sound = patch_sound(editor->document->content, heading, 0);
    Box side = box_cut_right(&box, max_int(box_size(box).x * 2 / 5, 34));
    draw_knobs(editor, box_inset(box, box_size(box).x > 60, 0));
    draw_buttons(editor, box_cut_top(&side, 4));
    int each = box_size(side).y / 3;
    Box whole = box_cut_bottom(&side, each);
    Box envelope = box_cut_bottom(&side, each);
    draw_heading(editor, &whole,
                 is_instrument(editor)
                     ? heap_format("Instrument %s", heading.name)
                     : heap_format("Sound, %.2f s",
                                   sound.size ? (double)sound_of(sound).frames / SCORE_RATE : 0),
                 "Space play");
    wave_draw(editor, sound, whole);
    editor_add_button(editor, whole, listen, 0);
    draw_heading(editor, &envelope, "Envelope", "");
    draw_envelope(&editor->view, plot_in(&editor->view, envelope), &patch,
                  is_instrument(editor) ? patch.instrument.attack + patch.instrument.decay + 250
                                        : patch.length_ms);
    draw_heading(editor, &side, "Wave: drag to draw your own", "");
    if (editor->waveform.samples) {
        draw_wave(editor, &patch, side);
    }
    editor->status = editor->audition.silence && editor->audition.is_playing &&
                             audition_frame(&editor->audition) >= 0
                         ? heap_format("Nothing can be heard, since %s.", editor->audition.silence)
                         : KNOBS[state_of(editor)->knob].help;
}

static void undone(Editor *editor, Undone step) {
    (void)step;
    listen(editor, 0);
}

static void leave(Editor *editor, int unused) {
    (void)unused;
    state_of(editor)->instrument = 0;
}

static const Action ACTIONS[] = {
    {"Esc", "song", "From an instrument, goes back to its song.", leave, 0, HINT, is_instrument},
    {"Space", "play", "Plays it. It also plays after each change.", listen, 0, HINT, NULL},
    {"Up Down", "choose", "Chooses a slider.", move, 0, HINT | SERIES, NULL},
    {"Left Right", "change", "Moves the slider.", turn, 0, HINT | SERIES, NULL},
    {"PgDn PgUp", "change more", "Moves it further.", turn, 2, SERIES, NULL},
    {"Enter", "type it",
     "Sets its value by typing. Dragging over the picture of the wave draws a table.",
     ask_for_value, 0, HINT, NULL},
    {"Delete Backspace", "reset", "Puts it back to the preset's value, or to the default.", reset,
     0, 0, NULL},
    {"1 2 3 4 5 6", "preset", "Starts afresh from a preset.", use_preset, 0, SERIES, NULL},
    {"r", "randomise", "Makes up a new sound.", vary, false, 0, NULL},
    {"m", "mutate", "Changes the sound a little, at random.", vary, true, 0, NULL},
    {0},
};

const Pane EFFECT_PANE = {.name = "Effect or instrument",
                          .actions = {ACTIONS},
                          .state_bytes = sizeof(SoundState),
                          .choose = choose,
                          .draw = draw,
                          .undone = undone};
