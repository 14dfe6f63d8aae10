#include "kernel/state.h"

#include "kernel/base/hash.h"

// With no `write`, only counts.
typedef struct {
    StateSink sink;
    uint32_t size_bytes;
} Writer;

static void put_bytes(Writer *w, const void *bytes, uint32_t size_bytes) {
    w->size_bytes += size_bytes;
    if (w->sink.write && size_bytes) {
        w->sink.write(w->sink.user, bytes, size_bytes);
    }
}

static void put32(Writer *w, uint32_t value) {
    put_bytes(w, &value, sizeof value);
}

static void put_point(Writer *w, Point point) {
    put32(w, (uint32_t)point.x);
    put32(w, (uint32_t)point.y);
}

static void write_core(const Console *console, Writer *w) {
    put32(w, console->ticks);
    put_bytes(w, &console->random, sizeof console->random);
    put32(w, (uint32_t)console->quit | (uint32_t)console->text_input << 1);
}

static void write_memory(const Console *console, Writer *w) {
    put_bytes(w, console->vm.memory, console->vm.memory_size);
}

static void write_module(const Console *console, Writer *w) {
    const Vm *vm = &console->vm;
    const Module *module = vm->module;
    put_bytes(w, vm->globals, module->global_count * sizeof *vm->globals);
    for (uint32_t i = 0; i < module->table_count; i++) {
        put32(w, vm->tables[i].size);
        put_bytes(w, vm->tables[i].entries, vm->tables[i].size * sizeof(uint32_t));
    }
    put_bytes(w, vm->element_dropped, module->element_count);
    put_bytes(w, vm->data_dropped, module->data_count);
}

static void write_input(const Console *console, Writer *w) {
    put_bytes(w, console->input.held, sizeof console->input.held);
    put_point(w, (Point){console->input.mouse_x, console->input.mouse_y});
}

static void write_cameras(const Console *console, Writer *w) {
    for (uint32_t layer = 0; layer < LAYER_COUNT; layer++) {
        Point at = console->list.motion.cameras[layer].at;
        if (at.x || at.y) {
            put32(w, layer);
            put_point(w, at);
        }
    }
}

static void write_tracks(const Console *console, Writer *w) {
    const Motion *motion = &console->list.motion;
    for (uint32_t i = 0; i < motion->count; i++) {
        put32(w, motion->tracks[i].key);
        put_point(w, motion->tracks[i].at);
    }
}

static void write_palette(const Console *console, Writer *w) {
    put_bytes(w, console->list.palette, sizeof console->list.palette);
}

static void write_voices(const Console *console, Writer *w) {
    const Pool *pool = &console->voices.pool;
    if (pool->opened) {
        put32(w, pool->first_free);
        put32(w, console->voices.music);
    }
    for (uint32_t slot = 0; slot < pool->opened; slot++) {
        put32(w, pool->slots[slot].generation);
        put32(w, pool->slots[slot].next_free);
        const Voice *voice = &console->voices.voices[slot];
        const SoundCommand *started = &voice->started;
        const uint32_t fields[] = {TAG(started->kind, started->wave, started->loops, 0),
                                   started->gains[0],
                                   started->gains[1],
                                   started->asset,
                                   started->pitch,
                                   started->from_hz,
                                   started->to_hz,
                                   started->duration_ms,
                                   voice->fade_ticks,
                                   (uint32_t)voice->priority};
        put_bytes(w, fields, sizeof fields);
        put_bytes(w, &voice->place, sizeof voice->place);
    }
}

static const struct {
    uint32_t tag;
    void (*write)(const Console *, Writer *);
} SECTIONS[] = {
    {TAG('C', 'O', 'R', 'E'), write_core},    {TAG('R', 'A', 'M', ' '), write_memory},
    {TAG('W', 'A', 'S', 'M'), write_module},  {TAG('I', 'N', 'P', 'T'), write_input},
    {TAG('C', 'A', 'M', 'S'), write_cameras}, {TAG('T', 'R', 'A', 'K'), write_tracks},
    {TAG('P', 'A', 'L', 'T'), write_palette}, {TAG('V', 'O', 'I', 'C'), write_voices},
};

void state_write(const Console *console, StateSink sink) {
    Writer out = {sink, 0};
    for (uint32_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        Writer counter = {{NULL, NULL}, 0};
        SECTIONS[i].write(console, &counter);
        if (counter.size_bytes) {
            put32(&out, SECTIONS[i].tag);
            put32(&out, counter.size_bytes);
            SECTIONS[i].write(console, &out);
        }
    }
}

static void add_to_hash(void *hasher, const void *bytes, size_t size_bytes) {
    hasher_add(hasher, bytes, size_bytes);
}

uint64_t state_hash(const Console *console) {
    Hasher hasher;
    hasher_begin(&hasher);
    state_write(console, (StateSink){add_to_hash, &hasher});
    return hasher_end(&hasher);
}
