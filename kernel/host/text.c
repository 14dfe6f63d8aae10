// Host calls that draw and measure text.
#include "kernel/draw/font.h"
#include "kernel/draw/ink.h"
#include "kernel/host/drawing.h"

enum { SIZE_BYTES = 8, WRAPPED_BYTE_COST = 8 };

// What is carried over to the next line is looked at twice. False when the call should go no
// further.
static bool text_to_wrap(Console *console, uint32_t address, uint32_t size, int wrap, Bytes *text) {
    vm_charge(&console->vm, wrap > 0 ? (uint64_t)size * WRAPPED_BYTE_COST : 0);
    return host_text(console, address, size, text);
}

// One pass over a text: its shadow, its outline or itself.
typedef struct {
    Point at;
    int colour;
    uint16_t flags;
} Pass;

// A line that starts in another colour gets a code in front, which fills the data's unit exactly.
static uint32_t store_line(DrawList *list, Bytes *line, int ink) {
    char buffer[sizeof "\v[00000]"];
    Text code = TEXT_OVER(buffer);
    if (ink == INK_OWN) {
        return draw_store(list, line->data, line->size);
    }
    text_add(&code, "\v[%05d]", ink);
    uint32_t stored = draw_store(list, buffer, code.length);
    bool fits = stored && draw_store(list, line->data, line->size);
    line->size += code.length;
    return fits ? stored : 0;
}

static void add_line_of_text(Console *console, const Font *font, TextLine line, Pass pass,
                             int ink) {
    enum { THICK_TIMES = 9 };
    DrawList *list = &console->list;
    uint32_t stored = line.text.size ? store_line(list, &line.text, ink) : 0;
    if (!stored) {
        return;
    }
    unsigned align = pass.flags & DRAW_ALIGNMENT;
    pass.at.x -= align == CT_ALIGN_RIGHT    ? line.width
                 : align == CT_ALIGN_CENTRE ? line.width / 2
                                            : 0;
    uint32_t times = pass.flags & DRAW_THICK ? THICK_TIMES : 1;
    Rate rate = {TEXT.per_row * times, TEXT.per_16_pixels * times};
    Point size = {line.width, font->height};
    Draw *draw = add_coloured(console, DRAW_TEXT, pass.at, rate, size, pass.colour, pass.flags);
    if (draw) {
        draw->text.offset = stored;
        draw->text.size_bytes = line.text.size;
        draw->text.font = list->font;
        draw->text.width = line.width;
    }
}

static void add_pass(Console *console, const Args_print *a, Pass pass) {
    Font font = font_in(console->cart, console->list.font);
    Bytes text;
    if (!text_to_wrap(console, a->text, a->size, a->wrap, &text)) {
        return;
    }
    for (int ink = INK_OWN; text.size && pass.at.y <= COORD_LIMIT; pass.at.y += font.height) {
        TextLine line = font_take_line(&font, &text, a->wrap);
        add_line_of_text(console, &font, line, pass, ink);
        ink = text.size ? ink_after(line.text, ink) : ink;
    }
}

// All of an outline goes down first, or one line's would cover the line above.
HANDLER(print) {
    const DrawList *list = &console->list;
    Point at = to_point(a->x, a->y);
    uint16_t align = a->align <= CT_ALIGN_RIGHT ? (uint16_t)a->align : CT_ALIGN_LEFT;
    uint16_t thick = list->text_outline == COLOUR_NONE ? 0 : DRAW_THICK;
    if (list->text_shadow != COLOUR_NONE) {
        add_pass(console, a,
                 (Pass){{at.x + 1, at.y + 1}, list->text_shadow, align | DRAW_BACKING | thick});
    }
    if (thick) {
        add_pass(console, a, (Pass){at, list->text_outline, align | DRAW_BACKING | thick});
    }
    add_pass(console, a, (Pass){at, a->colour, align | (list->bold ? DRAW_BOLD : 0)});
}

HANDLER(text_style) {
    if (!cart_has_cells(console->cart)) {
        console->list.text_outline = colour_index(console, a->outline);
        console->list.text_shadow = colour_index(console, a->shadow);
    }
}

HANDLER(measure) {
    Font font = font_in(console->cart, console->list.font);
    uint8_t *result = vm_bytes(&console->vm, a->result, SIZE_BYTES);
    Bytes text;
    if (!result || !text_to_wrap(console, a->text, a->size, a->wrap, &text)) {
        return;
    }
    Point size = {0, 0};
    for (; text.size; size.y = min_int(size.y + font.height, COORD_LIMIT)) {
        size.x = max_int(size.x, font_take_line(&font, &text, a->wrap).width);
    }
    put_i32(result, size.x);
    put_i32(result + 4, size.y);
}

HANDLER(first_line) {
    Font font = font_in(console->cart, console->list.font);
    Bytes text;
    return text_to_wrap(console, a->text, a->size, a->wrap, &text)
               ? font_take_line(&font, &text, a->wrap).text.size
               : 0;
}
