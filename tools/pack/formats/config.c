#include "tools/pack/formats/config.h"

#include <ctype.h>
#include <stdlib.h>

#include "kernel/cart/asset.h"
#include "kernel/vm/module.h"
#include "tools/pack/base/table.h"
#include "tools/text/keys.h"

enum { LONGEST_LINE_BYTES = 4096 };

// A table of five fields takes 290 bytes, and moving and drawing it some 2,000 instructions.
enum { LUA_RAM_BYTES = 16 * MIB, LUA_INSTRUCTIONS = 100 * 1000 * 1000 };

typedef enum { UNIT_COUNT, UNIT_BYTES, UNIT_OWN_SYNTAX } Unit;

typedef struct Key Key;

typedef struct {
    Config *config;
    FileCheck files;
    Where where;
    const char *section; // Its first word. NULL within one that is unknown.
    Table given;         // The keys so far.
    Table asset_names;   // The place of each one's section, plus one.
    size_t asset;        // That of the current one.
    int player;          // Whose keys the current one gives.
    Bytes qualifier;     // What follows the key's name, as in `animation run`.
    const char *screen_size;
    Where screen_size_where;
} Parser;

struct Key {
    const char *section;
    const char *name;
    void (*read)(Parser *parser, const Key *key, const char *value);
    size_t offset;
    uint32_t least;
    uint32_t most;
    Unit unit;
};

static bool is_same(const char *a, const char *b) {
    return word_is(bytes_of_string(a), b);
}

static AssetConfig *current_asset(const Parser *parser) {
    return &parser->config->assets.items[parser->asset];
}

// Digits, perhaps with a fraction, then perhaps K, M or G.
static bool parse_amount(const char *text, Unit unit, double *amount) {
    size_t digits = strspn(text, "0123456789.");
    char *end = NULL;
    *amount = strtod(text, &end);
    if (digits == 0 || end != text + digits) {
        return false;
    }
    end += strspn(end, " \t");
    const char *scales = "kmg";
    const char *scale = *end ? strchr(scales, tolower((unsigned char)*end)) : NULL;
    for (const char *step = scales; scale && step <= scale; step++) {
        *amount *= unit == UNIT_BYTES ? 1024 : 1000;
    }
    end += scale != NULL;
    bool spells_bytes = unit == UNIT_BYTES && (is_same(end, "b") || is_same(end, "ib"));
    return (!*end || spells_bytes) && (scale || !memchr(text, '.', digits));
}

static const char *spell(uint32_t amount, Unit unit) {
    uint32_t thousand = unit == UNIT_BYTES ? 1024 : 1000;
    if (amount && amount % (thousand * thousand) == 0) {
        return heap_format("%uM", amount / thousand / thousand);
    }
    return unit == UNIT_BYTES ? heap_format("%uK", amount / thousand) : heap_format("%u", amount);
}

static void read_number(Parser *parser, const Key *key, const char *value) {
    double amount = 0;
    if (parse_amount(value, key->unit, &amount) && amount >= key->least && amount <= key->most) {
        *(uint32_t *)((char *)&parser->config->settings + key->offset) = (uint32_t)(amount + 0.5);
    } else {
        report_error(parser->where, "%s is '%s'. Give a whole number from %s to %s.", key->name,
                     value, spell(key->least, key->unit), spell(key->most, key->unit));
    }
}

static bool parse_size(const char *text, Point least, Point most, Point *size) {
    const char *cross = strpbrk(text, "xX");
    uint64_t width = 0;
    uint64_t height = 0;
    if (!cross ||
        !word_number(word_trim((Bytes){(const uint8_t *)text, (uint32_t)(cross - text)}),
                     (uint64_t)most.x, &width) ||
        !word_number(word_trim(bytes_of_string(cross + 1)), (uint64_t)most.y, &height)) {
        return false;
    }
    *size = (Point){(int32_t)width, (int32_t)height};
    return size->x >= least.x && size->y >= least.y;
}

static bool read_size(Where where, const char *name, const char *value, Point least, Point most,
                      Point *result) {
    Point size;
    if (!parse_size(value, least, most, &size)) {
        return report_error(where, "%s is '%s'. Give a width and a height, from %dx%d to %dx%d.",
                            name, value, least.x, least.y, most.x, most.y);
    }
    *result = size;
    return true;
}

