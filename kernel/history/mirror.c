#include "kernel/history/mirror.h"

#include "kernel/vm/bulk.h"

enum { LINE_BYTES = 64 };

// An undo has, for the RAM and then each section: the old size, runs of old lines, and an empty
// run.
typedef struct {
    uint32_t start;
    uint32_t size_bytes; // So many follow.
} Run;

static uint32_t padded(uint32_t size_bytes) {
    return (size_bytes + LINE_BYTES - 1) / LINE_BYTES * LINE_BYTES;
}

static inline bool lines_are_equal(const uint8_t *a, const uint8_t *b) {
    typedef uint64_t Words __attribute__((vector_size(16), aligned(1), may_alias));
    const Words *x = (const Words *)a;
    const Words *y = (const Words *)b;
    Words any = (x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[2] ^ y[2]) | (x[3] ^ y[3]);
    return !(any[0] | any[1]);
}

// Moves `run` on to the next lines that differ. False when there are none.
static bool next_run(Run *run, const uint8_t *a, const uint8_t *b, uint32_t size_bytes) {
    size_t at = run->start + run->size_bytes;
    while (at < size_bytes && lines_are_equal(a + at, b + at)) {
        at += LINE_BYTES;
    }
    run->start = (uint32_t)at;
    while (at < size_bytes && !lines_are_equal(a + at, b + at)) {
        at += LINE_BYTES;
    }
    run->size_bytes = (uint32_t)at - run->start;
    return run->size_bytes > 0;
}

// A page that is zero in both is never written to, and so costs no memory.
static void make_equal(uint8_t *to, const uint8_t *from, uint32_t size_bytes) {
    for (Run run = {0}; next_run(&run, to, from, size_bytes);) {
        memcpy(to + run.start, from + run.start, run.size_bytes);
    }
}

static void put_run(StreamOut *undo, const uint8_t *old, Run run) {
    stream_put(undo, &run, sizeof run);
    stream_put(undo, old + run.start, run.size_bytes);
}

static void apply_runs(uint8_t *to, const Tape *tape, TapePlace *undo) {
    Run run;
    do {
        tape_read(tape, undo, &run, sizeof run);
        tape_read(tape, undo, to + run.start, run.size_bytes);
    } while (run.size_bytes > 0);
}

static uint64_t most_sections_bytes(const Console *console) {
    return state_most_small_bytes(console) + (uint64_t)STATE_SMALL_SECTIONS * LINE_BYTES;
}

uint64_t mirror_space_bytes(const Console *console) {
    return console->vm.desc.memory_bytes + 2 * most_sections_bytes(console);
}

// A run's head is smaller than the equal line that has to lie between it and the one before.
uint64_t mirror_most_undo_bytes(const Console *console) {
    return console->vm.desc.memory_bytes + most_sections_bytes(console) +
           (uint64_t)(STATE_SMALL_SECTIONS + 1) * LINE_BYTES;
}

void mirror_init(Mirror *mirror, const Console *console, Arena *arena) {
    *mirror = (Mirror){.ram = arena_take(arena, "rewind", console->vm.desc.memory_bytes)};
    mirror->sections.bytes = arena_take(arena, "rewind", most_sections_bytes(console));
    mirror->spare.bytes = arena_take(arena, "rewind", most_sections_bytes(console));
}

static uint32_t sections_bytes(const MirrorSections *sections) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < STATE_SMALL_SECTIONS; i++) {
        total += padded(sections->sizes[i]);
    }
    return total;
}

uint32_t mirror_used_bytes(const Mirror *mirror) {
    return mirror->ram_bytes + 2 * sections_bytes(&mirror->sections);
}

static void swap_sections(Mirror *mirror) {
    MirrorSections sections = mirror->spare;
    mirror->spare = mirror->sections;
    mirror->sections = sections;
}

