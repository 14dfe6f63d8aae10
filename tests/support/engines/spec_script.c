// Turns the official tests into a script, by way of wast2json.
#include <cjson/cJSON.h>
#include <glob.h>

#include "tests/support/engines/spec.h"
#include "tests/support/shell.h"

static const char *text_of(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

static uint64_t bits_of(const cJSON *value) {
    const char *text = text_of(value, "value");
    bool is_reference = strstr(text_of(value, "type"), "ref");
    return !strcmp(text, "null") ? 0 : strtoull(text, NULL, 10) + is_reference;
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

static SpecValue value_of(const cJSON *value) {
    bool wide = strstr(text_of(value, "type"), "64");
    uint64_t all = wide ? UINT64_MAX : UINT32_MAX;
    uint64_t quiet_nan = wide ? 0x7FF8000000000000 : 0x7FC00000;
    const char *text = text_of(value, "value");
    // Stricter than the specification, which lets a canonical NaN's sign vary.
    return !strcmp(text, "nan:canonical")    ? (SpecValue){quiet_nan, all}
           : !strcmp(text, "nan:arithmetic") ? (SpecValue){quiet_nan, quiet_nan}
                                             : (SpecValue){bits_of(value), all};
}

static Bytes values_of(const cJSON *list) {
    Buffer values = {0};
    const cJSON *value = NULL;
    cJSON_ArrayForEach(value, list) {
        SpecValue own = value_of(value);
        buffer_add(&values, &own, sizeof own);
    }
    return buffer_bytes(&values);
}

static void add(Buffer *script, SpecHead head, const Bytes parts[SPEC_PARTS]) {
    for (int i = 0; i < SPEC_PARTS; i++) {
        head.sizes[i] = parts[i].size;
    }
    buffer_add(script, &head, sizeof head);
    for (int i = 0; i < SPEC_PARTS; i++) {
        if (parts[i].size) {
            buffer_add(script, parts[i].data, parts[i].size);
        }
    }
}

static SpecKind module_kind(const char *type) {
    return !strcmp(type, "module")              ? SPEC_MODULE
           : !strcmp(type, "assert_unlinkable") ? SPEC_UNLINKABLE
           : !strcmp(type, "assert_invalid") || !strcmp(type, "assert_malformed")
               ? SPEC_INVALID
               : SPEC_TRAPS_AT_START;
}

static void add_command(Buffer *script, const cJSON *command) {
    const char *type = text_of(command, "type");
    const cJSON *action = cJSON_GetObjectItem(command, "action");
    SpecHead head = {.line = (uint32_t)cJSON_GetObjectItem(command, "line")->valueint,
                     .is_assertion = !strncmp(type, "assert", 6)};
    Bytes parts[SPEC_PARTS] = {[SPEC_NAME] = bytes_of_string(text_of(command, "name"))};
    if (!strcmp(type, "register")) {
        head.kind = SPEC_REGISTER;
        parts[SPEC_FIELD] = bytes_of_string(text_of(command, "as"));
    } else if (action) {
        head.kind = strcmp(text_of(action, "type"), "invoke") ? SPEC_GET : SPEC_INVOKE;
        head.trap = trap_called(text_of(command, "text"));
        parts[SPEC_NAME] = bytes_of_string(text_of(action, "module"));
        parts[SPEC_FIELD] = field_of(action);
        parts[SPEC_DATA] = values_of(cJSON_GetObjectItem(action, "args"));
        if (!strcmp(type, "assert_return")) {
            parts[SPEC_EXPECTED] = values_of(cJSON_GetObjectItem(command, "expected"));
        }
    } else if (!strcmp(text_of(command, "module_type"), "text")) {
        head.kind = SPEC_TEXT;
    } else {
        head.kind = module_kind(type);
        head.trap =
            head.kind == SPEC_TRAPS_AT_START ? trap_called(text_of(command, "text")) : TRAP_NONE;
        parts[SPEC_DATA] = read_file(text_of(command, "filename"));
    }
    add(script, head, parts);
}

Bytes spec_script(const char *folder) {
    Bytes spectest = assemble(
        "(module (func (export \"print\")) (func (export \"print_i32\") (param i32))"
        " (func (export \"print_i64\") (param i64)) (func (export \"print_f32\") (param f32))"
        " (func (export \"print_f64\") (param f64)) (func (export \"print_i32_f32\") (param i32 f32))"
        " (func (export \"print_f64_f64\") (param f64 f64)))");
    glob_t files;
    ck_assert_int_eq(glob(heap_format("%s/*.wast", folder), 0, NULL, &files), 0);
    Buffer script = {0};
    for (char **path = files.gl_pathv; *path; path++) {
        add(&script, (SpecHead){.kind = SPEC_FILE}, (Bytes[SPEC_PARTS]){bytes_of_string(*path)});
        add(&script, (SpecHead){.kind = SPEC_MODULE}, (Bytes[SPEC_PARTS]){[SPEC_DATA] = spectest});
        add(&script, (SpecHead){.kind = SPEC_REGISTER},
            (Bytes[SPEC_PARTS]){[SPEC_FIELD] = BYTES_OF("spectest")});
        cJSON *json = read_commands(*path);
        const cJSON *command = NULL;
        cJSON_ArrayForEach(command, cJSON_GetObjectItem(json, "commands")) {
            add_command(&script, command);
        }
        cJSON_Delete(json);
    }
    globfree(&files);
    return buffer_bytes(&script);
}