static void read_screen_size(Parser *parser, const Key *key, const char *value) {
    (void)key;
    parser->screen_size = value;
    parser->screen_size_where = parser->where;
}

// What the size may be depends on the mode, which may come after it.
static void settle_screen_size(Parser *parser) {
    Settings *settings = &parser->config->settings;
    bool cells = settings->mode == SCREEN_CELLS;
    Point size = cells ? (Point){80, 23} : (Point){(int)settings->width, (int)settings->height};
    if (parser->screen_size) {
        read_size(parser->screen_size_where, "size", parser->screen_size,
                  cells ? (Point){1, 1} : (Point){SCREEN_MIN_SIDE, SCREEN_MIN_SIDE},
                  cells ? (Point){SCREEN_MAX_COLUMNS, SCREEN_MAX_ROWS}
                        : (Point){SCREEN_MAX_WIDTH, SCREEN_MAX_HEIGHT},
                  &size);
    }
    settings->width = (uint32_t)size.x;
    settings->height = (uint32_t)size.y;
}

static void read_frame(Parser *parser, const Key *key, const char *value) {
    read_size(parser->where, key->name, value, (Point){1, 1},
              (Point){SPRITE_MAX_SIDE, SPRITE_MAX_SIDE}, &current_asset(parser)->cut.frame);
}

static void read_asset_number(Parser *parser, const Key *key, const char *value) {
    uint64_t number = 0;
    if (word_number(bytes_of_string(value), key->most, &number) && number >= key->least) {
        *(int *)((char *)current_asset(parser) + key->offset) = (int)number;
    } else {
        report_error(parser->where, "%s is '%s'. Give pixels, from %u to %u.", key->name, value,
                     key->least, key->most);
    }
}

static void read_animation(Parser *parser, const Key *key, const char *value) {
    (void)key;
    animations_parse(&current_asset(parser)->animations, parser->where, parser->qualifier,
                     bytes_of_string(value));
}

static void read_layers(Parser *parser, const Key *key, const char *value) {
    if (value[strspn(value, ", \t")]) {
        *(const char **)((char *)current_asset(parser) + key->offset) = value;
    } else {
        report_error(parser->where, "%s is empty. Give the names of layers, separated by commas.",
                     key->name);
    }
}

static void read_tempo(Parser *parser, const Key *key, const char *value) {
    char *end = NULL;
    double tempo = strtod(value, &end);
    if (!*end && tempo >= 10 && tempo <= 1000) {
        current_asset(parser)->millibeats = (uint32_t)(tempo * 1000 + 0.5);
    } else {
        report_error(parser->where, "%s is '%s'. Give beats a minute, from 10 to 1000.", key->name,
                     value);
    }
}

static uint32_t read_either(Parser *parser, const Key *key, const char *value, const char *usual,
                            const char *other) {
    if (!is_same(value, usual) && !is_same(value, other)) {
        report_error(parser->where, "%s is '%s'. Choose `%s` or `%s`.", key->name, value, usual,
                     other);
    }
    return is_same(value, other);
}

static void read_mode(Parser *parser, const Key *key, const char *value) {
    parser->config->settings.mode = read_either(parser, key, value, "pixels", "cells");
}

