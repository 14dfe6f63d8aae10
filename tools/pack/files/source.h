// tools/pack/files/source.h: reading an author's files into the packer's heap. A call that takes
// the Packer reports its failures, and tells the observer, by which --watch learns what to watch
// and a command what it must not write over. The others only look, and leave no trace.
#ifndef TOOLS_PACK_FILES_SOURCE_H
#define TOOLS_PACK_FILES_SOURCE_H

#include "tools/pack/files/packer.h"

enum { SOURCE_MAX_BYTES = 512 * MIB, SOURCE_MAX_TEXT_BYTES = 64 * MIB };

bool source_read(Packer *packer, const char *path, Buffer *content);

// The same within the limit for text. It is for formats that declare their own encoding.
bool source_read_text(Packer *packer, const char *path, Buffer *content);

// That, and then text_file_begin.
bool text_file_open(Packer *packer, TextFile *file, const char *path);

// For handing drafts to another process. The second points into what the first made.
Bytes drafts_flatten(const Drafts *drafts);
Drafts drafts_unflatten(Bytes flat);

// For a file that is read some other way, or that packing would read if it were there.
void source_note(Packer *packer, const char *path);
bool source_exists(Packer *packer, const char *path);

uint64_t source_hash(Packer *packer,
                     const char *path); // Of its content. Zero if it cannot be read.

// The path of the file that `from` calls `name`. NULL unless it is there.
const char *source_beside(Packer *packer, Where from, const char *name);

// Adds the files under `dir`, as paths from there, in byte order. Leaves out hidden files, editors'
// backups, and the folder `except` at the top. False if a folder cannot be read.
bool source_list(Packer *packer, const char *dir, const char *except, Strings *paths);

// All but the first give zero for a file that cannot be read.
bool source_peek(const char *path, Buffer *content);
size_t source_peek_start(const char *path, void *into, size_t most_bytes); // Returns how many.
uint64_t source_size(const char *path);
uint64_t source_identity(const char *path); // The same for every path to one file.

// The names in one folder, hidden ones too, in byte order.
bool source_peek_names(const char *dir, Strings *names, Error *err);

const char *path_absolute(const char *path); // Links stay in it, since they may be moved.
const char *path_real(const char *path);     // Without links. As it was, if it leads nowhere.

#endif
