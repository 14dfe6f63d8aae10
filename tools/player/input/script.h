// tools/player/input/script.h: the scripted input of --input.
#ifndef TOOLS_PLAYER_INPUT_SCRIPT_H
#define TOOLS_PLAYER_INPUT_SCRIPT_H

#include "kernel/base/arena.h"
#include "kernel/input/input.h"

typedef enum {
    SCRIPT_PRESS,
    SCRIPT_RELEASE,
    SCRIPT_TEXT,
    SCRIPT_KEY,
    SCRIPT_MOUSE,
    SCRIPT_AXIS,
    SCRIPT_MENU,
    SCRIPT_PRESS_KEY,
    SCRIPT_RELEASE_KEY
} ScriptVerb;

typedef struct {
    uint32_t tick;
    uint32_t order; // In the file.
    ScriptVerb verb;
    int32_t a; // A button, a character, a key, a menu item's code, or x.
    int32_t b; // A player, or y.
} ScriptEvent;

// Zeroed, it is empty.
typedef struct {
    ScriptEvent *events; // By tick.
    uint32_t count;
    uint32_t capacity;
    uint32_t next;
    uint32_t furthest; // That `next` has been.
    int seat;          // In a shared game, the player who is this machine's first.
} Script;

// `path` is for messages, which also give the line.
bool script_parse(Script *script, Bytes text, const char *path, Arena *arena, Error *err);

// Reads and parses a file. With no path, the script stays empty.
bool script_load(Script *script, const char *path, Arena *arena, Error *err);

// Queues what is due by `tick` and has not been queued yet.
void script_feed(Script *script, uint32_t tick, InputQueue *queue);

// For a jump in time: leaves an empty queue as the ticks before `tick` would have left it.
void script_seek(Script *script, uint32_t tick, InputQueue *queue);

#endif
