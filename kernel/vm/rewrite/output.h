// kernel/vm/rewrite/output.h: writes WebAssembly's binary format into a fixed space. What does not
// fit is left out, so callers check only once, at the end.
#ifndef KERNEL_VM_REWRITE_OUTPUT_H
#define KERNEL_VM_REWRITE_OUTPUT_H

#include "kernel/vm/instr.h"

enum { WASM_EMPTY_BLOCK = 0x40 };

typedef struct {
    uint8_t *data;
    uint32_t capacity;
    uint32_t length;
    bool overflowed;
} Output;

static inline void out_byte(Output *out, uint8_t byte) {
    if (LIKELY(out->length < out->capacity)) {
        out->data[out->length++] = byte;
    } else {
        out->overflowed = true;
    }
}

void out_bytes(Output *out, Bytes bytes);
void out_name(Output *out, const char *name);
void out_unsigned(Output *out, uint32_t number);
void out_signed(Output *out, int64_t number);

// Leaves room for a number under 2^34 that is known only later, and returns its place.
uint32_t out_gap(Output *out);
void out_fill(Output *out, uint32_t gap, uint32_t number);
void out_fill_size(Output *out, uint32_t gap); // With the size of all that follows it.

// Takes back all that follows, and zeroes it, as an arena expects of what was never kept.
void out_rewind(Output *out, uint32_t length);

// References are numbers here, as in the VM's tables.
static inline uint8_t out_type_of(ValueType type) {
    return type_is_reference(type) ? TYPE_I32 : (uint8_t)type;
}

// Instructions.

static inline void out_op(Output *out, uint8_t opcode, uint32_t index) {
    out_byte(out, opcode);
    out_unsigned(out, index);
}

void out_i32(Output *out, uint32_t value);
void out_i64(Output *out, int64_t value);
void out_constant(Output *out, ValueType type, uint64_t bits);
void out_access(Output *out, uint8_t opcode, uint32_t offset);

// Pushes what the core keeps at `place`.
void out_fetch(Output *out, ValueType type, const void *place);

// Stores a local there.
void out_keep(Output *out, ValueType type, const void *place, uint32_t local);

static inline uint32_t address_of(const void *place) {
    return (uint32_t)(uintptr_t)place;
}

#endif
