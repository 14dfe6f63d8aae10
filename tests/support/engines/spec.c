#include "tests/support/engines/spec.h"

#include <stdio.h>
#include <stdlib.h>

#include "kernel/vm/engine.h"
#include "tools/os/memory.h"

enum { MOST_INSTANCES = 256, MOST_PAGES = 1024, ROOM_BESIDE_MEMORY = 24 * MIB };

typedef enum { PASSED, FAILED, TEXT_FORMAT, SHARES_STATE, VERDICTS } Verdict;

typedef struct Instance Instance;

typedef struct {
    Instance *instance;
    uint32_t function;
} Foreign;

struct Instance {
    Bytes name;
    Bytes registered_as;
    Arena tables, block;
    Module module;
    Vm vm;
    bool is_skipped; // It shares state, or a module that was skipped would have changed it.
};

typedef struct {
    const VmEngine *engine;
    Instance *instances[MOST_INSTANCES]; // The last is the current one.
    uint32_t count;
    Instance *loading;
    bool needs_skipped; // An import came from a skipped module.
} Script;

typedef struct {
    SpecHead head;
    Bytes parts[SPEC_PARTS];
} Command;

static Instance *registered_as(const Script *script, Bytes name) {
    for (uint32_t i = script->count; i-- > 0;) {
        if (name.size && bytes_equal(script->instances[i]->registered_as, name)) {
            return script->instances[i];
        }
    }
    return NULL;
}

static Instance *named(const Script *script, Bytes name) {
    ENSURE(script->count > 0);
    uint32_t i = script->count - 1;
    while (i > 0 && name.size && !bytes_equal(script->instances[i]->name, name)) {
        i--;
    }
    return script->instances[i];
}

static void call_foreign(Vm *vm, VmSlot *slots, void *context) {
    const Foreign *foreign = context;
    Vm *other = &foreign->instance->vm;
    const FunctionType *type = module_function_type(other->module, foreign->function);
    memcpy(other->stack, slots, type->params.size * sizeof *slots);
    vm_trap(vm, foreign->instance->is_skipped ? TRAP_HOST : vm_call(other, foreign->function));
    memcpy(slots, other->stack, type->results.size * sizeof *slots);
}

static bool link_import(void *user, const Import *import, const FunctionType *type,
                        VmHostFunction *function, Error *err) {
    Script *script = user;
    Instance *from = registered_as(script, import->provider);
    const Export *export =
        from ? module_export(&from->module, import->name, EXTERN_FUNCTION) : NULL;
    const FunctionType *has = export ? module_function_type(&from->module, export->index) : NULL;
    if (!has || !bytes_equal(has->params, type->params) ||
        !bytes_equal(has->results, type->results)) {
        return error_set(err, ERR_CODE_IMPORT, "no such import");
    }
    script->needs_skipped |= from->is_skipped;
    Foreign *foreign = ARENA_ARRAY(&script->loading->tables, "imports", Foreign, 1);
    *foreign = (Foreign){from, export->index};
    *function = (VmHostFunction){call_foreign, foreign};
    return true;
}

// A skipped module's segments, or its code, would have written to what it imports.
static void skip_what_it_would_change(const Script *script, const Module *module) {
    for (uint32_t i = 0; i < module->import_count; i++) {
        const Import *import = &module->imports[i];
        Instance *from = registered_as(script, import->provider);
        const Export *export =
            from ? module_export(&from->module, import->name, import->kind) : NULL;
        if (export && !bytes_equal(from->registered_as, BYTES_OF("spectest")) &&
            import->kind != EXTERN_FUNCTION &&
            (import->kind != EXTERN_GLOBAL || from->module.globals[export->index].is_mutable)) {
            from->is_skipped = true;
        }
    }
}

static Trap load(Script *script, Instance *instance, const Command *command, Error *err) {
    const Module *module = &instance->module;
    script->loading = instance;
    instance->tables = block_of(2 * MIB);
    if (!module_decode(&instance->module, command->parts[SPEC_DATA], &instance->tables, err)) {
        return TRAP_NONE;
    }
    VmDesc desc = {.engine = script->engine,
                   .memory_bytes = min_u32(module->memory.max, MOST_PAGES) * WASM_PAGE_BYTES,
                   .user = script,
                   .link = link_import};
    instance->block = block_of(desc.memory_bytes + ROOM_BESIDE_MEMORY);
    script->needs_skipped = module->import_count > module->imported_functions;
    Trap trap = TRAP_NONE;
    if (vm_init(&instance->vm, module, &desc, &instance->block, err) && !script->needs_skipped) {
        vm_set_budget(&instance->vm, INT64_MAX / 2);
        trap = vm_start(&instance->vm);
    }
    instance->is_skipped = script->needs_skipped;
    if (instance->is_skipped && command->head.kind != SPEC_UNLINKABLE) {
        skip_what_it_would_change(script, module);
    }
    return trap;
}

static void discard(Instance *instance) {
    block_unmap(&instance->block);
    block_unmap(&instance->tables);
    free(instance);
}

