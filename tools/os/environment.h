// tools/os/environment.h: what the program finds around it when it starts: the variables, the
// user's folders, and the parts that were installed with it. An exported page has none of these.
#ifndef TOOLS_OS_ENVIRONMENT_H
#define TOOLS_OS_ENVIRONMENT_H

#include "tools/os/file.h"

#ifdef __wasm__
#define IS_PAGE 1
#else
#define IS_PAGE 0
#endif

// In workbench.html: its parts, and the current folder, from which each new file is downloaded.
#define PAGE_SHIPPED "/cartty"
#define PAGE_DOWNLOADS "/downloads"

const char *environment_get(const char *name); // NULL when it is unset or empty.

// Adds the folder that an XDG variable names, or else `usual` within HOME. False when there is
// neither.
bool environment_add_folder(Text *path, const char *name, const char *usual);

// Gives the real path of "sdk", "templates", "web", "carts" or "cartty-play": beside the program,
// or where an installation keeps it. False, with the first of those, when it is in neither.
bool shipped_find(const char *name, Path *found);

#define SHIPPED_IS_MISSING \
    "this part of Cartty is missing. Keep cartty in its build folder and run `make` again, or run `make install`."

#endif
