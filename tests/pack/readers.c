// The readers of text formats, called on memory as an editor would call them.
#include "tools/pack/formats/readers.h"

#include "tests/support/shell.h"
#include "tools/text/ini.h"

TEST(a_reader_lists_its_mistakes_and_they_outlast_its_other_memory) {
    Report report = {0};
    Assets all = {0};
    palette_begin(&all.palette);
    HeapMark mark = heap_mark();
    TextFile file;
    ck_assert(text_file_begin(&file, (Where){&report, heap_format("unsaved"), 0},
                              BYTES_OF("x = purpel\nxz")));
    ck_assert(
        !text_sprite_parse(&file, &all, &(PackedAsset){.report = &report, .path = "unsaved"}));
    heap_free_since(mark, NULL);
    for (int line = 1; line <= 2; line++) {
        const Message *message = report_take(&report);
        ck_assert(message && message->is_error && message->line == line);
        ck_assert_str_eq(message->path, "unsaved");
        assert_contains(message->text,
                        line == 1 ? "'purpel' is no colour" : "'z' is not in the legend");
    }
    ck_assert(!report_take(&report) && report.error_count == 2);
}

static const struct {
    const char *line;
    IniValueKind kind;
    const char *value;
} VALUES[] = {
    {"a = 1 #2", INI_WORDS, "1"},
    {"a: 1;2 ; three", INI_WORDS, "1;2"},
    {"a = Level #2 # note", INI_FREE_TEXT, "Level #2"},
    {"a = \"b ; c\" ; note", INI_FREE_TEXT, "b ; c"},
    {"a = z ;", INI_WORDS, "z"},
    {"a = z ;", INI_KEY_NAMES, "z ;"},
    {"a = z ; jump", INI_KEY_NAMES, "z"},
    {"a = \" = \"", INI_KEY_NAMES, "\" = \""},
};

TEST(what_a_value_holds_decides_where_its_comment_starts) {
    for (size_t i = 0; i < COUNT_OF(VALUES); i++) {
        IniReader reader = {
            bytes_of_string(heap_format("; note\r\n\r\n %s \r\n# end", VALUES[i].line)), 0};
        IniLine line;
        ck_assert(ini_next(&reader, &line) && line.kind == INI_SETTING && reader.line_number == 3);
        ck_assert_str_eq(heap_format("%.*s", WORD_ARGS(ini_value(&line, VALUES[i].kind))),
                         VALUES[i].value);
        ck_assert(!ini_next(&reader, &line));
    }
}
