// tools/text/ini.h: the syntax that cart.ini and controls.ini share: [sections], `key = value`
// lines and comments. It only cuts the text up, in place and without the heap. What the names mean,
// and how to report a mistake, is for the caller.
#ifndef TOOLS_TEXT_INI_H
#define TOOLS_TEXT_INI_H

#include "tools/text/words.h"

typedef enum { INI_SECTION, INI_SETTING, INI_MALFORMED } IniKind;

typedef struct {
    IniKind kind;
    Bytes text;       // All of it, trimmed.
    Bytes name;       // A section's first word, or what comes before the first `=` or `:`.
    Bytes rest;       // A section's other words, or what comes after that, for ini_value.
    bool is_unclosed; // A section that lacks its `]`.
} IniLine;

// Start it with the text, and zero.
typedef struct {
    Bytes rest;
    uint32_t line_number; // Of the line last taken, from 1.
} IniReader;

// Takes the next line that is neither blank nor a comment.
bool ini_next(IniReader *reader, IniLine *line);

// What a value holds decides where a comment can start in it.
typedef enum {
    INI_WORDS,     // At a `;` or a `#` that follows white space.
    INI_FREE_TEXT, // The same, but a `#` must stand apart, so that "Level #2" is whole.
    INI_KEY_NAMES, // At any word that starts with either, but for a `;` that ends the line: a key.
} IniValueKind;

// A setting's value, trimmed and without its comment. Quotes around the first two kinds keep what
// would otherwise start one.
Bytes ini_value(const IniLine *line, IniValueKind kind);

#endif
