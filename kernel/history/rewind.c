#include "kernel/history/rewind.h"

enum {
    // The past is as long as fits in the first. More memory is spent to keep the second.
    CHEAP_BYTES = 2 * MIB,
    WANTED_SECONDS = 75,
    LEAST_SECONDS = 8, // To keep these, chapters grow past what a frame has time to run again.
    RERUN_NS = 4000000,
    SNAPSHOT_NS_PER_TICK = 1000000,
    LEAST_TAPE_BYTES = MIB,
    MOST_RECORD_BYTES = 2 + sizeof(InputEvent) * INPUT_EVENTS_PER_TICK,
};

static uint32_t tick_rate(const Console *console) {
    return console->cart->settings.tick_rate;
}

static uint32_t longest_chapter(const Console *console) {
    return tick_rate(console) + REWIND_SURE_TICKS;
}

// A snapshot is taken only when the tape is within its room or has one chapter, so the tape can
// overshoot by no more than one undo and the input on either side of it.
static uint64_t tape_capacity(const Console *console, uint32_t limit_bytes) {
    return max_u32(limit_bytes, LEAST_TAPE_BYTES) + mirror_most_undo_bytes(console) +
           (uint64_t)2 * (longest_chapter(console) + 1) * MOST_RECORD_BYTES;
}

uint64_t rewind_space_bytes(const Console *console, uint32_t limit_bytes) {
    enum { SLACK_BYTES = 4 * KIB }; // For what the arena leaves between pieces.
    uint64_t pieces = mirror_space_bytes(console) +
                      tape_space_bytes((uint32_t)tape_capacity(console, limit_bytes)) +
                      REWIND_CHAPTERS * sizeof(Chapter);
    return (pieces / SLACK_BYTES + 2) * SLACK_BYTES;
}

void rewind_init(Rewind *rewind, const RewindDesc *desc, const Console *console, Arena *arena) {
    *rewind = (Rewind){0};
    if (desc->limit_bytes &&
        rewind_space_bytes(console, desc->limit_bytes) <= arena->capacity - arena->used) {
        rewind->desc = *desc;
        tape_init(&rewind->tape, arena, (uint32_t)tape_capacity(console, desc->limit_bytes));
        mirror_init(&rewind->mirror, console, arena);
        rewind->chapters = ARENA_ARRAY(arena, "rewind", Chapter, REWIND_CHAPTERS);
        ENSURE(!arena->refused);
    }
}

void rewind_forget(Rewind *rewind) {
    rewind->count = 0;
    tape_drop_before(&rewind->tape, rewind->tape.end);
}

static Chapter *chapter_at(const Rewind *rewind, uint32_t index) {
    return &rewind->chapters[(rewind->oldest + index) % REWIND_CHAPTERS];
}

// Ticks may wrap around, so they are compared by age.
static uint32_t age_of(const Rewind *rewind, uint32_t index, const Console *console) {
    return console->ticks - chapter_at(rewind, index)->first_tick;
}

static int64_t clock_ns(const Rewind *rewind) {
    return rewind->desc.clock_ns ? rewind->desc.clock_ns() : 0;
}

static uint32_t tape_room(const Rewind *rewind) {
    return (uint32_t)max_i64((int64_t)rewind->desc.limit_bytes - mirror_used_bytes(&rewind->mirror),
                             LEAST_TAPE_BYTES);
}

static bool can_spare_oldest(const Rewind *rewind, const Console *console) {
    uint32_t ticks_left = rewind->count > 1 ? age_of(rewind, 1, console) : 0;
    uint32_t used = tape_used_bytes(&rewind->tape);
    return ticks_left >= REWIND_SURE_TICKS &&
           (rewind->count == REWIND_CHAPTERS || used + rewind->next_bytes > tape_room(rewind) ||
            (used > CHEAP_BYTES && ticks_left >= WANTED_SECONDS * tick_rate(console)));
}

// False when the ticks that must be kept take all of it.
static bool make_room(Rewind *rewind, const Console *console) {
    while (can_spare_oldest(rewind, console)) {
        rewind->oldest = (rewind->oldest + 1) % REWIND_CHAPTERS;
        rewind->count--;
        tape_drop_before(&rewind->tape, chapter_at(rewind, 0)->input);
    }
    return rewind->count == 1 || tape_used_bytes(&rewind->tape) <= tape_room(rewind);
}

static bool chapter_is_over(const Rewind *rewind, const Console *console) {
    uint32_t ticks = age_of(rewind, rewind->count - 1, console);
    uint32_t rate = tick_rate(console);
    bool is_wanted =
        rewind->desc.keeps_each_tick || rewind->chapter_ns >= RERUN_NS || ticks >= rate / 2;
    uint32_t must_fit = rewind->desc.keeps_each_tick ? 2 * REWIND_SURE_TICKS : LEAST_SECONDS * rate;
    bool is_affordable =
        (uint64_t)rewind->undo_bytes * must_fit <= (uint64_t)tape_room(rewind) * ticks &&
        (rewind->snapshot_ns <= (int64_t)SNAPSHOT_NS_PER_TICK * ticks || ticks >= rate / 2);
    return ticks > 0 && ((is_wanted && is_affordable) || ticks >= longest_chapter(console));
}

