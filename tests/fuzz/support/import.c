#include "tests/fuzz/support/import.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "gfx/paint.h"
#include "tools/os/posix/descriptor.h"
#include "tools/pack/files/config_file.h"
#include "tools/pack/image.h"

// Made by run.sh.
static const char *folder(void) {
    const char *dir = getenv("CARTTY_FUZZ_GAME");
    ENSURE(dir);
    return dir;
}

static void draw_assets(const Cart *cart) {
    enum { SIDE = 32, STRIDE = SIDE + CANVAS_PADDING };
    static uint8_t pixels[SIDE * STRIDE];
    Painter painter = painter_plain((Canvas){pixels, SIDE, SIDE, STRIDE}, blit_best_path());
    for (uint32_t i = 0; i < asset_count(cart); i++) {
        Asset asset = asset_at(cart, i);
        if (asset.kind == ASSET_MAP) {
            Map map = map_of(asset.bytes);
            MapView view = {.cart = cart, .map = map, .cells = map.cell_table, .time_ms = 150};
            paint_map(&painter, &view, (MapSpan){0, map.is.layer_count}, (Point){-1, 2});
        } else if (asset.kind == ASSET_FONT) {
            Font font = font_in(cart, asset.id);
            paint_text(&painter, &font, BYTES_OF("AB \té?"), (Point){1, 1}, 1);
        }
    }
}

int fuzz_import(const char *name, const uint8_t *data, size_t size) {
    const char *path = path_join(folder(), name);
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    ENSURE(fd >= 0 && write_all(fd, data, size) && close(fd) == 0);
    Packer packer = {0};
    Config config;
    Assets assets;
    config_read(&packer, &config, folder());
    if (strcmp(name, "cart.ini") != 0) {
        config.settings.mode = SCREEN_CELLS; // Which allows every kind of asset.
        config.settings.height = SCREEN_MAX_ROWS;
    }
    config.palette = strcmp(name, "palette") ? config.palette : path;
    assets_build(&packer, &assets, &config, NULL);
    if (packer.report.error_count == 0) {
        Buffer image = image_write(&config, &assets, BYTES_OF(""), BYTES_OF(""));
        Cart cart;
        Error err;
        ENSURE(cart_open(&cart, buffer_bytes(&image), &err));
        draw_assets(&cart);
    }
    unlink(path);
    heap_free_all();
    return 0;
}
