#include "tools/player/launcher/showcase.h"

#include "kernel/base/utf8.h"
#include "kernel/cart/constants.h"
#include "kernel/draw/font.h"

// Every place is a whole number of a small terminal's cells, which are 2x4.
enum { WIDTH = 160, HEIGHT = 96, MARGIN = 4, ROW_HEIGHT = 8, TOP = 16, LIST_WIDTH = 72 };
enum { COVER_LEFT = WIDTH - COVER_WIDTH - MARGIN, FOOT = 88 };
enum { PAPER = COVER_COLOURS, SHADE, INK, FAINT, ACCENT, ALARM, LIVE };

static const uint32_t COLOURS[] = {0x14121F, 0x2A2740, 0xF4F0E4, 0x9A96B0,
                                   0xF7C548, 0xE8605A, 0x6FD08C};

Cart showcase_cart(void) {
    enum { DRAWS = 64, TICK_RATE = 30 };
    Cart cart = {.settings = settings_default(), .title = BYTES_OF("Cartty")};
    cart.settings.width = WIDTH;
    cart.settings.height = HEIGHT;
    cart.settings.draws = DRAWS;
    cart.settings.tick_rate = TICK_RATE;
    return cart;
}

static void fill(DrawList *list, Box box, uint8_t colour) {
    Draw *draw = draw_add(list, DRAW_RECT, (Point){box.left, box.top}, 0);
    draw->colour = colour;
    draw->size = box_size(box);
}

static void print(DrawList *list, Point at, CtAlign align, uint8_t colour, Bytes text) {
    int width = font_take_line(&FONT_SMALL, &(Bytes){text.data, text.size}, 0).width;
    uint32_t stored = draw_store(list, text.data, text.size);
    at.x -= width * (int)align / 2;
    Draw *draw = draw_add(list, DRAW_TEXT, (Point){at.x, at.y + 1}, 0);
    draw->colour = colour;
    draw->flags = align;
    draw->text = (__typeof__(draw->text)){stored, text.size, CT_FONT_SMALL, width};
}

static Bytes cut_to(const char *string, int width) {
    Bytes text = bytes_of_string(string);
    Bytes rest = text;
    for (int i = 0; i < width / FONT_SMALL.width && rest.size; i++) {
        utf8_take(&rest);
    }
    return bytes_slice(text, 0, text.size - rest.size);
}

int showcase_place(const Showcase *showcase, int row) {
    return row < 0 ? shelf_find(&showcase->shelf, showcase_game(showcase, row)->cart) : row;
}

static void draw_titles(DrawList *list, const Showcase *showcase) {
    const Shelf *shelf = &showcase->shelf;
    int top = -showcase->games.count;
    int selected = showcase->selected;
    int first =
        clamp_int(selected - SHOWCASE_ROWS / 2, top, max_int(shelf->count - SHOWCASE_ROWS, top));
    for (int i = first; i < min_int(first + SHOWCASE_ROWS, shelf->count); i++) {
        const Shelved *cart = &shelf->carts[showcase_place(showcase, i)];
        int y = TOP + (i - first) * ROW_HEIGHT;
        uint8_t colour = i < 0 ? LIVE : cart->is_broken ? ALARM : i == selected ? ACCENT : INK;
        char buffer[sizeof cart->title + 8];
        Text title = TEXT_OVER(buffer);
        text_add(&title, "%s%s", i < 0 ? "Join " : "", cart->title);
        if (i == selected) {
            fill(list, box_at(0, y, LIST_WIDTH, ROW_HEIGHT), SHADE);
            print(list, (Point){0, y}, CT_ALIGN_LEFT, ACCENT, BYTES_OF(">"));
        }
        print(list, (Point){MARGIN + 2, y}, CT_ALIGN_LEFT, colour,
              cut_to(buffer, LIST_WIDTH - MARGIN - 2));
    }
}

static void draw_cover(DrawList *list, const Shelved *cart, const Cover *cover, Bytes title) {
    Point middle = {COVER_LEFT + COVER_WIDTH / 2, TOP + COVER_HEIGHT / 2};
    fill(list, box_at(COVER_LEFT, TOP, COVER_WIDTH, COVER_HEIGHT), SHADE);
    if (cover && cover->size.x) {
        Point size = cover->size;
        uint32_t stored = draw_store(list, cover->pixels, (uint64_t)size.x * size.y);
        draw_add(list, DRAW_PIXELS, (Point){middle.x - size.x / 2, middle.y - size.y / 2}, 0)
            ->source = (DrawSource){stored, size.x, size.x, size.y};
        memcpy(list->palette, cover->colours, sizeof cover->colours);
    } else if (cover) {
        print(list, (Point){middle.x, middle.y - ROW_HEIGHT / 2}, CT_ALIGN_CENTRE, FAINT,
              bytes_of_string(cart->is_broken ? "Cannot be played" : "No picture"));
    }
    for (int y = TOP + COVER_HEIGHT + MARGIN; y + ROW_HEIGHT <= FOOT && title.size;
         y += ROW_HEIGHT) {
        print(list, (Point){middle.x, y}, CT_ALIGN_CENTRE, INK,
              font_take_line(&FONT_SMALL, &title, COVER_WIDTH).text);
    }
}

void showcase_draw(DrawList *list, const Showcase *showcase, const Cover *cover) {
    const Shelved *cart = &showcase->shelf.carts[showcase_place(showcase, showcase->selected)];
    const OpenGame *game = showcase_game(showcase, showcase->selected);
    char place_buffer[32];
    char title_buffer[sizeof cart->title];
    Text place = TEXT_OVER(place_buffer);
    Text title = TEXT_OVER(title_buffer);
    if (game) {
        text_add(&place, "An open game");
        seat_name_add(&title, game->name, 0);
        text_add(&title, "\n%u playing", game->players);
        if (game->watchers) {
            text_add(&title, ", %u watch", game->watchers);
        }
    } else {
        text_add(&place, "%d of %d", showcase->selected + 1, showcase->shelf.count);
        text_add(&title, "%s", cart->title);
    }
    draw_list_begin(list);
    memcpy(list->palette + PAPER, COLOURS, sizeof COLOURS);
    draw_clear(list, PAPER);
    print(list, (Point){MARGIN + 2, MARGIN}, CT_ALIGN_LEFT, ACCENT, BYTES_OF("CARTTY"));
    print(list, (Point){WIDTH - MARGIN, MARGIN}, CT_ALIGN_RIGHT, FAINT, text_bytes(&place));
    draw_titles(list, showcase);
    draw_cover(list, cart, cover, text_bytes(&title));
    print(list, (Point){WIDTH / 2, FOOT}, CT_ALIGN_CENTRE, FAINT,
          bytes_of_string(game ? "Enter joins   Tab watches   Esc quits"
                               : "Arrows choose   Enter plays   Esc quits"));
    draw_list_end(list);
}
