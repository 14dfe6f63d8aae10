#include "tools/workbench/panels/inspector.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/text/words.h"
#include "tools/workbench/state/value.h"

enum { VISIBLE = PANEL_ROWS - 2, VALUE_COLUMN = 20 };

static int slot_of(const Inspector *in, int thing) {
    return thing - (int)in->declared.count;
}

static bool exists(const Inspector *in, const World *world, int thing) {
    return thing >= 0 &&
           (slot_of(in, thing) < 0 ? !strchr(in->declared.all[thing].name, ' ')
                                   : pool_handle(&world->pool, (uint32_t)slot_of(in, thing)) != 0);
}

// That many things on, or as far as they go.
static int step_things(const Inspector *in, const World *world, int from, int steps) {
    int end = (int)(in->declared.count + world->pool.opened);
    int way = steps < 0 ? -1 : 1;
    for (int thing = min_int(from, end) + way; steps && thing >= 0 && thing < end; thing += way) {
        if (exists(in, world, thing)) {
            from = thing;
            steps -= way;
        }
    }
    return from;
}

static void add_row(Inspector *in, const char *name, const char *part, Field field,
                    uint32_t address) {
    if (in->row_count < INSPECTOR_ROWS) {
        FieldRow *row = &in->rows[in->row_count++];
        *row = (FieldRow){.field = field, .address = address};
        Text text = TEXT_OVER(row->name);
        text_add(&text, "%s%s", name, part);
    }
}

static void add_value(Inspector *in, const char *name, Field field, uint32_t address) {
    if (field.type == CT_FIELD_VEC) {
        field = (Field){.type = CT_FIELD_FLOAT, .size_bytes = sizeof(float)};
        add_row(in, name, ".x", field, address);
        add_row(in, name, ".y", field, address + sizeof(float));
    } else if (!field_is_struct(&field)) {
        field.count = field.type == CT_FIELD_TEXT && field.count > 1 ? field.count : 0;
        add_row(in, name, "", field, address);
    }
}

static void add_values(Inspector *in, const Console *console, const char *path,
                       const Layout *layout, uint32_t address, int depth) {
    for (const Field *field = layout->fields; field < layout->fields + layout->field_count;
         field++) {
        uint32_t count = field->type == CT_FIELD_TEXT ? min_u32(field->count, 1) : field->count;
        Layout inner;
        bool nests = declared_read_nested(&inner, console, field, address + field->offset, depth);
        for (uint32_t i = 0; i < min_u32(count, INSPECTOR_ROWS) && in->row_count < INSPECTOR_ROWS;
             i++) {
            char name[PANEL_COLUMNS];
            Text text = TEXT_OVER(name);
            text_add(&text, "%s%s%s", path, *path ? "." : "", field->name);
            if (count > 1) {
                text_add(&text, "[%u]", i);
            }
            uint32_t at = address + field->offset + i * field->size_bytes;
            if (nests) {
                add_values(in, console, name, &inner, at, depth + 1);
            } else {
                add_value(in, name, *field, at);
            }
        }
    }
}

static void add_fields(Inspector *in, const Console *console, const char *name,
                       const Layout *layout, uint32_t address) {
    add_row(in, name, "", (Field){0}, 0);
    add_values(in, console, "", layout, address, 0);
}

static void refresh(Inspector *in, Console *console) {
    const World *world = &console->kit.world;
    declared_read(&in->declared, console);
    if (!exists(in, world, in->thing)) {
        in->is_open = in->is_typing = false;
        int next = step_things(in, world, in->thing, 1);
        in->thing = exists(in, world, next) ? next : step_things(in, world, in->thing, -1);
    }
    in->row_count = 0;
    int slot = slot_of(in, in->thing);
    if (in->is_open && slot < 0) {
        const Declared *kept = &in->declared.all[in->thing];
        add_fields(in, console, kept->name, &kept->layout, kept->layout.address);
    }
    for (uint32_t i = 0; in->is_open && slot >= 0 && i < world->set_count; i++) {
        int place = set_find(&world->sets[i], (uint32_t)slot);
        if (place >= 0) {
            add_fields(in, console, world->sets[i].layout.name, &world->sets[i].layout,
                       set_address(&world->sets[i], (uint32_t)place));
        }
    }
    in->row = clamp_int(in->row, 0, max_int(in->row_count - 1, 0));
}

