// Host calls that draw and measure text.
#include "kernel/draw/font.h"
#include "kernel/host/drawing.h"

enum { SIZE_BYTES = 8, WRAPPED_BYTE_COST = 8 };

// What is carried over to the next line is looked at twice. False when the call should go no
// further.
static bool text_to_wrap(Console *console, uint32_t address, uint32_t size, int wrap, Bytes *text) {
    vm_charge(&console->vm, wrap > 0 ? (uint64_t)size * WRAPPED_BYTE_COST : 0);
    return host_text(console, address, size, text);
}

static void add_line_of_text(Console *console, const Font *font, TextLine line, Point at,
                             int colour, uint16_t align) {
    DrawList *list = &console->list;
    uint32_t stored = line.text.size ? draw_store(list, line.text.data, line.text.size) : 0;
    if (!stored) {
        return;
    }
    at.x -= align == CT_ALIGN_RIGHT ? line.width : align == CT_ALIGN_CENTRE ? line.width / 2 : 0;
    Point size = {line.width, font->height};
    Draw *draw = add_coloured(console, DRAW_TEXT, at, TEXT, size, colour,
                              align | (list->bold ? DRAW_BOLD : 0));
    if (draw) {
        draw->text.offset = stored;
        draw->text.size_bytes = line.text.size;
        draw->text.font = list->font;
        draw->text.width = line.width;
    }
}

HANDLER(print) {
    Font font = font_in(console->cart, console->list.font);
    uint16_t align = a->align <= CT_ALIGN_RIGHT ? (uint16_t)a->align : CT_ALIGN_LEFT;
    Bytes text;
    if (!text_to_wrap(console, a->text, a->size, a->wrap, &text)) {
        return;
    }
    for (Point at = to_point(a->x, a->y); text.size && at.y <= COORD_LIMIT; at.y += font.height) {
        add_line_of_text(console, &font, font_take_line(&font, &text, a->wrap), at, a->colour,
                         align);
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
