#include "tools/player/input/controls.h"

#include "tools/os/environment.h"
#include "tools/text/ini.h"
#include "tools/text/keys.h"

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

// As keys_bind.
static bool bind_pad(Bindings *bindings, const IniLine *line, Error *err) {
    int button = word_find(line->name, BUTTON_NAMES, INPUT_BUTTONS);
    if (button < 0) {
        return word_expected(err, BUTTON_CHOICES, line->name);
    }
    for (int i = 0; i < PAD_BUTTONS; i++) {
        bindings->pad[i] = bindings->pad[i] == button + 1 ? 0 : bindings->pad[i];
    }
    Bytes rest = ini_value(line, INI_KEY_NAMES);
    for (Bytes word = word_take(&rest); word.size; word = word_take(&rest)) {
        int source = word_find(word, PAD_NAMES, PAD_BUTTONS);
        if (source < 0) {
            return word_expected(
                err,
                "left, right, up, down, south, east, west, north, start, back, left_ or right_ with shoulder, trigger or stick, or button1 to button32",
                word);
        }
        bindings->pad[source] = (uint8_t)(button + 1);
    }
    return true;
}

static bool read_binding(Bindings *bindings, int section, const IniLine *line, Error *err) {
    if (line->kind == INI_MALFORMED) {
        return word_expected(err, "a line such as `a = z space`", line->text);
    }
    if (section == NO_SECTION) {
        return word_expected(err, "a section such as [player 0] first", line->text);
    }
    return section == PAD_SECTION ? bind_pad(bindings, line, err)
                                  : keys_bind(bindings, section, line, err);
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

bool controls_load(InputQueue *queue, Bindings *bindings, Bytes cart_keys, Arena *arena,
                   Error *err) {
    *bindings = bindings_with_keys(cart_keys);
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
