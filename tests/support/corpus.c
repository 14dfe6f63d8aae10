#include "tests/support/corpus.h"

#include "tests/support/shell.h"
#include "tools/pack/files/source.h"

CorpusRow corpus_take_row(const char *corpus, Bytes *rows) {
    Bytes line = line_take(rows);
    char *rest = heap_format("%.*s", WORD_ARGS(line));
    const char *path = path_join(corpus, strsep(&rest, "\t"));
    const char *kind = strsep(&rest, "\t");
    const char *expected = strsep(&rest, "\t");
    return (CorpusRow){path, kind, expected, rest};
}

long long corpus_fact(const char *facts, const char *name) {
    const char *found = strstr(heap_format(" %s", facts), heap_format(" %s=", name));
    ck_assert_msg(found, "there is no %s in '%s'", name, facts);
    return strtoll(found + strlen(name) + 2, NULL, strstr("first last", name) ? 16 : 10);
}
