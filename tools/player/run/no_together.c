#include "tools/player/run/together.h"

#define UNUSED __attribute__((unused))

// The options have refused to host or to join, so there is nothing to do.

bool together_fetch_cart(UNUSED Player *player, UNUSED Bytes *image, UNUSED Error *err) {
    __builtin_trap();
}

bool together_begin(UNUSED Player *player, UNUSED Error *err) {
    return true;
}

int64_t together_send(UNUSED Player *player, int64_t deadline_ns) {
    return deadline_ns;
}

bool together_end(UNUSED Player *player, UNUSED Error *err) {
    return true;
}

void together_describe_session(UNUSED const Player *player, UNUSED SessionDesc *desc) {}
void together_receive(UNUSED Player *player) {}
void together_print_stats(UNUSED Player *player) {}
void together_choose(UNUSED Player *player, UNUSED int value) {}
void together_restart(UNUSED Player *player) {}
void together_fill_menu(UNUSED Player *player) {}