// An entity goes by its slot, and an asset by its constant.
static void describe(const FieldRow *row, const Console *console, char *text, size_t size) {
    const uint8_t *at = console->vm.memory + row->address;
    uint32_t word = row->field.size_bytes == sizeof word ? get_u32(at) : 0;
    int slot = world_find(&console->kit.world, word);
    int asset = asset_find(console->cart, word);
    if (row->field.count) {
        snprintf(text, size, "\"%.*s\"", (int)row->field.count, at);
    } else if (row->field.type == CT_FIELD_BOOL) {
        snprintf(text, size, "%s", *at ? "true" : "false");
    } else if (field_is_whole(&row->field)) {
        snprintf(text, size, field_is_signed(&row->field) ? "%lld" : "%llu",
                 (unsigned long long)value_bits(&row->field, at));
    } else if (field_is_number(&row->field)) {
        snprintf(text, size, "%.7g", value_get(&row->field, at));
    } else if (row->field.type == CT_FIELD_ENTITY && slot >= 0) {
        snprintf(text, size, "#%d", slot);
    } else if (row->field.type == CT_FIELD_ASSET && asset >= 0) {
        snprintf(text, size, "%.*s", WORD_ARGS(asset_at(console->cart, (uint32_t)asset).name));
    } else {
        snprintf(text, size, "%s", word ? "gone" : "none");
    }
}

static bool parse_reference(const Field *field, const Console *console, Bytes word,
                            uint32_t *value) {
    uint64_t slot = 0;
    bool has_mark = word.size && word.data[0] == '#';
    *value =
        field->type == CT_FIELD_ENTITY &&
                word_number(bytes_slice(word, has_mark, word.size - has_mark), UINT32_MAX, &slot)
            ? pool_handle(&console->kit.world.pool, (uint32_t)slot)
            : 0;
    for (uint32_t i = 0; field->type == CT_FIELD_ASSET && i < asset_count(console->cart); i++) {
        Asset asset = asset_at(console->cart, i);
        *value = asset.name.size == word.size && !strncasecmp((const char *)asset.name.data,
                                                              (const char *)word.data, word.size)
                     ? asset.id
                     : *value;
    }
    return *value || word_is(word, "none");
}

// Too wide for a double to hold.
static bool is_wide(const Field *field) {
    return field_is_whole(field) && field->size_bytes == sizeof(uint64_t);
}

// Returns what is wrong, or NULL.
static const char *assign(const FieldRow *row, Console *console, const char *text) {
    uint8_t *at = console->vm.memory + row->address;
    Bytes word = word_trim(bytes_of_string(text));
    uint32_t reference = 0;
    char *end = NULL;
    if (row->field.count) {
        strncpy((char *)at, text, row->field.count - 1);
        at[row->field.count - 1] = '\0';
    } else if (field_is_number(&row->field)) {
        double value = strtod(text, &end);
        if (end == text || word_trim(bytes_of_string(end)).size || !isfinite(value)) {
            return "That is no number.";
        }
        value_set(&row->field, at, value);
        if (is_wide(&row->field) && fabs(value) > 0x1p52 && !strpbrk(text, ".pP") &&
            (strpbrk(text, "xX") || !strpbrk(text, "eE"))) {
            put_u64(at, field_is_signed(&row->field) ? (uint64_t)strtoll(text, NULL, 0)
                        : value < 0                  ? 0
                                                     : strtoull(text, NULL, 0));
        }
    } else if (parse_reference(&row->field, console, word, &reference)) {
        put_u32(at, reference);
    } else {
        return row->field.type == CT_FIELD_ENTITY ? "Give a live entity, as #3, or none."
                                                  : "Give a constant from assets.h, or none.";
    }
    return NULL;
}

