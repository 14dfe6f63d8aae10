// kernel/world/layout.h: a cart's own description of a struct, which names its fields. The kernel
// needs only a component's size. The names let tools show a component, and carry it into a build
// whose struct has changed.
#ifndef KERNEL_WORLD_LAYOUT_H
#define KERNEL_WORLD_LAYOUT_H

#include "kernel/vm/vm.h"

enum { NAME_BYTES = 32, SET_MAX_FIELDS = 32, SET_MAX_ITEM_BYTES = 64 * KIB };

typedef struct {
    char name[NAME_BYTES]; // Padded with zeros, and untrusted.
    uint32_t type;         // A CtFieldType.
    uint32_t offset;
    uint32_t size_bytes; // Of one element.
    uint32_t count;
} Field;

// What the cart declared.
typedef struct {
    char name[NAME_BYTES];
    uint32_t size_bytes;
    uint32_t capacity;
    uint32_t address;
    uint32_t is_watched; // The cart wants to hear of arrivals and departures.
    uint32_t field_count;
    Field fields[SET_MAX_FIELDS];
} Layout;

// Fills in the name, size and fields from a CtLayout, unchecked. False, with a trap, when that or
// one of its parts lies outside the memory.
bool layout_read(Layout *layout, Vm *vm, uint32_t address);

bool field_is_valid(const Field *field, uint32_t item_bytes);

// Both fail in the same way. A name that is too long is left without its zero.
bool vm_read_words(Vm *vm, uint64_t address, uint32_t *words, uint32_t count);
bool vm_read_name(Vm *vm, uint64_t address, char *name, int capacity);

#endif
