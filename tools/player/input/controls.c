#include "tools/player/input/controls.h"

#include "tools/os/environment.h"
#include "tools/player/input/names.h"
#include "tools/text/words.h"

enum { NO_SECTION = -1, PAD_SECTION = INPUT_PLAYERS };

const char *const PAD_NAMES[PAD_BUTTONS] = {
    "left", "right", "up",    "down", "south",         "east",
    "west", "north", "start", "back", "left_shoulder", "right_shoulder"};

static bool read_section(Bytes line, int *section, Error *err) {
    const uint8_t *end = memchr(line.data, ']', line.size);
    Bytes rest = bytes_slice(line, 1, end ? (uint32_t)(end - line.data - 1) : 0);
    Bytes word = word_take(&rest);
    uint64_t player = PAD_SECTION;
    bool ok = word_is(word, "pad") ? !word_trim(rest).size
                                   : word_is(word, "player") &&
                                         word_number(word_trim(rest), INPUT_PLAYERS - 1, &player);
    *section = (int)player;
    return ok || word_expected(err, "[player 0] to [player 3], or [pad]", line);
}

// Only after other words, since `;` is a key too.
static bool starts_comment(Bytes word, Bytes rest) {
    return word.data[0] == '#' || (word.data[0] == ';' && (word.size > 1 || word_trim(rest).size));
}

// A line replaces all that stood for its button, and takes its keys from whatever had them.
static bool read_binding(Bindings *bindings, int section, Bytes line, Error *err) {
    const uint8_t *equals = memchr(line.data, '=', line.size);
    if (!equals || section == NO_SECTION) {
        return word_expected(
            err, equals ? "a section such as [player 0] first" : "a line such as `a = z space`",
            line);
    }
    uint32_t at = (uint32_t)(equals - line.data);
    Bytes name = word_trim(bytes_slice(line, 0, at));
    Bytes rest = bytes_slice(line, at + 1, line.size - at - 1);
    int button = word_find(name, BUTTON_NAMES, INPUT_BUTTONS);
    if (button < 0) {
        return word_expected(err, BUTTON_CHOICES, name);
    }
    bool is_pad = section == PAD_SECTION;
    uint8_t *table = is_pad ? bindings->pad : bindings->keys;
    uint8_t meaning = (uint8_t)(CONTROL(is_pad ? 0 : section, button) + 1);
    for (int i = 0; i < (is_pad ? PAD_BUTTONS : INPUT_KEYS); i++) {
        table[i] = table[i] == meaning ? 0 : table[i];
    }
    for (Bytes word = word_take(&rest); word.size && !starts_comment(word, rest);
         word = word_take(&rest)) {
        int source = is_pad ? word_find(word, PAD_NAMES, PAD_BUTTONS) : key_named(word);
        if (is_pad && source < 0) {
            return word_expected(
                err,
                "left, right, up, down, south, east, west, north, start, back, left_shoulder or right_shoulder",
                word);
        }
        if (!is_pad && (source == 0 || source == CT_KEY_ESCAPE)) {
            return word_expected(
                err, source ? "a key other than that of the console's menu" : KEY_CHOICES, word);
        }
        table[source] = meaning;
    }
    return true;
}

bool controls_parse(Bindings *bindings, Bytes text, const char *path, Error *err) {
    if (!text_start(&text, path, err)) {
        return false;
    }
    int section = NO_SECTION;
    for (uint32_t number = 1; text.size; number++) {
        Bytes line = word_trim(line_take(&text));
        bool ok = !line.size || line.data[0] == ';' || line.data[0] == '#' ||
                  (line.data[0] == '[' ? read_section(line, &section, err)
                                       : read_binding(bindings, section, line, err));
        if (!ok) {
            return error_set(err, err->code, "%s:%u: %s", path, number, err->message);
        }
    }
    return true;
}

bool controls_load(InputQueue *queue, Bindings *bindings, Arena *arena, Error *err) {
    *bindings = USUAL_BINDINGS;
    queue->bindings = bindings;
    char buffer[PATH_BYTES];
    Text path = TEXT_OVER(buffer);
    if (environment_add_folder(&path, "XDG_CONFIG_HOME", ".config")) {
        text_add(&path, "/cartty/controls.ini");
    }
    Bytes text;
    return file_info(buffer).kind == FILE_NONE ||
           (file_load(buffer, arena, &text, err) && controls_parse(bindings, text, buffer, err));
}
