// term/device/terminfo.h: what ncurses's database knows of the terminal.
#ifndef TERM_DEVICE_TERMINFO_H
#define TERM_DEVICE_TERMINFO_H

#include "kernel/base/error.h"
#include "term/device/out.h"
#include "term/device/traits.h"

#define TERMINFO_NCURSES_FILE "libncursesw.so.6"
#define TERMINFO_REMEDY "Install it: on Debian or Ubuntu, `sudo apt install libncursesw6`."

// Whether this system has the library. Without it, the database counts as empty.
bool terminfo_load(Error *err);

// A name that the database lacks, or none, is taken for a modern terminal.
Profile terminfo_open(int fd);

// The name whose entry is in use, or NULL if the database has not even the stand-in.
const char *terminfo_entry(void);

// For before newterm, which loads the entry again.
void terminfo_unload(void);

// A capability that takes no parameters, or "".
const char *terminfo_string(const char *capability);

// Appends one, without its padding.
void terminfo_put(Out *out, const char *capability);

#endif
