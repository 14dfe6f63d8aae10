#include "kernel/console/scripts.h"

enum { SHORT_BUDGET = 200 * 1000 * 1000 };

static uint32_t mailbox_address(const Console *console) {
    const Export *entry = module_export(&console->module, BYTES_OF("cart_mailbox"), EXTERN_GLOBAL);
    return entry ? (uint32_t)console->module.globals[entry->index].initial : 0;
}

static uint8_t *find_mailbox(const Console *console) {
    uint32_t address = mailbox_address(console);
    return address && range_fits(address, SCRIPTS_MAILBOX_BYTES, console->vm.memory_size)
               ? console->vm.memory + address
               : NULL;
}

static const Export *find_entry(const Console *console, const char *name) {
    const Export *entry = module_export(&console->module, bytes_of_string(name), EXTERN_FUNCTION);
    const FunctionType *type = entry ? module_function_type(&console->module, entry->index) : NULL;
    return type && !type->params.size && !type->results.size && find_mailbox(console) ? entry
                                                                                      : NULL;
}

bool scripts_are_used(const Console *console) {
    return find_entry(console, "cart_ask") && find_entry(console, "cart_explain");
}

static void post(Console *console, const char *request) {
    uint32_t address = mailbox_address(console);
    Text text = text_over((char *)console->vm.memory + address, SCRIPTS_MAILBOX_BYTES);
    text_add(&text, "%s", request);
    vm_note_store(&console->vm, address, text.length + 1);
}

void scripts_explain(Console *console) {
    Vm *vm = &console->vm;
    Trap trap = vm->trap;
    if (!scripts_are_used(console) || trap == TRAP_INTERRUPTED) {
        return;
    }
    uint64_t address = vm->trap_address;
    int64_t left = vm_budget_left(vm);
    vm_set_budget(vm, SHORT_BUDGET);
    if (vm_call(vm, find_entry(console, "cart_explain")->index)) {
        post(console, "");
    }
    vm_set_budget(vm, left);
    vm->trap = trap;
    vm->trap_address = address;
}

Bytes scripts_answer(const Console *console) {
    Bytes answer = {find_mailbox(console), 0};
    while (answer.data && answer.size < SCRIPTS_MAILBOX_BYTES && answer.data[answer.size]) {
        answer.size++;
    }
    return answer.data ? answer : BYTES_OF("");
}

bool scripts_wake(Console *console) {
    const Export *start = console->entries[ENTRY_START];
    console->is_starting = true;
    vm_set_budget(&console->vm, SHORT_BUDGET);
    return !vm_start(&console->vm) && !(start && vm_call(&console->vm, start->index));
}

bool scripts_ask(Console *console, const char *request, int64_t instructions) {
    ENSURE(scripts_are_used(console));
    post(console, request);
    vm_set_budget(&console->vm, instructions);
    if (vm_call(&console->vm, find_entry(console, "cart_ask")->index)) {
        scripts_explain(console);
    }
    return !console->vm.trap;
}
