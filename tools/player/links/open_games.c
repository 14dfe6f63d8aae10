#include "tools/player/links/open_games.h"

#include "tools/os/clock.h"
#include "tools/player/links/invite.h"

#define GAMES_FOLDER ".open"

static FileName name_of(const OpenGame *game) {
    FileName name;
    Text text = TEXT_OVER(name.text);
    text_add_code(&text, game, sizeof *game);
    return name;
}

Socket advert_open(Advert *advert, const Folder *data, uint64_t cart, Error *err) {
    *advert = (Advert){folder_within(data, GAMES_FOLDER),
                       {.id = (uint32_t)random_number() | 1, .cart = cart}};
    return folder_make(&advert->folder, err)
               ? mailbox_open(advert->folder.path.text, name_of(&advert->game).text, err)
               : 0;
}

void advert_update(Advert *advert, const Roster *roster) {
    OpenGame game = {.id = advert->game.id, .cart = advert->game.cart};
    for (int i = 0; i < roster->count; i++) {
        game.players += roster->members[i].seat != NET_NO_SEAT;
    }
    game.watchers = roster->count - game.players;
    memcpy(game.name, roster->members[0].name, roster->count ? SEAT_NAME_BYTES : 0);
    if (game.id && memcmp(&game, &advert->game, sizeof game) != 0 &&
        folder_move(&advert->folder, name_of(&advert->game).text, &advert->folder,
                    name_of(&game).text, &(Error){0})) {
        advert->game = game;
    }
}

void advert_close(Advert *advert) {
    if (advert->game.id) {
        folder_remove(&advert->folder, name_of(&advert->game).text);
        advert->game.id = 0;
    }
}

typedef struct {
    Folder folder;
    OpenGames *games;
} Search;

static void consider(void *user, const char *name) {
    const Search *search = user;
    OpenGames *games = search->games;
    OpenGame game;
    bool is_stale = false;
    if (!code_read(bytes_of_string(name), &game, sizeof game)) {
        return;
    }
    Socket mailbox = mailbox_reach(search->folder.path.text, name, &is_stale);
    if (is_stale) {
        folder_remove(&search->folder, name);
    } else if (mailbox && games->count < OPEN_GAMES) {
        int place = games->count++;
        for (; place > 0 && games->all[place - 1].id > game.id; place--) {
            games->all[place] = games->all[place - 1];
        }
        games->all[place] = game;
    }
    socket_close(&mailbox);
}

void open_games_list(const Folder *data, OpenGames *games) {
    Search search = {folder_within(data, GAMES_FOLDER), games};
    games->count = 0;
    folder_list(&search.folder, consider, &search);
}

// None if it has ended, or its name has just changed.
static Socket reach(const Folder *data, uint32_t id) {
    Folder folder = folder_within(data, GAMES_FOLDER);
    OpenGames games;
    open_games_list(data, &games);
    for (const OpenGame *game = games.all; game < games.all + games.count; game++) {
        if (game->id == id) {
            return mailbox_reach(folder.path.text, name_of(game).text, &(bool){false});
        }
    }
    return 0;
}

bool open_game_join(const Folder *data, uint32_t id, Socket socket, const char *guest, Error *err) {
    uint8_t token[NET_TOKEN_BYTES] = {0};
    if (guest) {
        seal_hash(token, sizeof token, bytes_of_string(guest), NULL);
    }
    Socket mailbox = reach(data, id);
    mailbox = mailbox ? mailbox : reach(data, id);
    bool ok = mailbox && socket_hand_over(mailbox, socket, (Bytes){token, sizeof token});
    socket_close(&mailbox);
    return ok || error_set(err, ERR_NETWORK, "that game has ended.");
}
