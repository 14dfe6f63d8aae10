// The official WebAssembly 2.0 tests, as wast2json converts them.
#include <cjson/cJSON.h>
#include <glob.h>
#include <sys/mman.h>

#include "kernel/vm/interpret/interpreter.h"
#include "kernel/vm/vm.h"
#include "tests/support/shell.h"

typedef enum { PASSED, FAILED, TEXT_FORMAT, SHARES_STATE, VERDICTS } Verdict;

typedef struct {
    const char *name;
    const char *registered_as;
    Module module;
    Vm vm;
    bool is_skipped; // It shares state, or a module that was skipped would have changed it.
} Instance;

typedef struct {
    Instance *instance;
    uint32_t function;
} Foreign;

typedef struct {
    Arena arena;
    LIST(Instance *) instances;
    Instance *current;
    bool needs_skipped; // An import came from a skipped module.
} Script;

static const char *text_of(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

static Instance *registered_as(const Script *script, Bytes name) {
    Instance *found = NULL;
    EACH(instance, &script->instances) {
        const char *as = (*instance)->registered_as;
        found = as && bytes_equal(bytes_of_string(as), name) ? *instance : found;
    }
    return found;
}

static Instance *named(const Script *script, const char *name) {
    Instance *found = script->current;
    EACH(instance, &script->instances) {
        found = *name && !strcmp((*instance)->name, name) ? *instance : found;
    }
    return found;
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
    Foreign *foreign = heap_take(1, sizeof *foreign);
    *foreign = (Foreign){from, export->index};
    *function = (VmHostFunction){call_foreign, foreign};
    return true;
}

static bool shares_state(const Module *module) {
    return module->import_count > module->imported_functions;
}

// A skipped module's segments, or its code, would have written to what it imports.
static void skip_what_it_would_change(const Script *script, const Module *module) {
    for (uint32_t i = 0; i < module->import_count; i++) {
        const Import *import = &module->imports[i];
        Instance *from = registered_as(script, import->provider);
        const Export *export =
            from ? module_export(&from->module, import->name, import->kind) : NULL;
        if (export && strcmp(from->registered_as, "spectest") != 0 &&
            import->kind != EXTERN_FUNCTION &&
            (import->kind != EXTERN_GLOBAL || from->module.globals[export->index].is_mutable)) {
            from->is_skipped = true;
        }
    }
}

typedef struct {
    Instance *instance;
    Error err;
    Trap trap;
} Loaded;

static Loaded load(Script *script, Bytes binary, bool would_run) {
    Loaded loaded = {.instance = heap_take(1, sizeof(Instance))};
    Instance *instance = loaded.instance;
    instance->name = "";
    if (!module_decode(&instance->module, binary, &script->arena, &loaded.err)) {
        return loaded;
    }
    uint32_t pages = min_u32(instance->module.memory.max, 1024);
    VmDesc desc = {.engine = &INTERPRETER,
                   .memory_bytes = pages * WASM_PAGE_BYTES,
                   .user = script,
                   .link = link_import};
    script->needs_skipped = shares_state(&instance->module);
    if (vm_init(&instance->vm, &instance->module, &desc, &script->arena, &loaded.err) &&
        !script->needs_skipped) {
        vm_set_budget(&instance->vm, INT64_MAX);
        loaded.trap = vm_start(&instance->vm);
    }
    instance->is_skipped = script->needs_skipped;
    if (instance->is_skipped && would_run) {
        skip_what_it_would_change(script, &instance->module);
    }
    return loaded;
}

static uint64_t bits_of(const cJSON *value) {
    const char *text = text_of(value, "value");
    bool is_reference = strstr(text_of(value, "type"), "ref");
    return !strcmp(text, "null") ? 0 : strtoull(text, NULL, 10) + is_reference;
}

static bool matches(const cJSON *expected, VmSlot actual) {
    bool wide = strstr(text_of(expected, "type"), "64");
    uint64_t bits = wide ? actual.I64 : actual.I32;
    uint64_t quiet_nan = wide ? 0x7FF8000000000000 : 0x7FC00000;
    const char *text = text_of(expected, "value");
    if (!strcmp(text, "nan:canonical")) {
        return bits == quiet_nan; // Stricter than the specification, which lets the sign vary.
    }
    return strcmp(text, "nan:arithmetic") ? bits == bits_of(expected)
                                          : (bits & quiet_nan) == quiet_nan;
}

// cJSON ends a string at an escaped NUL, so read_commands spells those as 0xFF, which UTF-8 lacks.
static Bytes field_of(const cJSON *action) {
    char *name = heap_format("%s", text_of(action, "field"));
    Bytes field = bytes_of_string(name);
    for (uint32_t i = 0; i < field.size; i++) {
        if (field.data[i] == 0xFF) {
            name[i] = '\0';
        }
    }
    return field;
}

static Trap perform(Instance *instance, const cJSON *action) {
    Vm *vm = &instance->vm;
    bool is_call = !strcmp(text_of(action, "type"), "invoke");
    const Export *export =
        module_export(vm->module, field_of(action), is_call ? EXTERN_FUNCTION : EXTERN_GLOBAL);
    assert_quietly(export, "no export %s", text_of(action, "field"));
    if (!is_call) {
        vm->stack[0].I64 = vm->globals[export->index];
        return TRAP_NONE;
    }
    VmSlot *slot = vm->stack;
    const cJSON *arg = NULL;
    cJSON_ArrayForEach(arg, cJSON_GetObjectItem(action, "args")) {
        // The unused half of a slot may hold anything.
        slot++->I64 = bits_of(arg) | (strstr(text_of(arg, "type"), "64") ? 0 : 0xDEADBEEF00000000);
    }
    return vm_call(vm, export->index);
}

static Trap trap_called(const char *text) {
    static const struct {
        const char *text;
        Trap trap;
    } TRAPS[] = {
        {"unreachable", TRAP_UNREACHABLE},           {"out of bounds memory", TRAP_OUT_OF_BOUNDS},
        {"out of bounds table", TRAP_TABLE_BOUNDS},  {"undefined", TRAP_TABLE_BOUNDS},
        {"uninitialized", TRAP_NULL_FUNCTION},       {"indirect call", TRAP_WRONG_FUNCTION},
        {"integer divide", TRAP_DIVIDE_BY_ZERO},     {"integer overflow", TRAP_INTEGER_OVERFLOW},
        {"invalid conversion", TRAP_NAN_TO_INTEGER}, {"call stack", TRAP_CALL_DEPTH},
    };
    for (size_t i = 0; i < COUNT_OF(TRAPS); i++) {
        if (!strncmp(text, TRAPS[i].text, strlen(TRAPS[i].text))) {
            return TRAPS[i].trap;
        }
    }
    assert_quietly(!*text, "unknown trap %s", text);
    return TRAP_NONE;
}

static Verdict judge_action(const Script *script, const cJSON *command) {
    const cJSON *action = cJSON_GetObjectItem(command, "action");
    Instance *instance = named(script, text_of(action, "module"));
    Trap trap = instance->is_skipped ? TRAP_HOST : perform(instance, action);
    if (trap == TRAP_HOST) {
        return SHARES_STATE;
    }
    bool ok = trap == trap_called(text_of(command, "text"));
    if (!strcmp(text_of(command, "type"), "assert_return")) {
        const VmSlot *result = instance->vm.stack;
        const cJSON *expected = NULL;
        cJSON_ArrayForEach(expected, cJSON_GetObjectItem(command, "expected")) {
            ok &= matches(expected, *result++);
        }
    }
    return ok ? PASSED : FAILED;
}

static Verdict judge_module(Script *script, const cJSON *command) {
    const char *type = text_of(command, "type");
    if (!strcmp(text_of(command, "module_type"), "text")) {
        return TEXT_FORMAT;
    }
    bool unlinkable = !strcmp(type, "assert_unlinkable");
    Loaded loaded = load(script, read_file(text_of(command, "filename")), !unlinkable);
    ErrorCode code = loaded.err.code;
    if (!strcmp(type, "assert_invalid") || !strcmp(type, "assert_malformed")) {
        return code == ERR_CODE_INVALID || code == ERR_CODE_LIMIT ? PASSED : FAILED;
    }
    if (!strcmp(type, "module")) {
        script->current = *LIST_ADD(&script->instances) = loaded.instance;
        loaded.instance->name = text_of(command, "name");
    }
    if (loaded.instance->is_skipped) {
        return SHARES_STATE;
    }
    if (unlinkable) {
        return code == ERR_CODE_IMPORT ? PASSED : FAILED;
    }
    assert_quietly(!code, "%s: %s", text_of(command, "filename"), loaded.err.message);
    return loaded.trap == trap_called(text_of(command, "text")) ? PASSED : FAILED;
}

static cJSON *read_commands(const char *path) {
    shell_ok("wast2json --disable-simd '%s' -o script.json", path);
    Buffer json = {0};
    for (const char *c = (const char *)read_file("script.json").data; *c; c++) {
        bool is_nul = c[0] == '\\' && !strncmp(c, "\\u0000", 6);
        buffer_add(&json, is_nul ? "\xFF" : c, 1);
        c += is_nul ? 5 : 0;
    }
    return cJSON_Parse(buffer_string(&json));
}

static void run_script(const char *path, Bytes spectest, int counts[VERDICTS]) {
    const size_t room = (size_t)32 << 30; // Address space only.
    void *block = mmap(NULL, room, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    ck_assert(block != MAP_FAILED);
    Script script = {0};
    arena_init(&script.arena, block, room);
    script.current = *LIST_ADD(&script.instances) = load(&script, spectest, true).instance;
    script.current->registered_as = "spectest";

    cJSON *json = read_commands(path);
    const cJSON *command = NULL;
    cJSON_ArrayForEach(command, cJSON_GetObjectItem(json, "commands")) {
        const char *type = text_of(command, "type");
        if (!strcmp(type, "register")) {
            named(&script, text_of(command, "name"))->registered_as = text_of(command, "as");
            continue;
        }
        Verdict verdict = cJSON_HasObjectItem(command, "action") ? judge_action(&script, command)
                                                                 : judge_module(&script, command);
        counts[verdict] += verdict == FAILED || !strncmp(type, "assert", 6);
        if (verdict == FAILED) {
            printf("%s:%d: %s failed\n", path, cJSON_GetObjectItem(command, "line")->valueint,
                   type);
        }
    }
    cJSON_Delete(json);
    arena_release(&script.arena);
    munmap(block, room);
}

TEST(the_vm_passes_the_official_suite) {
    const char *folder = data_path("wasm-spec");
    if (!folder) {
        return;
    }
    Bytes spectest = assemble(
        "(module (func (export \"print\")) (func (export \"print_i32\") (param i32))"
        " (func (export \"print_i64\") (param i64)) (func (export \"print_f32\") (param f32))"
        " (func (export \"print_f64\") (param f64)) (func (export \"print_i32_f32\") (param i32 f32))"
        " (func (export \"print_f64_f64\") (param f64 f64)))");
    glob_t files;
    ck_assert_int_eq(glob(heap_format("%s/*.wast", folder), 0, NULL, &files), 0);
    int counts[VERDICTS] = {0};
    for (size_t i = 0; i < files.gl_pathc; i++) {
        run_script(files.gl_pathv[i], spectest, counts);
    }
    globfree(&files);
    printf(
        "WebAssembly assertions: %d hold, %d do not; skipped: %d in the text format, %d that share "
        "a memory, table or global\n",
        counts[PASSED], counts[FAILED], counts[TEXT_FORMAT], counts[SHARES_STATE]);
    ck_assert_int_eq(counts[FAILED], 0);
    ck_assert_int_ge(counts[PASSED], 25000);
}
