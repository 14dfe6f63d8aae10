// tools/pack/base/text_file.h: a text in memory, taken line by line, which knows its place for the
// sake of messages. It is UTF-8 with any line endings. Every reader of a text format starts from
// one of these, so none of them opens a file.
#ifndef TOOLS_PACK_BASE_TEXT_FILE_H
#define TOOLS_PACK_BASE_TEXT_FILE_H

#include "tools/pack/base/heap.h"
#include "tools/pack/base/report.h"
#include "tools/text/words.h"

typedef struct {
    Where where; // Of the line last taken.
    Bytes rest;
} TextFile;

// A NUL must follow the bytes, as it does a Buffer's. Reports the first line that is not UTF-8, and
// then leaves the text empty.
bool text_file_begin(TextFile *file, Where where, Bytes bytes);

// Takes the next line that is not blank, less the white space at its end, and with plain spaces.
bool text_file_next(TextFile *file, Bytes *line);

// Text that is copied from a web page has no-break spaces. Changes those from `start` on.
Bytes text_with_plain_spaces(Bytes text, uint32_t start);

// Without a comment that starts as text_has_hash_comment_at says, or with any `;`.
Bytes text_before_comment(Bytes line);

#endif