static void begin_chapter(Rewind *rewind, const Console *console) {
    int64_t start_ns = clock_ns(rewind);
    Chapter *chapter = chapter_at(rewind, rewind->count);
    bool is_first = rewind->count++ == 0;
    StreamOut undo = is_first ? (StreamOut){0} : tape_writer(&rewind->tape);
    *chapter = (Chapter){.first_tick = console->ticks, .undo = rewind->tape.end};
    mirror_update(&rewind->mirror, console, &undo);
    chapter->input = rewind->tape.end;
    // The first copies everything, and one large change says as little about the next.
    rewind->next_bytes = is_first ? 0 : min_u32(rewind->undo_bytes, undo.size_bytes);
    rewind->undo_bytes = is_first ? 0 : undo.size_bytes;
    rewind->snapshot_ns = is_first ? 0 : clock_ns(rewind) - start_ns;
    rewind->chapter_ns = 0;
}

static void write_record(Tape *tape, const InputRecord *record) {
    StreamOut out = tape_writer(tape);
    const uint8_t head[] = {(uint8_t)record->count, record->infers_releases};
    stream_put(&out, head, sizeof head);
    stream_put(&out, record->events, record->count * sizeof(InputEvent));
}

static void read_record(const Tape *tape, TapePlace *place, InputRecord *record) {
    uint8_t head[2];
    tape_read(tape, place, head, sizeof head);
    record->count = head[0];
    record->infers_releases = head[1];
    tape_read(tape, place, record->events, record->count * sizeof(InputEvent));
}

bool rewind_tick(Rewind *rewind, Console *console, const InputRecord *record) {
    if (!rewind_is_on(rewind)) {
        return console_tick(console, record);
    }
    if (!rewind->count || (chapter_is_over(rewind, console) && make_room(rewind, console))) {
        begin_chapter(rewind, console);
    }
    write_record(&rewind->tape, record);
    int64_t start_ns = clock_ns(rewind);
    bool ok = console_tick(console, record);
    rewind->chapter_ns += clock_ns(rewind) - start_ns;
    return ok;
}

// A snapshot has no picture, so at least one tick must follow it.
uint32_t rewind_reach(const Rewind *rewind, const Console *console) {
    uint32_t past = rewind->count ? age_of(rewind, 0, console) : 0;
    return past ? past - 1 : 0;
}

void rewind_to(Rewind *rewind, Console *console, uint32_t tick, bool needs_picture) {
    uint32_t least_age = console->ticks - tick + needs_picture;
    while (age_of(rewind, rewind->count - 1, console) < least_age) {
        ENSURE(--rewind->count > 0);
        mirror_undo(&rewind->mirror, &rewind->tape, chapter_at(rewind, rewind->count)->undo);
    }
    mirror_restore(&rewind->mirror, console);
    TapePlace place = chapter_at(rewind, rewind->count - 1)->input;
    int64_t start_ns = clock_ns(rewind);
    console->is_rehearsing = true;
    for (InputRecord record; console->ticks != tick && !console->vm.trap;) {
        read_record(&rewind->tape, &place, &record);
        console_tick(console, &record);
    }
    console->is_rehearsing = false;
    rewind->chapter_ns = clock_ns(rewind) - start_ns;
    tape_drop_from(&rewind->tape, place);
}

void rewind_excerpt(const Rewind *rewind, const Console *console, uint32_t ticks, Excerpt *excerpt,
                    Arena *arena) {
    uint32_t first = rewind->count - 1;
    while (first > 0 && age_of(rewind, first, console) < ticks) {
        first--;
    }
    uint32_t count = age_of(rewind, first, console);
    *excerpt = (Excerpt){.count = count, .hidden = count - min_u32(count, ticks)};
    excerpt->records = ARENA_ARRAY(arena, "rewind", InputRecord, count);
    mirror_init(&excerpt->start, console, arena);
    if (arena->refused) {
        return;
    }
    mirror_copy(&excerpt->start, &rewind->mirror);
    for (uint32_t index = rewind->count, end = count; index-- > first;) {
        const Chapter *chapter = chapter_at(rewind, index);
        uint32_t start = count - age_of(rewind, index, console);
        TapePlace place = chapter->input;
        for (uint32_t i = start; i < end; i++) {
            read_record(&rewind->tape, &place, &excerpt->records[i]);
        }
        end = start;
        if (index > first) {
            mirror_undo(&excerpt->start, &rewind->tape, chapter->undo);
        }
    }
}

void excerpt_play(const Excerpt *excerpt, Console *console,
                  void (*show)(void *user, const Console *console), void *user) {
    mirror_restore(&excerpt->start, console);
    console->is_rehearsing = true;
    for (uint32_t i = 0; i < excerpt->count && console_tick(console, &excerpt->records[i]); i++) {
        if (i >= excerpt->hidden) {
            show(user, console);
        }
    }
    console->is_rehearsing = false;
}
