// tools/pack/formats/setting_writer.h: changes the `key = value` lines and the [sections] of
// cart.ini, a .sfx or a .song. Each call takes a text and gives another: see rewrite.h.
#ifndef TOOLS_PACK_FORMATS_SETTING_WRITER_H
#define TOOLS_PACK_FORMATS_SETTING_WRITER_H

#include "tools/pack/formats/rewrite.h"

// The words of a heading, such as "asset" and "hero". Both are "" for what comes before the first.
typedef struct {
    const char *kind;
    const char *name;
} Heading;

#define NO_HEADING ((Heading){"", ""})

// NULL when the key is not there.
const char *settings_get(Bytes text, Heading heading, const char *key);

// Adds the key, and its section, where need be. With no value, it removes the key.
Bytes settings_set(Bytes text, Heading heading, const char *key, const char *value);

// With no name, it removes the section, and leaves its comments.
Bytes settings_rename_section(Bytes text, Heading heading, const char *name);

// The copy goes at the end.
Bytes settings_copy_section(Bytes text, Heading heading, const char *name);

#endif
