#include "kernel/vm/rewrite/output.h"

enum { GAP_BYTES = 5, MORE = 0x80, DIGIT_BITS = 7 };

void out_bytes(Output *out, Bytes bytes) {
    for (uint32_t i = 0; i < bytes.size; i++) {
        out_byte(out, bytes.data[i]);
    }
}

void out_name(Output *out, const char *name) {
    Bytes bytes = bytes_of_string(name);
    out_unsigned(out, bytes.size);
    out_bytes(out, bytes);
}

void out_unsigned(Output *out, uint32_t number) {
    for (; number >= MORE; number >>= DIGIT_BITS) {
        out_byte(out, (uint8_t)(number | MORE));
    }
    out_byte(out, (uint8_t)number);
}

void out_signed(Output *out, int64_t number) {
    for (; number < -MORE / 2 || number >= MORE / 2; number >>= DIGIT_BITS) {
        out_byte(out, (uint8_t)(number | MORE));
    }
    out_byte(out, (uint8_t)(number & (MORE - 1)));
}

uint32_t out_gap(Output *out) {
    uint32_t gap = out->length;
    out_bytes(out, (Bytes){(const uint8_t[GAP_BYTES]){MORE, MORE, MORE, MORE, 0}, GAP_BYTES});
    return gap;
}

void out_fill(Output *out, uint32_t gap, uint32_t number) {
    for (uint32_t i = 0; i < GAP_BYTES && !out->overflowed; i++, number >>= DIGIT_BITS) {
        out->data[gap + i] |= number & (MORE - 1);
    }
}

void out_fill_size(Output *out, uint32_t gap) {
    out_fill(out, gap, out->length - gap - GAP_BYTES);
}

void out_rewind(Output *out, uint32_t length) {
    memset(out->data + length, 0, out->length - length);
    out->length = length;
}

void out_i32(Output *out, uint32_t value) {
    out_byte(out, WASM_I32_CONST);
    out_signed(out, (int32_t)value);
}

void out_i64(Output *out, int64_t value) {
    out_byte(out, WASM_I64_CONST);
    out_signed(out, value);
}

void out_constant(Output *out, ValueType type, uint64_t bits) {
    if (type == TYPE_F32 || type == TYPE_F64) {
        out_byte(out, type == TYPE_F32 ? WASM_F32_CONST : WASM_F64_CONST);
        out_bytes(out, (Bytes){(const uint8_t *)&bits, type == TYPE_F32 ? 4 : 8});
    } else if (type == TYPE_I64) {
        out_i64(out, (int64_t)bits);
    } else {
        out_i32(out, (uint32_t)bits);
    }
}

void out_access(Output *out, uint8_t opcode, uint32_t offset) {
    // No alignment is promised, since a cart could break the promise.
    out_op(out, opcode, 0);
    out_unsigned(out, offset);
}

// The plain loads and stores are in the order of their types.
static uint8_t for_type(uint8_t i32_opcode, ValueType type) {
    return (uint8_t)(i32_opcode + TYPE_I32 - out_type_of(type));
}

void out_fetch(Output *out, ValueType type, const void *place) {
    out_i32(out, 0);
    out_access(out, for_type(WASM_I32_LOAD, type), address_of(place));
}

void out_keep(Output *out, ValueType type, const void *place, uint32_t local) {
    out_i32(out, 0);
    out_op(out, WASM_LOCAL_GET, local);
    out_access(out, for_type(WASM_I32_STORE, type), address_of(place));
}
