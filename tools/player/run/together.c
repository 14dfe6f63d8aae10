#include "tools/os/clock.h"
#include "tools/os/environment.h"
#include "tools/os/memory.h"
#include "tools/os/signals.h"
#include "tools/player/run/together_state.h"
#include "tools/player/session/travel.h"

// No backend's wait ends when a message comes, so these are the longest that one lies unread.
#define PLAYING_WAIT_NS (17 * NS_PER_MS)
#define SENDING_WAIT_NS (2 * NS_PER_MS)
#define LINGER_NS (2 * NS_PER_SECOND)

static Hosting *hosting_of(const Player *player) {
    Together *together = player->together;
    return together && together->hosting.session ? &together->hosting : NULL;
}

static Visit *visit_of(const Player *player) {
    return player->together && player->together->caller.socket ? &player->together->visit : NULL;
}

static bool map_state(Player *player, Error *err) {
    player->together = player->together ? player->together : memory_map(sizeof(Together));
    return player->together || error_set(err, ERR_NO_ROOM, SESSION_NO_ROOM_TO_SHARE);
}

// A user's own name is nobody else's business, so there is none unless they give one.
static void put_name(uint8_t name[SEAT_NAME_BYTES], const Options *options) {
    const char *given = options->name ? options->name : environment_get("CARTTY_NAME");
    Scorer scorer = kiosk_scorer(options);
    seat_name_set(name, given ? bytes_of_string(given) : (Bytes){scorer.name, sizeof scorer.name});
}

static uint8_t *room_for_cart(void *user, uint32_t size_bytes) {
    (void)user;
    return memory_map(size_bytes);
}

// A terminal has one line that changes, and anything else a line for each quarter.
static void show_progress(const Download *download, int *shown) {
    bool is_terminal = outlet_is_terminal(OUTLET_MESSAGES);
    int percent = download_percent(download) / (is_terminal ? 1 : 25) * (is_terminal ? 1 : 25);
    if (download->size && percent != *shown) {
        char buffer[64];
        Text line = TEXT_OVER(buffer);
        text_add(&line, "%s" MESSAGE_PREFIX "receiving the game, ", is_terminal ? "\r" : "");
        text_add_size(&line, download->size);
        text_add(&line, ": %d%%%s", percent, is_terminal && percent < 100 ? "" : "\n");
        outlet_write(OUTLET_MESSAGES, text_bytes(&line), &(Error){0});
        *shown = percent;
    }
}

bool together_fetch_cart(Player *player, Bytes *image, Error *err) {
    const Options *options = player->options;
    if (!map_state(player, err)) {
        return false;
    }
    Caller *caller = &player->together->caller;
    NetGuest *net = &player->together->visit.net;
    *caller = (Caller){.net = net, .socket = options->line};
    if (!options->line && !caller_open_udp(caller, options->invite, err)) {
        return false;
    }
    NetGuestDesc desc = {caller_send, room_for_cart, caller, {.only_watches = options->spectate}};
    random_secret(desc.hello.token, NET_TOKEN_BYTES);
    put_name(desc.hello.name, options);
    net_guest_init(net, &desc, monotonic_ns());
    for (int shown = -1; !net_guest_cart(net).size && !net->failure.code && !signals_stop();) {
        net_guest_send(net, monotonic_ns());
        sockets_wait(&caller->socket, 1, PLAYING_WAIT_NS);
        caller_receive(caller, monotonic_ns());
        show_progress(&net->download, &shown);
    }
    net_guest_send(net, monotonic_ns());
    *image = net_guest_cart(net);
    *err = net->failure;
    if (!image->size && !err->code) {
        net_guest_leave(net, monotonic_ns());
        return error_set(err, ERR_NETWORK, "joining was interrupted.");
    }
    return image->size > 0;
}

void together_describe_session(const Player *player, SessionDesc *desc) {
    const Options *options = player->options;
    if (visit_of(player)) {
        visit_describe(desc);
    } else if (options->host) {
        desc->storage.is_shared = true;
        desc->rewinds = false;
    }
}

static bool begin_hosting(Player *player, Error *err) {
    Together *together = player->together;
    NetHostDesc desc = {.send = listener_send,
                        .user = &together->listener,
                        .takes_seat = !player->options->is_served};
    put_name(desc.name, player->options);
    together->listener.net = &together->hosting.net;
    player->display.keeps_time = true;
    return hosting_of(player) || hosting_begin(&together->hosting, &player->session, desc, err);
}

static bool check_size(const Player *player, Error *err) {
    return player->session.cart.image.size <= NET_MOST_CART_BYTES ||
           error_set(err, ERR_NO_ROOM, "%s: a cart of over 256M cannot be shared.",
                     player->options->cart);
}

static void print_links(Player *player, bool with_invite) {
    const Listener *listener = &player->together->listener;
    if (with_invite && listener->invite[0]) {
        log_result(&player->log, "invite: %s", listener->invite);
    }
    if (listener->browser_link[0]) {
        log_result(&player->log, "browsers: %s", listener->browser_link);
    }
}

