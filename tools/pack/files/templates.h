// tools/pack/files/templates.h: what a new game can start from. Each is a folder among the shipped
// "templates". Those that are also bundled games have no code in C.
#ifndef TOOLS_PACK_FILES_TEMPLATES_H
#define TOOLS_PACK_FILES_TEMPLATES_H

typedef struct {
    const char *name, *summary;
} Template;

enum { TEMPLATES_IN_C = 5 }; // They come first.

static const Template TEMPLATES[] = {
    {"blank", "a face that moves"},
    {"platformer", "enemies, coins, a title and a pause menu"},
    {"topdown", "a garden at night, crates and a dialogue"},
    {"cells", "turns in a dark cave, in characters"},
    {"party", "a game for several players"},
    {"ducks", "Ducks in a Row, a whole party game"},
    {"thaw", "Thaw, a whole adventure"},
};

#endif
