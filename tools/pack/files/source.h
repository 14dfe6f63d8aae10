// tools/pack/files/source.h: reading an author's files. Failures are reported.
#ifndef TOOLS_PACK_FILES_SOURCE_H
#define TOOLS_PACK_FILES_SOURCE_H

#include "tools/pack/base/heap.h"
#include "tools/pack/base/path.h"
#include "tools/pack/base/report.h"
#include "tools/text/words.h"

enum { SOURCE_MAX_BYTES = 512 * MIB, SOURCE_MAX_TEXT_BYTES = 64 * MIB };

bool source_read(const char *path, Buffer *content);

// These report nothing. All but the first give zero, or no text, for a file that cannot be read.
bool source_peek(const char *path, Buffer *content);
size_t source_peek_start(const char *path, void *into, size_t most_bytes); // Returns how many.
Bytes source_peek_text(const char *path);
uint64_t source_size(const char *path);
uint64_t source_hash(const char *path);     // Of its content.
uint64_t source_identity(const char *path); // The same for every path to one file.

// The path of the file that `from` calls `name`. NULL unless it is there.
const char *source_beside(Where from, const char *name);

typedef struct {
    const char *path; // Absolute.
    uint64_t hash;
} Input;

typedef LIST(Input) Inputs;

// Adds each file that is read from now on to the list. NULL ends that.
void source_record(Inputs *inputs);

// Tells of each file and folder that packing depends on, before it is read, and whether it is there
// or not; also of those that are only listed. The second is for those that are not read through
// here.
void source_observe(void (*tell)(const char *path, bool is_read));
void source_note(const char *path);

// A text file, line by line, as UTF-8 however it was saved.
typedef struct {
    Where where; // Of the line last taken.
    Bytes rest;
} TextFile;

bool text_file_open(TextFile *file, const char *path);

// Takes the next line that is not blank, less the white space at its end, and with plain spaces.
bool text_file_next(TextFile *file, Bytes *line);

// Text that is copied from a web page has no-break spaces. Changes those from `start` on.
Bytes text_with_plain_spaces(Bytes text, uint32_t start);

// Whether a comment starts there with a `#`. That stands apart, as it does not in #ff0000, F#3 or
// "Level #2".
bool text_has_hash_comment_at(Bytes line, uint32_t at);

// Without a comment that starts that way, or with any `;`.
Bytes text_before_comment(Bytes line);

// Adds the files under `dir`, as paths from there, in byte order. Leaves out hidden files, editors'
// backups, and the folder `except` at the top. False if a folder cannot be read.
bool source_list(const char *dir, const char *except, Strings *paths);

#endif
