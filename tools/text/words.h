// tools/text/words.h: small helpers for reading what people type.
#ifndef TOOLS_TEXT_WORDS_H
#define TOOLS_TEXT_WORDS_H

#include "kernel/base/error.h"

// Skips white space, then takes what comes before the next. Empty at the end.
Bytes word_take(Bytes *text);
Bytes word_trim(Bytes text);

// Takes a line, without its end, which may be LF, CRLF or CR.
Bytes line_take(Bytes *text);

// Whether a comment starts there with a `#`. That stands apart, as it does not in #ff0000, F#3 or
// "Level #2".
bool text_has_hash_comment_at(Bytes line, uint32_t at);

bool word_is(Bytes word, const char *name); // In any letter case.

// The position of `word` in `names`, or -1.
int word_find(Bytes word, const char *const *names, int count);

// That of the one which it may be a slip for, or -1.
int word_nearest(Bytes word, const char *const *names, size_t count);

// Adds " Did you mean 'x'?" if there is such a one.
void text_add_suggestion(Text *text, Bytes word, const char *const *names, size_t count);

// Decimal digits and nothing else, up to `most`.
bool word_number(Bytes word, uint64_t most, uint64_t *value);

// Sets an error that quotes what was found instead, and returns false.
bool word_expected(Error *err, const char *what, Bytes found);

// Text is UTF-8. No other encoding is guessed at, since a wrong guess garbles it in silence.
#define TEXT_IS_NOT_UTF8 \
    "this is not UTF-8 text. Save it again with the encoding UTF-8, or convert it with `iconv -f ITS-ENCODING -t UTF-8`."

Bytes text_after_mark(Bytes text); // A byte order mark, which it need not have.

// The first that is not UTF-8 or has a NUL, counted from 1. Zero when there is none.
uint32_t text_first_bad_line(Bytes text);

// Does both, and fails with the file and the line.
bool text_start(Bytes *text, const char *path, Error *err);

// For printf: "%.*s".
#define WORD_ARGS(word) (int)(word).size, (const char *)(word).data

#endif
