// One executable: a player with the cart inside.
#include "tools/cli/export.h"
#include "tools/os/new_file.h"
#include "tools/os/print.h"
#include "tools/pack/files/shipped.h"
#include "tools/pack/files/source.h"
#include "tools/player/run/inside.h"

// It may be for another CPU, so it cannot be asked. It is known by its help, which is put together
// here so that this program does not pass for one.
static bool is_player(Bytes program) {
    const char *help = heap_format("usage: %s CART", "cartty-play");
    return program.size > 4 && get_u32(program.data) == TAG(0x7F, 'E', 'L', 'F') &&
           memmem(program.data, program.size, help, strlen(help));
}

static bool write_program(const char *path, Bytes program, Error *err) {
    bool replaces_game = file_info(path).size_bytes > 0;
    NewFile file;
    if (!new_file_open(&file, path, err)) {
        return false;
    }
    if (!replaces_game) {
        new_file_make_executable(&file);
    }
    new_file_write(&file, program.data, program.size);
    return new_file_commit(&file, err);
}

bool export_native(Packer *packer, const Cart *cart, const char *player, const char *path) {
    Buffer game = {0};
    player = player ? player : shipped_folder(packer, "cartty-play");
    if (!player || !source_read(packer, player, &game)) {
        return false;
    }
    if (!is_player(buffer_bytes(&game))) {
        return report_error(
            packer_where(packer, player),
            "this is not a Cartty player. Name a cartty-play that `make player` built.");
    }
    if (files_are_same(player, path)) {
        return report_error(packer_where(packer, path),
                            "the game would replace its player. Write to another file.");
    }
    Bytes earlier;
    if (inside_find(buffer_bytes(&game), &earlier)) {
        return report_error(packer_where(packer, player),
                            "this player has a cart inside already. Name a bare cartty-play.");
    }
    buffer_align(&game, INSIDE_ALIGN);
    uint32_t start = (uint32_t)game.size;
    buffer_add(&game, cart->image.data, cart->image.size);
    buffer_add_u32(&game, start);
    buffer_add(&game, INSIDE_MAGIC, INSIDE_MAGIC_BYTES);
    if (game.size > CART_MAX_BYTES) {
        return report_error(packer_where(packer, path),
                            "the player and the cart come to over 1G. Ship them apart.");
    }
    Error err;
    return write_program(path, buffer_bytes(&game), &err) || !print_error(&err);
}
