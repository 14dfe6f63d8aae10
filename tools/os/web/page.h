// tools/os/web/page.h: what the page's script gives the web side in the place of a system.
// tools/web/system.js has the other end. Bytes last only during the call.
#ifndef TOOLS_OS_WEB_PAGE_H
#define TOOLS_OS_WEB_PAGE_H

#include "kernel/base/base.h"

double page_milliseconds(void); // Monotonic.
double page_seconds(void);      // Since 1970.
double page_memory_bytes(void); // Of the device.
void page_random(void *into, uint32_t size);

// Files. The size is -1 for one that is not there, and for all where storage is denied.
int32_t page_size(const char *path);
double page_written_at(const char *path);
uint32_t page_read(const char *path, uint8_t *into, uint32_t room);
bool page_rename(const char *path, const char *new_path);
void page_remove(const char *path);
bool page_path(uint32_t index, char *into, uint32_t room); // False past the last.

// One file is written at a time: the pieces gather until they are stored.
void page_begin(void);
void page_add(const void *bytes, uint32_t size);
bool page_store(const char *path, bool appends);

#endif
