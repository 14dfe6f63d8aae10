// Links within the manual, and from the code to it.
#include <unistd.h>

#include "tests/docs/page.h"

static bool resolves(const ManualPage *from, const char *link) {
    const char *slash = strrchr(from->path, '/');
    int folder_length = slash ? (int)(slash + 1 - from->path) : 0;
    int file_length = (int)strcspn(link, "#");
    const char *path = heap_format("%.*s%.*s", folder_length, from->path, file_length, link);
    if (access(source_path(path), F_OK) != 0) {
        return false;
    }
    if (!link[file_length]) {
        return true;
    }
    ManualPage to = file_length ? page_read(path) : *from;
    return is_among(&to.anchors, link + file_length + 1);
}

// Each after a space.
static const char *broken_links(const ManualPage *page) {
    Buffer broken = {0};
    for (const char *at = page->prose; (at = strstr(at, "](")); at++) {
        const char *link = heap_format("%.*s", (int)strcspn(at + 2, ") "), at + 2);
        if (!strstr(link, "://") && !resolves(page, link)) {
            buffer_format(&broken, " %s", link);
        }
    }
    return buffer_string(&broken);
}

TEST(every_link_and_anchor_resolves) {
    Strings paths = page_paths();
    Buffer report = {0};
    EACH(path, &paths) {
        ManualPage page = page_read(*path);
        const char *broken = broken_links(&page);
        if (*broken) {
            buffer_format(&report, "\n%s:%s", *path, broken);
        }
    }
    ck_assert_msg(!report.size, "broken links:%.1500s", buffer_string(&report));
}

TEST(a_broken_link_or_anchor_is_noticed) {
    ManualPage page =
        page_parse("docs/new.md", "# A `b`, c\n# A b c\n```\n# Hidden\n[x](skipped.md)\n```\n"
                                  "[1](#a-b-c) [2](#a-b-c-1) [3](#hidden) [4](../LICENSE)\n"
                                  "[5](none.md) [6](sound.md#songs) [7](sound.md#none)\n");
    ck_assert_str_eq(broken_links(&page), " #hidden none.md sound.md#none");
}

TEST(the_readme_leads_to_every_page) {
    Strings paths = page_paths();
    ManualPage readme = page_read("README.md");
    EACH(path, &paths) {
        ck_assert_msg(!strcmp(*path, readme.path) ||
                          strstr(readme.prose, heap_format("](%s", *path)),
                      "README.md has no link to %s", *path);
    }
}
