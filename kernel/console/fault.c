#include "kernel/console/fault.h"

#include "kernel/cart/lines.h"
#include "kernel/console/scripts.h"

// A deep recursion shows its two ends.
enum { INNER_FRAMES = 12, OUTER_FRAMES = 4, MAX_INLINED = 16, MAX_NAME_BYTES = 120 };

// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const CAUSES[] = {
    [TRAP_UNREACHABLE] = "unreachable code was reached.\nLook for abort(), a missing return or "
                         "other undefined behaviour.",
    [TRAP_CALL_DEPTH] = "stack overflow: calls are nested too deeply.\nLook for a recursion that "
                        "does not end.",
    [TRAP_DIVIDE_BY_ZERO] = "division by zero.",
    [TRAP_INTEGER_OVERFLOW] = "integer overflow in a division or a conversion.",
    [TRAP_NAN_TO_INTEGER] = "NaN was converted to an integer.",
    [TRAP_TABLE_BOUNDS] = "a function pointer or table index is out of bounds.",
    [TRAP_NULL_FUNCTION] = "a null pointer was called as a function.",
    [TRAP_WRONG_FUNCTION] = "a function was called through a pointer of another type.",
    [TRAP_INTERRUPTED] = "interrupted.",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static void add_cause(const Console *console, Text *report) {
    const Vm *vm = &console->vm;
    const Settings *settings = &console->cart->settings;
    unsigned long long address = vm->trap_address;
    switch (vm->trap) {
    case TRAP_NULL_POINTER:
        text_add(report, "null pointer: address 0x%llx was used.", address);
        break;
    case TRAP_OUT_OF_BOUNDS:
        text_add(report, "out of bounds: address 0x%llx was used, and the cart has ", address);
        text_add_size(report, vm->memory_size);
        text_add(report, " of ram.\nLook for a wild index, length or pointer.");
        break;
    case TRAP_STACK_OVERFLOW:
        text_add(report, "stack overflow: all ");
        text_add_size(report, settings->stack_bytes);
        text_add(report, " are used.\nMake large arrays static, look for a recursion that does not "
                         "end, or raise `stack` under [memory] in cart.ini.");
        break;
    case TRAP_BUDGET:
        text_add(report,
                 "the budget of %llu instructions is spent.\nLook for an endless loop, or raise "
                 "`instructions` under [limits] in cart.ini.",
                 (unsigned long long)settings->instructions *
                     (console->is_starting ? CONSOLE_INIT_BUDGETS : 1));
        break;
    case TRAP_HOST: text_add(report, "%s", console->failure); break;
    default: text_add(report, "%s", CAUSES[vm->trap]);
    }
}

static void add_name(Text *report, Bytes name) {
    text_add_printable(report, (Bytes){name.data, min_u32(name.size, MAX_NAME_BYTES)});
}

// One line for the function, after one for each function that was inlined into it there.
static void add_frame(const Console *console, VmFrame frame, Text *report) {
    Bytes table = console->cart->lines;
    uint32_t number = frame.site ? lines_find(table, frame.site) : 0;
    int shown = 0;
    for (Place place; shown < MAX_INLINED && lines_place(table, number, &place); shown++) {
        text_add(report, "  at ");
        add_name(report, place.function);
        text_add(report, " (");
        add_name(report, place.file);
        text_add(report, place.line ? ":%u)\n" : ")\n", place.line);
        number = place.inlined_at;
    }
    if (shown == 0) {
        Bytes name = console->module.functions[frame.function].name;
        text_add(report, name.size ? "  at " : "  at function %u", frame.function);
        add_name(report, name);
        text_add(report, "\n");
    }
}

static void add_lines(Bytes text, Text *report) {
    for (uint32_t start = 0, end = 0; start < text.size; start = ++end) {
        while (end < text.size && text.data[end] != '\n') {
            end++;
        }
        text_add_printable(report, bytes_slice(text, start, end - start));
        text_add(report, "\n");
    }
}

// The innermost frames of a failed check are the SDK's own, which tell an author nothing.
static uint32_t frames_of_check(const Console *console, uint32_t depth) {
    enum { MOST = 5 };
    static const char *const ENTRIES[] = {"__ubsan_", "ct_report_overrun_"};
    for (uint32_t i = 0; i < min_u32(depth, MOST) * COUNT_OF(ENTRIES); i++) {
        uint32_t frame = i / COUNT_OF(ENTRIES);
        Bytes name = console->module.functions[vm_trap_frame(&console->vm, frame).function].name;
        Bytes entry = bytes_of_string(ENTRIES[i % COUNT_OF(ENTRIES)]);
        if (name.size >= entry.size && bytes_equal(bytes_slice(name, 0, entry.size), entry)) {
            return frame + 1;
        }
    }
    return 0;
}

void fault_report(const Console *console, Text *report) {
    const Vm *vm = &console->vm;
    ENSURE(vm->trap != TRAP_NONE);
    text_add(report, "cart fault at tick %u%s: ", console->ticks,
             console->is_starting ? ", while starting" : "");
    add_cause(console, report);
    text_add(report, "\n");
    if (scripts_are_used(console)) {
        add_lines(scripts_answer(console), report);
        return;
    }
    uint32_t depth = vm_trap_depth(vm);
    for (uint32_t i = frames_of_check(console, depth); i < depth; i++) {
        if (i == INNER_FRAMES && depth > INNER_FRAMES + OUTER_FRAMES + 1) {
            i = depth - OUTER_FRAMES;
            text_add(report, "  ... %u more calls\n", i - INNER_FRAMES);
        }
        add_frame(console, vm_trap_frame(vm, i), report);
    }
}
