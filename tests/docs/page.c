#include "tests/docs/page.h"

#include <ctype.h>

Strings lines_of(const char *text) {
    Strings lines = {0};
    while (*text) {
        int length = (int)strcspn(text, "\n");
        *LIST_ADD(&lines) = heap_format("%.*s", length, text);
        text += length + (text[length] == '\n');
    }
    return lines;
}

bool is_among(const Strings *strings, const char *wanted) {
    EACH(string, strings) {
        if (!strcmp(*string, wanted)) {
            return true;
        }
    }
    return false;
}

static void add_heading(ManualPage *page, const char *line) {
    const char *title = line + strspn(line, "# ");
    Buffer plain = {0};
    for (const char *c = title; *c; c++) {
        if (isalnum((uint8_t)*c) || strchr(" -_", *c)) {
            buffer_format(&plain, "%c", *c == ' ' ? '-' : tolower(*c));
        }
    }
    const char *anchor = buffer_string(&plain);
    for (int twin = 1; is_among(&page->anchors, anchor); twin++) {
        anchor = heap_format("%s-%d", buffer_string(&plain), twin);
    }
    *LIST_ADD(&page->anchors) = anchor;
    if (!strncmp(line, "## ", 3)) {
        *LIST_ADD(&page->sections) = title;
    }
}

static const char *file_named_by(const char *line) {
    size_t length = strlen(line);
    const char *tick =
        length > 2 && !strcmp(line + length - 2, "`:") ? memrchr(line, '`', length - 2) : NULL;
    return tick ? heap_format("%.*s", (int)strcspn(tick + 1, "`"), tick + 1) : NULL;
}

// A fence may be indented, as in a list.
static const char *after_fence(const char *line) {
    line += strspn(line, " >");
    return strncmp(line, "```", 3) != 0 && strncmp(line, "~~~", 3) != 0
               ? NULL
               : line + strspn(line, "`~ ");
}

// Returns the place of the closing fence.
static size_t add_block(ManualPage *page, const Strings *lines, size_t fence) {
    Buffer text = {0};
    size_t at = fence + 1;
    for (; at < lines->count && !after_fence(lines->items[at]); at++) {
        buffer_format(&text, "%s\n", lines->items[at]);
    }
    assert_quietly(at < lines->count, "%s:%zu: the block never ends", page->path, fence + 1);
    *LIST_ADD(&page->blocks) = (Block){
        after_fence(lines->items[fence]), buffer_string(&text),
        fence >= 2 ? file_named_by(lines->items[fence - 2]) : NULL,
        page->sections.count ? page->sections.items[page->sections.count - 1] : "", (int)fence + 1};
    return at;
}

ManualPage page_parse(const char *path, const char *text) {
    ManualPage page = {path};
    Strings lines = lines_of(text);
    Buffer prose = {0};
    for (size_t at = 0; at < lines.count; at++) {
        if (after_fence(lines.items[at])) {
            at = add_block(&page, &lines, at);
            continue;
        }
        if (lines.items[at][0] == '#') {
            add_heading(&page, lines.items[at]);
        }
        buffer_format(&prose, "%s\n", lines.items[at]);
    }
    page.prose = buffer_string(&prose);
    return page;
}

ManualPage page_read(const char *path) {
    return page_parse(path, (const char *)read_file(source_path(path)).data);
}

Strings page_paths(void) {
    return lines_of(shell_ok("cd %s && find README.md docs -name '*.md' | sort", source_path(".")));
}