bool together_begin(Player *player, Error *err) {
    const Options *options = player->options;
    if (visit_of(player)) {
        player->display.keeps_time = true;
        return visit_begin(visit_of(player), &player->session, err);
    }
    if (!options->host && !options->is_served) {
        return true;
    }
    if (!check_size(player, err) || !map_state(player, err) || !begin_hosting(player, err)) {
        return false;
    }
    Together *together = player->together;
    Listener *listener = &together->listener;
    NetHost *net = &together->hosting.net;
    together->hosting.least_players = options->is_served ? 1 : (int)options->players.value;
    if (options->is_served) {
        const uint8_t nobodys[NET_TOKEN_BYTES] = {0};
        together->owner = listener_adopt(listener, options->line, nobodys, monotonic_ns());
        net->peers[together->owner].is_owner = true;
        return true;
    }
    net->is_open = true;
    if (!listener_open_udp(listener, options->host, err) ||
        (options->browsers && !listener_open_gateway(listener, player->session.cart.image, err))) {
        return false;
    }
    print_links(player, true);
    session_show(&player->session, "Hosting. The invite is in the menu: Esc, Players");
    return true;
}

static bool listen_for_guests(Player *player, Error *err) {
    const Session *session = &player->session;
    Listener *listener = &player->together->listener;
    const char *place = environment_get("CARTTY_HOST");
    if (!player->options->kiosk) {
        return listener_open_udp(listener, place ? place : "0", err);
    }
    listener->mailbox = advert_open(&player->together->advert, &session->desc.storage.data,
                                    session->cart.checksum, err);
    return listener->mailbox != 0;
}

static bool open_game(Player *player, bool goes_on, Error *err) {
    if (!check_size(player, err) || !map_state(player, err) || !listen_for_guests(player, err)) {
        return false;
    }
    Together *together = player->together;
    if (!hosting_share_save(&player->session, goes_on, err) || !begin_hosting(player, err)) {
        socket_close(&together->listener.udp);
        socket_close(&together->listener.mailbox);
        advert_close(&together->advert);
        return false;
    }
    together->hosting.net.is_open = true;
    print_links(player, true);
    return true;
}

static bool obey(Player *player, NetOrder order, Error *err) {
    Hosting *hosting = hosting_of(player);
    bool is_open = hosting && hosting->net.is_open;
    if (order.kind == ORDER_RESTART) {
        travel_restart(&player->session);
    } else if ((order.kind == ORDER_OPEN || order.kind == ORDER_OPEN_HERE) && !is_open) {
        return open_game(player, order.kind == ORDER_OPEN_HERE, err);
    } else if (order.kind == ORDER_REMOVE && is_open) {
        listener_remove(&player->together->listener, order.peer);
        print_links(player, true);
    } else if (order.kind == ORDER_LET_BROWSERS_IN && is_open && player->together->listener.udp) {
        if (!listener_open_gateway(&player->together->listener, player->session.cart.image, err)) {
            return false;
        }
        print_links(player, false);
    }
    return true;
}

void together_order(Player *player, NetOrder order) {
    Error err;
    if (visit_of(player)) {
        net_guest_order(&visit_of(player)->net, order);
    } else if (!obey(player, order, &err)) {
        session_tell(&player->session, &err);
    }
}

void together_receive(Player *player) {
    Together *together = player->together;
    Hosting *hosting = hosting_of(player);
    int64_t now_ns = together ? monotonic_ns() : 0;
    if (visit_of(player)) {
        caller_receive(&together->caller, now_ns);
        visit_update(&together->visit, now_ns);
    } else if (hosting) {
        listener_receive(&together->listener, now_ns);
        if (hosting->net.order.kind && player->session.has_begun) {
            together_order(player, hosting->net.order);
            hosting->net.order.kind = ORDER_NONE;
        }
        hosting_update(hosting, now_ns);
        advert_update(&together->advert, &hosting->roster);
        player->session.sharing.is_over =
            player->options->is_served && !hosting->net.peers[together->owner].is_owner;
    }
}

int64_t together_send(Player *player, int64_t deadline_ns) {
    Hosting *hosting = hosting_of(player);
    Visit *visit = visit_of(player);
    if (!hosting && !visit) {
        return deadline_ns;
    }
    int64_t now_ns = monotonic_ns();
    if (visit) {
        net_guest_send(&visit->net, now_ns);
    } else {
        hosting_send(hosting, now_ns);
    }
    bool hurries = visit
                       ? !visit->net.has_ticks || visit->net.download.had.epoch != visit->net.epoch
                       : net_host_is_uploading(&hosting->net);
    return min_i64(deadline_ns, now_ns + (hurries ? SENDING_WAIT_NS : PLAYING_WAIT_NS));
}

static void see_guests_out(Together *together) {
    Hosting *hosting = &together->hosting;
    advert_close(&together->advert);
    hosting->net.has_ended = true;
    for (int64_t end_ns = monotonic_ns() + LINGER_NS;
         net_host_has_guests(&hosting->net) && monotonic_ns() < end_ns;) {
        hosting_send(hosting, monotonic_ns());
        sleep_ns(SENDING_WAIT_NS);
        listener_receive(&together->listener, monotonic_ns());
    }
    listener_close(&together->listener);
}

bool together_end(Player *player, Error *err) {
    Visit *visit = visit_of(player);
    if (hosting_of(player)) {
        see_guests_out(player->together);
    } else if (visit) {
        visit_end(visit, monotonic_ns());
        *err = visit->net.failure;
        if (net_guest_has_end(&visit->net) && !(visit->net.host.flags & HOST_IS_YOURS)) {
            log_message(&player->log, "the host's game has ended.");
        }
    }
    return !visit || !visit->net.failure.code;
}

void together_print_stats(Player *player) {
    const Together *together = player->together;
    if (together) {
        log_result(&player->log, "rollbacks: %llu", (unsigned long long)together->visit.rollbacks);
        log_result(&player->log, "net_bytes_sent: %llu",
                   (unsigned long long)together->listener.sent_bytes + together->caller.sent_bytes);
    }
}
