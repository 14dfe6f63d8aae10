#include "term/modes.h"

#include "term/device/terminfo.h"
#include "term/output/graphics.h"
#include "term/probe.h"

static bool has_reports(const Profile *profile) {
    return profile->is_ansi && !profile->is_console;
}

void modes_enter(const Profile *profile, Out *out) {
    terminfo_put(out, "smcup");
    terminfo_put(out, "civis");
    if (profile->is_ansi) {
        OUT(out, "\033[?7l"); // No wrapping: the last cell must not scroll the screen.
    } else {
        terminfo_put(out, "rmam");
    }
    if (has_reports(profile)) {
        OUT(out, "\033[?1004h\033[?1003h\033[?1006h"); // Focus, and the mouse.
    }
}

void modes_bracket_pastes(const Profile *profile, Out *out) {
    if (has_reports(profile)) {
        OUT(out, "\033[?2004h");
    }
}

void modes_switch_keys(Keys from, Keys to, Out *out) {
    // Kitty's flags: no ambiguity, releases, the base layout, every key, and the text that it
    // types.
    static const char *const ON[] = {[KEYS_AUTO] = "",
                                     [KEYS_PLAIN] = "",
                                     [KEYS_KITTY] = "\033[>31u",
                                     [KEYS_WIN32] = "\033[?9001h"};
    static const char *const OFF[] = {[KEYS_AUTO] = "",
                                      [KEYS_PLAIN] = "",
                                      [KEYS_KITTY] = "\033[<u",
                                      [KEYS_WIN32] = "\033[?9001l"};
    if (from != to) {
        out_format(out, "%s%s", OFF[from], ON[to]);
    }
}

static void set_background(uint32_t rgb, Out *out) {
    out_format(out, "\033]11;rgb:%02x/%02x/%02x\033\\", rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255);
}

void modes_darken(const Traits *traits, Out *out) {
    if (traits->darkens) {
        set_background(GRID_MARGIN_RGB, out);
    }
}

void modes_leave(const Profile *profile, const Findings *findings, const Traits *traits, Out *out) {
    if (has_reports(profile)) {
        OUT(out, "\033\\\033[?1006l\033[?1003l\033[?1004l\033[?2004l");
        probe_restore_palette(findings, out);
    }
    if (traits->darkens) {
        set_background(findings->background, out);
    }
    if (traits->graphics == GRAPHICS_KITTY) {
        OUT(out, KITTY_DELETE);
    }
    if (traits->synchronises) {
        OUT(out, "\033[?2026l");
    }
    modes_switch_keys(traits->keys, KEYS_PLAIN, out);
    if (profile->is_ansi) {
        OUT(out, "\033[m\033[r\033[?7h");
    } else {
        terminfo_put(out, "sgr0");
        terminfo_put(out, "op");
        terminfo_put(out, "smam");
    }
    terminfo_put(out, "cnorm");
    // mosh and GNU screen have no other screen to go back to, whatever terminfo says.
    if (profile->is_ansi) {
        OUT(out, "\033[H\033[J"); // Terminfo's `clear` may wipe the scrollback too.
    } else {
        terminfo_put(out, "clear");
    }
    terminfo_put(out, "rmcup");
}
