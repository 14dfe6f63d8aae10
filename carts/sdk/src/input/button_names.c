#include <cartty.h>
#include <string.h>

enum { PLAYERS = 4, BUTTONS = CT_SELECT + 1, NAME_BYTES = 12 };

const char *ct_button_name(int player, CtButton button) {
    static char names[PLAYERS][BUTTONS][NAME_BYTES];
    if ((unsigned)player >= PLAYERS || (unsigned)button >= BUTTONS) {
        return "";
    }
    char *name = names[player][button];
    name[ct_read_button_name(player, button, name, NAME_BYTES - 1)] = '\0';
    return name;
}

const char *ct_directions_name(int player) {
    static const CtButton ORDER[] = {CT_UP, CT_LEFT, CT_DOWN, CT_RIGHT};
    static char names[PLAYERS][4 * NAME_BYTES];
    if ((unsigned)player >= PLAYERS) {
        return "";
    }
    const char *each[4];
    const char *gap = "";
    for (int i = 0; i < 4; i++) {
        each[i] = ct_button_name(player, ORDER[i]);
        gap = each[i][0] && each[i][1] >= ' ' && each[i][1] <= '~' ? "/" : gap; // For a word.
    }
    char *all = names[player];
    char *end = all;
    for (int i = 0; i < 4; i++) {
        end = stpcpy(stpcpy(end, i ? gap : ""), each[i]);
    }
    return strcmp(all, "↑←↓→") == 0 ? "Arrows" : all;
}
