// tests/support/corpus.h: the rows of the corpus's cases.tsv.
#ifndef TESTS_SUPPORT_CORPUS_H
#define TESTS_SUPPORT_CORPUS_H

#include "tools/pack/base/heap.h"

typedef struct {
    const char *path;
    const char *kind;
    const char *expected;
    const char *rest; // The columns after those.
} CorpusRow;

CorpusRow corpus_take_row(const char *corpus, Bytes *rows);

// The number after NAME= among facts such as "frames=4 first=ff0000".
long long corpus_fact(const char *facts, const char *name);

#endif
