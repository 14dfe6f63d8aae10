#include "tests/support/engines/compare.h"

#include <stdio.h>

#include "kernel/vm/interpret/interpreter.h"
#include "kernel/vm/native/runtime.h"
#include "tools/os/memory.h"

typedef struct {
    Vm vm;
    Dice heard; // Stirred by all that the host is told, and the source of all that it answers.
    uint32_t polls_left;
} Side;

static uint64_t bits_in(VmSlot slot, ValueType type) {
    return type_is_wide(type) ? slot.I64 : slot.I32;
}

static void hear(Side *side, uint64_t news) {
    side->heard.state = dice_bits(&side->heard) ^ news;
}

static void note_store(void *user, uint32_t address, uint32_t size) {
    Side *side = user;
    hear(side, (uint64_t)address << 32 | size);
    if (dice_one_in(&side->heard, 50)) {
        vm_watch(&side->vm, (VmWatch){0});
    }
}

static void change_watch(Side *side) {
    // Compiled code takes another way for stores that come within a margin of the watch.
    uint32_t further = dice_one_in(&side->heard, 3) ? ACCESS_MARGIN : 0;
    uint32_t first = (dice_address(&side->heard) + further) % WASM_PAGE_BYTES;
    VmWatch watch = {first, first + 1 + dice_below(&side->heard, 200), note_store, side};
    vm_watch(&side->vm, dice_one_in(&side->heard, 2) ? watch : (VmWatch){0});
}

static void call_host(Vm *vm, VmSlot *slots, void *context) {
    const FunctionType *type = context;
    Side *side = vm->desc.user;
    hear(side, (uint64_t)vm_budget_left(vm));
    for (uint32_t i = 0; i < type->params.size; i++) {
        hear(side, bits_in(slots[i], type->params.data[i]));
    }
    for (uint32_t i = 0; i < type->results.size; i++) {
        ValueType own = type->results.data[i];
        slots[i].I64 = dice_value(&side->heard, own) | (type_is_wide(own) ? 0 : 0xBADULL << 32);
    }
    vm_charge(vm, dice_below(&side->heard, dice_one_in(&side->heard, 30) ? VM_POLL_INTERVAL : 20));
    if (dice_one_in(&side->heard, 20)) {
        change_watch(side);
    } else if (dice_one_in(&side->heard, 200)) {
        vm_trap(vm, TRAP_HOST);
    }
}

static bool link_anything(void *user, const Import *import, const FunctionType *type,
                          VmHostFunction *function, Error *err) {
    *function = (VmHostFunction){call_host, (void *)type};
    return true;
}

static bool poll_host(void *user) {
    Side *side = user;
    hear(side, (uint64_t)vm_budget_left(&side->vm));
    return side->polls_left-- > 0;
}

// Both sides get a copy of the same dice.
static void run_case(Side *side, uint32_t function, Dice dice) {
    Vm *vm = &side->vm;
    const Module *module = vm->module;
    side->heard.state = dice_bits(&dice);
    side->polls_left = dice_below(&dice, 2);
    change_watch(side);
    for (uint32_t i = 0; i < module->global_count; i++) {
        vm->globals[i] = dice_one_in(&dice, 4) ? vm->globals[i] : module->globals[i].initial;
    }
    Bytes params = module_function_type(module, function)->params;
    for (uint32_t i = 0; i < params.size; i++) {
        ValueType type = params.data[i];
        bool is_address = type == TYPE_I32 && (i < 2 || dice_one_in(&dice, 3));
        vm->stack[i].I64 = is_address ? dice_address(&dice) : dice_value(&dice, type);
        vm->stack[i].I64 |= type_is_wide(type) ? 0 : dice_bits(&dice) << 32;
    }
    uint32_t most =
        dice_one_in(&dice, 200) ? 3 * VM_POLL_INTERVAL : 1U << (4 + dice_below(&dice, 12));
    vm_set_budget(vm, dice_below(&dice, most));
    vm_charge(vm, dice_one_in(&dice, 50) ? dice_below(&dice, most) : 0);
    // So that polls come in short runs too.
    int64_t held_back =
        dice_one_in(&dice, 4) && vm->fuel > 0 ? dice_below(&dice, (uint32_t)vm->fuel) : 0;
    vm->fuel -= held_back;
    vm->budget += held_back;
    vm_call(vm, function);
}

static bool backtraces_differ(const Vm *a, const Vm *b) {
    uint32_t depth = vm_trap_depth(a);
    bool differ = depth != vm_trap_depth(b);
    for (uint32_t i = 0; i < depth && !differ; i += 1 + i / 16) {
        VmFrame x = vm_trap_frame(a, i);
        VmFrame y = vm_trap_frame(b, i);
        differ = x.function != y.function || x.site != y.site;
    }
    return differ;
}

static bool tables_differ(const Vm *a, const Vm *b) {
    bool differ = false;
    for (uint32_t i = 0; i < a->module->table_count; i++) {
        const VmTable *table = &a->tables[i];
        differ |= table->size != b->tables[i].size ||
                  memcmp(table->entries, b->tables[i].entries, table->size * sizeof(uint32_t)) != 0;
    }
    return differ;
}

