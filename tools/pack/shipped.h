// tools/pack/shipped.h: finds what comes with the program.
#ifndef TOOLS_PACK_SHIPPED_H
#define TOOLS_PACK_SHIPPED_H

// The real path of "sdk" or "templates": beside the program in a build folder, or where an
// installation keeps it. NULL, with an error reported, when it is in neither.
const char *shipped_folder(const char *name);

#endif
