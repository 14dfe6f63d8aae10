// The budget, the guard and the limits, on modules that say exactly what they do.
#include "kernel/vm/interpret/interpreter.h"
#include "kernel/vm/sites.h"
#include "tests/support/block.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

static Module module;
static Vm vm;
static Error err;
static int polls;

static bool count_poll(void *user) {
    return ++polls < 100;
}

static bool load(Bytes binary, uint32_t guard_bytes) {
    VmDesc desc = {.engine = &INTERPRETER,
                   .memory_bytes = MIB,
                   .guard_bytes = guard_bytes,
                   .poll = count_poll};
    return module_decode(&module, binary, block_arena(), &err) &&
           vm_init(&vm, &module, &desc, block_arena(), &err);
}

static Trap run(int64_t budget) {
    vm_set_budget(&vm, budget);
    return vm_call(&vm, 0);
}

// Each has instructions that the translator fuses or drops, which must count all the same.
static const struct {
    const char *body;
    int instructions;
} COUNTS[] = {
    {"nop i32.const 1 drop", 3},
    {"(block (block (br 1) (drop (i32.const 1))) nop)", 1},
    {"(if (i32.eqz (i32.lt_s (i32.const 1) (i32.const 2))) (then nop nop) (else nop))", 6},
    {"(if (i32.const 1) (then nop nop) (else nop))", 4},
    {"(local i32) (loop (br_if 0 (i32.ne (local.tee 0 (i32.add (local.get 0) (i32.const 1))) (i32.const 400000))))",
     7 * 400000},
    {"(block (block (br_table 0 1 (i32.const 1))) nop) nop", 3},
    {"(drop (block (result i32) (i32.const 5) (br_if 0 (i32.const 6) (i32.const 1)) drop))", 5},
    {"nop (call $twice) (call_indirect (i32.const 0)) return nop", 5 + 2 * 3},
    {"(drop (i32.load (i32.add (i32.const 4) (i32.const 4))))", 5},
    {"(memory.fill (i32.const 0) (i32.const 1) (i32.const 1600))", 4 + 100},
    {"(local i64 i64 i64 i64 i64 i64 i64 i64 i64 i64 i64 i64 i64 i64 i64 i64 i64) nop", 2 + 1},
};

// Over one operand that is dropped, so each of them moves down.
TEST_ROWS(a_branch_carries_any_number_of_values, 20) {
    Buffer types = {0};
    Buffer values = {0};
    for (int i = 0; i <= row; i++) {
        buffer_format(&types, " i64");
        buffer_format(&values, " i64.const %d", 100 + i);
    }
    ck_assert(load(
        assemble(heap_format("(func (result%s) block (result%s) i64.const 7%s br 0 end)",
                             buffer_string(&types), buffer_string(&types), buffer_string(&values))),
        0));
    ck_assert_int_eq(run(100), TRAP_NONE);
    for (int i = 0; i <= row; i++) {
        ck_assert_uint_eq(vm.stack[i].I64, 100 + i);
    }
}

TEST_ROWS(the_budget_counts_webassembly_instructions_exactly, COUNT_OF(COUNTS)) {
    ck_assert(load(assemble(heap_format("(module (func %s) (func $twice nop nop return) (memory 1)"
                                        " (table funcref (elem $twice)))",
                                        COUNTS[row].body)),
                   0));
    ck_assert_int_eq(vm_start(&vm), TRAP_NONE);
    ck_assert_int_eq(run(COUNTS[row].instructions), TRAP_NONE);
    ck_assert_int_eq(vm_budget_left(&vm), 0);
    ck_assert_int_eq(run(COUNTS[row].instructions - 1), TRAP_BUDGET);
}

static const char *const ENDLESS[] = {
    "(func (loop (br 0)))",
    "(func (loop (br_table 0 (i32.const 0))))",
    "(func (call 1 (i32.const 60))) (func (param i32) (if (local.get 0) (then"
    " (call 1 (i32.sub (local.get 0) (i32.const 1))) (call 1 (i32.sub (local.get 0) (i32.const 1))))))",
    "(func (loop (memory.copy (i32.const 0) (i32.const 1) (i32.const 65535)) (br 0))) (memory 1)",
};

TEST_ROWS(no_cart_can_keep_the_host_from_being_polled, COUNT_OF(ENDLESS)) {
    ck_assert(load(assemble(heap_format("(module %s)", ENDLESS[row])), 0));
    ck_assert_int_eq(run(4000000000), TRAP_INTERRUPTED);
    int64_t per_poll = (4000000000 - vm_budget_left(&vm)) / polls;
    ck_assert(per_poll >= VM_POLL_INTERVAL && per_poll < VM_POLL_INTERVAL + 5000);
}

