#include "tools/pack/pack.h"

#include "kernel/base/hash.h"
#include "kernel/console/console.h"
#include "tools/os/environment.h"
#include "tools/os/memory.h"
#include "tools/os/scratch.h"
#include "tools/pack/files/cache.h"
#include "tools/pack/files/config_file.h"
#include "tools/pack/files/output.h"
#include "tools/pack/files/source.h"
#include "tools/pack/image.h"
#include "tools/pack/languages/c/compile.h"
#include "tools/pack/languages/c/symbols.h"
#include "tools/pack/languages/lua/scripts.h"

Console *pack_try_out(Bytes image, Cart *cart, Arena *block, Error *err) {
    Console *console = heap_take(1, sizeof *console);
    bool ok =
        cart_open(cart, image, err) && console_load(console, cart, (ConsoleHost){0}, block, err);
    return ok ? console : NULL;
}

// It takes the symbolizer longer to make than all the rest, when only an asset has changed.
static Buffer line_table(const Vm *vm, Bytes whole, const char *module, const char *scratch,
                         const Config *config, const char *cache) {
    CacheEntry entry = cache_entry(cache, path_absolute(config->dir), "lines",
                                   hash_bytes(whole.data, whole.size, 0));
    Buffer lines;
    if (!cache_recall(entry, &lines)) {
        lines = symbols_table(vm, module, scratch, config_where(config));
        if (lines.size) {
            cache_remember(entry, &lines);
        }
    }
    return lines;
}

// `scratch` is NULL for a module that was not compiled here.
static bool pack_module(Packer *packer, const Config *config, const Assets *assets,
                        const char *module, const char *scratch, const char *cache, Bytes *image) {
    Buffer file;
    // One that was compiled here is not among the game's files, and nothing should watch it.
    if (!(scratch && source_peek(module, &file)) && !source_read(packer, module, &file)) {
        return false;
    }
    Buffer code = symbols_strip(buffer_bytes(&file));
    Buffer whole = image_write(config, assets, buffer_bytes(&code), BYTES_OF(""));
    Cart cart;
    Error err;
    Arena block = block_map();
    const Console *console =
        whole.size ? pack_try_out(buffer_bytes(&whole), &cart, &block, &err) : NULL;
    if (whole.size && !console) {
        report_error(packer_where(packer, scratch ? config->dir : module), "%s", err.message);
    }
    if (console && scratch) {
        Buffer lines =
            line_table(&console->vm, buffer_bytes(&file), module, scratch, config, cache);
        heap_free(whole.data);
        whole = image_write(config, assets, buffer_bytes(&code), buffer_bytes(&lines));
    }
    block_unmap(&block);
    *image = buffer_bytes(&whole);
    return console && whole.size;
}

// So that a game which fits its limits without them still does.
static void make_room_for_checks(Settings *settings) {
    enum { BUDGETS = 4, SITES_BYTES = 256 * KIB };
    settings->instructions =
        (uint32_t)min_i64((int64_t)settings->instructions * BUDGETS, 4000000000);
    settings->ram_bytes = min_u32(settings->ram_bytes + SITES_BYTES, 64 * MIB);
}

static bool pack_c(Packer *packer, Config *config, const Assets *assets, const char *cache,
                   Bytes *image) {
    if (IS_PAGE) {
        return report_error(config_where(config),
                            "there is no main.lua, and a page cannot compile C. Add one, or "
                            "download the zip and use `cartty`.");
    }
    config->settings.guard_bytes = C_GUARD_BYTES;
    if (packer->checks) {
        make_room_for_checks(&config->settings);
    }
    Error err;
    const char *scratch = scratch_create(&err);
    if (!scratch) {
        return report_error(config_where(config), "%s", err.message);
    }
    const char *module = compile(packer, config, assets, scratch, cache);
    bool ok = module && pack_module(packer, config, assets, module, scratch, cache, image);
    scratch_remove();
    return ok;
}

static bool pack_lua(Packer *packer, Config *config, Assets *assets, Bytes *image) {
    Buffer module;
    if (!scripts_gather(packer, config, assets, &module)) {
        return false;
    }
    Buffer whole = image_write(config, assets, buffer_bytes(&module), BYTES_OF(""));
    *image = buffer_bytes(&whole);
    if (!whole.size || packer->is_tried_later) { // Loading Lua takes longer than all the rest.
        return whole.size > 0;
    }
    Cart cart;
    Error err;
    Arena block = block_map();
    Console *console = pack_try_out(*image, &cart, &block, &err);
    if (!console) {
        report_error(config_where(config), "%s", err.message);
    }
    bool ok = console && scripts_check(console, config);
    block_unmap(&block);
    return ok;
}

static bool check_folder(Where dir) {
    FileKind kind = file_info(dir.path).kind;
    if (kind == FILE_NONE) {
        return report_error(dir, "cannot open: %s. Name a game's folder.",
                            file_is_absent(dir.path) ? "No such file or directory"
                                                     : "it cannot be reached");
    }
    return kind == FILE_DIRECTORY || report_error(dir, "this is a file. Name the game's folder.");
}

bool pack_folder(Packer *packer, const char *dir, Bytes *image) {
    source_note(packer, dir);
    if (!check_folder(packer_where(packer, dir))) {
        return false;
    }
    Config config;
    Assets assets;
    config_read(packer, &config, dir);
    const char *cache = cache_open();
    assets_build(packer, &assets, &config, cache);
    output_report(packer); // Warnings need not wait for the compiler.
    if (packer->report.error_count > 0) {
        return false;
    }
    return config.code     ? pack_module(packer, &config, &assets, config.code, NULL, NULL, image)
           : config.is_lua ? pack_lua(packer, &config, &assets, image)
                           : pack_c(packer, &config, &assets, cache, image);
}
