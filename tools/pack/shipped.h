// tools/pack/shipped.h: finds what comes with the program.
#ifndef TOOLS_PACK_SHIPPED_H
#define TOOLS_PACK_SHIPPED_H

// As shipped_find, for the packer. NULL, with an error reported, when it is missing.
const char *shipped_folder(const char *name);

#endif