static void read_switch(Parser *parser, const Key *key, const char *value) {
    static const char *const WORDS[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    int found = word_find(bytes_of_string(value), WORDS, COUNT_OF(WORDS));
    if (found < 0) {
        report_error(parser->where, "%s is '%s'. Choose `on` or `off`.", key->name, value);
    } else {
        *(uint32_t *)((char *)&parser->config->settings + key->offset) = (uint32_t)found % 2;
    }
}

static void read_keys(Parser *parser, const Key *key, const char *value) {
    static const char *const NAMES[] = {STEERING_NAMES};
    const char *name = is_same(value, "held") ? "glide" : value;
    for (uint32_t steering = 0; steering < STEERINGS; steering++) {
        if (is_same(name, NAMES[steering])) {
            parser->config->settings.steering = steering;
            return;
        }
    }
    report_error(parser->where, "%s is '%s'. Choose `step`, `glide`, `latch` or `taps`.", key->name,
                 value);
}

static void read_kind(Parser *parser, const Key *key, const char *value) {
    AssetConfig *asset = current_asset(parser);
    asset->is_data = is_same(value, "data");
    asset->is_font = is_same(value, "font");
    if (!asset->is_data && !asset->is_font && !is_same(value, "auto")) {
        report_error(parser->where, "%s is '%s'. Choose `auto`, `data` or `font`.", key->name,
                     value);
    }
}

static void read_characters(Parser *parser, const Key *key, const char *value) {
    (void)key;
    current_asset(parser)->characters = value;
}

static void read_title(Parser *parser, const Key *key, const char *value) {
    if (cart_title_is_valid(bytes_of_string(value))) {
        parser->config->title = value;
    } else {
        report_error(parser->where, "%s may have up to %d bytes, and no control characters.",
                     key->name, CART_MAX_TITLE_BYTES);
    }
}

static void read_id(Parser *parser, const Key *key, const char *value) {
    if (cart_id_is_valid(bytes_of_string(value))) {
        parser->config->id = value;
    } else {
        report_error(parser->where,
                     "%s is '%s'. Use up to %d letters, digits, '-', '_' and '.', and start with a "
                     "letter or a digit.",
                     key->name, value, CART_MAX_ID_BYTES);
    }
}

// NULL unless the file is there.
static const char *existing_file(Parser *parser, const Key *key, const char *value) {
    const char *path = path_join(parser->config->dir, value);
    if (*value && parser->files.exists(parser->files.user, path)) {
        return path;
    }
    report_error(parser->where,
                 "%s names '%s', which does not exist. Give a path from the "
                 "folder of cart.ini.",
                 key->name, value);
    return NULL;
}

static void read_path(Parser *parser, const Key *key, const char *value) {
    *(const char **)((char *)parser->config + key->offset) = existing_file(parser, key, value);
}

static void read_uses(Parser *parser, const Key *key, const char *value) {
    char *rest = heap_format("%s", value);
    for (const char *part = NULL; (part = strsep(&rest, ","));) {
        const char *name = heap_format("%.*s", WORD_ARGS(word_trim(bytes_of_string(part))));
        const char *path = *name ? existing_file(parser, key, name) : NULL;
        if (path) {
            *LIST_ADD(&parser->config->uses) = path;
        }
    }
}

static void read_asset_file(Parser *parser, const Key *key, const char *value) {
    current_asset(parser)->file = existing_file(parser, key, value);
    current_asset(parser)->is_used = !current_asset(parser)->file; // One error is enough.
}

// The first entry of a name counts, so these come before the settings that they spell.
static const Key KEYS[] = {
    {"cart", "title", read_title, 0, 0, 0, UNIT_OWN_SYNTAX},
    {"cart", "id", read_id, 0, 0, 0, UNIT_OWN_SYNTAX},
    {"cart", "code", read_path, offsetof(Config, code), 0, 0, UNIT_OWN_SYNTAX},
    {"cart", "uses", read_uses, 0, 0, 0, UNIT_OWN_SYNTAX},
    {"cart", "tiled_project", read_path, offsetof(Config, tiled_project), 0, 0, UNIT_OWN_SYNTAX},
    {"cart", "rewind", read_switch, offsetof(Settings, rewind), 0, 0, UNIT_OWN_SYNTAX},
    {"cart", "states", read_switch, offsetof(Settings, states), 0, 0, UNIT_OWN_SYNTAX},
    {"screen", "mode", read_mode, 0, 0, 0, UNIT_OWN_SYNTAX},
    {"screen", "size", read_screen_size, 0, 0, 0, UNIT_OWN_SYNTAX},
    {"screen", "palette", read_path, offsetof(Config, palette), 0, 0, UNIT_OWN_SYNTAX},
    {"input", "keys", read_keys, 0, 0, 0, UNIT_OWN_SYNTAX},
    {"asset", "frame", read_frame, 0, 0, 0, UNIT_OWN_SYNTAX},
    {"asset", "margin", read_asset_number, offsetof(AssetConfig, cut.margin), 0, SPRITE_MAX_SIDE,
     UNIT_COUNT},
    {"asset", "spacing", read_asset_number, offsetof(AssetConfig, cut.spacing), 0, SPRITE_MAX_SIDE,
     UNIT_COUNT},
    {"asset", "animation", read_animation, 0, 0, 0, UNIT_OWN_SYNTAX},
    {"asset", "size", read_asset_number, offsetof(AssetConfig, font_size), 4, 128, UNIT_COUNT},
    {"asset", "characters", read_characters, 0, 0, 0, UNIT_OWN_SYNTAX},
    {"asset", "gap", read_asset_number, offsetof(AssetConfig, gap), 1, 32, UNIT_COUNT},
    {"asset", "layers", read_layers, offsetof(AssetConfig, layers), 0, 0, UNIT_OWN_SYNTAX},
    {"asset", "skip_layers", read_layers, offsetof(AssetConfig, skipped_layers), 0, 0,
     UNIT_OWN_SYNTAX},
    {"asset", "tempo", read_tempo, 0, 0, 0, UNIT_OWN_SYNTAX},
    {"asset", "kind", read_kind, 0, 0, 0, UNIT_OWN_SYNTAX},
    {"asset", "file", read_asset_file, 0, 0, 0, UNIT_OWN_SYNTAX},
#define SETTING(field, section, name, fallback, least, most, unit) \
    {section, name, read_number, offsetof(Settings, field), least, most, unit},
#include "kernel/cart/settings.def"
};

static void report_unknown_key(Parser *parser, const char *name) {
    Strings names = {0};
    for (const Key *key = KEYS; key < KEYS + COUNT_OF(KEYS); key++) {
        if (is_same(key->name, name) && *key->section) {
            report_error(parser->where, "%s belongs under [%s%s]. Move it there.", key->name,
                         key->section, strcmp(key->section, "asset") ? "" : " NAME");
            return;
        }
        if (*key->section) {
            *LIST_ADD(&names) = key->name;
        }
    }
    report_error(parser->where, "there is no key '%s'.%s", name,
                 report_suggestion(bytes_of_string(name), names.items, names.count));
}

static bool is_first(Parser *parser, const Key *key) {
    size_t asset = strcmp(key->section, "asset") ? 0 : parser->asset;
    return key->read == read_animation ||
           table_add(&parser->given, asset * COUNT_OF(KEYS) + (size_t)(key - KEYS)) ||
           report_error(parser->where, "%s is given twice. Remove one.", key->name);
}

static bool is_free_text(const Key *key) {
    return key->read == read_title || key->read == read_path || key->read == read_uses ||
           key->read == read_layers || key->read == read_asset_file;
}

// Any character may be in a font, so no comment starts there, and only the outermost quotes count.
static Bytes characters_of(const IniLine *line) {
    Bytes value = word_trim(line->rest);
    const uint8_t *close = value.size > 1 && value.data[0] == '"'
                               ? memrchr(value.data + 1, '"', value.size - 1)
                               : NULL;
    return close ? bytes_slice(value, 1, (uint32_t)(close - value.data) - 1) : value;
}

static void take_key(Parser *parser, const IniLine *line) {
    Bytes rest = line->name;
    Bytes word = word_take(&rest);
    parser->qualifier = word_trim(rest);
    for (const Key *key = KEYS; key < KEYS + COUNT_OF(KEYS); key++) {
        if (*key->section && !strcmp(key->section, parser->section) && word_is(word, key->name) &&
            (parser->qualifier.size == 0 || key->read == read_animation)) {
            if (is_first(parser, key)) {
                Bytes value = key->read == read_characters
                                  ? characters_of(line)
                                  : ini_value(line, is_free_text(key) ? INI_FREE_TEXT : INI_WORDS);
                key->read(parser, key, heap_format("%.*s", WORD_ARGS(value)));
            }
            return;
        }
    }
    report_unknown_key(parser, heap_format("%.*s", WORD_ARGS(line->name)));
}

static void open_asset(Parser *parser, Bytes name) {
    const char *copy = heap_format("%.*s", WORD_ARGS(name));
    uint32_t *known = table_slot(&parser->asset_names, key_of(copy));
    if (!*known) {
        *LIST_ADD(&parser->config->assets) = (AssetConfig){.name = copy, .where = parser->where};
        *known = (uint32_t)parser->config->assets.count;
    }
    parser->asset = *known - 1;
}

static void open_section(Parser *parser, const IniLine *line) {
    static const char *const SECTIONS[] = {"cart",   "screen", "input", "memory",
                                           "limits", "asset",  "player"};
    Bytes word = line->name;
    int found = word_find(word, SECTIONS, COUNT_OF(SECTIONS));
    bool is_asset = word_is(word, "asset");
    uint64_t player = 0;
    parser->section = NULL;
    if (word_is(word, "player")) {
        if (!line->is_unclosed && word_number(line->rest, INPUT_PLAYERS - 1, &player)) {
            parser->section = SECTIONS[found];
            parser->player = (int)player;
        } else {
            report_error(parser->where, "write this as one of [player 0] to [player %d].",
                         INPUT_PLAYERS - 1);
        }
    } else if (found < 0) {
        report_error(parser->where, "there is no section [%.*s].%s", WORD_ARGS(word),
                     report_suggestion(word, SECTIONS, COUNT_OF(SECTIONS)));
    } else if (line->is_unclosed || is_asset != (line->rest.size > 0)) {
        report_error(parser->where, "write this as [%s%s].", SECTIONS[found],
                     is_asset ? " NAME" : "");
    } else {
        parser->section = SECTIONS[found];
    }
    if (parser->section && is_asset) {
        open_asset(parser, line->rest);
    }
}

static void take_binding(Parser *parser, const IniLine *line) {
    Error err;
    parser->config->has_keys = true;
    if (!keys_bind(&parser->config->bindings, parser->player, line, &err)) {
        report_error(parser->where, "%s", err.message);
    }
}

static void take_line(Parser *parser, const IniLine *line) {
    if (line->text.size > LONGEST_LINE_BYTES) {
        report_error(parser->where, "the line is over %d bytes. Shorten it.", LONGEST_LINE_BYTES);
    } else if (line->kind == INI_SECTION) {
        open_section(parser, line);
    } else if (line->kind == INI_MALFORMED) {
        report_error(parser->where, "expected `key = value`, not '%.*s'.", WORD_ARGS(line->text));
    } else if (parser->section && !strcmp(parser->section, "player")) {
        take_binding(parser, line);
    } else if (parser->section) {
        take_key(parser, line);
    }
}

static const char *id_from(const char *name) {
    char *id = heap_format("%.*s", CART_MAX_ID_BYTES, name);
    for (char *c = id; *c; c++) {
        if (!cart_id_is_valid((Bytes){(const uint8_t *)id, (uint32_t)(c - id + 1)})) {
            *c = c == id ? '_' : '-';
        }
    }
    return id;
}

void config_parse(Config *config, TextFile file, const char *dir, const char *name,
                  FileCheck files) {
    *config = (Config){
        .report = file.where.report,
        .dir = dir,
        .path = file.where.path,
        .title = cart_title_is_valid(bytes_of_string(name)) ? name : id_from(name),
        .id = id_from(name),
        .settings = settings_default(),
        .bindings = USUAL_BINDINGS,
    };
    config->is_lua = files.exists(files.user, path_join(dir, "main.lua"));
    if (config->is_lua) {
        config->settings.ram_bytes = LUA_RAM_BYTES;
        config->settings.instructions = LUA_INSTRUCTIONS;
    }
    Parser parser = {.config = config, .files = files, .where = file.where, .section = ""};
    IniReader reader = {text_with_plain_spaces(file.rest, 0), 0};
    for (IniLine line; ini_next(&reader, &line);) {
        parser.where.line = (int)reader.line_number;
        take_line(&parser, &line);
    }
    settle_screen_size(&parser);
    EACH(asset, &config->assets) {
        if (!asset->cut.frame.x && (asset->cut.margin || asset->cut.spacing)) {
            report_error(asset->where, "margin and spacing need the size of a frame. Add `frame`.");
        }
        if (!asset->is_font && (asset->characters || asset->gap)) {
            report_error(asset->where,
                         "characters and gap are for a font's sheet. Add `kind = font`.");
        }
    }
    uint32_t *ram = &config->settings.ram_bytes;
    *ram = (*ram + WASM_PAGE_BYTES - 1) / WASM_PAGE_BYTES * WASM_PAGE_BYTES;
}
