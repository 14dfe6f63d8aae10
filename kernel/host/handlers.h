// kernel/host/handlers.h: what the handlers of host calls share. A call is declared in calls.def,
// and defined with HANDLER in the file for its subject. Its fixed cost is charged before it runs.
// Every argument is hostile.
#ifndef KERNEL_HOST_HANDLERS_H
#define KERNEL_HOST_HANDLERS_H

#include "kernel/base/number.h"
#include "kernel/cart/asset.h"
#include "kernel/host/console_state.h"

// Defines the handler of a call, whose arguments are the fields of `a`, and beside it the function
// that the VM calls, so that the two become one.
#define HANDLER(name)                                                                \
    static Handler_##name handle_##name;                                             \
    void host_##name(__attribute__((unused)) Vm *vm, VmSlot *slots, void *console) { \
        enter_##name(slots, console, handle_##name);                                 \
    }                                                                                \
    static Result_##name handle_##name(__attribute__((unused)) Console *console,     \
                                       __attribute__((unused)) const Args_##name *a)

// Each Args struct lies over the VM's slots.
#define GROUP(title)
#define INT(name) _Alignas(VmSlot) int32_t name;
#define FLOAT(name) _Alignas(VmSlot) float name;
#define WORD(type, name) _Alignas(VmSlot) uint32_t name;
#define VOID void
#define RETURNS(type) uint32_t
#define CALL(name, result, params, ...)                                    \
    typedef struct __attribute__((may_alias)) {                            \
        params                                                             \
    } Args_##name;                                                         \
    typedef result Result_##name;                                          \
    typedef result Handler_##name(Console *console, const Args_##name *a); \
    void host_##name(Vm *vm, VmSlot *slots, void *console);
#include "kernel/host/calls.def"

#define GROUP(title)
#define VOID
#define RETURNS(type) slots[0].I32 =
#define CALL(name, result, params, cost, ...)                                                  \
    ALWAYS_INLINE void enter_##name(VmSlot *slots, Console *console, Handler_##name *handle) { \
        vm_charge(&console->vm, cost);                                                         \
        result handle(console, (const Args_##name *)slots);                                    \
    }
#include "kernel/host/calls.def"

enum { NAME_COST = 2 }; // For each that a search compares, beside its bytes.

// The asset's index; or -1, with one warning, when `id` is not of that kind.
int host_find_asset(Console *console, uint32_t id, AssetKind kind, const char *call);

bool host_find_sprite(Console *console, uint32_t id, const char *call, Sprite *sprite);
bool host_find_art(const Console *console, uint32_t id, Sprite *art); // Does not warn.

// Stops the cart with a fault. The message may be untrusted.
void host_fault(Console *console, Bytes message);

// The cart's bytes, charged for. False when the call should go no further.
bool host_text(Console *console, uint32_t address, uint32_t size, Bytes *text);

#endif
