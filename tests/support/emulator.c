#include "tests/support/emulator.h"

#include <stdio.h>
#include <stdlib.h>

#include "gfx/blocks.h"

static void reset_palette(Emulator *e) {
    for (uint32_t i = 0; i < 256; i++) {
        e->palette[i] = EMULATOR_INDEXED + i;
    }
}

static int take_osc(const char *command, size_t size, void *user) {
    Emulator *e = user;
    char text[64];
    snprintf(text, sizeof text, "%.*s", (int)size, command);
    char *rest = strchr(text, ';');
    long ink = rest ? strtol(rest + 1, &rest, 10) & 255 : -1;
    if (!strncmp(text, "104", 3) && ink < 0) {
        reset_palette(e);
    } else if (!strncmp(text, "104;", 4)) {
        e->palette[ink] = EMULATOR_INDEXED + (uint32_t)ink;
    } else if (rest && !strcmp(rest, ";?")) {
        uint32_t rgb = e->palette[ink];
        buffer_format(&e->replies, "\033]4;%ld;rgb:%04x/%04x/%04x\033\\", ink,
                      (rgb >> 16 & 255) * 257, (rgb >> 8 & 255) * 257, (rgb & 255) * 257);
    } else if (rest && !strncmp(rest, ";rgb:", 5) && !e->ignores_palette) {
        e->palette[ink] =
            (uint32_t)(strtoul(rest + 5, NULL, 16) << 16 | strtoul(rest + 8, NULL, 16) << 8 |
                       strtoul(rest + 11, NULL, 16));
    }
    return 1;
}

static int take_csi(const char *leader, const long args[], int count, const char *intermediate,
                    char command, void *user) {
    Emulator *e = user;
    if (command == 'u' && leader && e->has_kitty_keys) {
        e->kitty_pushes += (*leader == '>') - (*leader == '<');
        buffer_format(&e->replies, "%s", *leader == '?' ? "\033[?0u" : "");
    }
    return 1;
}

static int ignore_text(const char *bytes, size_t size, void *user) {
    size_t taken = 0;
    while (taken < size && (uint8_t)bytes[taken] >= ' ') {
        taken++;
    }
    return (int)taken;
}

static int take_property(VTermProp property, VTermValue *value, void *user) {
    Emulator *e = user;
    e->is_alternate = property == VTERM_PROP_ALTSCREEN ? value->boolean : e->is_alternate;
    e->shows_cursor = property == VTERM_PROP_CURSORVISIBLE ? value->boolean : e->shows_cursor;
    e->reports_mouse = property == VTERM_PROP_MOUSE ? value->number : e->reports_mouse;
    return 1;
}

static void take_reply(const char *bytes, size_t size, void *user) {
    buffer_add(&((Emulator *)user)->replies, bytes, size);
}

Emulator *emulator_new(Point size) {
    static const VTermParserCallbacks EXTRAS = {
        .text = ignore_text, .osc = take_osc, .csi = take_csi};
    static const VTermScreenCallbacks SCREEN = {.settermprop = take_property};
    Emulator *e = heap_take(1, sizeof *e);
    *e = (Emulator){.vterm = vterm_new(size.y, size.x), .extras = vterm_new(1, 1), .size = size};
    reset_palette(e);
    vterm_set_utf8(e->vterm, 1);
    vterm_set_utf8(e->extras, 1);
    vterm_parser_set_callbacks(e->extras, &EXTRAS, e);
    vterm_output_set_callback(e->vterm, take_reply, e);
    VTermScreen *screen = vterm_obtain_screen(e->vterm);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_set_callbacks(screen, &SCREEN, e);
    vterm_screen_reset(screen, 1);
    return e;
}

void emulator_resize(Emulator *e, Point size) {
    e->size = size;
    vterm_set_size(e->vterm, size.y, size.x);
}

// A sequence at a time, so that the replies of the two parsers keep their order.
void emulator_feed(Emulator *e, const void *bytes, size_t size_bytes) {
    for (const char *at = bytes, *end = at + size_bytes, *next = NULL; at < end; at = next) {
        for (next = at + 1; next + 1 < end && (next[0] != '\033' || next[1] != '[');) {
            next++;
        }
        next = next + 1 < end ? next : end;
        vterm_input_write(e->extras, at, (size_t)(next - at));
        vterm_input_write(e->vterm, at, (size_t)(next - at));
    }
}