static const struct {
    const char *body;
    Trap trap;
} GUARDED[] = {
    {"(drop (i32.load8_u (i32.const 4095)))", TRAP_NULL_POINTER},
    {"(drop (i32.load8_u (i32.const 4096)))", TRAP_NONE},
    {"(drop (i32.load offset=4096 (local.get 0)))", TRAP_NONE},
    {"(i64.store offset=4092 (local.get 0) (i64.const 1))", TRAP_NULL_POINTER},
    {"(drop (i32.load (i32.add (local.get 0) (i32.const 8))))", TRAP_NULL_POINTER},
    {"(local.set 0 (i32.const -4)) (drop (i32.load (i32.add (local.get 0) (i32.const 4100))))",
     TRAP_NONE},
    {"(local.set 0 (i32.const -4)) (drop (i32.load offset=4100 (local.get 0)))",
     TRAP_OUT_OF_BOUNDS},
    {"(drop (i32.load (i32.add (local.get 0) (i32.const 65533))))", TRAP_OUT_OF_BOUNDS},
    {"(drop (i32.load (i32.const 65532)))", TRAP_NONE},
    {"(memory.fill (i32.const 0) (i32.const 0) (i32.const 1))", TRAP_NULL_POINTER},
    {"(memory.copy (i32.const 0) (i32.const 0) (i32.const 0))", TRAP_NONE},
    {"(drop (i32.sub (global.get 0) (i32.const 4096)))", TRAP_NONE},
    {"(drop (i32.sub (global.get 0) (i32.const 4112)))", TRAP_STACK_OVERFLOW},
    {"(global.set 0 (i32.const 4080))", TRAP_STACK_OVERFLOW},
    {"(global.set 0 (i32.const 8208))", TRAP_STACK_OVERFLOW},
};

TEST_ROWS(the_guard_catches_null_pointers_and_the_stack, COUNT_OF(GUARDED)) {
    ck_assert(load(assemble(heap_format("(module (memory 1) (global (mut i32) (i32.const 8192))"
                                        " (func (local i32) %s))",
                                        GUARDED[row].body)),
                   4096));
    ck_assert_int_eq(run(1000), GUARDED[row].trap);
}

TEST_ROWS(each_limit_holds_at_its_edge_and_is_named_past_it, 2) {
    const struct {
        Bytes binary;
        const char *what;
    } cases[] = {
        {module_of_repeats(WASM_MAX_LOCALS + row, BYTES_OF(""), BYTES_OF(""), 0), "locals"},
        {module_of_repeats(1, BYTES_OF("\x02\x40"), BYTES_OF("\x0B"), WASM_MAX_NESTING - 1 + row),
         "nested"},
        {module_of_repeats(WASM_MAX_LOCALS, BYTES_OF("\x20\0"), BYTES_OF("\x21\0"),
                           WASM_MAX_OPERANDS + row),
         "operands"},
        {module_of_repeats(1, BYTES_OF("\x01"), BYTES_OF(""), WASM_MAX_MODULE_BYTES - 32 + row),
         "bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_msg(load(cases[i].binary, 0) == !row, "%s: %s", cases[i].what, err.message);
        if (row) {
            ck_assert_int_eq(err.code, ERR_CODE_LIMIT);
            assert_contains(err.message, cases[i].what);
        } else {
            ck_assert_int_eq(run(WASM_MAX_MODULE_BYTES), TRAP_NONE);
        }
    }
}

TEST(memory_for_code_grows_in_step_with_the_module) {
    size_t used[3];
    for (size_t i = 0; i < COUNT_OF(used); i++) {
        arena_rewind(block_arena(), 0);
        ck_assert(load(
            module_of_repeats(1, BYTES_OF("\x20\0\x45\x21\0"), BYTES_OF(""), 80000 * (i + 1)), 0));
        used[i] = block_arena()->used;
    }
    ck_assert_uint_eq(used[2] - used[1], used[1] - used[0]);
}

TEST(code_that_outgrows_the_block_is_refused) {
    Bytes binary = module_of_repeats(1, BYTES_OF("\x20\0\x45\x04\x40\x0B"), BYTES_OF(""), 200000);
    block_arena()->capacity = 5 * MIB;
    ck_assert(!load(binary, 0));
    ck_assert_int_eq(err.code, ERR_NO_ROOM);
}

// Whatever the engine fuses, it names the instruction that failed, and the call that led there.
static const struct {
    const char *body;
    uint8_t opcode;
} FAILURES[] = {
    {"nop unreachable", 0x00},
    {"(local i32) (local.set 0 (i32.div_u (i32.const 1) (local.get 0)))", 0x6E},
    {"(local i32) (drop (i32.load (i32.add (local.get 0) (i32.const -4))))", 0x28},
    {"(i32.store (i32.const -4) (i32.const 1))", 0x36},
    {"(memory.fill (i32.const -4) (i32.const 1) (i32.const 1))", 0xFC},
};

static bool is_site_of(uint32_t function, uint32_t wanted) {
    SiteWalk walk = sites_of(&module, function);
    uint32_t site = sites_next(&walk);
    while (site && site != wanted) {
        site = sites_next(&walk);
    }
    return site != 0;
}

TEST_ROWS(a_backtrace_gives_offsets_in_the_code_section, COUNT_OF(FAILURES)) {
    enum { CALL = 0x10 };
    ck_assert(load(
        assemble(heap_format("(memory 1) (func nop (call 1)) (func %s)", FAILURES[row].body)), 0));
    ck_assert_int_ne(run(100), TRAP_NONE);
    ck_assert_uint_eq(vm_trap_depth(&vm), 2);
    for (uint32_t i = 0; i < 2; i++) {
        VmFrame frame = vm_trap_frame(&vm, i);
        ck_assert_uint_eq(frame.function, 1 - i);
        ck_assert_uint_eq(module.code_section.data[frame.site], i ? CALL : FAILURES[row].opcode);
        ck_assert(is_site_of(frame.function, frame.site));
    }
}
