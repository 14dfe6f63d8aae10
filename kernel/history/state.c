#include "kernel/history/state.h"

#include "kernel/base/hash.h"
#include "kernel/history/machine.h"
#include "kernel/world/stored.h"

// Each reader takes an empty stream to mean what its part holds before the cart starts.

enum { CORE_QUIT = 1, CORE_TEXT_INPUT = 2, CORE_NO_CURSOR = 4, CORE_TAG = TAG('C', 'O', 'R', 'E') };

static void write_core(const Console *console, StreamOut *out) {
    stream_put_u32(out, console->ticks);
    stream_put(out, &console->random, sizeof console->random);
    stream_put_u32(out, (console->quit ? CORE_QUIT : 0) |
                            (console->text_input ? CORE_TEXT_INPUT : 0) |
                            (console->hides_cursor ? CORE_NO_CURSOR : 0));
}

static void read_core(Console *console, StreamIn *in) {
    uint32_t flags = 0;
    console->random = console->ticks = 0;
    if (stream_has_more(in)) {
        console->ticks = stream_get_u32(in);
        stream_get(in, &console->random, sizeof console->random);
        flags = stream_get_up_to(in, CORE_QUIT | CORE_TEXT_INPUT | CORE_NO_CURSOR);
    }
    console->quit = flags & CORE_QUIT;
    console->text_input = flags & CORE_TEXT_INPUT;
    console->hides_cursor = flags & CORE_NO_CURSOR;
}

static void write_palette(const Console *console, StreamOut *out) {
    stream_put(out, console->list.palette, sizeof console->list.palette);
}

static void read_palette(Console *console, StreamIn *in) {
    draw_list_reset_palette(&console->list);
    for (uint32_t i = 0, count = stream_has_more(in) ? 256 : 0; i < count; i++) {
        console->list.palette[i] = stream_get_up_to(in, 0xFFFFFF);
    }
}

static void write_voices(const Console *console, StreamOut *out) {
    voices_write(&console->voices, out);
}

static void read_voices(Console *console, StreamIn *in) {
    voices_read(&console->voices, console->cart, in);
}

static void write_save(const Console *console, StreamOut *out) {
    stream_put(out, console->save.bytes, console->save.size);
}

static void read_save(Console *console, StreamIn *in) {
    console->save.size = min_u32(in->rest.size, SAVE_MAX_BYTES);
    stream_get(in, console->save.bytes, console->save.size);
}

// For a part that has a NAME_write and a NAME_read of its own.
#define DELEGATE(name, part)                                           \
    static void write_##name(const Console *console, StreamOut *out) { \
        name##_write(&console->part, out);                             \
    }                                                                  \
    static void read_##name(Console *console, StreamIn *in) {          \
        name##_read(&console->part, in);                               \
    }
DELEGATE(memory, vm)
DELEGATE(instance, vm)
DELEGATE(input, input)
DELEGATE(cameras, list.motion)
DELEGATE(tracks, list.motion)
DELEGATE(world, kit.world)
DELEGATE(particles, kit.particles)
DELEGATE(tiles, kit.tiles)
DELEGATE(scores, scores)
DELEGATE(seats, seats)
DELEGATE(views, list.motion)
DELEGATE(labels, labels)

typedef struct {
    uint32_t tag;
    void (*write)(const Console *, StreamOut *);
    void (*read)(Console *, StreamIn *);
} Section;

enum { RAM_SECTION = 1 };

// The world comes after the memory, since it is checked against that one's size.
static const Section SECTIONS[1 + STATE_SMALL_SECTIONS] = {
    {CORE_TAG, write_core, read_core},
    [RAM_SECTION] = {TAG('R', 'A', 'M', ' '), write_memory, read_memory},
    {TAG('W', 'A', 'S', 'M'), write_instance, read_instance},
    {TAG('I', 'N', 'P', 'T'), write_input, read_input},
    {TAG('C', 'A', 'M', 'S'), write_cameras, read_cameras},
    {TAG('T', 'R', 'A', 'K'), write_tracks, read_tracks},
    {TAG('P', 'A', 'L', 'T'), write_palette, read_palette},
    {TAG('V', 'O', 'I', 'C'), write_voices, read_voices},
    {TAG('W', 'R', 'L', 'D'), write_world, read_world},
    {TAG('P', 'A', 'R', 'T'), write_particles, read_particles},
    {TAG('T', 'I', 'L', 'E'), write_tiles, read_tiles},
    {TAG('S', 'A', 'V', 'E'), write_save, read_save},
    {TAG('B', 'E', 'S', 'T'), write_scores, read_scores},
    {TAG('S', 'E', 'A', 'T'), write_seats, read_seats},
    {TAG('V', 'I', 'E', 'W'), write_views, read_views},
    {TAG('L', 'A', 'B', 'L'), write_labels, read_labels},
};