static void update_ram(Mirror *mirror, const Vm *vm, StreamOut *undo) {
    if (vm->memory_size < mirror->ram_bytes) {
        memset(mirror->ram + vm->memory_size, 0, mirror->ram_bytes - vm->memory_size);
    }
    stream_put_u32(undo, mirror->ram_bytes);
    mirror->ram_bytes = vm->memory_size;
    for (Run run = {0}; next_run(&run, mirror->ram, vm->memory, vm->memory_size);) {
        put_run(undo, mirror->ram, run);
        memcpy(mirror->ram + run.start, vm->memory + run.start, run.size_bytes);
    }
    put_run(undo, mirror->ram, (Run){0});
}

static void put_section_undo(StreamOut *undo, Bytes old, Bytes now) {
    uint32_t common = padded(min_u32(old.size, now.size));
    stream_put_u32(undo, old.size);
    for (Run run = {0}; next_run(&run, old.data, now.data, common);) {
        put_run(undo, old.data, run);
    }
    if (padded(old.size) > common) {
        put_run(undo, old.data, (Run){common, padded(old.size) - common});
    }
    put_run(undo, old.data, (Run){0});
}

void mirror_update(Mirror *mirror, const Console *console, StreamOut *undo) {
    update_ram(mirror, &console->vm, undo);
    const uint8_t *old = mirror->sections.bytes;
    uint8_t *now = mirror->spare.bytes;
    for (uint32_t i = 0; i < STATE_SMALL_SECTIONS; i++) {
        uint8_t *end = now;
        StreamOut out = stream_into(&end);
        state_write_small(console, i, &out);
        uint32_t size = mirror->spare.sizes[i] = out.size_bytes;
        memset(end, 0, padded(size) - size);
        put_section_undo(undo, (Bytes){old, mirror->sections.sizes[i]}, (Bytes){now, size});
        old += padded(mirror->sections.sizes[i]);
        now += padded(size);
    }
    swap_sections(mirror);
}

void mirror_undo(Mirror *mirror, const Tape *tape, TapePlace undo) {
    tape_read(tape, &undo, &mirror->ram_bytes, sizeof mirror->ram_bytes);
    apply_runs(mirror->ram, tape, &undo);
    const uint8_t *now = mirror->sections.bytes;
    uint8_t *old = mirror->spare.bytes;
    for (uint32_t i = 0; i < STATE_SMALL_SECTIONS; i++) {
        uint32_t *size = &mirror->spare.sizes[i];
        tape_read(tape, &undo, size, sizeof *size);
        memcpy(old, now, padded(min_u32(*size, mirror->sections.sizes[i])));
        apply_runs(old, tape, &undo);
        old += padded(*size);
        now += padded(mirror->sections.sizes[i]);
    }
    swap_sections(mirror);
}

void mirror_restore(const Mirror *mirror, Console *console) {
    Vm *vm = &console->vm;
    // What the RAM gives up must be zero when it grows again.
    bulk_resize_memory(vm, max_u32(vm->memory_size, mirror->ram_bytes));
    make_equal(vm->memory, mirror->ram, vm->memory_size);
    bulk_resize_memory(vm, mirror->ram_bytes);
    Bytes sections[STATE_SMALL_SECTIONS];
    const uint8_t *at = mirror->sections.bytes;
    for (uint32_t i = 0; i < STATE_SMALL_SECTIONS; i++) {
        sections[i] = (Bytes){at, mirror->sections.sizes[i]};
        at += padded(sections[i].size);
    }
    state_restore_small(console, sections);
}

void mirror_copy(Mirror *copy, const Mirror *mirror) {
    copy->ram_bytes = mirror->ram_bytes;
    make_equal(copy->ram, mirror->ram, mirror->ram_bytes);
    memcpy(copy->sections.sizes, mirror->sections.sizes, sizeof copy->sections.sizes);
    memcpy(copy->sections.bytes, mirror->sections.bytes, sections_bytes(&mirror->sections));
}
