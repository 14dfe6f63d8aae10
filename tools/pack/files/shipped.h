// tools/pack/files/shipped.h: finds the parts that were installed with the program, such as the SDK
// and the templates. A missing one is reported like any other file that a pack needs.
#ifndef TOOLS_PACK_FILES_SHIPPED_H
#define TOOLS_PACK_FILES_SHIPPED_H

#include "tools/pack/files/packer.h"

// As shipped_find. NULL when it is missing.
const char *shipped_folder(Packer *packer, const char *name);

#endif
