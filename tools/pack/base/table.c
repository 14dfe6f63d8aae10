#include "tools/pack/base/table.h"

#include "kernel/base/hash.h"

static TableRow *find(const Table *table, uint64_t key) {
    size_t at = (size_t)((key ^ key >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    for (;; at++) {
        TableRow *row = &table->rows[at & (table->capacity - 1)];
        if (!row->is_used || row->key == key) {
            return row;
        }
    }
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 16;
    table->rows = heap_take(table->capacity, sizeof(TableRow));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.rows[i].is_used) {
            *find(table, old.rows[i].key) = old.rows[i];
        }
    }
    heap_free(old.rows);
}

uint32_t *table_slot(Table *table, uint64_t key) {
    if (2 * table->count >= table->capacity) {
        grow(table);
    }
    TableRow *row = find(table, key);
    table->count += !row->is_used;
    row->is_used = true;
    row->key = key;
    return &row->value;
}

uint32_t table_get(const Table *table, uint64_t key) {
    return table->count ? find(table, key)->value : 0;
}

bool table_add(Table *table, uint64_t key) {
    uint32_t *seen = table_slot(table, key);
    bool is_new = !*seen;
    *seen = 1;
    return is_new;
}

uint64_t key_of(const char *text) {
    return hash_bytes(text, strlen(text), 0);
}
