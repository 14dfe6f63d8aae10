// kernel/draw/sheet.h: what drawing a sprite asset needs, kept from one draw to the next.
#ifndef KERNEL_DRAW_SHEET_H
#define KERNEL_DRAW_SHEET_H

#include "kernel/draw/list.h"

// The animation of a sprite that has none of its own: every frame in turn.
enum { ANIMATION_OF_ALL = UINT16_MAX, ANIMATION_OF_ALL_STEP_MS = 100 };

typedef struct {
    DrawSource first;
    uint32_t id;
    uint32_t frames; // Zero when `id` is no sprite.
    uint32_t frame_bytes;
    uint32_t work;
    uint32_t remapped_work;
    DrawKind kind;
    Point middle;
    Bytes bytes;
} Sheet;

// Remembers the sheets last asked for. Zeroed, it is empty.
typedef struct {
    Sheet sheets[64];
    uint32_t unknown_id; // The last that was neither zero nor a sprite.
} SheetCache;

// Where the sheet is, if the cache has it.
static inline Sheet *sheet_place(SheetCache *cache, uint32_t id) {
    return &cache->sheets[id % COUNT_OF(cache->sheets)];
}

void sheet_load(SheetCache *cache, const DrawList *list, uint32_t id);

static inline const Sheet *sheet_find(SheetCache *cache, const DrawList *list, uint32_t id) {
    const Sheet *sheet = sheet_place(cache, id);
    if (UNLIKELY(sheet->id != id)) {
        sheet_load(cache, list, id);
    }
    return sheet;
}

// `animation` is a place among the sheet's plus one. Gives -1 when there is no such.
int32_t sheet_frame(const Sheet *sheet, uint32_t animation, uint64_t time_ms, bool *finished);

static inline uint32_t sheet_work(const Sheet *sheet, const DrawList *list) {
    return UNLIKELY(list->pen.remapped) ? sheet->remapped_work : sheet->work;
}

// Appends a frame that the sheet has, where draw_can_append. Field by field, because a Draw built
// on the stack would be read back before its parts had been stored.
ALWAYS_INLINE Draw *sheet_append(const Sheet *sheet, DrawList *list, uint32_t frame, Point corner,
                                 unsigned flips, uint32_t work) {
    uint32_t head = sheet->kind | flips << 8 * offsetof(Draw, flags);
    uint32_t offset = sheet->first.offset + frame * sheet->frame_bytes;
    Draw *draw = draw_append(list, work);
    __builtin_memcpy(draw, &head, sizeof head);
    draw->track = list->track;
    draw->at = corner;
    draw->source = sheet->first;
    draw->source.offset = offset;
    return draw;
}

// Adds a frame with its middle on the pixel `at`. NULL when it is dropped.
static inline Draw *sheet_draw(const Sheet *sheet, DrawList *list, int frame, Point at,
                               unsigned flips, uint32_t work) {
    Point corner = {at.x - sheet->middle.x, at.y - sheet->middle.y};
    return draw_prepare(list, work)
               ? sheet_append(sheet, list, frame_wrap(frame, sheet->frames), corner, flips, work)
               : NULL;
}

#endif
