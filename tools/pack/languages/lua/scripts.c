#include "tools/pack/languages/lua/scripts.h"

#include "kernel/console/fault.h"
#include "kernel/console/scripts.h"
#include "tools/pack/files/code_files.h"
#include "tools/pack/files/shipped.h"
#include "tools/pack/files/source.h"
#include "tools/pack/languages/lua/definitions.h"

// As tools/build/lua.mk links the module, and as its scripts.c reads names.
enum { GUARD_BYTES = 4 * KIB, STACK_BYTES = 320 * KIB, LONGEST_PATH_BYTES = 1000 };

static void add_script(Buffer *scripts, const char *name, const char *path, Bytes text) {
    buffer_add_u32(scripts, (uint32_t)strlen(name));
    buffer_add_u32(scripts, (uint32_t)strlen(path));
    buffer_add_u32(scripts, text.size);
    buffer_format(scripts, "%s%s", name, path);
    buffer_add(scripts, text.data, text.size);
}

// Any bytes may be in a Lua string, so the encoding matters only where it hides the code itself.
static bool read_script(Packer *packer, const char *path, Bytes *text) {
    Buffer content;
    if (!source_read_text(packer, path, &content)) {
        return false;
    }
    *text = text_after_mark(buffer_bytes(&content));
    if (memchr(text->data, 0, min_u32(text->size, 4))) {
        return report_error(packer_where(packer, path), TEXT_IS_NOT_UTF8);
    }
    if (text->size && text->data[0] == '#') { // As the lua command does, for "#!".
        *text = bytes_of_string(heap_format("--%.*s", WORD_ARGS(*text)));
    }
    return true;
}

// Of those with one name, the game's own is found, and then that of the folder which is used last.
static void add_games(Packer *packer, const Config *config, const CodeFiles *files,
                      Buffer *scripts) {
    for (size_t i = files->scripts.count; i-- > 0;) {
        const CodeScript *script = &files->scripts.items[i];
        const char *path = path_join(config->dir, script->path);
        Bytes text;
        if (strlen(script->path) > LONGEST_PATH_BYTES || script->name[0] == ':' ||
            strpbrk(script->path, "\t\r\n")) {
            report_error(packer_where(packer, path), "`require` cannot take this name. Rename it.");
        } else if (scripts->size > SOURCE_MAX_TEXT_BYTES) {
            report_error(config_where(config), "the scripts come to over %d MiB. Remove some.",
                         SOURCE_MAX_TEXT_BYTES / MIB);
            return;
        } else if (read_script(packer, path, &text)) {
            add_script(scripts, heap_format("%s.lua", path_without_extension(script->name)),
                       script->path, text);
        }
    }
}

static void add_constants(const Assets *assets, Buffer *scripts) {
    Buffer text = {0};
    buffer_format(&text, "return {\n");
    EACH(asset, &assets->list) {
        if (!asset->is_atlas) {
            buffer_format(&text, "%s = %u,\n", asset->constant, asset->id);
        }
    }
    buffer_format(&text, "}, {\n");
    for (int i = 0; i < NAMED_COLOUR_COUNT; i++) {
        buffer_format(&text, "%s = %d,\n", NAMED_COLOURS[i].name,
                      palette_named(&assets->palette, i));
    }
    buffer_format(&text, "}\n");
    add_script(scripts, ":constants.lua", "cartty/constants.lua", buffer_bytes(&text));
}

// They are no part of the game, so nothing watches them.
static bool read_shipped(Packer *packer, const char *path, Buffer *content) {
    return source_peek(path, content) ||
           report_error(packer_where(packer, path),
                        "this part of Cartty is missing. Run `make` again, or `make install`.");
}

// Their comments and indentation would only make every cart larger and slower to start.
static Bytes without_comments(Bytes text) {
    Buffer bare = {0};
    while (text.size) {
        Bytes line = word_trim(line_take(&text));
        bool is_comment = line.size >= 2 && !memcmp(line.data, "--", 2);
        buffer_format(&bare, "%.*s\n", is_comment ? 0 : (int)line.size, line.data);
    }
    return buffer_bytes(&bare);
}

static bool add_ours(Packer *packer, const char *folder, Buffer *scripts) {
    Strings names;
    Error err;
    if (!source_peek_names(folder, &names, &err)) {
        return report_error(packer_where(packer, folder), "%s", err.message);
    }
    EACH(name, &names) {
        Buffer text;
        if (!read_shipped(packer, path_join(folder, *name), &text)) {
            return false;
        }
        add_script(scripts, heap_format(":%s", *name), path_join("cartty", *name),
                   without_comments(buffer_bytes(&text)));
    }
    return true;
}

static void add_asset(Assets *assets, const Config *config, uint32_t id, const char *constant,
                      Buffer bytes) {
    *LIST_ADD(&assets->list) = (PackedAsset){.report = config->report,
                                             .path = constant,
                                             .name = constant,
                                             .constant = constant,
                                             .id = id,
                                             .kind = ASSET_DATA,
                                             .bytes = bytes};
}

bool scripts_gather(Packer *packer, Config *config, Assets *assets, Buffer *module) {
    const char *sdk = shipped_folder(packer, "sdk");
    CodeFiles files;
    Buffer scripts = {0};
    Buffer licence;
    if (!sdk || !code_files_find(packer, &files, config) ||
        !read_shipped(packer, path_join(sdk, "lua/lua.wasm"), module) ||
        !read_shipped(packer, path_join(sdk, "lua/LICENSE"), &licence) ||
        !add_ours(packer, path_join(sdk, "lua/cartty"), &scripts)) {
        return false;
    }
    if (files.sources.count) {
        report_warning(packer_where(packer, path_join(config->dir, files.sources.items[0])),
                       "a game with a main.lua is in Lua, so its C files are left out. Rename "
                       "main.lua to make it a game in C.");
    }
    definitions_refresh(config->dir, sdk, assets);
    add_constants(assets, &scripts);
    add_games(packer, config, &files, &scripts);
    add_asset(assets, config, SCRIPTS_ASSET, "LUA_SCRIPTS", scripts);
    add_asset(assets, config, SCRIPTS_LICENCE_ASSET, "LUA_LICENCE", licence);
    config->settings.guard_bytes = GUARD_BYTES;
    config->settings.stack_bytes = STACK_BYTES;
    return packer->report.error_count == 0;
}

static Bytes take_column(Bytes *line) {
    const uint8_t *tab = memchr(line->data, '\t', line->size);
    Bytes column = {line->data, tab ? (uint32_t)(tab - line->data) : line->size};
    *line =
        bytes_slice(*line, column.size + (tab != NULL), line->size - column.size - (tab != NULL));
    return column;
}

bool scripts_check(Console *console, const Config *config) {
    if (!scripts_wake(console) || !scripts_ask(console, "check", INT64_MAX / 2)) {
        Text report = text_over(heap_take(FAULT_REPORT_BYTES, 1), FAULT_REPORT_BYTES);
        fault_report(console, &report);
        return report_error(config_where(config), "%.*s", (int)report.length - 1, report.data);
    }
    for (Bytes rest = scripts_answer(console); rest.size;) {
        Bytes line = line_take(&rest);
        Bytes path = take_column(&line);
        uint64_t number = 0;
        word_number(take_column(&line), INT32_MAX, &number);
        report_error(
            (Where){config->report, path_join(config->dir, heap_format("%.*s", WORD_ARGS(path))),
                    (int)number},
            "%.*s.%s", WORD_ARGS(line), number ? "" : " Raise `ram` under [memory] in cart.ini.");
    }
    return config->report->error_count == 0;
}
