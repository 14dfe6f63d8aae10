#include "tools/player/input/controls.h"

#include "tools/os/environment.h"
#include "tools/player/input/names.h"
#include "tools/text/ini.h"

enum { NO_SECTION = -1, PAD_SECTION = INPUT_PLAYERS };

const char *const PAD_NAMES[PAD_BUTTONS] = {
    "left",         "right",         "up",         "down",        "south",         "east",
    "west",         "north",         "start",      "back",        "left_shoulder", "right_shoulder",
    "left_trigger", "right_trigger", "left_stick", "right_stick", "button1",       "button2",
    "button3",      "button4",       "button5",    "button6",     "button7",       "button8",
    "button9",      "button10",      "button11",   "button12",    "button13",      "button14",
    "button15",     "button16",      "button17",   "button18",    "button19",      "button20",
    "button21",     "button22",      "button23",   "button24",    "button25",      "button26",
    "button27",     "button28",      "button29",   "button30",    "button31",      "button32"};

static bool read_section(const IniLine *line, int *section, Error *err) {
    uint64_t player = PAD_SECTION;
    bool ok = word_is(line->name, "pad") ? !line->rest.size
                                         : word_is(line->name, "player") &&
                                               word_number(line->rest, INPUT_PLAYERS - 1, &player);
    *section = (int)player;
    return (ok && !line->is_unclosed) ||
           word_expected(err, "[player 0] to [player 3], or [pad]", line->text);
}

// A line replaces all that stood for its button, and takes its keys from whatever had them.
static bool read_binding(Bindings *bindings, int section, const IniLine *line, Error *err) {
    if (line->kind == INI_MALFORMED) {
        return word_expected(err, "a line such as `a = z space`", line->text);
    }
    if (section == NO_SECTION) {
        return word_expected(err, "a section such as [player 0] first", line->text);
    }
    int button = word_find(line->name, BUTTON_NAMES, INPUT_BUTTONS);
    if (button < 0) {
        return word_expected(err, BUTTON_CHOICES, line->name);
    }
    bool is_pad = section == PAD_SECTION;
    uint8_t *table = is_pad ? bindings->pad : bindings->keys;
    uint8_t meaning = (uint8_t)(CONTROL(is_pad ? 0 : section, button) + 1);
    for (int i = 0; i < (is_pad ? PAD_BUTTONS : INPUT_KEYS); i++) {
        table[i] = table[i] == meaning ? 0 : table[i];
    }
    Bytes rest = ini_value(line, INI_KEY_NAMES);
    for (Bytes word = word_take(&rest); word.size; word = word_take(&rest)) {
        int source = is_pad ? word_find(word, PAD_NAMES, PAD_BUTTONS) : key_named(word);
        if (is_pad && source < 0) {
            return word_expected(
                err,
                "left, right, up, down, south, east, west, north, start, back, left_ or right_ with shoulder, trigger or stick, or button1 to button32",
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
    IniReader reader = {text, 0};
    for (IniLine line; ini_next(&reader, &line);) {
        bool ok = line.kind == INI_SECTION ? read_section(&line, &section, err)
                                           : read_binding(bindings, section, &line, err);
        if (!ok) {
            return error_set(err, err->code, "%s:%u: %s", path, reader.line_number, err->message);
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