static bool type(Inspector *in, Console *console, int key, int character) {
    size_t length = strlen(in->typed);
    if (key == CT_KEY_ENTER) {
        in->complaint = assign(&in->rows[in->row], console, in->typed);
        in->is_typing = in->complaint != NULL;
        return !in->complaint;
    }
    if (key == CT_KEY_BACKSPACE && length > 0) {
        in->typed[length - 1] = '\0';
    } else if (character >= ' ' && character < 0x7F && length + 1 < sizeof in->typed) {
        memcpy(in->typed + length, (char[]){(char)character, '\0'}, 2);
    }
    return false;
}

static bool edit(Inspector *in, Console *console, int key, int character) {
    const FieldRow *row = &in->rows[in->row];
    uint8_t *at = console->vm.memory + row->address;
    int by = (key == CT_KEY_RIGHT) - (key == CT_KEY_LEFT);
    if (row->field.type == CT_FIELD_BOOL) {
        *at = by || key == CT_KEY_ENTER ? !*at : *at;
        return by || key == CT_KEY_ENTER;
    }
    if (by && is_wide(&row->field)) {
        put_u64(at, get_u64(at) + (uint64_t)by);
        return true;
    }
    if (by && field_is_number(&row->field) && !row->field.count) {
        value_set(&row->field, at, value_get(&row->field, at) + by);
        return true;
    }
    in->is_typing = character || key == CT_KEY_ENTER;
    in->typed[0] = '\0';
    return type(in, console, 0, character);
}

static int rows_asked(int key) {
    return key == CT_KEY_UP          ? -1
           : key == CT_KEY_DOWN      ? 1
           : key == CT_KEY_PAGE_UP   ? -VISIBLE
           : key == CT_KEY_PAGE_DOWN ? VISIBLE
           : key == CT_KEY_HOME      ? -(1 << 20)
           : key == CT_KEY_END       ? 1 << 20
                                     : 0;
}

bool inspector_take(Inspector *in, Console *console, const InputEvent *event, bool is_read_only) {
    int key = event->kind == CT_EVENT_KEY || event->kind == CT_EVENT_KEY_REPEAT ? event->code : 0;
    int character = event->kind == CT_EVENT_TEXT ? event->code : 0;
    int steps =
        event->kind == CT_EVENT_MOUSE_WHEEL ? -clamp_int(event->code, -9, 9) : rows_asked(key);
    if (!key && !character && !steps) {
        return false;
    }
    refresh(in, console);
    in->complaint = NULL;
    if (in->is_typing && in->rows[in->row].address) {
        return type(in, console, key, character);
    }
    if (!in->is_open) {
        in->thing = step_things(in, &console->kit.world, in->thing, steps);
        in->is_open = key == CT_KEY_ENTER || key == CT_KEY_RIGHT;
        in->row = 1;
    } else if (steps) {
        in->row += steps;
    } else if (in->row_count && in->rows[in->row].address) {
        in->complaint = is_read_only ? "A replay cannot be changed." : NULL;
        return !is_read_only && edit(in, console, key, character);
    }
    return false;
}

bool inspector_go_back(Inspector *in) {
    bool was_open = in->is_open;
    in->is_open &= in->is_typing;
    in->is_typing = false;
    in->complaint = NULL;
    return was_open;
}

