// tools/workbench/reload/convert.h: moves structs from one build of a cart to another, field by
// field.
#ifndef TOOLS_WORKBENCH_RELOAD_CONVERT_H
#define TOOLS_WORKBENCH_RELOAD_CONVERT_H

#include "tools/workbench/reload/losses.h"
#include "tools/workbench/state/declared.h"

typedef struct {
    Console *console;
    DeclaredList declared;
    DeclaredList components;
} Build;

typedef struct {
    Build from, to;
    const char *lost; // The name of something needed that the new build lacks, or NULL.
    Losses *losses;   // What the game can go on without.
    int depth;        // Of the nested struct that is being converted.
} Conversion;

// Fills in the two builds. What was only renamed then has the new name in both.
void conversion_begin(Conversion *conversion, Console *to, Console *from, Losses *losses);

// NULL when there is none.
Set *build_find_set(const Build *build, const char *name);

// Converts the first `count` items. A field that the old layout lacks is left as it is. Numbers
// change type, and arrays length; functions and pointers are found again by name. `name` is what
// the list of losses calls the struct.
void convert_items(Conversion *conversion, const char *name, const Layout *from, const Layout *to,
                   uint32_t count);

#endif
