#include "kernel/cart/tile_edits.h"

enum { WORD_BITS = 64 };

static uint32_t words_for(uint32_t bits) {
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

void tiles_init(TileEdits *tiles, const Cart *cart, Arena *arena) {
    *tiles = (TileEdits){cart, ARENA_ARRAY(arena, "tiles", TileCopy, asset_count(cart)), 0};
    for (uint32_t i = 0; tiles->copies && i < asset_count(cart); i++) {
        Asset asset = asset_at(cart, i);
        if (asset.kind == ASSET_MAP) {
            TileCopy *copy = &tiles->copies[i];
            uint32_t count = map_of(asset.bytes).is.cell_count;
            copy->cells = (uint8_t *)ARENA_ARRAY(arena, "tiles", uint32_t, count);
            copy->changed = ARENA_ARRAY(arena, "tiles", uint64_t, words_for(count));
            copy->summary_words = words_for(words_for(count));
            copy->summary = ARENA_ARRAY(arena, "tiles", uint64_t, copy->summary_words);
        }
    }
}

static void set_bit(uint64_t *words, uint32_t bit, bool on) {
    uint64_t mask = UINT64_C(1) << bit % WORD_BITS;
    words[bit / WORD_BITS] = on ? words[bit / WORD_BITS] | mask : words[bit / WORD_BITS] & ~mask;
}

static void note_change(TileCopy *copy, uint32_t place, bool differs) {
    set_bit(copy->changed, place, differs);
    set_bit(copy->summary, place / WORD_BITS, copy->changed[place / WORD_BITS] != 0);
}

// Goes through a copy's changed cells in the order of their places. It may undo each as it goes.
typedef struct {
    const TileCopy *copy;
    uint32_t next_summary;
    uint64_t words_left; // Of the summary's word before that one.
    uint32_t word;
    uint64_t cells_left;
    uint32_t place;
} Changes;

static uint32_t take_lowest_bit(uint64_t *bits) {
    uint32_t bit = (uint32_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return bit;
}

static bool next_change(Changes *c) {
    if (!c->cells_left) {
        while (!c->words_left && c->next_summary < c->copy->summary_words) {
            c->words_left = c->copy->summary[c->next_summary++];
        }
        if (!c->words_left) {
            return false;
        }
        c->word = (c->next_summary - 1) * WORD_BITS + take_lowest_bit(&c->words_left);
        c->cells_left = c->copy->changed[c->word];
    }
    c->place = c->word * WORD_BITS + take_lowest_bit(&c->cells_left);
    return true;
}

Map tiles_map(const TileEdits *tiles, const Cart *cart, uint32_t index) {
    Map map = map_of(asset_at(cart, index).bytes);
    if (tiles->copies && tiles->copies[index].is_copied) {
        map.cell_table = tiles->copies[index].cells;
    }
    return map;
}

void tiles_set(TileEdits *tiles, uint32_t index, uint32_t place, uint32_t cell) {
    if (!tiles->copies) {
        return;
    }
    TileCopy *copy = &tiles->copies[index];
    Map packed = map_of(asset_at(tiles->cart, index).bytes);
    if (cell ==
        get_u32((copy->is_copied ? copy->cells : packed.cell_table) + place * sizeof cell)) {
        return;
    }
    if (!copy->is_copied) {
        memcpy(copy->cells, packed.cell_table, packed.is.cell_count * sizeof cell);
        copy->is_copied = true;
    }
    put_u32(copy->cells + place * sizeof cell, cell);
    note_change(copy, place, cell != map_cell(&packed, place));
    tiles->revision++;
}

void tiles_reset(TileEdits *tiles, uint32_t index) {
    if (!tiles->copies || !tiles->copies[index].is_copied) {
        return;
    }
    TileCopy *copy = &tiles->copies[index];
    Map packed = map_of(asset_at(tiles->cart, index).bytes);
    for (Changes change = {.copy = copy}; next_change(&change); tiles->revision++) {
        put_u32(copy->cells + change.place * sizeof(uint32_t), map_cell(&packed, change.place));
        note_change(copy, change.place, false);
    }
}

void tiles_write(const TileEdits *tiles, StreamOut *out) {
    for (uint32_t i = 0; tiles->copies && i < asset_count(tiles->cart); i++) {
        const TileCopy *copy = &tiles->copies[i];
        if (!copy->is_copied) {
            continue;
        }
        uint32_t id = asset_at(tiles->cart, i).id;
        for (Changes change = {.copy = copy}; next_change(&change);) {
            uint32_t cell = get_u32(copy->cells + change.place * sizeof cell);
            stream_put(out, (uint32_t[]){id, change.place, cell}, 3 * sizeof(uint32_t));
        }
    }
}

void tiles_read(TileEdits *tiles, StreamIn *in) {
    for (uint32_t i = 0; tiles->copies && i < asset_count(tiles->cart); i++) {
        tiles_reset(tiles, i);
    }
    while (stream_has_more(in) && stream_require(in, tiles->copies)) {
        int index = asset_find(tiles->cart, stream_get_u32(in));
        uint32_t place = stream_get_u32(in);
        uint32_t cell = stream_get_u32(in);
        Asset asset = index < 0 ? (Asset){0} : asset_at(tiles->cart, (uint32_t)index);
        if (stream_require(in,
                           asset.kind == ASSET_MAP && place < map_of(asset.bytes).is.cell_count)) {
            tiles_set(tiles, (uint32_t)index, place, cell);
        }
    }
}
