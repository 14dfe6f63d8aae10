#include "tools/dev/kept.h"

#include "tools/dev/value.h"

enum { KEPT_NAME, KEPT_LAYOUT, KEPT_ADDRESS, KEPT_COUNT, KEPT_NEXT, KEPT_WORDS };
enum { BUDGET = 1000 };

static uint32_t first_address(Console *console) {
    const Export *entry = module_export(&console->module, BYTES_OF("cart_kept"), EXTERN_FUNCTION);
    const FunctionType *type = entry ? module_function_type(&console->module, entry->index) : NULL;
    if (!type || type->params.size || type->results.size != 1) {
        return 0;
    }
    vm_set_budget(&console->vm, BUDGET);
    return vm_call(&console->vm, entry->index) ? 0 : console->vm.stack[0].I32;
}

static bool is_sound(const Layout *layout, Vm *vm) {
    bool ok = layout->field_count <= SET_MAX_FIELDS &&
              vm_bytes(vm, layout->address, (uint64_t)layout->size_bytes * layout->capacity);
    for (uint32_t i = 0; ok && i < layout->field_count; i++) {
        Field field = layout->fields[i];
        field.type = field_is_reference(&field) ? CT_FIELD_ENTITY : field.type;
        ok = field_is_valid(&field, layout->size_bytes);
    }
    return ok;
}

void kept_read(KeptList *list, Console *console) {
    Vm *vm = &console->vm;
    Vm was = *vm;
    vm->meter.costs = NULL;
    list->count = 0;
    uint32_t words[KEPT_WORDS] = {[KEPT_NEXT] = first_address(console)};
    for (int i = 0; i < KEPT_MOST && words[KEPT_NEXT] &&
                    vm_read_words(vm, words[KEPT_NEXT], words, KEPT_WORDS);
         i++) {
        Kept *kept = &list->all[list->count];
        *kept = (Kept){.layout = {.address = words[KEPT_ADDRESS], .capacity = words[KEPT_COUNT]}};
        list->count +=
            vm_read_name(vm, words[KEPT_NAME], kept->name, KEPT_NAME_BYTES - 1) &&
            (!words[KEPT_LAYOUT] || layout_read(&kept->layout, vm, words[KEPT_LAYOUT])) &&
            is_sound(&kept->layout, vm);
    }
    *vm = was;
}

const Layout *kept_find(const KeptList *list, const char *name) {
    for (const Kept *kept = list->all; kept < list->all + list->count; kept++) {
        if (!strcmp(kept->name, name)) {
            return &kept->layout;
        }
    }
    return NULL;
}
