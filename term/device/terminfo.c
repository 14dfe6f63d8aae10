#include "term/device/terminfo.h"

#include <curses.h>
#include <stdlib.h>
#include <term.h>

#include "kernel/base/library.h"

#define TINFO_PARTS(PART) \
    PART(, cur_term)      \
    PART(, del_curterm) PART(, tigetflag) PART(, tigetnum) PART(, tigetstr) PART(, setupterm)

static struct {
    TINFO_PARTS(LIBRARY_POINTER)
} tinfo
#if IS_STATIC
    = {TINFO_PARTS(LIBRARY_ADDRESS)}
#endif
;

static const char *entry;

// Through ncursesw where there is one, since some systems give that a libtinfo of its own.
bool terminfo_load(Error *err) {
    const char *const files[] = {TERMINFO_NCURSES_FILE, "libtinfo.so.6"};
    const char *reason = NULL;
    for (size_t i = 0; !IS_STATIC && !tinfo.setupterm && i < COUNT_OF(files); i++) {
        reason = library_load(files[i], TINFO_PARTS(LIBRARY_NAME), &tinfo);
    }
    return !reason ||
           error_set(
               err, ERR_DEVICE,
               "without ncurses, this terminal is taken for a modern one (%s). " TERMINFO_REMEDY,
               reason);
}

const char *terminfo_entry(void) {
    return entry;
}

void terminfo_unload(void) {
    tinfo.del_curterm(*tinfo.cur_term);
}

// What taking over a modern terminal and giving it back need, for a system with no database.
static const char *built_in(const char *capability) {
    static const char STRINGS[][2][12] = {{"smcup", "\033[?1049h"}, {"rmcup", "\033[?1049l"},
                                          {"civis", "\033[?25l"},   {"cnorm", "\033[?25h"},
                                          {"rmam", "\033[?7l"},     {"smam", "\033[?7h"},
                                          {"sgr0", "\033[m"},       {"clear", "\033[H\033[2J"}};
    for (size_t i = 0; i < COUNT_OF(STRINGS); i++) {
        if (!strcmp(STRINGS[i][0], capability)) {
            return STRINGS[i][1];
        }
    }
    return NULL;
}

const char *terminfo_string(const char *capability) {
    const char *string = entry ? tinfo.tigetstr(capability) : built_in(capability);
    return string && (intptr_t)string != -1 ? string : "";
}

void terminfo_put(Out *out, const char *capability) {
    for (const char *c = terminfo_string(capability); *c; c++) {
        if (c[0] == '$' && c[1] == '<' && strchr(c, '>')) {
            c = strchr(c, '>');
        } else {
            out_byte(out, (uint8_t)*c);
        }
    }
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static void read_environment(Profile *profile) {
    const char *locale = *variable("LC_ALL")     ? variable("LC_ALL")
                         : *variable("LC_CTYPE") ? variable("LC_CTYPE")
                                                 : variable("LANG");
    bool is_utf8 = strcasestr(locale, "utf-8") || strcasestr(locale, "utf8");
    bool is_vt = starts_with(profile->name, "vt") && !starts_with(profile->name, "vte");
    profile->locale = is_utf8 ? LOCALE_UTF8 : *locale ? LOCALE_OTHER : LOCALE_UNSET;
    profile->is_console = is_vt || starts_with(profile->name, "linux");
    profile->is_relayed = starts_with(profile->name, "tmux") ||
                          starts_with(profile->name, "screen") || *variable("TMUX");
    profile->has_true_colour |=
        !profile->is_console &&
        (!strcmp(variable("COLORTERM"), "truecolor") || !strcmp(variable("COLORTERM"), "24bit"));
}

Profile terminfo_open(int fd) {
    Profile profile = {.name = variable("TERM"), .is_ansi = true, .colours = 256};
    const char *const names[] = {profile.name, "xterm-256color"};
    // A reload may open the terminal again.
    static TERMINAL *loaded;
    if (loaded) {
        tinfo.del_curterm(loaded);
    }
    entry = NULL;
    bool has_library = terminfo_load(&(Error){0});
    for (size_t i = 0; has_library && i < COUNT_OF(names) && !entry; i++) {
        int status = 0;
        entry = *names[i] && tinfo.setupterm(names[i], fd, &status) == OK ? names[i] : NULL;
    }
    loaded = entry ? *tinfo.cur_term : NULL;
    profile.is_known = entry == profile.name;
    if (profile.is_known) {
        profile.is_ansi = starts_with(terminfo_string("cup"), "\033[%i%p1%d;%p2%dH");
        profile.has_true_colour = tinfo.tigetnum("colors") > 256 || tinfo.tigetflag("Tc") > 0;
        // In an entry for direct colour, only the first eight numbers are the palette's.
        profile.colours = tinfo.tigetnum("colors") > 256 ? 8 : tinfo.tigetnum("colors");
        profile.shifts_columns = !strcmp(terminfo_string("dch"), "\033[%p1%dP") &&
                                 !strcmp(terminfo_string("ich"), "\033[%p1%d@");
        profile.scrolls_rows = !strcmp(terminfo_string("indn"), "\033[%p1%dS") &&
                               !strcmp(terminfo_string("rin"), "\033[%p1%dT") &&
                               *terminfo_string("csr");
        profile.wraps_at_once =
            tinfo.tigetflag("am") > 0 && tinfo.tigetflag("xenl") <= 0 && !*terminfo_string("rmam");
    }
    read_environment(&profile);
    return profile;
}
