#include "term/device/traits.h"

#include <stdlib.h>
#include <strings.h>

enum { NEVER = INT32_MAX };

// No question reveals which characters a terminal can draw, and few tell of their true colour. So
// both go by its name and version.
typedef struct {
    const char *name;
    int sextants_since; // Major times 100, plus minor.
    int octants_since;
    Colours colours;
} Known;

static const Known KNOWN[] = {
    {"kitty", 0, 40, COLOURS_TRUE},
    {"foot", 0, 120, COLOURS_TRUE},
    {"ghostty", 0, 102, COLOURS_TRUE},
    {"WezTerm", 0, NEVER, COLOURS_TRUE},
    {"VTE", 62, NEVER, COLOURS_TRUE},
    {"alacritty", 23, NEVER, COLOURS_TRUE}, // It gives the version of its library: 0.23 in 0.13.2.
    {"Konsole", NEVER, NEVER, COLOURS_TRUE},
    {"iTerm2", NEVER, NEVER, COLOURS_TRUE},
    {"PuTTY", NEVER, NEVER, COLOURS_TRUE},
    // These two take more colours than TERM says, and reduce them for the terminal behind them.
    {"tmux", NEVER, NEVER, COLOURS_TRUE},
    {"GNU screen", NEVER, NEVER, COLOURS_256},
};

typedef struct {
    const char *name;
    int version;
} Identity;

static int version_in(const char *text) {
    char *end = NULL;
    long major = strtol(text + strcspn(text, "0123456789"), &end, 10);
    long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    if (*end != '.') { // As in "VTE(7600)".
        return major < 10000 ? (int)major / 100 : 0;
    }
    return major < 100 && minor >= 0 && minor < 100 ? (int)(major * 100 + minor) : 0;
}

// By the name that it gave, or else by its secondary attributes, or else by TERM.
static Identity identify(const Profile *profile, const Findings *findings) {
    int kind = findings->model[0];
    int version = findings->model[1];
    if (*findings->version) {
        return (Identity){findings->version, version_in(findings->version)};
    }
    if (kind == 0 && version == 136) {
        return (Identity){"PuTTY", 0};
    }
    if (kind == 0 && version >= 1000 && findings->model[2] == 1) {
        return (Identity){"alacritty", version / 100};
    }
    if (kind == 65 && version >= 5000) {
        return (Identity){"VTE", version / 100};
    }
    return (Identity){kind == 'S' ? "GNU screen" : profile->name, 0};
}

const char *traits_name(const Profile *profile, const Findings *findings) {
    return identify(profile, findings).name;
}

static Known known_as(Identity identity) {
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (!strncasecmp(identity.name, KNOWN[i].name, strlen(KNOWN[i].name))) {
            return KNOWN[i];
        }
    }
    return (Known){identity.name, NEVER, NEVER, COLOURS_NONE};
}

static GlyphSet glyphs_by_name(const Profile *profile, const Findings *findings) {
    Identity identity = identify(profile, findings);
    Known known = known_as(identity);
    return identity.version >= known.octants_since    ? GLYPHS_OCTANTS
           : identity.version >= known.sextants_since ? GLYPHS_SEXTANTS
           : profile->is_console                      ? GLYPHS_HALF
                                                      : GLYPHS_QUADRANTS;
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

static Colours colours_but_for_palette(const Profile *profile, const Findings *findings) {
    return findings->has_true_colour || profile->has_true_colour
               ? COLOURS_TRUE
               : (Colours)max_int((int)known_as(identify(profile, findings)).colours,
                                  (int)colours_by_count(profile->colours));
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
    Colours plain = colours_but_for_palette(profile, findings);
    Traits traits = {
        .colours = options->colours         ? options->colours
                   : findings->sets_palette ? COLOURS_PALETTE
                                            : plain,
        .lacks_true_colour = plain != COLOURS_TRUE,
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
    traits.darkens =
        findings->sets_palette && findings->background && !strncmp(findings->version, "XTerm", 5);
    return traits;
}
