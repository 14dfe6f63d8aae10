// The native engine beside the interpreter, and at its own limits. tests/full has AArch64's.
#include "kernel/vm/native/native.h"

#include "kernel/vm/interpret/interpreter.h"
#include "tests/support/block.h"
#include "tests/support/engines/compare.h"
#include "tests/support/engines/modules.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

#if HAS_NATIVE_ENGINE

// The release's row makes a million cases.
TEST_MATRIX(random_modules_behave_as_in_the_interpreter, 1, 2) {
    Comparison comparison = {&NATIVE};
    ck_assert(compare_random(&comparison, random_u32(), row ? 20000 : 2000, 50));
    for (size_t i = 0; i < COUNT_OF(comparison.endings); i++) {
        ck_assert_msg(comparison.endings[i] || !row, "no case ended with trap %zu", i);
    }
    ck_assert(comparison.endings[TRAP_NONE] > comparison.modules * 10);
}

TEST_MATRIX(binaryens_modules_behave_as_in_the_interpreter, 1, 2) {
    Comparison comparison = {&NATIVE};
    int count = row ? 2000 : 20;
    write_binaryen_modules(count);
    for (int i = 0; i < count; i++) {
        ck_assert(
            compare_module(&comparison, read_file(heap_format("%d.wasm", i)), random_u32(), 100));
    }
    ck_assert(comparison.endings[TRAP_NONE] > comparison.modules * 10);
}

// Each loop passes a value one level out, so liveness takes a pass for each.
TEST(loops_nested_past_the_analysis_still_run_rightly) {
    enum { LOOPS = 40 };
    Buffer wat = {0};
    buffer_format(&wat, "(func (export \"f\") (param i32 i32) (result f32) (local");
    for (int i = 0; i <= LOOPS; i++) {
        buffer_format(&wat, " f32");
    }
    buffer_format(&wat, ")");
    for (int i = 0; i < LOOPS; i++) {
        buffer_format(&wat, " loop (local.set %d (f32.div (local.get %d) (local.get %d)))", 3 + i,
                      2 + i, 2 + i);
    }
    for (int i = 0; i < LOOPS; i++) {
        buffer_format(
            &wat,
            " (br_if 1 (i32.eq (local.tee 0 (i32.shr_u (local.get 0) (i32.const 1))) (i32.const %d)))"
            " (return (local.get %d)) end",
            1 + i % 5, 2 + i);
        buffer_format(&wat, i == LOOPS - 2 ? " end unreachable" : "");
        i += i == LOOPS - 2;
    }
    buffer_format(&wat, ")");
    ck_assert(compare_module(&(Comparison){&NATIVE}, assemble(buffer_string(&wat)), 1, 100));
}

static const char *permissions_at(const void *address) {
    FILE *maps = fopen("/proc/self/maps", "r");
    const char *found = "";
    for (char line[512]; fgets(line, sizeof line, maps);) {
        char *rest = NULL;
        uintptr_t start = strtoull(line, &rest, 16);
        uintptr_t end = strtoull(rest + 1, &rest, 16);
        assert_lacks(heap_format("%.4s", rest + 1), "wx");
        found = start <= (uintptr_t)address && (uintptr_t)address < end
                    ? heap_format("%.3s", rest + 1)
                    : found;
    }
    fclose(maps);
    return found;
}

static bool protect_and_look(void *memory, size_t size_bytes, bool is_code) {
    ck_assert(!is_code || !strcmp(permissions_at(memory), "rw-"));
    ck_assert(memory_pages()->protect(memory, size_bytes, is_code));
    ck_assert_str_eq(permissions_at(memory), is_code ? "r-x" : "rw-");
    return true;
}

static bool refuse_to_protect(void *memory, size_t size_bytes, bool is_code) {
    return false;
}

static Module module;
static Vm vm;
static Error err;

static bool load(Bytes binary, const VmEngine *fallback) {
    err = (Error){0};
    return module_decode(&module, binary, block_arena(), &err) &&
           vm_init(&vm, &module, &(VmDesc){.engine = &NATIVE, .fallback = fallback}, block_arena(),
                   &err);
}

static uint32_t answer(void) {
    vm_set_budget(&vm, INT32_MAX);
    ck_assert_int_eq(vm_call(&vm, 0), TRAP_NONE);
    return vm.stack[0].I32;
}

TEST(code_is_never_writable_and_executable_and_its_room_comes_back) {
    Arena *arena = block_arena();
    arena->pages = &(ArenaPages){protect_and_look, memory_map, memory_unmap};
    ck_assert(load(assemble("(func (result i32) i32.const 7)"), NULL) && answer() == 7);
    Vm first = vm;
    Module first_module = module;
    size_t mark = arena->used;
    ck_assert(load(assemble("(func (result i32) i32.const 8)"), NULL) && answer() == 8);
    size_t second_bytes = arena->used - mark;
    arena_rewind(arena, mark);
    memset(arena_take(arena, "other", second_bytes), 0xCC, second_bytes);
    vm = first;
    module = first_module;
    ck_assert_uint_eq(answer(), 7);
    size_t all_bytes = arena->used;
    arena_rewind(arena, 0);
    memset(arena_take(arena, "other", all_bytes), 0xCC, all_bytes);
}

