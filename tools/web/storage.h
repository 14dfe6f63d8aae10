// tools/web/storage.h: a page's save and high scores. It follows the native player's rules, with
// the game's title for its place, since a page's address changes with each upload.
#ifndef TOOLS_WEB_STORAGE_H
#define TOOLS_WEB_STORAGE_H

#include "kernel/console.h"

// Leads to PAGE_READY, at once or after the player has answered some PAGE_QUESTIONs.
bool page_storage_open(const Console *console, Arena *arena, Error *err);

// The save to start from, with what another tab has added.
Bytes page_storage_newest(void);

// Before a tick: adds the scores that the cart has yet to hear.
void page_storage_send(const Console *console, InputRecord *record);

// After the cart has run: each takes what is new, and with `keeps` stores it.
void page_storage_collect_save(Console *console, bool keeps);
void page_storage_collect_scores(Console *console, bool keeps);

#endif
