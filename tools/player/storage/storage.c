#include "tools/player/storage/storage.h"

#include "tools/player/ask.h"
#include "tools/player/clocks.h"
#include "tools/player/deck.h"
#include "tools/player/output.h"
#include "tools/player/storage/claim.h"
#include "tools/player/words.h"

#define SEAT_LOOK_NS (100 * NS_PER_MS)

static void tell(Player *player, const char *news) {
    Error err;
    error_set(&err, ERR_NONE, "%s", news);
    deck_tell_error(player, &err);
}

// A kiosk's guest gets the newest earlier save, and is told. A newer Cartty's save is for the
// kiosk's owner to deal with.
static bool mend_save(Player *player, Error *err) {
    bool is_kiosk = player->options->kiosk;
    if (err->code == ERR_FILE ||
        (is_kiosk ? err->code == ERR_STORED_VERSION : !player_is_live(player))) {
        return false;
    }
    output_error(err);
    EarlierList list = earlier_list(&player->folder);
    Question question = question_of_damage(err, &list);
    int answer = is_kiosk ? 0 : ask(player, &question);
    return answer < 0 ? error_set(err, ERR_NONE, "%s", "")
                      : keeper_restore(player->keeper,
                                       answer < list.count ? &list.all[answer] : NULL, err);
}

static void enter_guest(Player *player, const char *name) {
    const Options *options = player->options;
    Guest *guest = &player->guest;
    *guest = (Guest){
        .data = claim_data_folder(options),
        .own = guest_folder(&player->game_folder, name),
        .most_saves = options->guest_saves.given ? options->guest_saves.value : KIOSK_GUEST_SAVES,
    };
    player->folder = guest->own;
    if (kiosk_guest_is_one_person(options)) {
        Folder root = folder_within(&guest->data, "%.*s", WORD_ARGS(player->cart.id));
        guest_take_seat(guest, &root);
    }
    new_files_sweep(player->folder.path.text);
    Error err;
    if (!guest_has_room(guest, &err)) {
        deck_tell_error(player, &err);
    }
}

static bool open_save(Player *player, Error *err) {
    const Options *options = player->options;
    const char *guest = options->kiosk ? kiosk_guest(options) : NULL;
    if (guest) {
        enter_guest(player, guest);
    } else if (options->kiosk) {
        deck_tell(player, "This arcade does not know who you are, so it keeps no save for you");
    }
    player->keeper =
        keeper_take(player->arena, &player->cart, &player->folder, guest ? &player->guest : NULL);
    if (!arena_check(player->arena, err)) {
        return false;
    }
    return !options_keep_files(options) || (options->kiosk && !guest) ||
           ((keeper_read(player->keeper, err) || mend_save(player, err)) &&
            keeper_start(player->keeper, err));
}

bool storage_open(Player *player, Error *err) {
    const Options *options = player->options;
    const Console *console = &player->console;
    bool keeps_files = options_keep_files(options);
    player->keeper = NULL;
    if (keeps_files &&
        !claim_folder(player, &player->cart, player->arena, &player->game_folder, err)) {
        return false;
    }
    new_files_sweep(player->game_folder.path.text);
    player->folder = options->kiosk ? (Folder){0} : player->game_folder;
    return (!console_uses_save(console) || options->replay || open_save(player, err)) &&
           (!console_uses_scores(console) || !keeps_files ||
            scoreboard_open(&player->scoreboard, &player->cart, &player->game_folder,
                            kiosk_scorer(options), err));
}

bool storage_peek(Player *player, const Cart *cart, Arena *arena, Bytes *save, Error *err) {
    Folder folder = {0};
    if (options_keep_files(player->options) && !claim_folder(player, cart, arena, &folder, err)) {
        return false;
    }
    Keeper *keeper = keeper_take(arena, cart, &folder, NULL);
    bool ok = arena_check(arena, err) && keeper_read(keeper, err);
    *save = keeper_newest(keeper);
    return ok;
}

// After a failure the newest is still what this run saved, and the next write meets the trouble.
Bytes storage_newest(Player *player) {
    if (player->keeper && player->keeper->background.is_running) {
        keeper_read(player->keeper, &(Error){0});
    }
    return keeper_newest(player->keeper);
}

void storage_collect(Player *player) {
    keeper_collect(player->keeper, &player->console);
    scoreboard_collect(&player->scoreboard, &player->console);
}

static void make_way(Player *player) {
    if (!player->was_cut_off) {
        output_message("you have connected again, so the game has ended here.");
        player->was_cut_off = player->display.inbox.quit = true;
    }
}

static void tell_of_saves(Player *player) {
    for (KeeperNews news = KEPT_NOTHING; (news = keeper_take_news(player->keeper));) {
        if (news == KEPT_FROM_TRAVEL) {
            deck_tell(player, "The save from before is kept: see Earlier saves in the menu");
        } else if (news == KEPT_OWN) {
            make_way(player);
        } else {
            tell(player, news == KEPT_FROM_COPY ? SAVE_COPY_NEWS : SAVE_ASIDE_NEWS);
        }
    }
}

void storage_update(Player *player) {
    Error err;
    if ((player->keeper && background_has_failed(&player->keeper->background, &err)) ||
        background_has_failed(&player->scoreboard.background, &err)) {
        deck_tell_error(player, &err);
    }
    tell_of_saves(player);
    if (player->guest.has_seat && monotonic_ns() >= player->seat_look_ns) {
        player->seat_look_ns = monotonic_ns() + SEAT_LOOK_NS;
        if (guest_seat_is_wanted(&player->guest)) {
            make_way(player);
        }
    }
}

bool storage_close(Player *player, Error *err) {
    Error of_scores;
    bool has_scores = scoreboard_close(&player->scoreboard, &of_scores);
    bool has_save = keeper_close(player->keeper, err);
    tell_of_saves(player);
    if (has_save) {
        *err = of_scores;
    }
    return has_save && has_scores;
}
