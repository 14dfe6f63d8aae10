// Host calls about the cart's save. They reach only the console's copy, which is part of the state;
// the host brings it to the disk between ticks.
#include "kernel/host/handlers.h"

HANDLER(save) {
    const uint8_t *data =
        a->size <= SAVE_MAX_BYTES ? vm_bytes(&console->vm, a->data, a->size) : NULL;
    if (data) {
        vm_charge(&console->vm, a->size / VM_BYTES_PER_INSTRUCTION);
        console_set_save(console, (Bytes){data, a->size});
        console->save.is_new |= !console->is_rehearsing;
    }
    return data != NULL;
}

HANDLER(load) {
    uint32_t size = min_u32(a->size, console->save.size);
    uint8_t *into = vm_bytes(&console->vm, a->into, size);
    if (!into) {
        return 0;
    }
    vm_charge(&console->vm, size / VM_BYTES_PER_INSTRUCTION);
    memcpy(into, console->save.bytes, size);
    return size;
}

HANDLER(save_size) {
    return console->save.size;
}
