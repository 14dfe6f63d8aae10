// The host hears of every write to a watched part of the memory, and the code runs as it would
// have.
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

enum { FIRST = 1000, END = 1016 };

static const struct {
    const char *code; // Writes at $at.
    uint32_t size;
} WRITES[] = {
    {"(i32.store8 (local.get $at) (i32.const -1))", 1},
    {"(i32.store16 (local.get $at) (i32.const -1))", 2},
    {"(i32.store (local.get $at) (i32.sub (i32.const 0) (local.get $one)))", 4},
    {"(i64.store (i32.mul (local.get $at) (local.get $one)) (i64.const -1))", 8},
    {"(i64.store32 offset=9 (i32.sub (local.get $at) (i32.const 9)) (i64.const -1))", 4},
    {"(f32.store (local.get $at) (f32.const -nan:0x7FFFFF))", 4},
    {"(f64.store (local.get $at) (f64.const -nan:0xFFFFFFFFFFFFF))", 8},
    {"(memory.fill (local.get $at) (i32.const 255) (i32.const 11))", 11},
    {"(memory.copy (local.get $at) (i32.const 0) (i32.const 3))", 3},
    {"(memory.init $ones (local.get $at) (i32.const 0) (i32.const 2))", 2},
};

typedef struct {
    uint32_t address, size, count;
    double scratch;
} Heard;

// Its arithmetic uses the registers that the interpreter keeps results in.
static void hear(void *user, uint32_t address, uint32_t size) {
    Heard *heard = user;
    *heard = (Heard){address, size, heard->count + 1, strtod(heap_format("%u.5", size), NULL)};
}

TEST_ROWS(a_write_is_heard_of_if_it_reaches_the_watch, COUNT_OF(WRITES)) {
    Fixture *f = fixture_new();
    // A result of each kind is made before the write, and used after it.
    fixture_load(
        f, assemble(heap_format(
               "(memory 1) (data (i32.const 0) \"\\ff\\ff\\ff\") (data $ones \"\\ff\\ff\")"
               "(func (param $at i32) (param $one i32) (result i32)"
               "  (i32.mul (local.get $one) (i32.const 100))"
               "  (f32.convert_i32_s (local.get $one)) (f64.convert_i32_s (local.get $one)) %s"
               "  (f64.mul (f64.const 20)) (f32.demote_f64) (f32.add) (i32.trunc_f32_s) (i32.add))"
               "(func (export \"cart_tick\"))",
               WRITES[row].code)));
    Vm *vm = &f->console.vm;
    const uint32_t size = WRITES[row].size;
    Heard heard;
    vm_watch(vm, (VmWatch){FIRST, END, hear, &heard});
    for (uint32_t at = FIRST - 16; at < END + 4; at++) {
        heard = (Heard){0};
        memset(vm->memory + at, 0, 16);
        vm->stack[0].I32 = at, vm->stack[1].I32 = 1;
        ck_assert(!vm_call(vm, 0) && vm->stack[0].I32 == 121);
        ck_assert_uint_eq(strspn((const char *)vm->memory + at, "\xFF"), size);
        ck_assert_uint_eq(heard.count, at + size > FIRST && at < END);
        ck_assert(!heard.count || (heard.address == at && heard.size == size));
    }
    vm->stack[0].I32 = WASM_PAGE_BYTES - size + 1, vm->stack[1].I32 = 1;
    ck_assert_int_eq(vm_call(vm, 0), TRAP_OUT_OF_BOUNDS);

    vm_watch(vm, (VmWatch){0});
    vm->stack[0].I32 = FIRST, vm->stack[1].I32 = 1;
    ck_assert(!vm_call(vm, 0) && !heard.count);
}
