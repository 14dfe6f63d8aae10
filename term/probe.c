#include "term/probe.h"

#include <ctype.h>
#include <stdlib.h>

#include "term/output/palette.h"

// Some terminals answer questions about their palette but ignore changes, so set one and read it
// back.
enum { TRIAL_INK = 201, TRIAL_RGB = 0x174B8D, IS_KNOWN = 1 << 24 };

static void ask_for_palette(Out *out) {
    for (int ink = 0; ink < KEPT_COLOURS; ink++) {
        out_format(out, "\033]4;%d;?\033\\", ink);
    }
}

void probe_ask(const Profile *profile, Out *out) {
    if (profile->locale != LOCALE_OTHER) {
        OUT(out, "\033[H▀\033[6n\r\U0001FB00\033[6n\r\U0001CD00\033[6n\r\033[K");
    }
    if (!profile->is_console) {
        OUT(out, "\033[>q\033[>c\033[?u\033[?2026$p\033[?9001$p\033[16t\033[?1;1;0S");
        OUT(out, "\033[38;2;1;2;3m\033P$qm\033\\\033[m");
        // Before and after a reset, to learn what a theme has changed.
        ask_for_palette(out);
        OUT(out, "\033]104\033\\");
        ask_for_palette(out);
        palette_define(out, TRIAL_INK, TRIAL_RGB);
        out_format(out, "\033]4;%d;?\033\\\033]104;%d\033\\", TRIAL_INK, TRIAL_INK);
    }
    if (!profile->is_console && !profile->is_relayed) {
        // Those would answer the first too late, and take the second for a new title.
        OUT(out, "\033]11;?\033\\\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\");
    }
    OUT(out, "\033[5n\033[c");
}

// Three fields of one to four hex digits, with slashes between.
static bool parse_rgb(const char *text, uint32_t *rgb) {
    *rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        size_t digits = strspn(text, "0123456789abcdefABCDEF");
        if (digits < 1 || digits > 4 || (channel < 2 && text[digits] != '/')) {
            return false;
        }
        uint32_t full = (1U << 4 * digits) - 1;
        *rgb = *rgb << 8 | (((uint32_t)strtoul(text, NULL, 16) & full) * 255 + full / 2) / full;
        text += digits + 1;
    }
    return true;
}

// "11;rgb:...", or "4;INK;rgb:...". tmux before 3.6 leaves the ink out.
static void take_colour(Findings *findings, const char *text) {
    const char *value = strstr(text, "rgb:");
    uint32_t rgb = 0;
    if (!value || !parse_rgb(value + 4, &rgb)) {
        return;
    }
    if (!strncmp(text, "11;", 3)) {
        findings->background = rgb | IS_KNOWN;
    }
    if (strncmp(text, "4;", 2) != 0) {
        return;
    }
    long ink = isdigit((unsigned char)text[2]) ? strtol(text + 2, NULL, 10) : TRIAL_INK;
    if (ink < KEPT_COLOURS) {
        findings->palette[findings->palette[0][ink] != 0][ink] = rgb | IS_KNOWN;
    }
    findings->sets_palette |= ink == TRIAL_INK && rgb_distance(rgb, TRIAL_RGB) <= 9;
}

static void take_string(Findings *findings, uint32_t opener, const char *text) {
    if (opener == ']') {
        take_colour(findings, text);
    } else if (opener == '_') {
        findings->has_kitty_graphics |= !strcmp(text, "Gi=31;OK");
    } else if (!strncmp(text, ">|", 2)) {
        Text version = TEXT_OVER(findings->version);
        text_add_printable(&version, bytes_of_string(text + 2));
    } else if (!strncmp(text, "1$r", 3)) {
        findings->has_true_colour |= strstr(text, "1:2:3") || strstr(text, "1;2;3");
    }
}

static void take_attributes(Findings *findings, const Token *token) {
    enum { SIXEL = 4 };
    for (int i = 1; i < token->count; i++) {
        findings->has_sixel |= token->params[i][0] == SIXEL;
    }
    findings->is_complete = true;
}

static bool take_private_report(Findings *findings, const Token *token) {
    int first = token->params[0][0];
    int second = token->params[1][0];
    bool can_be_set = second == 1 || second == 2;
    switch (token->code) {
    case 'c': take_attributes(findings, token); return true;
    case 'u': findings->has_kitty_keys = true; return true;
    case 'S':
        findings->sixel_colours = first == 1 && second == 0 ? token->params[2][0] : 0;
        return true;
    case 'y':
        findings->synchronises |= first == 2026 && can_be_set;
        findings->has_win32_keys |= first == 9001 && can_be_set;
        return true;
    default: return false;
    }
}

bool probe_take(Findings *findings, const Token *token) {
    if (token->kind == TOKEN_STRING) {
        take_string(findings, token->code, token->text);
        return true;
    }
    if (token->kind != TOKEN_CSI) {
        return false;
    }
    if (token->marker == '?') {
        return take_private_report(findings, token);
    }
    if (token->marker == '>' && token->code == 'c') {
        for (size_t i = 0; i < COUNT_OF(findings->model); i++) {
            findings->model[i] = token->params[i][0];
        }
    } else if (token->code == 'R' && findings->positions < (int)COUNT_OF(findings->widths)) {
        findings->widths[findings->positions++] = token->params[1][0] - 1;
    } else if (token->code == 't' && token->params[0][0] == 6) {
        findings->cell_pixels = (Point){token->params[2][0], token->params[1][0]};
    } else if (token->code == 'n') {
        findings->acknowledges = true;
    } else {
        return false;
    }
    return true;
}

void probe_restore_palette(const Findings *findings, Out *out) {
    OUT(out, "\033]104\033\\");
    for (uint32_t ink = 0; ink < KEPT_COLOURS; ink++) {
        if (findings->palette[0][ink] != findings->palette[1][ink]) {
            palette_define(out, ink, findings->palette[0][ink] & ~(uint32_t)IS_KNOWN);
        }
    }
}
