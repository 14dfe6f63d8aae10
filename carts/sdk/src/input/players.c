#include <cartty.h>

const char *ct_player_name(int player) {
    enum { PLAYERS = 4 };
    static char names[PLAYERS][CT_NAME_MAX + 1];
    if ((unsigned)player >= PLAYERS) {
        return "";
    }
    names[player][ct_read_player_name(player, names[player], CT_NAME_MAX)] = '\0';
    return names[player];
}
