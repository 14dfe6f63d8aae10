#include "tools/player/input/controls.h"

#include "tools/os/environment.h"
#include "tools/os/new_file.h"
#include "tools/text/ini.h"
#include "tools/text/keys.h"

#define FILE_NAME "/controls.ini"

enum { NO_SECTION = -1, MOST_LINE_BYTES = 512 };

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
    uint64_t player = CONTROLS_OF_PAD;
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
    return section == CONTROLS_OF_PAD ? bind_pad(bindings, line, err)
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

// Empty for a user who has no folder.
static Path place_of(const char *name) {
    Path place;
    Text path = TEXT_OVER(place.text);
    if (environment_add_folder(&path, "XDG_CONFIG_HOME", ".config")) {
        text_add(&path, "/cartty%s", name);
    }
    return place;
}

static bool read_file(const char *path, Arena *arena, Bytes *text, Error *err) {
    *text = BYTES_OF("");
    return file_info(path).kind == FILE_NONE || file_load(path, arena, text, err);
}

bool controls_load(InputQueue *queue, Bindings *bindings, Bytes cart_keys, Arena *arena,
                   Error *err) {
    *bindings = bindings_with_keys(cart_keys);
    queue->bindings = bindings;
    Path path = place_of(FILE_NAME);
    Bytes text;
    return read_file(path.text, arena, &text, err) &&
           controls_parse(bindings, text, path.text, err);
}

static void add_section(Text *text, int section) {
    text_add(text, section == CONTROLS_OF_PAD ? "[pad]\n" : "[player %d]\n", section);
}

// A gamepad's named buttons and a joystick's numbered ones do not replace each other.
static void add_binding(Text *text, const Bindings *bindings, Rebinding change) {
    text_add(text, "%s = ", BUTTON_NAMES[change.button]);
    if (change.section != CONTROLS_OF_PAD) {
        text_add_key(text, change.source);
    } else {
        text_add(text, "%s", PAD_NAMES[change.source]);
        for (int other = 0; other < PAD_BUTTONS; other++) {
            if (bindings->pad[other] == change.button + 1 &&
                (other < PAD_NUMBERED) != (change.source < PAD_NUMBERED)) {
                text_add(text, " %s", PAD_NAMES[other]);
            }
        }
    }
    text_add(text, "\n");
}

// Leaves out the line that is replaced, and makes comments of those that are taken back. Returns
// the section in which the text ends.
static int copy_other_lines(Text *text, Bytes old, Rebinding change) {
    int section = NO_SECTION;
    while (old.size) {
        Bytes whole = line_take(&old);
        IniLine line = {INI_MALFORMED, .text = whole};
        if (ini_next(&(IniReader){whole, 0}, &line) && line.kind == INI_SECTION) {
            read_section(&line, &section, &(Error){0});
        }
        bool is_ours = line.kind == INI_SETTING && section == change.section;
        if (!is_ours || word_find(line.name, BUTTON_NAMES, INPUT_BUTTONS) != change.button) {
            text_add(text, "%s%.*s\n", is_ours && change.button == INPUT_BUTTONS ? "; " : "",
                     WORD_ARGS(whole));
        }
    }
    return section;
}

// The new line goes last, since a later line takes keys from an earlier one.
static bool rewrite_file(Rebinding change, const char *line, Arena *arena, Error *err) {
    Path path = place_of(FILE_NAME);
    Bytes old;
    if (!path.text[0]) {
        return error_set(err, ERR_FILE,
                         "there is no folder to keep the controls in. Set HOME to one.");
    }
    if (!read_file(path.text, arena, &old, err) || !text_start(&old, path.text, err)) {
        return false;
    }
    uint32_t room = 2 * old.size + 2 * MOST_LINE_BYTES;
    char *buffer = arena_take(arena, "controls", room);
    if (!arena_check(arena, err)) {
        return false;
    }
    Text text = text_over(buffer, room);
    if (copy_other_lines(&text, old, change) != change.section && line[0]) {
        add_section(&text, change.section);
    }
    text_add(&text, "%s", line);
    return directory_make(place_of("").text, true, err) &&
           file_save(path.text, text_bytes(&text), err);
}

bool controls_change(InputQueue *queue, Bindings *bindings, Bytes cart_keys, Rebinding change,
                     bool keeps, Arena *arena, Error *err) {
    char buffer[MOST_LINE_BYTES];
    Text text = TEXT_OVER(buffer);
    add_section(&text, change.section);
    const char *line = buffer + text.length;
    bool takes_back = change.button == INPUT_BUTTONS;
    if (!takes_back) {
        add_binding(&text, bindings, change);
    }
    input_release_all(queue); // While the keys still mean what they did.
    size_t mark = arena->used;
    bool ok = controls_parse(bindings, text_bytes(&text), "the new binding", err) &&
              (!keeps || rewrite_file(change, line, arena, err)) &&
              (!takes_back || controls_load(queue, bindings, cart_keys, arena, err));
    arena_rewind(arena, mark);
    return ok;
}
