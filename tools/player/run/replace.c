#include "tools/player/run/replace.h"

#include "tools/os/memory.h"
#include "tools/player/input/controls.h"
#include "tools/player/run/keys.h"

static bool looks_the_same(const Cart *a, const Cart *b) {
    const Settings *x = &a->settings;
    const Settings *y = &b->settings;
    return x->mode == y->mode && x->width == y->width && x->height == y->height &&
           x->hold_ms == y->hold_ms && x->steering == y->steering &&
           bytes_equal(a->title, b->title);
}

static bool reopen_display(Player *player, Arena *block, Error *err) {
    Display *display = &player->display;
    if (display->desk) {
        block_unmap(block);
        *block = screen_block_map();
        return display->desk->change_cart(display->self, &player->session.cart, block, err);
    }
    display_close(display);
    block_unmap(block);
    *block = screen_block_map();
    input_release_all(player_queue(player));
    return display_open(&player->display, player->options, &player->session.cart, block,
                        &player->log, err);
}

static bool bind_again(Player *player, Error *err) {
    const Session *session = &player->session;
    input_release_all(player_queue(player));
    return !session->desc.is_live || controls_load(player_queue(player), &player->bindings,
                                                   session->cart.keys, session->arena, err);
}

static void let_go_of_cart(Player *player, const Cart *next) {
    Session *session = &player->session;
    Error unsaved;
    player->has_failed |= !recording_cut(&player->recording, session, "the reload");
    keys_tell_of_clip(player, true);
    if (!session_close(session, &unsaved)) {
        session_tell(session, &unsaved);
    }
    if (gif_recorder_end_for(&player->gif, next)) {
        log_message(&player->log,
                    "%s: the GIF ends here, since the screen or the tick rate has changed.",
                    player->options->gif);
    }
    speaker_hold(&player->speaker);
}

bool player_replace_cart(Player *player, Replacement *memory, const Cart *cart, Bytes state,
                         Error *err) {
    Session *session = &player->session;
    bool keeps_display = looks_the_same(&session->cart, cart);
    bool keeps_keys = bytes_equal(session->cart.keys, cart->keys);
    bool keeps_code = console_has_code_of(&session->console, cart);
    let_go_of_cart(player, cart);
    block_unmap(&memory->for_cart);
    Arena *block = keeps_code ? &memory->for_cart : &memory->for_code;
    block_unmap(block);
    *block = block_map();
    bool is_loaded = session_reload(session, cart, keeps_code, block, err);
    speaker_resume(&player->speaker);
    mixer_init(&player->wav.mixer, &session->cart, MIXER_RATE);
    menu_close(&player->menu);
    return is_loaded && (keeps_keys || bind_again(player, err)) &&
           (keeps_display || reopen_display(player, &memory->for_display, err)) &&
           session_begin_again(session, display_screen(&player->display), state, err);
}
