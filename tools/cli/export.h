// tools/cli/export.h: the two forms of `cartty export`. The cart has been checked; errors are
// reported, and leave no file.
#ifndef TOOLS_CLI_EXPORT_H
#define TOOLS_CLI_EXPORT_H

#include "kernel/cart/cart.h"
#include "tools/pack/base/heap.h"
#include "tools/pack/files/packer.h"

// `pool_bytes` is what loading the cart took of the block.
bool export_web(Packer *packer, const Cart *cart, size_t pool_bytes, const char *path);

// The page itself. One that `joins` is a guest's, in the game of whoever serves it.
bool export_page(Packer *packer, const Cart *cart, size_t pool_bytes, bool joins, Buffer *page);

// `player` is NULL for the one that came with this program.
bool export_native(Packer *packer, const Cart *cart, const char *player, const char *path);

#endif
