// tools/pack/formats/rewrite.h: how every writer changes a text that a person may have written. It
// replaces, removes and adds whole lines, and all the rest stays as it was, byte for byte:
// comments, blank lines, line ends and a byte order mark. Lines keep their numbers, from 1, until
// the end.
#ifndef TOOLS_PACK_FORMATS_REWRITE_H
#define TOOLS_PACK_FORMATS_REWRITE_H

#include "tools/pack/base/text_file.h"

typedef struct {
    Bytes text;
    Bytes ending;
    bool is_removed;
    Strings added; // After it.
} RewriteLine;

typedef struct {
    Bytes mark;
    LIST(RewriteLine) lines; // The first stands for the top, and has no text.
} Rewrite;

Rewrite rewrite_open(Bytes text);

static inline int rewrite_last(const Rewrite *rewrite) {
    return (int)rewrite->lines.count - 1;
}

static inline Bytes rewrite_line(const Rewrite *rewrite, int number) {
    return rewrite->lines.items[number].text;
}

// The texts are borrowed.
void rewrite_set(Rewrite *rewrite, int number, const char *text);
void rewrite_add_after(Rewrite *rewrite, int number, const char *text);

// `part` lies within the line.
void rewrite_set_part(Rewrite *rewrite, int number, Bytes part, const char *text);

// A comment at its end stays, on a line of its own. `content` is the part before that.
void rewrite_remove(Rewrite *rewrite, int number, Bytes content);

// After an empty line, unless the text ends with one or is empty.
void rewrite_add_paragraph(Rewrite *rewrite, const char *first_line);

Bytes rewrite_finish(const Rewrite *rewrite); // A NUL follows.

// That of the first line, or LF.
Bytes text_line_ending(Bytes text);

// Replaces `old` where it stands with none of `joiners`, and no letter or digit, on either side.
Bytes text_replace_word(Bytes text, const char *old, const char *new, const char *joiners);

static inline bool bytes_lie_in(Bytes part, Bytes whole) {
    return (uintptr_t)part.data >= (uintptr_t)whole.data &&
           (uintptr_t)part.data + part.size <= (uintptr_t)whole.data + whole.size;
}

static inline const char *heap_string(Bytes bytes) {
    return heap_format("%.*s", (int)bytes.size, bytes.size ? (const char *)bytes.data : "");
}

#endif
