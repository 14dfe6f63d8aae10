// Random programs, run here and by wabt's interpreter. The official tests try each instruction;
// these try what the translator does between them: values left in place, cached, fused and carried
// by branches.
#include "kernel/vm/interpret/interpreter.h"
#include "kernel/vm/vm.h"
#include "tests/support/block.h"
#include "tests/support/shell.h"

enum { I32, I64, F32, F64, TYPES, LOCALS_EACH = 3, FUNCTIONS = 150 };

static const char *const NAMES[TYPES] = {"i32", "i64", "f32", "f64"};

static Buffer wat;

#define PICK(...)                                           \
    ({                                                      \
        static const char *const CHOICES[] = {__VA_ARGS__}; \
        CHOICES[random_u32() % COUNT_OF(CHOICES)];          \
    })

static void value(int type, int depth);

static int local(int type) {
    return type * LOCALS_EACH + random_int(0, LOCALS_EACH - 1);
}

// Writes `format`, with a value in place of each @ (of the type), ? (an i32) and & (an address).
static void form(const char *format, int type, int depth) {
    for (; *format; format++) {
        if (*format == '@' || *format == '?') {
            value(*format == '@' ? type : I32, depth - 1);
        } else if (*format == '&') {
            form(PICK("(i32.const 8)", "(i32.and ? (i32.const 63))",
                      "(i32.add (i32.and ? (i32.const 31)) (i32.const 5))"),
                 I32, depth);
        } else if (*format == 'T') {
            buffer_format(&wat, "%s", NAMES[type]);
        } else if (*format == 'L') {
            buffer_format(&wat, "%d", local(type));
        } else {
            buffer_add(&wat, format, 1);
        }
    }
}

static void operation(int type, int depth) {
    int other = random_int(0, TYPES - 1);
    if (type == I32 && random_int(0, 1)) {
        form(heap_format("(T.%s @ @)", other < F32 ? PICK("eq", "ne", "lt_s", "lt_u", "gt_s",
                                                          "gt_u", "le_s", "le_u", "ge_s", "ge_u")
                                                   : PICK("eq", "ne", "lt", "gt", "le", "ge")),
             other, depth);
    } else if (type < F32 && other >= F32) {
        form(heap_format("(%s.trunc_sat_T_s @)", NAMES[type]), other, depth);
    } else if (type < F32) {
        form(heap_format("(T.%s @ @)", PICK("add", "add", "sub", "mul", "and", "or", "xor", "shl",
                                            "shr_s", "shr_u", "rotl")),
             type, depth);
    } else if (other == I32) {
        form("(T.convert_i32_s ?)", type, depth);
    } else {
        form(heap_format("(T.%s @ @)", PICK("add", "sub", "mul", "div", "min")), type, depth);
    }
}

static void value(int type, int depth) {
    int choice = depth <= 0 ? random_int(0, 2) : random_int(0, 11);
    if (choice == 0) {
        buffer_format(&wat, "(%s.const %d)", NAMES[type],
                      random_int(0, 1) ? random_int(-2, 3) : (int)random_u32());
    } else if (choice <= 2) {
        form("(local.get L)", type, depth);
    } else if (choice <= 6) {
        operation(type, depth);
    } else if (choice == 7 &&
               type < F32) { // Floats stay out of memory, since wabt's NaNs differ from ours.
        form(PICK("(T.load &)", "(T.load8_s offset=3 &)", "(block (result T) (T.store & @) @)",
                  "(block (result T) @ (T.store16 & @))", "(T.add @ (T.extend8_s @))"),
             type, depth);
    } else if (choice == 8 && type == I32) {
        form("(i32.eqz ?)", type, depth);
    } else {
        form(
            PICK(
                "(local.tee L @)", "(local.tee L @)", "(select @ @ ?)",
                "(if (result T) ? (then @) (else @))", "(block (result T) (drop (br_if 0 @ ?)) @)",
                "(block (result T) @ (br_if 0 @ ?) T.sub)",
                "(block (result T) @ (if ? (then (local.set L @))))",
                "(block (result T) @ (local.set L @))",
                "(block (result T) (T.sub @ (block (result T) (br_table 0 1 0 @ ?))))",
                "(T.sub (block (result T T) @ (br_if 0 @ @ ?) T.add))", "(call $T @ @)",
                "(block (result T) (global.set $T @) (global.get $T))",
                "(block (result T) @ (loop (param T) (result T) @ T.add (br_if 0 (call $again))))"),
            type, depth);
    }
}

static void write_module(void) {
    buffer_format(
        &wat,
        "(module (memory 1) (global $turn (mut i32) (i32.const 0)) (func $again (result i32)"
        " (global.set $turn (i32.mul (i32.add (global.get $turn) (i32.const 1)) (i32.const 69069)))"
        " (i32.eqz (i32.shr_u (global.get $turn) (i32.const 30))))");
    for (int type = 0; type < TYPES; type++) {
        form(
            "(global $T (mut T) (T.const 1)) (func $T (param T T) (result T) (T.sub (local.get 1) (local.get 0)))",
            type, 0);
    }
    for (int i = 0; i < FUNCTIONS; i++) {
        buffer_format(
            &wat,
            "\n(func (export \"f%d\") (result i64) (local i32 i32 i32 i64 i64 i64 f32 f32 f32 f64 f64 f64)",
            i);
        for (int j = 0; j < 12; j++) {
            form("(local.set L @)", j % TYPES, 6);
        }
        buffer_format(&wat, " i64.const 0");
        for (int j = 0; j < TYPES * LOCALS_EACH; j++) {
            buffer_format(&wat, " i64.const 31 i64.mul local.get %d %s i64.add", j,
                          (const char *[]){"i64.extend_i32_u", "", "i64.trunc_sat_f32_s",
                                           "i64.trunc_sat_f64_s"}[j / LOCALS_EACH]);
        }
        buffer_format(&wat, ")");
    }
    buffer_format(&wat, ")");
}

TEST(random_programs_give_what_wabt_gives) {
    for (int round = 0; round < 8; round++) {
        wat = (Buffer){0};
        write_module();
        Module module;
        Vm vm;
        Error err;
        ck_assert(module_decode(&module, assemble(buffer_string(&wat)), block_arena(), &err) &&
                  vm_init(&vm, &module, &(VmDesc){.engine = &INTERPRETER, .memory_bytes = MIB},
                          block_arena(), &err));
        Bytes expected = bytes_of_string(shell_ok("wasm-interp --run-all-exports module.wasm"));
        for (uint32_t i = 0; i < FUNCTIONS; i++) {
            vm_set_budget(&vm, INT32_MAX);
            ck_assert_int_eq(vm_call(&vm, module.exports[i].index), TRAP_NONE);
            const char *ours =
                heap_format("f%u() => i64:%llu\n", i, (unsigned long long)vm.stack[0].I64);
            assert_quietly(!strncmp((const char *)expected.data, ours, strlen(ours)),
                           "round %d: we give %s", round, ours);
            expected.data += strlen(ours);
        }
    }
}
