#include "term/traits.h"

#include <stdlib.h>
#include <strings.h>

enum { NEVER = INT32_MAX };

// No question reveals which characters a terminal can draw, so these go by its name and version.
static GlyphSet glyphs_by_name(const Profile *profile, const Findings *findings) {
    static const struct {
        const char *name;
        int octants_since; // Major times 100, plus minor.
    } KNOWN[] = {{"kitty", 40},      {"foot", 120},  {"ghostty", 102},
                 {"WezTerm", NEVER}, {"VTE", NEVER}, {"alacritty", NEVER}};
    const char *name = *findings->version ? findings->version : profile->name;
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (!strncasecmp(name, KNOWN[i].name, strlen(KNOWN[i].name))) {
            char *end = NULL;
            long major = strtol(name + strcspn(name, "0123456789"), &end, 10);
            long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
            bool is_recent =
                major < 100 && minor < 100 && major * 100 + minor >= KNOWN[i].octants_since;
            return is_recent ? GLYPHS_OCTANTS : GLYPHS_SEXTANTS;
        }
    }
    return profile->is_console ? GLYPHS_HALF : GLYPHS_QUADRANTS;
}

static void decide_glyphs(Traits *traits, const Profile *profile, const Findings *findings) {
    int half_width = findings->widths[0];
    bool is_measured = findings->positions > 0;
    traits->has_wide = profile->locale == LOCALE_UTF8
                           ? !is_measured || half_width <= 2
                           : profile->locale == LOCALE_UNSET && is_measured && half_width <= 2;
    // Where ambiguous characters are wide, so are the blocks.
    traits->glyphs = !traits->has_wide || (is_measured && half_width != 1)
                         ? GLYPHS_ASCII
                         : glyphs_by_name(profile, findings);
    if (traits->glyphs == GLYPHS_OCTANTS && findings->widths[2] != 1) {
        traits->glyphs = GLYPHS_SEXTANTS;
    }
    if (traits->glyphs == GLYPHS_SEXTANTS && findings->widths[1] != 1) {
        traits->glyphs = GLYPHS_QUADRANTS;
    }
    traits->graphics = findings->has_kitty_graphics ? GRAPHICS_KITTY
                       : findings->has_sixel        ? GRAPHICS_SIXEL
                                                    : GRAPHICS_NONE;
}

static Colours colours_by_count(int count) {
    return count >= 256  ? COLOURS_256
           : count >= 16 ? COLOURS_16
           : count >= 8  ? COLOURS_8
                         : COLOURS_NONE;
}

static Colours decide_colours(const Profile *profile, const Findings *findings) {
    if (findings->sets_palette) {
        return COLOURS_PALETTE;
    }
    // tmux takes true colour whatever TERM says, and reduces it if the terminal behind it needs
    // that.
    bool is_tmux = !strncmp(findings->version, "tmux", 4);
    return findings->has_true_colour || profile->has_true_colour || is_tmux
               ? COLOURS_TRUE
               : colours_by_count(profile->colours);
}

// ncurses can use only the colours that terminfo promises, and the characters that libc knows.
static void limit_to_ncurses(Traits *traits, const Profile *profile) {
    Colours most = colours_by_count(profile->colours);
    if (traits->colours > most && !(traits->colours == COLOURS_PALETTE && most == COLOURS_256)) {
        traits->colours = most;
    }
    traits->glyphs = traits->glyphs == GLYPHS_OCTANTS ? GLYPHS_SEXTANTS : traits->glyphs;
    traits->graphics = GRAPHICS_NONE;
}

Traits traits_decide(const Profile *profile, const Findings *findings, const TermOptions *options) {
    Traits traits = {
        .colours = options->colours ? options->colours : decide_colours(profile, findings),
        .keys = options->keys              ? options->keys
                : findings->has_kitty_keys ? KEYS_KITTY
                : findings->has_win32_keys ? KEYS_WIN32
                                           : KEYS_PLAIN,
        .encoder = options->encoder   ? options->encoder
                   : profile->is_ansi ? ENCODER_ANSI
                                      : ENCODER_NCURSES,
        .graphics_colours = findings->sixel_colours ? findings->sixel_colours : 256,
        .shifts_columns = profile->shifts_columns,
        .scrolls_rows = profile->scrolls_rows,
        .synchronises = findings->synchronises,
    };
    decide_glyphs(&traits, profile, findings);
    if (options->glyphs >= GLYPH_OPTION_KITTY) {
        traits.graphics = options->glyphs == GLYPH_OPTION_KITTY ? GRAPHICS_KITTY : GRAPHICS_SIXEL;
        traits.prefers_graphics = true;
    } else if (options->glyphs || options->colours) { // Someone wants to see what cells look like.
        traits.graphics = GRAPHICS_NONE;
    }
    if (options->glyphs && options->glyphs < GLYPH_OPTION_KITTY) {
        traits.glyphs = (GlyphSet)(options->glyphs - 1);
        traits.has_wide = traits.glyphs != GLYPHS_ASCII;
    }
    if (traits.encoder == ENCODER_NCURSES) {
        limit_to_ncurses(&traits, profile);
    }
    return traits;
}
