#include "kernel/vm/reader.h"

#include "kernel/base/utf8.h"

void reader_refuse(Reader *reader, const char *why) {
    if (reader_ok(reader)) {
        error_set(reader->err, ERR_CODE_INVALID,
                  "the code is not valid WebAssembly: %s at byte 0x%x. Build it again as "
                  "WebAssembly 2.0 without SIMD or threads.",
                  why, (unsigned)(reader->at - reader->origin));
    }
}

void reader_refuse_count(Reader *reader, uint64_t count, uint32_t limit, const char *what) {
    if (reader_ok(reader)) {
        error_set(reader->err, ERR_CODE_LIMIT,
                  "the code has %llu %s, and the limit is %u. Make it smaller, or split its "
                  "largest functions.",
                  (unsigned long long)count, what, limit);
    }
}

uint64_t read_leb(Reader *reader, uint32_t bits, bool is_signed) {
    uint64_t value = 0;
    for (uint32_t shift = 0;; shift += 7) {
        uint8_t byte = read_byte(reader);
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (bits - shift <= 7) {
            // The last byte's spare bits must repeat the sign.
            uint32_t spare_from = bits - shift - is_signed;
            uint32_t spare = (uint32_t)byte >> spare_from;
            bool fits = spare == 0 || (is_signed && spare == 0x7FU >> spare_from);
            if (!reader_require(reader, fits, "an integer is too large")) {
                return 0;
            }
        }
        if (byte < 0x80) {
            bool extend = is_signed && (byte & 0x40) && shift + 7 < 64;
            value |= extend ? UINT64_MAX << (shift + 7) : 0;
            return reader_ok(reader) ? value : 0;
        }
    }
}

Bytes read_bytes(Reader *reader, uint32_t size) {
    Bytes bytes = {reader->at, 0};
    if (reader_require(reader, size <= reader_left(reader), "a length runs past the end")) {
        bytes.size = size;
        reader->at += size;
    }
    return bytes;
}

Bytes read_sized(Reader *reader) {
    return read_bytes(reader, read_u32(reader));
}

Bytes read_name(Reader *reader) {
    Bytes name = read_sized(reader);
    reader_require(reader, utf8_is_valid(name), "a name is not UTF-8");
    return name;
}

ValueType read_value_type(Reader *reader) {
    ValueType type = read_byte(reader);
    bool known = (type >= TYPE_F64 && type <= TYPE_I32) || type_is_reference(type);
    return reader_require(reader, known, "unknown value type") ? type : TYPE_UNKNOWN;
}

ValueType read_reference_type(Reader *reader) {
    ValueType type = read_byte(reader);
    bool known = reader_require(reader, type_is_reference(type), "unknown reference type");
    return known ? type : TYPE_UNKNOWN;
}

uint32_t read_count(Reader *reader, uint32_t limit, const char *what) {
    uint32_t count = read_u32(reader);
    reader_require(reader, count <= reader_left(reader), "a count runs past the end");
    return reader_limit(reader, count, limit, what) ? count : 0;
}

uint32_t read_index(Reader *reader, uint32_t count, const char *otherwise) {
    uint32_t index = read_u32(reader);
    return reader_require(reader, index < count, otherwise) ? index : 0;
}
