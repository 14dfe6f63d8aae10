#include "tools/pack/pack.h"

#include <errno.h>
#include <sys/stat.h>

#include "kernel/console.h"
#include "tools/pack/files/cache.h"
#include "tools/pack/languages/c/compile.h"
#include "tools/pack/image.h"
#include "tools/pack/languages/c/scratch.h"
#include "tools/pack/languages/c/symbols.h"
#include "tools/os/memory.h"

const Console *pack_try_out(Bytes image, Cart *cart, Arena *block, Error *err) {
    Console *console = heap_take(1, sizeof *console);
    bool ok = cart_open(cart, image, err) &&
              console_load(console, cart, (ConsoleHost){0}, block, err);
    return ok ? console : NULL;
}

// `scratch` is NULL for a module that was not compiled here.
static bool pack_module(const Config *config, const Assets *assets, const char *module,
                        const char *scratch, Bytes *image) {
    Buffer file;
    if (!source_read(module, &file)) {
        return false;
    }
    Buffer code = symbols_strip(buffer_bytes(&file));
    Buffer whole = image_write(config, assets, buffer_bytes(&code), BYTES_OF(""));
    Cart cart;
    Error err;
    Arena block = block_map();
    const Console *console = whole.size ? pack_try_out(buffer_bytes(&whole), &cart, &block, &err) : NULL;
    if (whole.size && !console) {
        report_error((Where){scratch ? config->dir : module, 0}, "%s", err.message);
    }
    if (console && scratch) {
        Buffer lines = symbols_table(&console->vm, module, scratch, config->dir);
        heap_free(whole.data);
        whole = image_write(config, assets, buffer_bytes(&code), buffer_bytes(&lines));
    }
    block_unmap(&block);
    *image = buffer_bytes(&whole);
    return console && whole.size;
}

static bool check_folder(const char *dir) {
    struct stat status;
    if (stat(dir, &status) != 0) {
        return report_error((Where){dir, 0}, "cannot open: %s. Name a game's folder.",
                            strerror(errno));
    }
    return S_ISDIR(status.st_mode) ||
           report_error((Where){dir, 0}, "this is a file. Name the game's folder.");
}

bool pack_folder(const char *dir, Bytes *image) {
    report_reset();
    if (!check_folder(dir)) {
        return false;
    }
    Config config;
    Assets assets;
    config_read(&config, dir);
    const char *cache = cache_open();
    assets_build(&assets, &config, cache);
    if (report_error_count() > 0) {
        return false;
    }
    if (config.code) {
        return pack_module(&config, &assets, config.code, NULL, image);
    }
    config.settings.guard_bytes = C_GUARD_BYTES;
    const char *scratch = scratch_create();
    if (!scratch) {
        return false;
    }
    const char *module = compile(&config, &assets, scratch, cache);
    bool ok = module && pack_module(&config, &assets, module, scratch, image);
    scratch_remove();
    return ok;
}
