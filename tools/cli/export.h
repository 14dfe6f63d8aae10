// tools/cli/export.h: the two forms of `cartty export`. The cart has been checked; errors are
// reported, and leave no file.
#ifndef TOOLS_CLI_EXPORT_H
#define TOOLS_CLI_EXPORT_H

#include "kernel/cart/cart.h"
#include "tools/pack/files/packer.h"

// `pool_bytes` is what loading the cart took of the block.
bool export_web(Packer *packer, const Cart *cart, size_t pool_bytes, const char *path);

// `player` is NULL for the one that came with this program.
bool export_native(Packer *packer, const Cart *cart, const char *player, const char *path);

#endif