static bool results_differ(const Vm *a, const Vm *b, Bytes types) {
    bool differ = false;
    for (uint32_t i = 0; i < types.size; i++) {
        differ |= bits_in(a->stack[i], types.data[i]) != bits_in(b->stack[i], types.data[i]);
    }
    return differ;
}

// NULL when there is none.
static const char *difference(const Side *sides, Bytes results) {
    const Vm *a = &sides[0].vm;
    const Vm *b = &sides[1].vm;
    bool has_address = a->trap == TRAP_OUT_OF_BOUNDS || a->trap == TRAP_NULL_POINTER;
    size_t globals_bytes = a->module->global_count * sizeof *a->globals;
    return a->trap != b->trap                                   ? "the trap"
           : has_address && a->trap_address != b->trap_address  ? "the trap's address"
           : vm_budget_left(a) != vm_budget_left(b)             ? "the budget left"
           : sides[0].heard.state != sides[1].heard.state       ? "what the host was told"
           : a->trap && backtraces_differ(a, b)                 ? "the backtrace"
           : !a->trap && results_differ(a, b, results)          ? "the results"
           : memcmp(a->globals, b->globals, globals_bytes) != 0 ? "the globals"
           : tables_differ(a, b)                                ? "the tables"
           : a->memory_size != b->memory_size                   ? "the memory's size"
           : memcmp(a->memory, b->memory, a->memory_size) != 0  ? "the memory"
                                                                : NULL;
}

static void describe(const Vm *vm) {
    VmFrame frame = vm->trap ? vm_trap_frame(vm, 0) : (VmFrame){0};
    printf("  %s: trap %d in function %u at site 0x%x, address 0x%llx, %lld left, result 0x%llx\n",
           vm->desc.engine->name, vm->trap, frame.function, frame.site,
           (unsigned long long)vm->trap_address, (long long)vm_budget_left(vm),
           (unsigned long long)vm->stack[0].I64);
}

static bool load_sides(Side *sides, const VmEngine *engine, const Module *module, Dice *dice,
                       Arena *arena, Error *err) {
    static const uint32_t GUARDS[] = {0, 0, 4096, 4096, 8, 4100};
    VmDesc desc = {.memory_bytes = (module->memory.min + dice_below(dice, 2)) * WASM_PAGE_BYTES,
                   .guard_bytes =
                       module->memory.min ? GUARDS[dice_below(dice, COUNT_OF(GUARDS))] : 0,
                   .link = link_anything,
                   .poll = poll_host};
    for (Side *side = sides; side < sides + 2; side++) {
        *side = (Side){0};
        desc.engine = side == sides ? &INTERPRETER : engine;
        desc.user = side;
        if (!vm_init(&side->vm, module, &desc, arena, err)) {
            return false;
        }
        vm_set_budget(&side->vm, 10000);
        vm_start(&side->vm);
    }
    return true;
}

bool compare_module(Comparison *comparison, Bytes binary, uint64_t seed, uint32_t cases) {
    static Arena arena;
    static Side sides[2];
    static Module module;
    arena = arena.base ? arena : block_of(64 * MIB);
    arena_rewind(&arena, 0);
    Dice dice = {seed};
    Error err = {0};
    if (!module_decode(&module, binary, &arena, &err) ||
        !load_sides(sides, comparison->engine, &module, &dice, &arena, &err)) {
        printf("seed %llu: %s\n", (unsigned long long)seed, err.message);
        return false;
    }
    comparison->modules++;
    for (uint32_t i = 0; i < cases && module.export_count; i++) {
        const Export *export = &module.exports[dice_below(&dice, module.export_count)];
        if (export->kind != EXTERN_FUNCTION) {
            continue;
        }
        Dice own = {dice_bits(&dice)};
        run_case(&sides[0], export->index, own);
        run_case(&sides[1], export->index, own);
        const char *what = difference(sides, module_function_type(&module, export->index)->results);
        if (what) {
            printf("seed %llu, case %u, function %u: a difference in %s\n",
                   (unsigned long long)seed, i, export->index, what);
            describe(&sides[0].vm);
            describe(&sides[1].vm);
            return false;
        }
        comparison->endings[sides[0].vm.trap]++;
    }
    return true;
}

bool compare_random(Comparison *comparison, uint64_t first_seed, uint32_t count, uint32_t cases) {
    bool ok = true;
    for (uint64_t seed = first_seed; ok && seed < first_seed + count; seed++) {
        ok = compare_module(comparison, random_module(seed), seed, cases);
    }
    return ok;
}

void comparison_print(const Comparison *comparison) {
    uint64_t cases = 0;
    printf("%s beside the interpreter, by trap:", comparison->engine->name);
    for (size_t i = 0; i < COUNT_OF(comparison->endings); i++) {
        printf(" %llu", (unsigned long long)comparison->endings[i]);
        cases += comparison->endings[i];
    }
    printf("; %llu cases of %llu modules agree\n", (unsigned long long)cases,
           (unsigned long long)comparison->modules);
}
