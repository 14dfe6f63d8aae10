// tools/pack/base/table.h: a hash table from 64-bit keys to numbers. Text and pixels go in by their
// hash: at that width, two that collide are not a practical worry.
#ifndef TOOLS_PACK_BASE_TABLE_H
#define TOOLS_PACK_BASE_TABLE_H

#include "tools/pack/base/heap.h"

typedef struct {
    uint64_t key;
    uint32_t value;
    bool is_used;
} TableRow;

// Zeroed, it is empty.
typedef struct {
    TableRow *rows;
    size_t capacity;
    size_t count;
} Table;

// The key's value, which starts as zero. The pointer lasts until the next call.
uint32_t *table_slot(Table *table, uint64_t key) __attribute__((returns_nonnull));
uint32_t table_get(const Table *table, uint64_t key);

// True the first time that it is given a key.
bool table_add(Table *table, uint64_t key);

uint64_t key_of(const char *text);

#endif