// The cart's own components say most about what an entity is, so they come first.
static void show_thing(const Inspector *in, const Console *console, Panel *panel, int thing,
                       int y) {
    const World *world = &console->kit.world;
    int slot = slot_of(in, thing);
    if (slot < 0) {
        panel_print(panel, (Point){1, y}, INK_CYAN, "%s", in->declared.all[thing].name);
        return;
    }
    Point at = {panel_print(panel, (Point){1, y}, INK_GREY, "#%-3d", slot), y};
    const Set *looks = world->builtins[BUILTIN_SPRITE];
    int place = looks ? set_find(looks, (uint32_t)slot) : -1;
    int asset = place < 0
                    ? -1
                    : asset_find(console->cart,
                                 ((const Look *)world_items(world, BUILTIN_SPRITE))[place].asset);
    if (asset >= 0) {
        at.x = panel_print(panel, at, INK_WHITE, " %.*s",
                           WORD_ARGS(asset_at(console->cart, (uint32_t)asset).name));
    }
    for (uint32_t kind = 0; kind < world->set_count; kind++) {
        const Set *set = &world->sets[kind];
        if (strncmp(set->layout.name, "Ct", 2) != 0 && set_find(set, (uint32_t)slot) >= 0) {
            at.x = panel_print(panel, at, INK_GREEN, " %s", set->layout.name);
        }
    }
    const Body *body = world_body(world, (uint32_t)slot);
    if (body) {
        panel_print(panel, at, INK_GREY, " at %.0f, %.0f", body->x, body->y);
    }
}

static void show_list(const Inspector *in, const Console *console, Panel *panel) {
    const World *world = &console->kit.world;
    if (!exists(in, world, in->thing)) {
        panel_print(panel, (Point){1, 1}, INK_GREY, "This game has no entities and no CT_STATE.");
        return;
    }
    int last = step_things(in, world, step_things(in, world, in->thing, -VISIBLE / 2), VISIBLE - 1);
    int thing = step_things(in, world, last, 1 - VISIBLE);
    for (int y = 1;; y++, thing = step_things(in, world, thing, 1)) {
        show_thing(in, console, panel, thing, y);
        if (thing == in->thing) {
            panel_highlight(panel, y);
        }
        if (thing == last) {
            return;
        }
    }
}

static void show_fields(const Inspector *in, const Console *console, Panel *panel) {
    int first = clamp_int(in->row - VISIBLE / 2, 0, max_int(in->row_count - VISIBLE, 0));
    for (int i = first, y = 1; i < in->row_count && y <= VISIBLE; i++, y++) {
        const FieldRow *row = &in->rows[i];
        char value[PANEL_COLUMNS];
        Point at = {panel_print(panel, (Point){row->address ? 3 : 1, y},
                                row->address ? INK_GREY : INK_CYAN, "%s", row->name),
                    y};
        if (row->address) {
            at.x = max_int(at.x + 1, VALUE_COLUMN);
            describe(row, console, value, sizeof value);
            bool is_typed = in->is_typing && i == in->row;
            panel_print(panel, at, is_typed ? INK_YELLOW : INK_WHITE, is_typed ? "%s_" : "%s",
                        is_typed ? in->typed : value);
        }
        if (i == in->row) {
            panel_highlight(panel, y);
        }
    }
}

Handle inspector_show(Inspector *in, Console *console, Panel *panel) {
    refresh(in, console);
    const World *world = &console->kit.world;
    int slot = slot_of(in, in->thing);
    char title[PANEL_COLUMNS];
    snprintf(title, sizeof title,
             !in->is_open ? "%d entities"
             : slot < 0   ? "State"
                          : "Entity #%d",
             in->is_open ? slot : (int)world->pool.live);
    panel_begin(panel, PANEL_ROWS, title, "F7 step  F10 close");
    (in->is_open ? show_fields : show_list)(in, console, panel);
    panel_print(panel, (Point){1, PANEL_ROWS - 1}, in->complaint ? INK_RED : INK_SLATE, "%s",
                in->complaint   ? in->complaint
                : in->is_typing ? "Enter sets it  Esc leaves it"
                : in->is_open   ? "Type a value  Left, Right: by 1  Esc: back"
                                : "Up, Down: choose  Enter: open  Esc: close");
    return slot < 0 ? 0 : pool_handle(&world->pool, (uint32_t)slot);
}
