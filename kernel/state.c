#include "kernel/state.h"

#include "kernel/base/hash.h"
#include "kernel/world/stored.h"

static void put_point(StreamOut *out, Point point) {
    stream_put_u32(out, (uint32_t)point.x);
    stream_put_u32(out, (uint32_t)point.y);
}

static void write_core(const Console *console, StreamOut *out) {
    stream_put_u32(out, console->ticks);
    stream_put(out, &console->random, sizeof console->random);
    stream_put_u32(out, (uint32_t)console->quit | (uint32_t)console->text_input << 1);
}

static void write_memory(const Console *console, StreamOut *out) {
    stream_put(out, console->vm.memory, console->vm.memory_size);
}

static void write_module(const Console *console, StreamOut *out) {
    const Vm *vm = &console->vm;
    const Module *module = vm->module;
    stream_put(out, vm->globals, module->global_count * sizeof *vm->globals);
    for (uint32_t i = 0; i < module->table_count; i++) {
        stream_put_u32(out, vm->tables[i].size);
        stream_put(out, vm->tables[i].entries, vm->tables[i].size * sizeof(uint32_t));
    }
    stream_put(out, vm->element_dropped, module->element_count);
    stream_put(out, vm->data_dropped, module->data_count);
}

static void write_input(const Console *console, StreamOut *out) {
    stream_put(out, console->input.held, sizeof console->input.held);
    put_point(out, (Point){console->input.mouse_x, console->input.mouse_y});
    stream_put(out, console->input.keys_held, sizeof console->input.keys_held);
    stream_put(out, console->input.axes, sizeof console->input.axes);
}

static void write_cameras(const Console *console, StreamOut *out) {
    for (uint32_t layer = 0; layer < LAYER_COUNT; layer++) {
        Point at = console->list.motion.cameras[layer].at;
        if (at.x || at.y) {
            stream_put_u32(out, layer);
            put_point(out, at);
        }
    }
}

static void write_tracks(const Console *console, StreamOut *out) {
    const Motion *motion = &console->list.motion;
    for (uint32_t i = 0; i < motion->keyed_count; i++) {
        if (motion->tracks[i].key) {
            stream_put_u32(out, motion->tracks[i].key);
            put_point(out, motion->tracks[i].at);
        }
    }
}

static void write_palette(const Console *console, StreamOut *out) {
    stream_put(out, console->list.palette, sizeof console->list.palette);
}

static void write_voices(const Console *console, StreamOut *out) {
    const Pool *pool = &console->voices.pool;
    if (pool->opened) {
        stream_put_u32(out, pool->first_free);
        stream_put_u32(out, console->voices.music);
    }
    for (uint32_t slot = 0; slot < pool->opened; slot++) {
        stream_put_u32(out, pool->slots[slot].generation);
        stream_put_u32(out, pool->slots[slot].next_free);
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
        stream_put(out, fields, sizeof fields);
        stream_put(out, &voice->place, sizeof voice->place);
    }
}

static void write_world(const Console *console, StreamOut *out) {
    world_write(&console->kit.world, out);
}

static void write_particles(const Console *console, StreamOut *out) {
    particles_write(&console->kit.particles, out);
}

static void write_tiles(const Console *console, StreamOut *out) {
    tiles_write(&console->kit.tiles, out);
}

static const struct {
    uint32_t tag;
    void (*write)(const Console *, StreamOut *);
} SECTIONS[] = {
    {TAG('C', 'O', 'R', 'E'), write_core},    {TAG('R', 'A', 'M', ' '), write_memory},
    {TAG('W', 'A', 'S', 'M'), write_module},  {TAG('I', 'N', 'P', 'T'), write_input},
    {TAG('C', 'A', 'M', 'S'), write_cameras}, {TAG('T', 'R', 'A', 'K'), write_tracks},
    {TAG('P', 'A', 'L', 'T'), write_palette}, {TAG('V', 'O', 'I', 'C'), write_voices},
    {TAG('W', 'R', 'L', 'D'), write_world},   {TAG('P', 'A', 'R', 'T'), write_particles},
    {TAG('T', 'I', 'L', 'E'), write_tiles},
};

void state_write(const Console *console, StateSink sink) {
    StreamOut out = {sink.write, sink.user, 0};
    for (uint32_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        StreamOut counter = {0};
        SECTIONS[i].write(console, &counter);
        if (counter.size_bytes) {
            stream_put_u32(&out, SECTIONS[i].tag);
            stream_put_u32(&out, counter.size_bytes);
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
