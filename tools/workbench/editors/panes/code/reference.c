// Completion and help. The SDK has a table of the API for each language, whose columns are a kind,
// a name, how it is written, other names, and its meaning.
#include <ctype.h>
#include <stdlib.h>

#include "tools/os/environment.h"
#include "tools/workbench/editors/panes/code/code.h"

enum { MOST_SUGGESTIONS = 50, LONGEST_CALL_BYTES = 2000 };

static const ApiName LUA_BASICS[] = {
    {"cart_init", "function cart_init() ... end",
     "Yours to define, if you like. It runs once, before the first tick."},
    {"cart_tick", "function cart_tick() ... end",
     "Yours to define. It runs on every tick, 60 times a second unless cart.ini says otherwise."},
    {"cart_draw", "function cart_draw() ... end",
     "Yours to define, if you like. It runs after every tick. Nothing that is drawn lasts into the next."},
};

static const char *table_of(Code code) {
    const char **kept = &code.editor->references[code.language == LUA_CODE];
    Path sdk;
    Buffer file = {0};
    if (!*kept) {
        shipped_find("sdk", &sdk);
        source_peek(path_join(sdk.text, code.language == LUA_CODE ? "lua/api.tsv" : "api.tsv"),
                    &file);
        lasting_set(kept, buffer_string(&file));
    }
    return *kept;
}

ApiNames reference_of(Code code) {
    ApiNames entries = {0};
    if (code.language != LUA_CODE && code.language != C_CODE) {
        return entries;
    }
    for (size_t i = 0; code.language == LUA_CODE && i < COUNT_OF(LUA_BASICS); i++) {
        *LIST_ADD(&entries) = LUA_BASICS[i];
    }
    Project *project = &code.editor->project;
    EACH(asset, &library_of(project)->assets.list) {
        *LIST_ADD(&entries) =
            (ApiName){asset->constant, asset->constant, project_relative(project, asset->path)};
    }
    char *rest = heap_format("%s", table_of(code));
    for (char *line = NULL; (line = strsep(&rest, "\n"));) {
        const char *columns[5] = {0};
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            columns[i] = strsep(&line, "\t");
        }
        if (columns[4] && *columns[1] && key_find("instead missing", columns[0]) < 0) {
            *LIST_ADD(&entries) = (ApiName){columns[1], columns[2], columns[4]};
        }
    }
    return entries;
}

static uint32_t name_start(Code code, uint32_t end) {
    uint32_t start = end;
    while (start && is_word_byte(code.text.data[start - 1])) {
        start--;
    }
    bool follows_ct = start >= 3 && !memcmp(code.text.data + start - 3, "ct.", 3) &&
                      !(start > 3 && is_word_byte(code.text.data[start - 4]));
    return start - (code.language == LUA_CODE && follows_ct ? 3 : 0);
}

Bytes reference_prefix(Code code) {
    uint32_t start = name_start(code, code.state->cursor);
    return bytes_slice(code.text, start, code.state->cursor - start);
}

static void add_words(Code code, Bytes prefix, ApiNames *found, Table *seen) {
    const uint8_t *end = code.text.data + code.text.size;
    for (const uint8_t *at = code.text.data;
         found->count < MOST_SUGGESTIONS &&
         (at = memmem(at, (size_t)(end - at), prefix.data, prefix.size));
         at++) {
        uint32_t size = prefix.size;
        while (is_word_byte(at[size])) {
            size++;
        }
        const char *word = at != prefix.data && size > prefix.size &&
                                   !(at > code.text.data && is_word_byte(at[-1]))
                               ? heap_string((Bytes){at, size})
                               : NULL;
        if (word && table_add(seen, key_of(word))) {
            *LIST_ADD(found) = (ApiName){word, word, ""};
        }
    }
}

static bool is_constant(const char *name) {
    return !strpbrk(name + (strncmp(name, "ct.", 3) ? 0 : 3), "abcdefghijklmnopqrstuvwxyz");
}

// Calls come before constants, of which there are enough to fill the list.
static int by_name(const void *left, const void *right) {
    const char *a = ((const ApiName *)left)->name;
    const char *b = ((const ApiName *)right)->name;
    return is_constant(a) != is_constant(b) ? is_constant(a) - is_constant(b) : strcmp(a, b);
}

// A name that is already whole needs none, so the list does not stand in the way of the arrows.
ApiNames reference_suggest(Code code) {
    ApiNames found = {0};
    Bytes prefix = reference_prefix(code);
    Table seen = {0};
    if (!code.state->suggests || prefix.size < 2 || isdigit(*prefix.data) ||
        is_word_byte(prefix.data[prefix.size])) {
        return found;
    }
    ApiNames all = reference_of(code);
    if (all.count) {
        qsort(all.items, all.count, sizeof *all.items, by_name);
    }
    for (int pass = 0; pass < 2; pass++) {
        EACH(entry, &all) {
            bool matches = !(pass ? strncasecmp : strncmp)(entry->name, (const char *)prefix.data,
                                                           prefix.size);
            if (matches && !pass && !entry->name[prefix.size]) {
                return (ApiNames){0};
            }
            if (matches && table_add(&seen, key_of(entry->name))) {
                *LIST_ADD(&found) = *entry;
            }
        }
    }
    if (all.count && prefix.size > 2) {
        add_words(code, prefix, &found, &seen);
    }
    code.state->suggestion = clamp_int(code.state->suggestion, 0, max_int((int)found.count - 1, 0));
    return found;
}

static bool find_name(Code code, const ApiNames *all, uint32_t within, ApiName *entry) {
    uint32_t end = within;
    while (is_word_byte(code.text.data[end]) ||
           (code.text.data[end] == '.' && end - name_start(code, end) == 2)) {
        end++;
    }
    uint32_t start = name_start(code, end);
    EACH(each, all) {
        if (bytes_equal(bytes_of_string(each->name), bytes_slice(code.text, start, end - start))) {
            *entry = *each;
            return true;
        }
    }
    return false;
}

bool reference_at_cursor(Code code, ApiName *entry) {
    ApiNames all = reference_of(code);
    uint32_t cursor = code.state->cursor;
    if (find_name(code, &all, cursor, entry)) {
        return true;
    }
    int depth = 0;
    for (uint32_t at = cursor;
         at && cursor - at < LONGEST_CALL_BYTES && code.text.data[at - 1] != '\n'; at--) {
        depth += (code.text.data[at - 1] == ')') - (code.text.data[at - 1] == '(');
        if (depth < 0 && find_name(code, &all, at - 1, entry)) {
            return true;
        }
        depth = max_int(depth, 0);
    }
    return false;
}

static bool insert_name(Editor *editor, int unused, const char *name, Error *err) {
    (void)unused, (void)err;
    code_paste(editor, bytes_of_string(name));
    return true;
}

void reference_browse(Editor *editor, int unused) {
    (void)unused;
    ApiNames all = reference_of(code_of(editor));
    if (all.count) {
        qsort(all.items, all.count, sizeof *all.items, by_name);
    }
    dialog_choose(editor, "The API, and this game's assets", NULL, true, insert_name);
    EACH(entry, &all) {
        const char *arguments = strstr(entry->form, entry->name);
        dialog_add(editor,
                   (Choice){entry->name, arguments ? arguments + strlen(entry->name) : entry->form,
                            strlen(entry->form) > 60
                                ? heap_format("%s: %s", entry->form, entry->meaning)
                                : entry->meaning,
                            0});
    }
}
