#include "tools/pack/pack.h"

#include <errno.h>
#include <sys/stat.h>

#include "kernel/console.h"
#include "tools/pack/cache.h"
#include "tools/pack/compile.h"
#include "tools/pack/image.h"
#include "tools/pack/process.h"
#include "tools/pack/symbols.h"
#include "tools/player/block.h"

// Loads the image as a player would, so that what would fail there fails here.
static bool try_out(Bytes image, Cart *cart, Console *console, const char *blame) {
    Error err;
    return (cart_open(cart, image, &err) &&
            console_load(console, cart, (ConsoleHost){0}, block_arena(), &err)) ||
           report_error((Where){blame, 0}, "%s", err.message);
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
    Console *console = heap_take(1, sizeof *console);
    size_t mark = block_arena()->used;
    bool ok =
        whole.size && try_out(buffer_bytes(&whole), &cart, console, scratch ? config->dir : module);
    if (ok && scratch) {
        Buffer lines = symbols_table(&console->vm, module, scratch, config->dir);
        heap_free(whole.data);
        whole = image_write(config, assets, buffer_bytes(&code), buffer_bytes(&lines));
    }
    arena_rewind(block_arena(), mark);
    *image = buffer_bytes(&whole);
    return ok && whole.size;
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
    assets_build(&assets, &config, cache_open());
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
    const char *module = compile(&config, &assets, scratch);
    bool ok = module && pack_module(&config, &assets, module, scratch, image);
    scratch_remove();
    return ok;
}
