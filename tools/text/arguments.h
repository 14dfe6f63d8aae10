// tools/text/arguments.h: a command line, read by a table. Each command lists its options once, and
// that list gives the parsing, the help and the suggestion for a slip, so the three always agree.
#ifndef TOOLS_TEXT_ARGUMENTS_H
#define TOOLS_TEXT_ARGUMENTS_H

#include "kernel/base/error.h"

// A number, or the position of a word among its choices. Zero unless given.
typedef struct {
    bool given;
    uint64_t value;
} Number;

// By the type of the field: bool, const char *, an array of those up to a NULL, and Number twice.
typedef enum { OPTION_FLAG, OPTION_TEXT, OPTION_LIST, OPTION_NUMBER, OPTION_CHOICE } OptionKind;

typedef struct {
    const char *name; // With its dashes.
    OptionKind kind;
    size_t offset;     // Of its field.
    const char *value; // As the help shows it. For a choice, the words with | between.
    uint64_t least;
    uint64_t most; // Of a list, how many it holds.
    const char *help;
} Option;

typedef struct {
    const Option *options;
    size_t count;
    size_t words_offset; // Of an array of const char *, for the arguments that are no options,
    size_t most_words;   // and its length.
} Syntax;

// Sets the fields of a zeroed struct. `args` ends with NULL. Fails with ERR_USAGE.
bool arguments_read(const Syntax *syntax, char **args, void *into, Error *err);

// A line or two for each option, with no newline after the last.
void arguments_describe(const Syntax *syntax, Text *help);

#endif