void emulator_free(Emulator *e) {
    vterm_free(e->vterm);
    vterm_free(e->extras);
}

static uint32_t colour_of(const Emulator *e, VTermColor colour) {
    if (VTERM_COLOR_IS_DEFAULT_FG(&colour) || VTERM_COLOR_IS_DEFAULT_BG(&colour)) {
        return EMULATOR_DEFAULT;
    }
    return VTERM_COLOR_IS_INDEXED(&colour)
               ? e->palette[colour.indexed.idx]
               : (uint32_t)(colour.rgb.red << 16 | colour.rgb.green << 8 | colour.rgb.blue);
}

Seen emulator_cell(const Emulator *e, int x, int y) {
    VTermScreenCell cell;
    ENSURE(vterm_screen_get_cell(vterm_obtain_screen(e->vterm), (VTermPos){y, x}, &cell));
    return (Seen){cell.chars[0] ? cell.chars[0] : ' ', colour_of(e, cell.fg), colour_of(e, cell.bg),
                  cell.attrs.bold};
}

uint32_t emulator_pixel(const Emulator *e, int x, int y) {
    Seen cell = emulator_cell(e, x, y / 2);
    if (cell.codepoint == u'█' || cell.codepoint == (y % 2 ? u'▄' : u'▀')) {
        return cell.fg;
    }
    return cell.codepoint == ' ' || cell.codepoint == (y % 2 ? u'▀' : u'▄') ? cell.bg : UINT32_MAX;
}

const char *emulator_text(const Emulator *e) {
    Buffer text = {0};
    for (int y = 0; y < e->size.y; y++) {
        for (int x = 0; x < e->size.x; x++) {
            uint8_t bytes[UTF8_MAX];
            uint32_t codepoint = emulator_cell(e, x, y).codepoint;
            buffer_add(&text, bytes, codepoint == UINT32_MAX ? 0 : utf8_encode(codepoint, bytes));
        }
        buffer_add(&text, "\n", 1);
    }
    return buffer_string(&text);
}

static uint32_t colour_of_ink(const Inks *inks, uint16_t ink) {
    return ink == INK_DEFAULT           ? EMULATOR_DEFAULT
           : inks->mode >= COLOURS_TRUE ? inks->rgb[ink]
                                        : EMULATOR_INDEXED + (uint32_t)ink;
}

static bool looks_like(Seen seen, Cell cell, const Inks *inks) {
    uint32_t fg = colour_of_ink(inks, cell.fg);
    uint32_t bg = colour_of_ink(inks, cell.bg);
    uint32_t value = cell.glyph & GLYPH_VALUE;
    if (cell.glyph & GLYPH_TAIL) {
        return seen.codepoint == UINT32_MAX;
    }
    if (cell.glyph == ' ') {
        return seen.codepoint == ' '
                   ? seen.bg == bg
                   : seen.codepoint == u'█' && seen.fg == bg && bg != EMULATOR_DEFAULT;
    }
    if (cell.glyph & GLYPH_BLOCK) {
        uint8_t mask = (uint8_t)(seen.fg == fg ? value : ~value);
        uint32_t block =
            cell.glyph & GLYPH_SEXTANT ? sextant_codepoint(mask & 0x3F) : octant_codepoint(mask);
        return seen.codepoint == block && !seen.bold &&
               (seen.fg == fg ? seen.bg == bg : seen.fg == bg && seen.bg == fg);
    }
    return seen.codepoint == value && seen.fg == fg && seen.bg == bg &&
           seen.bold == !!(cell.glyph & GLYPH_BOLD);
}

Point emulator_compare(const Emulator *e, const Screen *screen) {
    for (int y = 0; y < screen->grid.rows; y++) {
        for (int x = 0; x < screen->grid.columns; x++) {
            if (!looks_like(emulator_cell(e, x, y), *grid_at(&screen->grid, x, y), &screen->inks)) {
                return (Point){x, y};
            }
        }
    }
    return (Point){-1, -1};
}
