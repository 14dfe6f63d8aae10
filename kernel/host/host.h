// kernel/host/host.h: connects a cart's imports to the handlers of calls.def. Those calls are a
// cart's only way out of its memory. An import with an unknown name or the wrong type is refused as
// the cart loads.
#ifndef KERNEL_HOST_HOST_H
#define KERNEL_HOST_HOST_H

#include "kernel/vm/vm.h"

#define HOST_MODULE "cartty"

typedef struct {
    const char *name;
    const char *params; // 'i' or 'f' for each.
    bool has_result;
    void (*call)(Vm *vm, VmSlot *slots, void *console);
} HostCall;

extern const HostCall HOST_CALLS[];
extern const uint32_t HOST_CALL_COUNT;

// A VmDesc.link whose user is the Console.
bool host_link(void *console, const Import *import, const FunctionType *type,
               VmHostFunction *function, Error *err);

#endif
