// tools/pack/files/shipped.h: finds what comes with the program.
#ifndef TOOLS_PACK_FILES_SHIPPED_H
#define TOOLS_PACK_FILES_SHIPPED_H

// As shipped_find, for the packer. NULL, with an error reported, when it is missing.
const char *shipped_folder(const char *name);

#endif
