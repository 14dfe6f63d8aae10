#include "tools/pack/formats/setting_writer.h"

#include "tools/text/ini.h"

// Goes through the lines of one section, which a file may give in several pieces.
typedef struct {
    Heading heading;
    IniReader reader;
    bool is_within;
    IniLine line;
    int number;
} Walk;

static Walk walk_of(Bytes text, Heading heading) {
    return (Walk){heading, {text_after_mark(text), 0}, .is_within = !*heading.kind};
}

static bool walk_next(Walk *walk) {
    while (ini_next(&walk->reader, &walk->line)) {
        if (walk->line.kind == INI_SECTION) {
            walk->is_within = word_is(walk->line.name, walk->heading.kind) &&
                              word_is(walk->line.rest, walk->heading.name);
        }
        if (walk->is_within) {
            walk->number = (int)walk->reader.line_number;
            return true;
        }
    }
    return false;
}

// What follows a key's first word is a name, in which letter case matters.
static bool has_key(const IniLine *line, const char *key) {
    Bytes have = line->name;
    Bytes want = bytes_of_string(key);
    return line->kind == INI_SETTING && word_is(word_take(&have), heap_string(word_take(&want))) &&
           bytes_equal(word_trim(have), word_trim(want));
}

static bool is_free_text(Bytes key) {
    static const char *const KEYS[] = {"title", "palette", "file", "code", "uses", "tiled_project"};
    return word_find(key, KEYS, COUNT_OF(KEYS)) >= 0;
}

static Bytes value_of(const IniLine *line) {
    return is_free_text(line->name) ? ini_value(line, INI_FREE_TEXT)
                                    : text_before_comment(ini_value(line, INI_WORDS));
}

static bool is_quoted(const IniLine *line, Bytes value) {
    return value.data > line->rest.data && value.data[-1] == '"';
}

// All but its comment.
static Bytes content_of(const IniLine *line) {
    if (line->kind != INI_SETTING) {
        return text_before_comment(line->text);
    }
    Bytes value = value_of(line);
    return bytes_slice(line->text, 0,
                       (uint32_t)(value.data - line->text.data) + value.size +
                           is_quoted(line, value));
}

const char *settings_get(Bytes text, Heading heading, const char *key) {
    const char *value = NULL;
    for (Walk walk = walk_of(text, heading); walk_next(&walk);) {
        value = has_key(&walk.line, key) ? heap_string(value_of(&walk.line)) : value;
    }
    return value;
}

static const char *heading_line(const char *kind, const char *name) {
    return heap_format("[%s%s%s]", kind, *name ? " " : "", name);
}

static const char *spell(const char *key, const char *value) {
    bool needs_quotes = is_free_text(bytes_of_string(key)) && strpbrk(value, ";#");
    return needs_quotes ? heap_format("\"%s\"", value) : value;
}

Bytes settings_set(Bytes text, Heading heading, const char *key, const char *value) {
    Rewrite rewrite = rewrite_open(text);
    Walk walk = walk_of(text, heading);
    Walk found = {0};
    while (walk_next(&walk)) {
        if (has_key(&walk.line, key) && value) {
            found = walk; // The last one counts.
        } else if (has_key(&walk.line, key)) {
            rewrite_remove(&rewrite, walk.number, content_of(&walk.line));
        }
    }
    if (found.number) {
        Bytes old = value_of(&found.line);
        rewrite_set_part(&rewrite, found.number, old,
                         is_quoted(&found.line, old) ? value : spell(key, value));
    } else if (value) {
        if (!walk.number && *heading.kind) {
            rewrite_add_paragraph(&rewrite, heading_line(heading.kind, heading.name));
            walk.number = rewrite_last(&rewrite);
        }
        rewrite_add_after(&rewrite, walk.number, heap_format("%s = %s", key, spell(key, value)));
    }
    return rewrite_finish(&rewrite);
}

Bytes settings_rename_section(Bytes text, Heading heading, const char *name) {
    Rewrite rewrite = rewrite_open(text);
    for (Walk walk = walk_of(text, heading); walk_next(&walk);) {
        bool is_heading = walk.line.kind == INI_SECTION;
        if (name && is_heading) {
            rewrite_set_part(&rewrite, walk.number, walk.line.rest, name);
        } else if (!name) {
            rewrite_remove(&rewrite, walk.number, content_of(&walk.line));
            RewriteLine *above = &rewrite.lines.items[walk.number - 1];
            above->is_removed |= is_heading && !word_trim(above->text).size;
        }
    }
    return rewrite_finish(&rewrite);
}

Bytes settings_copy_section(Bytes text, Heading heading, const char *name) {
    Rewrite rewrite = rewrite_open(text);
    bool has_begun = false;
    for (Walk walk = walk_of(text, heading); walk_next(&walk); has_begun = true) {
        if (!has_begun) {
            rewrite_add_paragraph(&rewrite, heading_line(heading.kind, name));
        } else if (walk.line.kind != INI_SECTION) {
            rewrite_add_after(&rewrite, rewrite_last(&rewrite), heap_string(walk.line.text));
        }
    }
    return rewrite_finish(&rewrite);
}
