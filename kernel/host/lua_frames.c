#include "kernel/host/lua_frames.h"

// As carts/sdk/lua/functions.c lists them: an address, offsets in Lua's structs, and a type's tag.
enum {
    ATTEMPT,
    CALL,
    OUTER_CALL,
    FUNCTION,
    TAG_OFFSET,
    LUA_TAG,
    PROTO,
    SOURCE,
    FIRST_LINE,
    CHARACTERS,
    NEXT_INSTRUCTION,
    CODE,
    LINE_STEPS,
    WHOLE_LINES,
};

enum { DEEPEST_SEARCH = 64, LONGEST_PATH_BYTES = 160, MOST_INSTRUCTIONS = 1 << 20 };

static uint32_t word_at(const LuaLayout *layout, uint32_t address) {
    const Vm *vm = layout->vm;
    return range_fits(address, sizeof address, vm->memory_size) ? get_u32(vm->memory + address) : 0;
}

static uint32_t field_of(const LuaLayout *layout, uint32_t address, int field) {
    return word_at(layout, address + layout->at[field]);
}

bool lua_layout_read(LuaLayout *layout, const Console *console) {
    const Module *module = &console->module;
    const Export *entry = module_export(module, BYTES_OF("cart_lua_layout"), EXTERN_GLOBAL);
    *layout = (LuaLayout){.vm = &console->vm};
    for (uint32_t i = 0; entry && i < LUA_LAYOUT_WORDS; i++) {
        layout->at[i] = word_at(layout, (uint32_t)module->globals[entry->index].initial + 4 * i);
    }
    return layout->at[ATTEMPT] != 0;
}

// The names of the game's scripts start with @.
LuaFrame lua_frame_running(const LuaLayout *layout) {
    uint32_t thread = word_at(layout, field_of(layout, 0, ATTEMPT));
    uint32_t call = thread ? field_of(layout, thread, CALL) : 0;
    for (int depth = 0; call && depth < DEEPEST_SEARCH; depth++) {
        uint32_t value = field_of(layout, call, FUNCTION);
        if ((field_of(layout, value, TAG_OFFSET) & 0xFF) == layout->at[LUA_TAG]) {
            uint32_t proto = field_of(layout, word_at(layout, value), PROTO);
            uint32_t source = field_of(layout, proto, SOURCE);
            if ((field_of(layout, source, CHARACTERS) & 0xFF) == '@') {
                return (LuaFrame){call, proto, source};
            }
        }
        call = field_of(layout, call, OUTER_CALL);
    }
    return (LuaFrame){0};
}

uint32_t lua_frame_first_line(const LuaLayout *layout, LuaFrame frame) {
    return field_of(layout, frame.proto, FIRST_LINE);
}

// Each instruction has a byte to add to the line. One of -128 says to take the line from the next
// of a list of pairs, of an instruction and its line.
uint32_t lua_frame_line(const LuaLayout *layout, LuaFrame frame) {
    uint32_t next = field_of(layout, frame.call, NEXT_INSTRUCTION);
    uint32_t count = min_u32((next - field_of(layout, frame.proto, CODE)) / 4, MOST_INSTRUCTIONS);
    uint32_t steps = field_of(layout, frame.proto, LINE_STEPS);
    uint32_t pair = field_of(layout, frame.proto, WHOLE_LINES);
    uint32_t line = lua_frame_first_line(layout, frame);
    for (uint32_t i = 0; i < count; i++) {
        int8_t step = (int8_t)word_at(layout, steps + i);
        line = step == INT8_MIN ? word_at(layout, pair + 4) : line + (uint32_t)step;
        pair += step == INT8_MIN ? 8 : 0;
    }
    return line;
}

void lua_frame_add_path(const LuaLayout *layout, LuaFrame frame, Text *text) {
    for (uint32_t i = 1; i <= LONGEST_PATH_BYTES; i++) {
        uint8_t c = (uint8_t)field_of(layout, frame.source + i, CHARACTERS);
        if (c < ' ') {
            return;
        }
        text_add(text, "%c", c);
    }
}
