#include "tools/player/storage/claim.h"

#include <sodium.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "tools/player/ask.h"
#include "tools/player/environment.h"
#include "tools/player/storage/owners.h"
#include "tools/player/words.h"

enum { BUILD_HASH_BYTES = 32 };

Folder claim_data_folder(const Options *options) {
    Folder folder;
    Text path = TEXT_OVER(folder.path.text);
    if (options->data) {
        text_add(&path, "%s", options->data);
    } else if (environment_add_folder(&path, "XDG_DATA_HOME", ".local/share")) {
        text_add(&path, "/cartty");
    }
    return folder;
}

static void add_build(Text text, const Cart *cart) {
    uint8_t hash[BUILD_HASH_BYTES];
    crypto_generichash_blake2b(hash, sizeof hash, cart->image.data, cart->image.size, NULL, 0);
    for (size_t i = 0; i < sizeof hash; i++) {
        text_add(&text, "%02x", hash[i]);
    }
}

// A cart's own name is not followed, so that a link which is pointed at each new version is one
// place. A stream has none, since any cart may come through /dev/stdin.
static Path place_of(const Player *player) {
    const char *path = player->path;
    Path place = {0};
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode) || player->options->is_exported) {
        return realpath(path, place.text) ? place : (Path){0};
    }
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    Text text = TEXT_OVER(place.text);
    text_add(&text, "%.*s.", (int)(name - path), path);
    Folder folder;
    const char *real = realpath(place.text, folder.path.text);
    bool is_stream = !real || !S_ISREG(status.st_mode) || !strcmp(real, "/dev") ||
                     !strncmp(real, "/proc/", strlen("/proc/"));
    return is_stream ? (Path){0} : folder_file(&folder, name);
}

// Zero when the player left.
static int choose_game(Player *player, const Standing *standing) {
    const Options *options = player->options;
    if (standing->known) {
        return standing->known;
    }
    if (options->kiosk) {
        return standing->unowned && !options->has_namesake ? standing->unowned : GAME_NEW;
    }
    if (standing->named || !standing->question.count) {
        return standing->named ? standing->named : GAME_NEW;
    }
    int answer = ask(player, &standing->question);
    return answer < 0 ? 0 : standing->games[answer];
}

bool claim_folder(Player *player, const Cart *cart, Arena *arena, Folder *folder, Error *err) {
    const Options *options = player->options;
    char build[2 * BUILD_HASH_BYTES + 1];
    add_build(TEXT_OVER(build), cart);
    Path place = place_of(player);
    Claimant claimant = {cart, build, place.text};
    Folder data = claim_data_folder(options);
    Folder root = folder_within(&data, "%.*s", WORD_ARGS(cart->id));
    Standing standing;
    if (!owners_look(&root, &claimant, arena, &standing, err)) {
        return false;
    }
    // Nothing is recorded, so that trying a cart on the player's own folder gives it no rights.
    if (options->data && !options->kiosk) {
        *folder = owners_folder(&root, max_int(standing.known, 1));
        return true;
    }
    int game = choose_game(player, &standing);
    if (!game) {
        return error_set(err, ERR_NONE, "%s", "");
    }
    if (!owners_claim(&root, &claimant, arena, &game, err)) {
        return false;
    }
    *folder = owners_folder(&root, game);
    if (options->kiosk && standing.unowned && standing.unowned != game) {
        Folder shared = owners_folder(&root, standing.unowned);
        guests_bring_over(&shared, folder, cart);
    }
    return true;
}
