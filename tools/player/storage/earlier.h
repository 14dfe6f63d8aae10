// tools/player/storage/earlier.h: the few saves that are kept because something replaced them that
// did not follow from them. Each is an ordinary save, whose name gives its order, when it was
// replaced, its worth and why: earlier-NUMBER-SECONDS-WORTH-CAUSE.save.
#ifndef TOOLS_PLAYER_STORAGE_EARLIER_H
#define TOOLS_PLAYER_STORAGE_EARLIER_H

#include "tools/player/storage/folder.h"

enum { EARLIER_KEPT = 6, EARLIER_MOST_WORTH = 99999 };

typedef enum { BY_TRAVEL, BY_BUILD, BY_COPY, BY_RESTORING, CAUSE_COUNT } Cause;

typedef struct {
    uint64_t number;
    int64_t time;   // As calendar_seconds.
    uint64_t worth; // How many saves led to it since the one that was kept before it.
    Cause cause;
} Earlier;

// The newest first. It has room for those that wait to be thinned.
typedef struct {
    Earlier all[2 * EARLIER_KEPT];
    int count;
} EarlierList;

EarlierList earlier_list(const Folder *folder);
FileName earlier_name(const Earlier *earlier);

// Adds words such as "5 min ago, before time travel".
void text_add_earlier(Text *text, const Earlier *earlier);
void text_add_age(Text *text, int64_t seconds);

// Hold the folder's lock for both. `file` is a whole save, with its envelope. Thinning is apart, so
// that it can wait until what replaced that save is safe.
bool earlier_add(const Folder *folder, Bytes file, Cause cause, uint32_t worth, Error *err);
void earlier_thin(const Folder *folder);

#endif
