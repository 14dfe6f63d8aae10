// tests/docs/page.h: the manual's pages, taken apart.
#ifndef TESTS_DOCS_PAGE_H
#define TESTS_DOCS_PAGE_H

#include "tests/support/shell.h"

// What stands between two fences.
typedef struct {
    const char *language;
    const char *text;
    const char *file; // What the line before names, if that ends with a file in backticks and ':'.
    const char *section; // The title of the last ## heading.
    int line;
} Block;

typedef struct {
    const char *path;  // From the top of the sources.
    const char *prose; // All but the blocks.
    LIST(Block) blocks;
    Strings sections;
    Strings anchors; // Of every heading, as GitHub makes them.
} ManualPage;

ManualPage page_parse(const char *path, const char *text);
ManualPage page_read(const char *path);

// README.md, and every page under docs/.
Strings page_paths(void);

Strings lines_of(const char *text);
bool is_among(const Strings *strings, const char *wanted);

static inline bool block_is(const Block *block, const char *language) {
    return !strcmp(block->language, language);
}

#endif
