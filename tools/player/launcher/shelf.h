// tools/player/launcher/shelf.h: the carts that the launcher offers, in the order of their titles.
#ifndef TOOLS_PLAYER_LAUNCHER_SHELF_H
#define TOOLS_PLAYER_LAUNCHER_SHELF_H

#include "kernel/cart/cart.h"
#include "tools/os/file.h"

enum { SHELF_MAX_CARTS = 1024 }; // Those whose titles come later are left out.

typedef struct {
    const char *dir;
    char name[FILE_NAME_BYTES];
    char title[CART_MAX_TITLE_BYTES + 1]; // Printable. Of a broken cart, its file's name.
    char id[CART_MAX_ID_BYTES + 1];
    uint64_t checksum;
    bool is_broken;
} Shelved;

// Zeroed, it is empty.
typedef struct {
    Shelved carts[SHELF_MAX_CARTS];
    int count;
    bool is_overfull;
} Shelf;

bool shelf_takes(const char *name);

// Adds the folder's carts, but for copies of those that it has. `dir` must last.
bool shelf_add(Shelf *shelf, const char *dir, Arena *arena, Error *err);

// Whether another cart on it has the id of the one at that place.
bool shelf_has_namesake(const Shelf *shelf, int place);

int shelf_find(const Shelf *shelf, uint64_t checksum); // Its place, or -1.

Path shelf_path(const Shelved *cart);

#endif
