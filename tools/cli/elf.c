#include "tools/cli/elf.h"

#include <elf.h>

typedef struct {
    Bytes file;
    bool is_wide;
} Elf;

typedef struct {
    size_t offset;
    size_t size;
} Field;

#define SIZE_OF(elf, type) ((elf).is_wide ? sizeof(Elf64_##type) : sizeof(Elf32_##type))
#define FIELD_IN(type, name) ((Field){offsetof(type, name), sizeof(((type *)NULL)->name)})
#define FIELD(elf, type, name) \
    ((elf).is_wide ? FIELD_IN(Elf64_##type, name) : FIELD_IN(Elf32_##type, name))
#define GET(elf, at, type, name) get((elf).file.data + (at), FIELD(elf, type, name))
#define PUT(elf, to, type, name, value) put(to, FIELD(elf, type, name), value)

static uint64_t get(const uint8_t *record, Field field) {
    uint64_t value = 0;
    memcpy(&value, record + field.offset, field.size);
    return value;
}

static void put(uint8_t *record, Field field, uint64_t value) {
    memcpy(record + field.offset, &value, field.size);
}

static bool holds(Elf elf, uint64_t offset, uint64_t size) {
    return offset <= elf.file.size && size <= elf.file.size - offset;
}

// Copies the file up to the end of its last segment.
static bool copy_segments(Elf elf, Stripped *program) {
    uint64_t table = GET(elf, 0, Ehdr, e_phoff);
    uint64_t table_bytes = GET(elf, 0, Ehdr, e_phnum) * SIZE_OF(elf, Phdr);
    if (!table_bytes || table < SIZE_OF(elf, Ehdr) || !holds(elf, table, table_bytes)) {
        return false;
    }
    uint64_t end = table + table_bytes;
    for (uint64_t at = table; at < table + table_bytes; at += SIZE_OF(elf, Phdr)) {
        uint64_t offset = GET(elf, at, Phdr, p_offset);
        uint64_t size = GET(elf, at, Phdr, p_filesz);
        if (!holds(elf, offset, size)) {
            return false;
        }
        end = offset + size > end ? offset + size : end;
        program->is_static &= GET(elf, at, Phdr, p_type) != PT_INTERP;
    }
    buffer_add(&program->bytes, elf.file.data, end);
    return true;
}

// Nothing needs these to run, but tools take a program without them for a damaged one. Those that
// are loaded keep their numbers, since they refer to each other.
static void copy_section_headers(Elf elf, Buffer *out) {
    size_t row_bytes = SIZE_OF(elf, Shdr);
    uint64_t table = GET(elf, 0, Ehdr, e_shoff);
    uint64_t count = GET(elf, 0, Ehdr, e_shnum);
    uint64_t names_row = GET(elf, 0, Ehdr, e_shstrndx);
    PUT(elf, out->data, Ehdr, e_shoff, 0);
    PUT(elf, out->data, Ehdr, e_shnum, 0);
    PUT(elf, out->data, Ehdr, e_shstrndx, 0);
    if (names_row >= count || !holds(elf, table, count * row_bytes)) {
        return;
    }
    uint64_t old_names = GET(elf, table + names_row * row_bytes, Shdr, sh_offset);
    Buffer names = {0};
    Buffer rows = {0};
    buffer_add(&names, "\0.shstrtab", sizeof "\0.shstrtab");
    for (uint64_t i = 1; i < count; i++) {
        uint64_t at = table + i * row_bytes;
        uint64_t name = old_names + GET(elf, at, Shdr, sh_name);
        if (GET(elf, at, Shdr, sh_flags) & SHF_ALLOC && holds(elf, name, 1)) {
            enum { LONGEST_NAME = 64 };
            buffer_add(&rows, NULL, i * row_bytes - rows.size);
            buffer_add(&rows, elf.file.data + at, row_bytes);
            uint8_t *row = rows.data + i * row_bytes;
            PUT(elf, row, Shdr, sh_name, names.size);
            uint64_t link = GET(elf, at, Shdr, sh_link);
            if (link >= count ||
                !(GET(elf, table + link * row_bytes, Shdr, sh_flags) & SHF_ALLOC)) {
                PUT(elf, row, Shdr, sh_link, 0);
            }
            buffer_format(&names, "%.*s",
                          (int)min_u32(elf.file.size - (uint32_t)name, LONGEST_NAME),
                          elf.file.data + name);
            buffer_add(&names, "", 1);
        }
    }
    buffer_add(&rows, NULL, row_bytes);
    uint8_t *last = rows.data + rows.size - row_bytes;
    PUT(elf, last, Shdr, sh_name, 1);
    PUT(elf, last, Shdr, sh_type, SHT_STRTAB);
    PUT(elf, last, Shdr, sh_offset, out->size);
    PUT(elf, last, Shdr, sh_size, names.size);
    PUT(elf, last, Shdr, sh_addralign, 1);
    buffer_add(out, names.data, names.size);
    buffer_align(out, sizeof(uint64_t));
    PUT(elf, out->data, Ehdr, e_shoff, out->size);
    PUT(elf, out->data, Ehdr, e_shnum, rows.size / row_bytes);
    PUT(elf, out->data, Ehdr, e_shstrndx, rows.size / row_bytes - 1);
    buffer_add(out, rows.data, rows.size);
}

bool elf_strip(Bytes file, Stripped *program) {
    *program = (Stripped){.is_static = true};
    if (file.size < sizeof(Elf64_Ehdr) || memcmp(file.data, ELFMAG, SELFMAG) != 0 ||
        file.data[EI_DATA] != ELFDATA2LSB) {
        return false;
    }
    Elf elf = {file, file.data[EI_CLASS] == ELFCLASS64};
    if (!copy_segments(elf, program)) {
        return false;
    }
    copy_section_headers(elf, &program->bytes);
    return true;
}
