#include "tools/player/run/preferences.h"

#include "kernel/base/hash.h"
#include "tools/player/run/kiosk.h"
#include "tools/player/run/places.h"
#include "tools/text/words.h"

// No cart's id starts with a dot.
#define FOLDER ".terminals"

enum { LINE_BYTES = 32 };

typedef struct {
    Folder folder; // None when nothing is kept.
    FileName name;
    char key[17];
    uint8_t bytes[PREFERENCES_A_FILE * LINE_BYTES];
    Bytes lines;
} Place;

static bool find(Place *place, const Options *options, const char *terminal) {
    const char *guest = options->kiosk ? kiosk_guest(options) : "";
    if (!guest || !options_keep_files(options)) {
        return false;
    }
    Folder data = places_for_data(options);
    uint64_t person = hash_bytes(guest, strlen(guest), 0);
    Text name = TEXT_OVER(place->name.text);
    Text key = TEXT_OVER(place->key);
    text_add(&name, "%03x", (unsigned)(person % PREFERENCE_FILES));
    text_add(&key, "%016llx", (unsigned long long)hash_bytes(terminal, strlen(terminal), person));
    place->folder = folder_within(&data, FOLDER);
    if (!folder_read(&place->folder, place->name.text, place->bytes, sizeof place->bytes,
                     &place->lines, &(Error){0})) {
        place->lines = (Bytes){0};
    }
    return true;
}

static int take_number(Bytes *line, int count) {
    uint64_t number = 0;
    return word_number(word_take(line), (uint64_t)count - 1, &number) ? (int)number : 0;
}

Preferences preferences_read(const Options *options, const char *terminal) {
    Preferences preferences = {0};
    Place place;
    for (bool is_kept = find(&place, options, terminal); is_kept && place.lines.size;) {
        Bytes line = line_take(&place.lines);
        if (word_is(word_take(&line), place.key)) {
            for (TermChoice choice = 0; choice < TERM_CHOICES; choice++) {
                preferences.choices.of[choice] = take_number(&line, term_choice_count(choice));
            }
            preferences.has_had_hint = take_number(&line, 2);
            break;
        }
    }
    return preferences;
}

bool preferences_write(const Options *options, const char *terminal, Preferences preferences,
                       Error *err) {
    Place place;
    if (!find(&place, options, terminal)) {
        return true;
    }
    char buffer[sizeof place.bytes];
    Text text = TEXT_OVER(buffer);
    text_add(&text, "%s", place.key);
    for (TermChoice choice = 0; choice < TERM_CHOICES; choice++) {
        text_add(&text, " %d", preferences.choices.of[choice]);
    }
    text_add(&text, " %d\n", preferences.has_had_hint);
    for (int count = 1; count < PREFERENCES_A_FILE && place.lines.size;) {
        Bytes line = line_take(&place.lines);
        if (line.size < LINE_BYTES - 1 &&
            !word_is(word_take(&(Bytes){line.data, line.size}), place.key)) {
            text_add(&text, "%.*s\n", WORD_ARGS(line));
            count++;
        }
    }
    return folder_make(&place.folder, err) &&
           folder_write(&place.folder, place.name.text, bytes_of_string(buffer), err);
}