static void make_current(Script *script, Instance *instance) {
    Instance *last = script->count ? script->instances[script->count - 1] : NULL;
    if (last && !last->name.size && !last->registered_as.size) {
        discard(script->instances[--script->count]);
    }
    ENSURE(script->count < MOST_INSTANCES);
    script->instances[script->count++] = instance;
}

static Verdict judge_module(Script *script, const Command *command) {
    SpecKind kind = command->head.kind;
    Error err = {0};
    Instance *instance = calloc(1, sizeof *instance);
    ENSURE(instance);
    instance->name = command->parts[SPEC_NAME];
    Trap trap = load(script, instance, command, &err);
    bool is_skipped = instance->is_skipped && kind != SPEC_INVALID;
    bool ok = kind == SPEC_INVALID      ? err.code == ERR_CODE_INVALID || err.code == ERR_CODE_LIMIT
              : kind == SPEC_UNLINKABLE ? err.code == ERR_CODE_IMPORT
                                        : !err.code && trap == command->head.trap;
    if (kind == SPEC_MODULE && (ok || is_skipped)) {
        make_current(script, instance);
    } else {
        discard(instance);
    }
    if (!ok && !is_skipped) {
        printf("%s\n", err.message);
    }
    return is_skipped ? SHARES_STATE : ok ? PASSED : FAILED;
}

static SpecValue value_at(Bytes values, uint32_t index) {
    SpecValue value;
    memcpy(&value, values.data + index * sizeof value, sizeof value);
    return value;
}

static Trap perform(Vm *vm, const Command *command) {
    bool is_call = command->head.kind == SPEC_INVOKE;
    const Export *export = module_export(vm->module, command->parts[SPEC_FIELD],
                                         is_call ? EXTERN_FUNCTION : EXTERN_GLOBAL);
    ENSURE(export);
    if (!is_call) {
        vm->stack[0].I64 = vm->globals[export->index];
        return TRAP_NONE;
    }
    Bytes args = command->parts[SPEC_DATA];
    for (uint32_t i = 0; i < args.size / sizeof(SpecValue); i++) {
        // The unused half of a slot may hold anything.
        SpecValue arg = value_at(args, i);
        vm->stack[i].I64 = arg.bits | (0xDEADBEEF00000000 & ~arg.mask);
    }
    return vm_call(vm, export->index);
}

static Verdict judge_action(const Script *script, const Command *command) {
    Instance *instance = named(script, command->parts[SPEC_NAME]);
    Trap trap = instance->is_skipped ? TRAP_HOST : perform(&instance->vm, command);
    if (trap == TRAP_HOST) {
        return SHARES_STATE;
    }
    bool ok = trap == command->head.trap;
    Bytes results = command->parts[SPEC_EXPECTED];
    for (uint32_t i = 0; i < results.size / sizeof(SpecValue); i++) {
        SpecValue expected = value_at(results, i);
        ok &= (instance->vm.stack[i].I64 & expected.mask) == expected.bits;
    }
    return ok ? PASSED : FAILED;
}

static void discard_all(Script *script) {
    while (script->count) {
        discard(script->instances[--script->count]);
    }
}

static Verdict judge(Script *script, const Command *command) {
    switch (command->head.kind) {
    case SPEC_FILE: discard_all(script); return PASSED;
    case SPEC_REGISTER:
        named(script, command->parts[SPEC_NAME])->registered_as = command->parts[SPEC_FIELD];
        return PASSED;
    case SPEC_TEXT: return TEXT_FORMAT;
    case SPEC_INVOKE:
    case SPEC_GET: return judge_action(script, command);
    default: return judge_module(script, command);
    }
}

bool spec_run(Bytes commands, const VmEngine *engine) {
    Script script = {.engine = engine};
    int counts[VERDICTS] = {0};
    Bytes file = BYTES_OF("");
    for (uint32_t at = 0; at < commands.size;) {
        Command command;
        memcpy(&command.head, bytes_slice(commands, at, sizeof command.head).data,
               sizeof command.head);
        at += sizeof command.head;
        for (int i = 0; i < SPEC_PARTS; i++) {
            command.parts[i] = bytes_slice(commands, at, command.head.sizes[i]);
            at += command.head.sizes[i];
        }
        file = command.head.kind == SPEC_FILE ? command.parts[SPEC_NAME] : file;
        Verdict verdict = judge(&script, &command);
        counts[verdict] += verdict == FAILED || command.head.is_assertion;
        if (verdict == FAILED) {
            printf("%.*s:%u failed\n", (int)file.size, file.data, command.head.line);
        }
    }
    discard_all(&script);
    printf(
        "WebAssembly assertions, %s: %d hold, %d do not; skipped: %d in the text format, %d that "
        "share a memory, table or global\n",
        engine->name, counts[PASSED], counts[FAILED], counts[TEXT_FORMAT], counts[SHARES_STATE]);
    return counts[FAILED] == 0 && counts[PASSED] >= 25000;
}
