// tools/player/run/destination.h: whether a command may write a result where it was told to. A slip
// in a file's name must not cost anybody a file, so a result replaces only an earlier result of its
// own kind.
#ifndef TOOLS_PLAYER_RUN_DESTINATION_H
#define TOOLS_PLAYER_RUN_DESTINATION_H

#include "kernel/cart/cart.h"
#include "tools/player/run/options.h"

#define DESTINATION_IS_SOURCE \
    "this is one of a game's own files, so it is not replaced. Write to another."

typedef enum {
    RESULT_CART,
    RESULT_PNG,
    RESULT_GIF,
    RESULT_WAV,
    RESULT_STATE,
    RESULT_REPLAY,
    RESULT_TRACE,
    RESULT_PAGE,
    RESULT_PROGRAM,
    RESULT_DATA, // It could be anything, so it replaces nothing.
} ResultKind;

// Call before the work. An empty file, a device and a pipe take any kind, but no file among a
// game's assets is replaced, nor one that the cart was made of. The cart may be NULL. It also
// removes what killed commands left half written there.
bool destination_check(const char *path, ResultKind kind, const Cart *cart, Error *err);

// Those that the options of a run name, up to a path that is NULL.
typedef struct {
    const char *paths[RESULT_DATA];
    ResultKind kinds[RESULT_DATA];
} Destinations;

Destinations destinations_of(const Options *options);

// All of the above for each. Also, none may be another, or a file that the run reads.
bool destinations_check(const Options *options, const Cart *cart, Error *err);

#endif
