#include "tools/pack/languages/c/symbols.h"

#include "kernel/base/hash.h"
#include "kernel/cart/lines.h"
#include "kernel/vm/sites.h"
#include "tools/os/new_file.h"
#include "tools/pack/base/table.h"
#include "tools/pack/files/source.h"
#include "tools/pack/languages/c/process.h"

typedef struct {
    Buffer rows;
    Buffer places;
    Buffer strings;
    uint32_t last_place;
    Table string_offsets; // Plus one.
    Table place_numbers;
} Lines;

static uint32_t add_string(Lines *table, Bytes string) {
    uint8_t size = (uint8_t)min_u32(string.size, UINT8_MAX);
    uint32_t *known = table_slot(&table->string_offsets, hash_bytes(string.data, string.size, 0));
    if (!*known) {
        *known = (uint32_t)table->strings.size + 1;
        buffer_add(&table->strings, &size, 1);
        buffer_add(&table->strings, string.data, size);
    }
    return *known - 1;
}

static Bytes take_last_field(Bytes *text) {
    const uint8_t *colon = memrchr(text->data, ':', text->size);
    uint32_t at = colon ? (uint32_t)(colon - text->data) : 0;
    Bytes field = colon ? bytes_slice(*text, at + 1, text->size - at - 1) : *text;
    text->size = at;
    return field;
}

// Takes one answer: for each function from the innermost out, a line with its name and one with
// "file:line:column"; then an empty line. Returns its place, or zero where nothing is known.
static uint32_t take_place(Lines *table, Bytes *answers, int depth) {
    enum { MAX_DEPTH = 64 };
    Bytes function = line_take(answers);
    if (function.size == 0 || depth == MAX_DEPTH) {
        while (function.size) {
            function = line_take(answers);
        }
        return 0;
    }
    Bytes file = line_take(answers);
    uint32_t caller = take_place(table, answers, depth + 1);
    uint64_t line = 0;
    take_last_field(&file);
    word_number(take_last_field(&file), UINT32_MAX, &line);
    while (file.size > 2 && !memcmp(file.data, "./", 2)) {
        file = bytes_slice(file, 2, file.size - 2);
    }
    // The C library's own files mean nothing to an author, and their paths vary between machines.
    if (file.size == 0 || word_is(file, "??") || file.data[0] == '/' || word_is(function, "??") ||
        memmem(file.data, file.size, "libc-", 5)) {
        return caller;
    }
    uint32_t fields[] = {add_string(table, function), add_string(table, file), (uint32_t)line,
                         caller};
    uint32_t *place = table_slot(&table->place_numbers, hash_bytes(fields, sizeof fields, 0));
    if (!*place) {
        buffer_add(&table->places, fields, sizeof fields);
        *place = (uint32_t)(table->places.size / LINES_PLACE_BYTES);
    }
    return *place;
}

// Four bytes each.
static Buffer list_sites(const Module *module) {
    Buffer sites = {0};
    for (uint32_t i = 0; i < module->function_count; i++) {
        SiteWalk walk = sites_of(module, i);
        for (uint32_t site = sites_next(&walk); site; site = sites_next(&walk)) {
            buffer_add_u32(&sites, site);
        }
    }
    return sites;
}

static bool ask(const Buffer *sites, const char *module, const char *scratch, Buffer *answers) {
    Buffer addresses = {0};
    for (size_t at = 0; at < sites->size; at += sizeof(uint32_t)) {
        buffer_format(&addresses, "0x%x\n", get_u32(sites->data + at));
    }
    Process process = {.dir = scratch,
                       .input = path_join(scratch, "addresses"),
                       .output = path_join(scratch, "places")};
    PROCESS_ADD(&process, "llvm-symbolizer", "--inlines", "--relativenames", "--no-demangle",
                "--obj", module);
    Error err;
    return file_save(process.input, buffer_bytes(&addresses), &err) &&
           process_start(&process, &err) && program_wait(process.program) &&
           source_peek(process.output, answers);
}

Buffer symbols_table(const Vm *vm, const char *module, const char *scratch, Where game) {
    Buffer answers;
    Lines table = {0};
    Buffer sites = list_sites(vm->module);
    if (!ask(&sites, module, scratch, &answers)) {
        report_warning(game, "llvm-symbolizer did not run, so faults will name functions "
                             "but not lines. Install the package llvm.");
        return (Buffer){0};
    }
    Bytes rest = buffer_bytes(&answers);
    for (size_t at = 0; at < sites.size; at += sizeof(uint32_t)) {
        uint32_t place = take_place(&table, &rest, 0);
        if (place != table.last_place) {
            buffer_add_u32(&table.rows, get_u32(sites.data + at));
            buffer_add_u32(&table.rows, place);
            table.last_place = place;
        }
    }
    Buffer whole = {0};
    buffer_add_u32(&whole, (uint32_t)(table.rows.size / LINES_ROW_BYTES));
    buffer_add_u32(&whole, (uint32_t)(table.places.size / LINES_PLACE_BYTES));
    buffer_add(&whole, table.rows.data, table.rows.size);
    buffer_add(&whole, table.places.data, table.places.size);
    buffer_add(&whole, table.strings.data, table.strings.size);
    return whole;
}

Buffer symbols_strip(Bytes module) {
    enum { PREAMBLE_BYTES = 8, CUSTOM_SECTION = 0 };
    Error err = {0};
    Reader reader = reader_over(module, module.data, &err);
    Buffer stripped = {0};
    Bytes preamble = read_bytes(&reader, PREAMBLE_BYTES);
    buffer_add(&stripped, preamble.data, preamble.size);
    while (reader_left(&reader)) {
        const uint8_t *start = reader.at;
        uint8_t id = read_byte(&reader);
        Reader content = reader_over(read_sized(&reader), module.data, &err);
        if (id != CUSTOM_SECTION || bytes_equal(read_name(&content), BYTES_OF("name"))) {
            buffer_add(&stripped, start, (size_t)(reader.at - start));
        }
    }
    if (err.code) { // Left whole, for the loader to explain.
        stripped = (Buffer){0};
        buffer_add(&stripped, module.data, module.size);
    }
    return stripped;
}