TEST(the_interpreter_serves_a_system_that_refuses_code) {
    block_arena()->pages = &(ArenaPages){refuse_to_protect, memory_map, memory_unmap};
    Bytes binary = assemble("(func (result i32) i32.const 7)");
    ck_assert(!load(binary, NULL));
    assert_contains(err.message, "does not let");
    ck_assert(load(binary, &INTERPRETER) && vm.desc.engine == &INTERPRETER && answer() == 7);
}

// Two bytes of such a call take 200 copies.
TEST(the_interpreter_serves_code_past_the_compilers_limits) {
    Buffer types = {0};
    Buffer wat = {0};
    for (int i = 0; i < 100; i++) {
        buffer_format(&types, " i32");
        buffer_format(&wat, " i32.const 7");
    }
    for (int i = 0; i < 100; i++) {
        buffer_format(&wat, " call 1");
    }
    Bytes binary = assemble(heap_format(
        "(func (result i32) %s return) (func (param%s) (result%s) %.1200s)", buffer_string(&wat),
        buffer_string(&types), buffer_string(&types), buffer_string(&wat)));
    ck_assert(!load(binary, NULL));
    assert_contains(err.message, "too large");
    ck_assert(load(binary, &INTERPRETER) && vm.desc.engine == &INTERPRETER && answer() == 7);
}

// No one function is past the limit, which the long one raises.
TEST(the_compilers_work_is_bounded_over_a_whole_module) {
    Buffer types = {0};
    Buffer calls = {0};
    Buffer wat = {0};
    for (int i = 0; i < 100; i++) {
        buffer_format(&types, " i32");
        buffer_format(&calls, " i32.const 7");
    }
    for (int i = 0; i < 100; i++) {
        buffer_format(&calls, " call 1");
    }
    buffer_format(&wat, "(func (result i32) i32.const 7) (func (param%s) (result%s)",
                  buffer_string(&types), buffer_string(&types));
    for (int i = 0; i < 10000; i++) {
        buffer_format(&wat, " nop");
    }
    buffer_format(&wat, " unreachable)");
    for (int i = 0; i < 20; i++) {
        buffer_format(&wat, "(func %s return)", buffer_string(&calls));
        ck_assert(i || load(assemble(buffer_string(&wat)), NULL));
    }
    ck_assert(!load(assemble(buffer_string(&wat)), NULL));
    assert_contains(err.message, "too large");
}

// Gives the room that is left.
static size_t fail_to_load_sums(size_t count) {
    Arena *arena = block_arena();
    arena_rewind(arena, 0);
    ck_assert(
        !load(module_of_repeats(1, BYTES_OF("\x20\0\x20\0\x6A\x21\0"), BYTES_OF(""), count), NULL));
    return arena->capacity - arena->used;
}

// The block has one page for code, and so none for the tables that follow it.
TEST(code_may_end_in_the_last_bytes_of_the_block) {
    Arena *arena = block_arena();
    ck_assert(load(module_of_repeats(1, BYTES_OF(""), BYTES_OF(""), 0), NULL));
    arena->capacity = arena->used - (uintptr_t)(arena->base + arena->used) % ARENA_PAGE_BYTES;
    size_t count = 0;
    for (size_t stride = ARENA_PAGE_BYTES / 4; stride; stride /= 2) {
        count += fail_to_load_sums(count + stride) ? stride : 0;
    }
    for (size_t more = 1; more < ARENA_ALIGN + ARENA_GAP; more += 2) {
        ck_assert_uint_eq(fail_to_load_sums(count + more), 0);
    }
}

TEST(code_that_outgrows_the_block_leaves_it_clean) {
    Arena *arena = block_arena();
    arena->capacity = 4 * MIB;
    ck_assert(!load(module_of_repeats(1, BYTES_OF("\x20\0\x20\0\x6D\x21\0"), BYTES_OF(""), 100000),
                    NULL));
    arena_rewind(arena, 0);
    const uint8_t *all = arena_take(arena, "other", 4 * MIB);
    ck_assert(!all[0] && !memcmp(all, all + 1, 4 * MIB - 1));
}

TEST_ROWS(the_option_chooses_the_engine_and_nothing_else, 3) {
    const char *const choices[] = {"auto", "native", "interpreter"};
    const char *game = heap_format("cartty-play %s --backend headless --ticks 200 --hash --stats",
                                   build_path("carts/moth.cart"));
    const char *out = shell_ok("%s --engine %s", game, choices[row]);
    const char *profiled = shell_ok("%s --profile", game);
    assert_contains(out, row == 2 ? "engine: interpreter\n" : "engine: native\n");
    assert_contains(out, heap_format("%.22s", strstr(profiled, "hash: ")));
    ck_assert_int_eq(stat_of(out, "most_instructions"), stat_of(profiled, "most_instructions"));
}

#endif