void state_write(const Console *console, StreamOut *out) {
    for (uint32_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        StreamOut counter = {0};
        SECTIONS[i].write(console, &counter);
        if (counter.size_bytes) {
            stream_put_u32(out, SECTIONS[i].tag);
            stream_put_u32(out, counter.size_bytes);
            if (out->write) {
                SECTIONS[i].write(console, out);
            } else {
                out->size_bytes += counter.size_bytes;
            }
        }
    }
}

uint32_t state_size(const Console *console) {
    StreamOut counter = {0};
    state_write(console, &counter);
    return counter.size_bytes;
}

static void add_to_hash(void *hasher, const void *bytes, size_t size_bytes) {
    hasher_add(hasher, bytes, size_bytes);
}

uint64_t state_hash(const Console *console) {
    Hasher hasher;
    hasher_begin(&hasher);
    state_write(console, &(StreamOut){add_to_hash, &hasher, 0});
    return hasher_end(&hasher);
}

// Empty unless the next section has that tag.
static Bytes take_section(StreamIn *in, uint32_t tag) {
    if (in->rest.size < sizeof tag || get_u32(in->rest.data) != tag) {
        return (Bytes){0};
    }
    stream_get_u32(in);
    return stream_take(in, stream_get_u32(in));
}

// What a tick that was cut short may have left behind.
static void forget_tick(Console *console) {
    console->vm.trap = TRAP_NONE;
    console->is_starting = false;
    console->record = (InputRecord){0};
    console->scores.fresh = (ScoreTable){0};
    memset(console->events_read, 0, sizeof console->events_read);
    console->reading = console->voices.left_out = 0;
    console->cameras_set = console->log.size = 0;
    collision_outdate(&console->kit.collision);
}

void state_reset(Console *console) {
    forget_tick(console);
    for (uint32_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        SECTIONS[i].read(console, &(StreamIn){0});
    }
}

static const Section *small_section(uint32_t index) {
    return &SECTIONS[index + (index >= RAM_SECTION)];
}

void state_write_small(const Console *console, uint32_t index, StreamOut *out) {
    small_section(index)->write(console, out);
}

// Nothing is stored in more than three times its own room. A changed tile takes that much.
uint64_t state_most_small_bytes(const Console *console) {
    return 3 * (sizeof *console + console->pool_bytes - console->vm.desc.memory_bytes);
}

void state_restore_small(Console *console, const Bytes sections[STATE_SMALL_SECTIONS]) {
    forget_tick(console);
    for (uint32_t i = 0; i < STATE_SMALL_SECTIONS; i++) {
        StreamIn in = {sections[i], false};
        small_section(i)->read(console, &in);
        ENSURE(!in.failed && !in.rest.size);
    }
}

static bool impossible(Error *err, uint32_t tag) {
    return error_set(err, ERR_STORED_DAMAGED,
                     "the state is damaged: its section '%.*s' is not one that this cart can have. "
                     "Use another copy.",
                     (int)sizeof tag, (const char *)&tag);
}

bool state_read(Console *console, Bytes sections, Error *err) {
    StreamIn all = {sections, false};
    forget_tick(console);
    for (uint32_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        StreamIn in = {take_section(&all, SECTIONS[i].tag), false};
        bool is_missing = SECTIONS[i].tag == CORE_TAG && !in.rest.size;
        SECTIONS[i].read(console, &in);
        if (all.failed || in.failed || in.rest.size || is_missing) {
            return impossible(err, SECTIONS[i].tag);
        }
    }
    return !all.rest.size || impossible(err, stream_get_u32(&all));
}
