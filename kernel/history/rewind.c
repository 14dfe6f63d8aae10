#include "kernel/history/rewind.h"

#include "kernel/history/state.h"

enum {
    BUFFER_BYTES = REWIND_BYTES - REWIND_CHAPTERS * sizeof(Journal),
    INPUT_BYTES = 16 * KIB, // A chapter that fills these ends early.
    WANTED_SECONDS = 75,    // A minute, and what is lost where the ring wraps.
    SHORTEST_CHAPTER_MS = 500,
    LONGEST_CHAPTER_MS = 4000, // Each step back simulates up to this much.
    RAM_SEARCHED_PER_MS = 8 * KIB,
};

void rewind_init(Rewind *rewind, Arena *arena) {
    *rewind = (Rewind){.chapters = ARENA_ARRAY(arena, "rewind", Journal, REWIND_CHAPTERS)};
    rewind->buffer = arena_take(arena, "rewind", BUFFER_BYTES);
    rewind_forget(rewind);
}

void rewind_forget(Rewind *rewind) {
    rewind->count = 0;
    rewind->is_on = rewind->buffer != NULL;
    rewind->was_outgrown = false;
}

static Journal *chapter_at(const Rewind *rewind, uint32_t index) {
    return &rewind->chapters[(rewind->oldest + index) % REWIND_CHAPTERS];
}

static void drop_oldest(Rewind *rewind) {
    rewind->oldest = (rewind->oldest + 1) % REWIND_CHAPTERS;
    rewind->count--;
}

static void drop_those_within(Rewind *rewind, const uint8_t *start, const uint8_t *end) {
    while (rewind->count && chapter_at(rewind, 0)->bytes >= start &&
           chapter_at(rewind, 0)->bytes < end) {
        drop_oldest(rewind);
    }
}

static uint8_t *make_room(Rewind *rewind, uint32_t size_bytes) {
    const Journal *newest = rewind->count ? chapter_at(rewind, rewind->count - 1) : NULL;
    uint8_t *start = newest ? newest->bytes + newest->size : rewind->buffer;
    if (!range_fits((size_t)(start - rewind->buffer), size_bytes, BUFFER_BYTES)) {
        drop_those_within(rewind, start, rewind->buffer + BUFFER_BYTES);
        start = rewind->buffer;
    }
    drop_those_within(rewind, start, start + size_bytes);
    if (rewind->count == REWIND_CHAPTERS) {
        drop_oldest(rewind);
    }
    return start;
}

// Large snapshots are taken less often, so that a minute still fits and they stay cheap.
static void plan_next(Rewind *rewind, const Console *console) {
    const Journal *newest = chapter_at(rewind, rewind->count - 1);
    int ms = max_int((int)((uint64_t)newest->ticks_at * WANTED_SECONDS * 1000 / BUFFER_BYTES),
                     (int)console->vm.memory_size / RAM_SEARCHED_PER_MS);
    rewind->next_snapshot =
        newest->first_tick + (uint32_t)clamp_int(ms, SHORTEST_CHAPTER_MS, LONGEST_CHAPTER_MS) *
                                 console->cart->settings.tick_rate / 1000;
}

static void begin_chapter(Rewind *rewind, const Console *console, const InputRecord *record) {
    uint32_t size = state_size(console);
    if (size > REWIND_MAX_SNAPSHOT_BYTES) {
        rewind->count = 0;
        rewind->is_on = false;
        rewind->was_outgrown = true;
        return;
    }
    uint8_t *start = make_room(rewind, size + INPUT_BYTES);
    Journal *chapter = chapter_at(rewind, rewind->count++);
    *chapter = (Journal){.bytes = start, .capacity = size + INPUT_BYTES};
    ENSURE(journal_add_state(chapter, console) && journal_add_tick(chapter, record, NULL));
    plan_next(rewind, console);
}

void rewind_note(Rewind *rewind, const Console *console, const InputRecord *record) {
    if (rewind->is_on && (!rewind->count || console->ticks >= rewind->next_snapshot ||
                          !journal_add_tick(chapter_at(rewind, rewind->count - 1), record, NULL))) {
        begin_chapter(rewind, console, record);
    }
}

// A snapshot has no picture, so at least one tick must follow it.
uint32_t rewind_reach(const Rewind *rewind, const Console *console) {
    uint32_t past = rewind->count ? console->ticks - chapter_at(rewind, 0)->first_tick : 0;
    return past ? past - 1 : 0;
}

void rewind_to(Rewind *rewind, Console *console, uint32_t tick) {
    uint32_t first = chapter_at(rewind, 0)->first_tick; // Ticks may wrap around.
    while (chapter_at(rewind, rewind->count - 1)->first_tick - first >= tick - first) {
        ENSURE(--rewind->count > 0);
    }
    Journal *chapter = chapter_at(rewind, rewind->count - 1);
    journal_cut(chapter, tick);
    JournalReader reader = {.in = {journal_bytes(chapter), false}};
    Error err;
    ENSURE(journal_next(&reader) && state_read(console, reader.entry.bytes, &err));
    console->is_rehearsing = true;
    while (journal_next(&reader) && console_tick(console, &reader.entry.record)) {
    }
    console->is_rehearsing = false;
    plan_next(rewind, console);
}

static uint32_t first_chapter_of(const Rewind *rewind, uint32_t end, uint32_t ticks) {
    uint32_t index = rewind->count - 1;
    while (index > 0 && end - chapter_at(rewind, index)->first_tick < ticks) {
        index--;
    }
    return index;
}

void rewind_copy(Rewind *copy, const Rewind *rewind, uint32_t end, uint32_t ticks, Arena *arena) {
    uint32_t first = first_chapter_of(rewind, end, ticks);
    *copy = (Rewind){.chapters = ARENA_ARRAY(arena, "rewind", Journal, rewind->count - first)};
    for (uint32_t index = first; index < rewind->count; index++) {
        Journal chapter = *chapter_at(rewind, index);
        uint8_t *bytes = arena_take(arena, "rewind", chapter.size);
        if (bytes) {
            chapter.bytes = memcpy(bytes, chapter.bytes, chapter.size);
            copy->chapters[copy->count++] = chapter;
        }
    }
}

void rewind_play(const Rewind *rewind, Console *console, uint32_t end, uint32_t ticks,
                 void (*show)(void *user, const Console *console), void *user) {
    console->is_rehearsing = true;
    for (uint32_t index = first_chapter_of(rewind, end, ticks); index < rewind->count; index++) {
        JournalReader reader = {.in = {journal_bytes(chapter_at(rewind, index)), false}};
        ENSURE(journal_next(&reader) && state_read(console, reader.entry.bytes, &(Error){0}));
        while (journal_next(&reader) && console_tick(console, &reader.entry.record)) {
            if (end - console->ticks < ticks) {
                show(user, console);
            }
        }
    }
    console->is_rehearsing = false;
}
