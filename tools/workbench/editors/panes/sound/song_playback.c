// Hearing a song while it is written: playing it, following it with the cursor, and muting tracks.
#include <math.h>

#include "tools/workbench/editors/panes/sound/sound_panes.h"

// A track is muted in every pattern that has one of its instrument and number.
static uint64_t track_key(const Song *song, const Section *pattern, int track) {
    int number = 0;
    for (int i = 0; i < track; i++) {
        number += pattern->tracks[i].instrument == pattern->tracks[track].instrument;
    }
    return key_of(song->instruments.items[pattern->tracks[track].instrument].name) +
           (uint64_t)number;
}

static uint64_t *find_muted(SoundState *state, uint64_t key) {
    for (int i = 0; i < MOST_MUTED; i++) {
        if (state->muted[i] == key) {
            return &state->muted[i];
        }
    }
    return NULL;
}

static void set_muted(SoundState *state, uint64_t key, bool is_muted) {
    uint64_t *place = find_muted(state, key) ? find_muted(state, key) : find_muted(state, 0);
    if (place) {
        *place = is_muted ? key : 0;
    }
}

bool tracker_is_muted(const Tracker *tracker, int track) {
    return find_muted(tracker->state, track_key(tracker->song, tracker->section, track));
}

static double frames_a_row(const Song *song) {
    return SCORE_RATE * 60 / (song->tempo * song->rows_per_beat);
}

// A song of its own is read, since this changes it.
static Bytes sound_to_play(const Tracker *tracker) {
    Song song;
    TextFile file;
    Buffer sound = {0};
    Where where = {&(Report){0}, "", 0};
    if (!text_file_begin(&file, where, tracker->sounds->text) || !song_read(&song, &file)) {
        return BYTES_OF("");
    }
    EACH(pattern, &song.patterns) {
        for (int track = 0; track < pattern->track_count; track++) {
            EACH(step, &pattern->tracks[track].steps) {
                step->kind = find_muted(tracker->state, track_key(&song, pattern, track))
                                 ? STEP_OFF
                                 : step->kind;
            }
        }
    }
    if (tracker->state->playing == PLAYS_PATTERN) {
        song.order = (Passages){0};
        song.loop = 0;
        song_order_as_written(
            &song.order, &(Sections){&song.patterns.items[tracker->state->pattern], .count = 1});
    }
    song_store(&song, where, &sound);
    return buffer_bytes(&sound);
}

static void play_from(const Tracker *tracker, int64_t frame) {
    Bytes sound = sound_to_play(tracker);
    tracker->state->played_revision = tracker->editor->document->revision;
    editor_listen(tracker->editor, sound,
                  sound.size && frame < sound_of(sound).frames ? (uint32_t)frame : 0, true);
}

void tracker_listen(Editor *editor, int alone) {
    Tracker tracker = tracker_of(editor);
    SoundState *state = tracker.state;
    const Passages *order = &tracker.song->order;
    if (state->playing) {
        state->playing = SILENT;
        audition_stop(&editor->audition);
        return;
    }
    state->playing = alone || !passage_has(&order->items[state->place], tracker.section)
                         ? PLAYS_PATTERN
                         : PLAYS_SONG;
    size_t row = alone ? 0 : (size_t)state->cursor.y;
    for (int i = 0; state->playing == PLAYS_SONG && i < state->place; i++) {
        row += order->items[i].rows;
    }
    play_from(&tracker, llround((double)row * frames_a_row(tracker.song)));
    if (editor->audition.silence) {
        editor_tell(editor, "Nothing can be heard, since %s.", editor->audition.silence);
    }
}

int tracker_follow_playing(Editor *editor) {
    Tracker tracker = tracker_of(editor);
    SoundState *state = tracker.state;
    int64_t frame = audition_frame(&editor->audition);
    state->playing = frame < 0 ? SILENT : state->playing;
    if (!state->playing) {
        return -1;
    }
    if (state->played_revision != editor->document->revision) {
        play_from(&tracker, frame);
    }
    double rows = ((double)frame + 0.5) / frames_a_row(tracker.song);
    size_t row = (size_t)rows;
    editor->wake_ns = editor->now_ns +
                      (int64_t)((1 - (rows - (double)row)) * frames_a_row(tracker.song) *
                                NS_PER_SECOND / SCORE_RATE) +
                      2 * NS_PER_MS;
    const Passages *order = &tracker.song->order;
    const Passage *passage = order->items;
    for (; state->playing == PLAYS_SONG && row >= passage->rows &&
           passage + 1 < order->items + order->count;
         passage++) {
        row -= passage->rows;
    }
    const Section *section = tracker.section;
    bool is_heard = state->playing == PLAYS_PATTERN || passage_has(passage, section);
    if (state->follows && !state->is_marking && state->playing == PLAYS_SONG) {
        section = is_heard ? section : passage->lanes->pattern;
        state->pattern = (int)(section - tracker.song->patterns.items);
        state->place = (int)(passage - order->items);
        state->cursor.y = (int)(row % section->rows);
        is_heard = true;
    }
    return is_heard ? (int)(row % section->rows) : -1;
}

void tracker_mute(Editor *editor, int is_solo) {
    Tracker tracker = tracker_of(editor);
    SoundState *state = tracker.state;
    uint64_t own = track_key(tracker.song, tracker.section, state->cursor.x);
    bool was_solo = !find_muted(state, own);
    for (int pass = 0; pass < 2 && is_solo; pass++) {
        EACH(pattern, &tracker.song->patterns) {
            for (int track = 0; track < pattern->track_count; track++) {
                uint64_t key = track_key(tracker.song, pattern, track);
                if (pass) {
                    set_muted(state, key, key != own && !was_solo);
                } else {
                    was_solo &= key == own || find_muted(state, key);
                }
            }
        }
    }
    if (!is_solo) {
        set_muted(state, own, !find_muted(state, own));
    }
    state->played_revision--;
}
