// tools/pack/languages/c/objects.h: keeps compiled C files in the cache. The compiler lists each
// file that it read, and an object serves again while the command, the compiler and all those files
// are the same. The same list tells which headers went into the game.
#ifndef TOOLS_PACK_LANGUAGES_C_OBJECTS_H
#define TOOLS_PACK_LANGUAGES_C_OBJECTS_H

#include "tools/pack/files/cache.h"
#include "tools/pack/files/code_files.h"

typedef struct {
    Packer *packer;
    const char *cache; // May be NULL.
    const char *game;
    const char *header;    // "assets.h", which lies somewhere else each time.
    int64_t began_ns;      // By the clock that dates files.
    uint64_t surroundings; // A hash of the compiler, and of which headers there are to be found.
    Table by_path;         // A position in `hashes`, plus one.
    LIST(uint64_t) hashes;
} Objects;

// `header` has just been written.
Objects objects_open(Packer *packer, const char *cache, const char *game, const char *header,
                     uint64_t compiler_stamp, const CodeFiles *code);

// The files of one run of the compiler.
typedef struct {
    const char *recipe; // Its command, less the paths that differ each time.
    const char *object;
    const char *inputs; // The list, as a rule for make whose target has no colon.
} Compilation;

// Puts the object in its place, and returns what the compiler said. NULL if it has to be compiled.
const char *objects_recall(Objects *objects, Compilation compilation);

// After the compiler has run. Notes its inputs, and keeps the object if it succeeded.
void objects_take(Objects *objects, Compilation compilation, bool succeeded, const char *messages);

#endif
