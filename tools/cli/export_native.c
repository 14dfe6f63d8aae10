// One executable: a stripped player, with the licences and the cart inside.
#include "kernel/console/scripts.h"
#include "tools/cli/elf.h"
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
    return memmem(program.data, program.size, help, strlen(help));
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

static bool add_licences(Packer *packer, const Cart *cart, bool is_static, Buffer *text) {
    const char *const names[] = {"game.txt", "program.txt", is_static ? "static.txt" : NULL};
    const char *dir = shipped_folder(packer, "sdk/licences");
    for (size_t i = 0; i < COUNT_OF(names) && names[i]; i++) {
        Buffer part = {0};
        if (!dir || !source_read(packer, path_join(dir, names[i]), &part)) {
            return false;
        }
        buffer_add(text, part.data, part.size);
    }
    int index = asset_find(cart, SCRIPTS_LICENCE_ASSET);
    Asset lua = index < 0 ? (Asset){0} : asset_at(cart, (uint32_t)index);
    if (lua.kind == ASSET_DATA) {
        buffer_format(text, "\n==== Lua ====\n\n");
        for (Bytes rest = lua.bytes; rest.size; rest = bytes_slice(rest, 1, rest.size - 1)) {
            bool is_plain = *rest.data == '\n' || (*rest.data >= ' ' && *rest.data <= '~');
            buffer_add(text, is_plain ? (const char *)rest.data : "?", 1); // It goes to a terminal.
        }
    }
    return true;
}

// As inside.h describes.
static void add_inside(Buffer *game, Buffer licences, const Cart *cart) {
    buffer_add_u32(&licences, (uint32_t)licences.size);
    buffer_add(game, NULL, -(game->size + licences.size) % INSIDE_ALIGN);
    buffer_add(game, licences.data, licences.size);
    uint32_t start = (uint32_t)game->size;
    buffer_add(game, cart->image.data, cart->image.size);
    buffer_add_u32(game, start);
    buffer_add(game, INSIDE_MAGIC, INSIDE_MAGIC_BYTES);
}

bool export_native(Packer *packer, const Cart *cart, const char *player, const char *path) {
    Buffer file = {0};
    Stripped program;
    player = player ? player : shipped_folder(packer, "cartty-play");
    if (!player || !source_read(packer, player, &file)) {
        return false;
    }
    if (!elf_strip(buffer_bytes(&file), &program) || !is_player(buffer_bytes(&program.bytes))) {
        return report_error(
            packer_where(packer, player),
            "this is not a Cartty player. Name a cartty-play that `make player` built.");
    }
    if (files_are_same(player, path)) {
        return report_error(packer_where(packer, path),
                            "the game would replace its player. Write to another file.");
    }
    Bytes earlier;
    if (inside_find(buffer_bytes(&file), &earlier)) {
        return report_error(packer_where(packer, player),
                            "this player has a cart inside already. Name a bare cartty-play.");
    }
    Buffer licences = {0};
    if (!add_licences(packer, cart, program.is_static, &licences)) {
        return false;
    }
    Buffer game = program.bytes;
    add_inside(&game, licences, cart);
    if (game.size > CART_MAX_BYTES) {
        return report_error(packer_where(packer, path),
                            "the player and the cart come to over 1G. Ship them apart.");
    }
    Error err;
    return write_program(path, buffer_bytes(&game), &err) || !print_error(&err);
}
