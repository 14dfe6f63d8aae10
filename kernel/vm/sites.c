#include "kernel/vm/sites.h"

#include "kernel/vm/instr.h"

static Bytes rest_of(const Reader *reader) {
    return (Bytes){reader->at, reader_left(reader)};
}

SiteWalk sites_of(const Module *module, uint32_t function) {
    if (function < module->imported_functions) {
        return (SiteWalk){.module = module};
    }
    Error err = {0};
    uint8_t types[WASM_MAX_LOCALS];
    Reader reader = reader_over(module->functions[function].body, module->code_section.data, &err);
    locals_read(&reader, module_function_type(module, function)->params, types);
    return (SiteWalk){.module = module, .rest = rest_of(&reader)};
}

uint32_t sites_next(SiteWalk *walk) {
    Error err;
    err.code = ERR_NONE;
    while (walk->rest.size) {
        Instr instr;
        Reader reader = reader_over(walk->rest, walk->module->code_section.data, &err);
        uint32_t site = (uint32_t)(reader.at - reader.origin);
        ENSURE(instr_read(&instr, &reader, walk->module));
        walk->rest = rest_of(&reader);
        if (!walk->has_begun || (instr.form != FORM_CONST && instr.opcode != WASM_LOCAL_GET)) {
            walk->has_begun = true;
            return site;
        }
    }
    return 0;
}
