// docs/api.md, against the headers.
#include <ctype.h>

#include "tests/docs/page.h"

static Outcome generate(const char *include_dir) {
    return shell("%s %s %s %s", source_path("tools/build/api/make.sh"),
                 build_path("sdk/include/cartty/host.h"), include_dir,
                 build_path("sdk/lua/api.tsv"));
}

static void copy_headers(void) {
    shell_ok("cp -R %s include", source_path("carts/sdk/include"));
}

TEST(the_reference_is_what_make_docs_writes) {
    Outcome made = generate(source_path("carts/sdk/include"));
    ck_assert_str_eq(made.err, "");
    write_file("api.md", made.out);
    shell_ok("diff %s api.md >&2 || { echo 'Run `make docs`.' >&2; false; }",
             source_path("docs/api.md"));
}

// As clang sees them, once what is for the macros alone has been cut out of the headers. That
// leaves errors, but in no declaration's name.
static Strings public_names(void) {
    copy_headers();
    shell_ok("cp %s include/cartty; cd include; : > cartty/macros.h\n"
             "sed -i '/^.. For the macros above/,/^.. ---- \\|^#endif/ { /^#endif/!d }' *.h */*.h\n"
             "for header in cartty/*.h; do echo \"#include <$header>\"; done > ../all.c",
             build_path("sdk/include/cartty/host.h"));
    return lines_of(
        shell_ok("clang='clang --target=wasm32-wasi -Iinclude -include cartty.h all.c'\n"
                 "{ $clang -fsyntax-only -ferror-limit=0 -Xclang -ast-list 2> /dev/null\n"
                 "  $clang -E -dM | cut -d' ' -f2 | cut -d'(' -f1; } |\n"
                 "grep -E '^(ct_|CT_|Ct|cart_)[A-Za-z0-9_]*[^_]$' | grep -v ^ct_kind_ | sort -u"));
}

// The headings, and the first cell of each row. A mention elsewhere is no entry.
static const char *entries_of(const ManualPage *page) {
    Strings lines = lines_of(page->prose);
    Buffer entries = {0};
    EACH(line, &lines) {
        const char *end = **line == '|' ? strstr(*line, " |") : strchr(*line, '\0');
        if (end && (**line == '|' || **line == '#')) {
            buffer_format(&entries, "%.*s\n", (int)(end - *line), *line);
        }
    }
    return buffer_string(&entries);
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++) {
        char next = at[strlen(word)];
        if (strchr("` *", at[-1]) && !isalnum((uint8_t)next) && next != '_') {
            return true;
        }
    }
    return false;
}

TEST(every_public_name_has_an_entry) {
    Strings names = public_names();
    const char *const samples[] = {"ct_rect", "ct_text", "ct_body", "ct_add",
                                   "CtMenu",  "CT_RED",  "CT_LEFT", "CT_EASE_BACK"};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        ck_assert_msg(is_among(&names, samples[i]), "clang did not list %s", samples[i]);
    }
    ManualPage page = page_read("docs/api.md");
    const char *entries = entries_of(&page);
    Buffer missing = {0};
    EACH(name, &names) {
        if (!has_word(entries, *name)) {
            buffer_format(&missing, " %s", *name);
        }
    }
    ck_assert_msg(!missing.size, "docs/api.md lacks%.1500s", buffer_string(&missing));
}

TEST(every_lua_call_has_an_entry) {
    Strings names =
        lines_of(shell_ok("grep '^call\\|^form' %s | cut -f2", build_path("sdk/lua/api.tsv")));
    const char *page = page_read("docs/api.md").prose;
    ck_assert_uint_gt(names.count, 200);
    EACH(name, &names) {
        assert_quietly(strstr(page, heap_format("Lua: `%s(", *name)) ||
                           strstr(page, heap_format("\n| `%s(", *name)),
                       "name %s after @lua in tools/build/api/outline.md", *name);
    }
}

TEST_ROWS(every_group_has_an_example_in_each_language, 2) {
    ManualPage page = page_read("docs/api.md");
    Strings with_examples = {0};
    if (row == 1) { // Lua has no use for these.
        *LIST_ADD(&with_examples) = "Memory";
        *LIST_ADD(&with_examples) = "Beneath the macros";
    }
    EACH(block, &page.blocks) {
        if (block_is(block, row ? "lua" : "c")) {
            *LIST_ADD(&with_examples) = block->section;
        }
    }
    ck_assert_uint_gt(page.sections.count, 20);
    EACH(title, &page.sections) {
        ck_assert_msg(is_among(&with_examples, *title) || !strcmp(*title, "The examples' assets"),
                      "give '%s' an example in tools/build/api/outline.md", *title);
    }
}

static const char NEW_HEADER[] = "// cartty/weather.h: rain.\n"
                                 "#ifndef CARTTY_WEATHER_H\n#define CARTTY_WEATHER_H\n\n"
                                 "typedef void (*CtThunder)(int loudness); // Or NULL.\n\n"
                                 "typedef struct {\n"
                                 "    // A long\n    // comment.\n    float wind;\n"
                                 "    int drops; // At most CT_DROPS.\n\n"
                                 "    // The rest is the SDK's.\n    int secret;\n} CtSky;\n\n"
                                 "// Gives a | b.\n"
                                 "static inline int ct_mix(int a,\n    int b) {\n"
                                 "    if (a) {\n        return a | b;\n    }\n    return b;\n}\n\n"
                                 "#define CT_DROPS 9\n#define CT_SECRET_ 1\n\n"
                                 "// For the macros above.\nvoid ct_secret(void);\n\n#endif\n";

TEST(new_declarations_and_headers_appear_by_themselves) {
    copy_headers();
    write_file("include/cartty/weather.h", NEW_HEADER);
    shell_ok(
        "sed -i '/^.. ---- Scenes/ a \\\\nint ct_scene_age(void); // In ticks.' include/cartty.h");
    Outcome made = generate("include");
    assert_contains(made.err, "\"weather.h\" of weather.h a place and an example");
    const char *const wanted[] = {
        "- [weather.h](#weatherh)\n", "## weather.h\n\n`#include <cartty/weather.h>`. Rain.\n",
        "| `typedef void (*CtThunder)(int loudness)` | Or NULL. |\n",
        "| `int ct_mix(int a, int b)` | Gives a \\| b. |\n| `CT_DROPS = 9` | |\n",
        "| `float wind` | A long comment. |\n| `int drops` | At most `CT_DROPS`. |\n\n"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_contains(made.out, wanted[i]);
    }
    ck_assert_ptr_null(strcasestr(made.out, "secret"));
    const char *added = strstr(made.out, "| `int ct_scene_age(void)` | In ticks. |");
    ck_assert(added > strstr(made.out, "\n## Scenes") && added < strstr(made.out, "\n## Timers"));
}
