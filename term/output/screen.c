#include "term/output/screen.h"

#include "kernel/base/hash.h"
#include "term/output/graphics.h"

// Below this no picture is worth playing.
enum { LEAST_COLUMNS = 20, LEAST_ROWS = 8 };

// Tolerances, as in stale.h: a difference of about 17 in each channel, and up to 55. More than that
// smears.
enum { REDUCED_TOLERANCE = 2500, LEAST_STRAIN = 200, MOST_STRAIN = 25000 };

void screen_init(Screen *screen, const Cart *cart, Arena *arena) {
    screen->cart = cart;
    screen->arena = arena;
    screen->renderer = renderer_take(arena, cart);
    grid_init(&screen->grid, arena);
    cell_cameras_init(&screen->cameras, arena);
    lift_init(&screen->lifter, arena);
    encoder_init(&screen->encoder, arena);
}

static Point game_size(const Screen *screen) {
    return (Point){(int)screen->cart->settings.width, (int)screen->cart->settings.height};
}

static Box centred(Point size, Point room) {
    return box_at((room.x - size.x) / 2, max_int(0, (room.y - size.y) / 2), size.x, size.y);
}

static void plan_graphics(Screen *screen, Point room) {
    const Traits *traits = &screen->traits;
    Point game = game_size(screen);
    Point cell = screen->cell_pixels;
    bool wanted = traits->graphics && (traits->prefers_graphics || fit_is_reduced(&screen->fit));
    if (!wanted || cell.x <= 0 || cell.y <= 0) {
        return;
    }
    // A sixel image on the last row scrolls the screen.
    room.y -= traits->graphics == GRAPHICS_SIXEL;
    int scale = min_int(room.x * cell.x / game.x, room.y * cell.y / game.y);
    while (scale > 1 && (int64_t)game.x * game.y * scale * scale > GRAPHICS_MAX_PIXELS) {
        scale--;
    }
    screen->scale = scale;
    Point cells = {(game.x * scale + cell.x - 1) / cell.x, (game.y * scale + cell.y - 1) / cell.y};
    screen->graphics_cells = centred(cells, room);
}

void screen_configure(Screen *screen, const Traits *traits, Point size, Point cell_pixels) {
    enum { LARGEST_CELL = 256 };
    Point most = traits->encoder == ENCODER_NCURSES ? screen->curses.size
                                                    : (Point){GRID_MAX_COLUMNS, GRID_MAX_ROWS};
    Point room = {clamp_int(size.x, 1, most.x), clamp_int(size.y, 1, most.y)};
    Point game = game_size(screen);
    screen->traits = *traits;
    screen->traits.shifts_columns &= room.x == size.x; // Or cells would be pushed out of our sight.
    screen->cell_pixels =
        (Point){min_int(cell_pixels.x, LARGEST_CELL), min_int(cell_pixels.y, LARGEST_CELL)};
    screen->grid.columns = room.x;
    screen->grid.rows = room.y;
    screen->grid.glyphs = traits->glyphs;
    screen->grid.has_wide = traits->has_wide;
    screen->grid.lacks_colour = traits->colours == COLOURS_NONE;
    screen->scale = screen->strain = 0;
    screen->must_clear = true;
    if (cart_has_cells(screen->cart)) {
        screen->fit = (Fit){centred(game, room), 1, 1};
        screen->least = (Point){game.x, game.y - (game.y > LEAST_ROWS)};
    } else {
        screen->fit = fit_choose(game, room, traits->glyphs);
        screen->least = (Point){min_int(game.x, LEAST_COLUMNS), LEAST_ROWS};
        screen->grid.is_reduced = fit_is_reduced(&screen->fit);
        plan_graphics(screen, room);
    }
}

bool screen_is_too_small(const Screen *screen) {
    return screen->grid.columns < screen->least.x || screen->grid.rows < screen->least.y;
}

Point screen_point_at(const Screen *screen, Point cell) {
    if (cart_has_cells(screen->cart)) {
        return (Point){cell.x - screen->fit.cells.left, cell.y - screen->fit.cells.top};
    }
    if (!screen->shows_graphics || !screen->scale) {
        return fit_pixel_of(&screen->fit, cell);
    }
    Point from = {cell.x - screen->graphics_cells.left, cell.y - screen->graphics_cells.top};
    return (Point){floor_div((2 * from.x + 1) * screen->cell_pixels.x, 2 * screen->scale),
                   floor_div((2 * from.y + 1) * screen->cell_pixels.y, 2 * screen->scale)};
}

static void compose_pixels(Screen *screen, const Frame *frame) {
    const Fit *fit = &screen->fit;
    Grid *grid = &screen->grid;
    int32_t alpha = frame->alpha;
    Point step = fit_is_reduced(fit) || screen->strain ? fit_step(fit) : (Point){1, 1};
    const DrawList *list = cell_cameras_place(&screen->cameras, frame->list, &alpha, step);
    screen->is_settling = screen->cameras.is_off;
    if (fit_is_reduced(fit) || (grid->glyphs == GLYPHS_ASCII && fit->per_cells == 1)) {
        lift_draw(&screen->lifter, fit, &screen->renderer, list, alpha, grid);
    } else {
        render(&screen->renderer, list, alpha);
        fit_draw(fit, &screen->renderer.canvas, grid);
    }
}

static void compose(Screen *screen, const Frame *frame, const uint32_t *rgb) {
    Grid *grid = &screen->grid;
    if (screen_is_too_small(screen)) {
        char buffer[64];
        Text notice = TEXT_OVER(buffer);
        text_add(&notice, "Paused\nEnlarge the terminal to %dx%d", screen->least.x,
                 screen->least.y);
        grid_begin(grid, rgb, (Box){0});
        grid_put_notice(grid, buffer, false);
        return;
    }
    grid_begin(grid, rgb, screen->fit.cells);
    if (cart_has_cells(screen->cart)) {
        render_page(&screen->renderer, frame->list, frame->alpha);
        grid_put_page(grid, &screen->renderer.page);
    } else {
        compose_pixels(screen, frame);
    }
    if (frame->panel) {
        grid_put_panel(grid, frame->panel);
    }
    if (frame->notice) {
        grid_put_notice(grid, frame->notice, false);
    }
    if (frame->caption) {
        grid_put_notice(grid, frame->caption, true);
    }
}

static void send_grid(Screen *screen, const uint32_t palette[256], Out *out) {
    Grid *grid = &screen->grid;
    if (grid->lacks_colour) {
        grid_remove_colour(grid);
    } else if (grid->glyphs == GLYPHS_ASCII) {
        grid_remove_blocks(grid);
    }
    inks_apply(&screen->inks, grid, palette, out);
    if (screen->traits.encoder == ENCODER_NCURSES) {
        curses_draw(&screen->curses, grid, out);
    } else {
        encoder_draw(&screen->encoder, grid, &screen->inks, &screen->traits, out);
        screen->is_settling |= screen->encoder.stale.has_any;
    }
}

static int tolerance_for(const Screen *screen, const Frame *frame) {
    if (cart_has_cells(screen->cart) || screen->traits.colours < COLOURS_256 || frame->notice ||
        frame->panel) {
        return 0;
    }
    return screen->strain + (screen->grid.is_reduced ? REDUCED_TOLERANCE : 0);
}

// It rises quickly and falls slowly, so that few frames are late.
static void adjust_strain(Screen *screen, uint32_t frame_bytes) {
    bool is_over = screen->budget_bytes && frame_bytes > screen->budget_bytes;
    screen->strain = is_over ? min_int(screen->strain * 5 / 4 + LEAST_STRAIN, MOST_STRAIN)
                             : screen->strain * 7 / 8;
}

static void draw_cells(Screen *screen, const Frame *frame, const uint32_t *rgb, Out *out) {
    uint32_t start = out->size;
    compose(screen, frame, rgb);
    screen->encoder.stale.tolerance = tolerance_for(screen, frame);
    send_grid(screen, frame->list->palette, out);
    adjust_strain(screen, out->size - start);
}

static bool draw_graphics(Screen *screen, const uint32_t *rgb, Out *out, Error *err) {
    const Canvas *canvas = &screen->renderer.canvas;
    uint64_t digest = hash_bytes(canvas->pixels, (size_t)canvas->stride * canvas->height,
                                 hash_bytes(rgb, 256 * sizeof *rgb, 0));
    if (digest == screen->graphics_digest) {
        return true;
    }
    screen->graphics_digest = digest;
    out_format(out, "\033[%d;%dH", screen->graphics_cells.top + 1, screen->graphics_cells.left + 1);
    if (screen->traits.graphics == GRAPHICS_KITTY) {
        return kitty_draw(canvas, rgb, screen->scale, screen->arena, out, err);
    }
    sixel_draw(canvas, rgb, screen->scale, out);
    return true;
}

// If so, the frame is on the canvas. A notice needs cells, since text cannot lie over graphics.
static bool can_use_graphics(Screen *screen, const Frame *frame) {
    if (!screen->scale || frame->notice || frame->caption || frame->panel ||
        screen_is_too_small(screen)) {
        return false;
    }
    render(&screen->renderer, frame->list, frame->alpha);
    if (screen->traits.graphics == GRAPHICS_SIXEL &&
        sixel_colours_needed(&screen->renderer.canvas) > screen->traits.graphics_colours) {
        screen->scale = 0; // For good, rather than flicker between the two.
    }
    return screen->scale > 0;
}

static void clear(Screen *screen, Out *out) {
    if (screen->shows_graphics && screen->traits.graphics == GRAPHICS_KITTY) {
        OUT(out, KITTY_DELETE);
    }
    if (screen->traits.encoder == ENCODER_NCURSES) {
        curses_clear(&screen->curses, &screen->grid, out);
    } else {
        encoder_clear(&screen->encoder, &screen->grid, out);
    }
    inks_reset(&screen->inks, &screen->traits);
    screen->graphics_digest = 0;
    screen->must_clear = false;
}

bool screen_draw(Screen *screen, const Frame *frame, Out *out, Error *err) {
    uint32_t rgb[256];
    draw_list_colours(frame->list, rgb);
    uint32_t start = out->size;
    if (screen->traits.synchronises) {
        OUT(out, "\033[?2026h");
    }
    uint32_t content = out->size;
    screen->is_settling = false;
    bool uses_graphics = can_use_graphics(screen, frame);
    if (screen->must_clear || uses_graphics != screen->shows_graphics) {
        clear(screen, out);
        if (uses_graphics) { // For the margin.
            grid_begin(&screen->grid, rgb, (Box){0});
            send_grid(screen, frame->list->palette, out);
        }
    }
    screen->shows_graphics = uses_graphics;
    bool ok = true;
    if (uses_graphics) {
        ok = draw_graphics(screen, rgb, out, err);
    } else {
        draw_cells(screen, frame, rgb, out);
    }
    if (out->size == content) {
        out->size = start;
    } else if (screen->traits.synchronises) {
        OUT(out, "\033[?2026l");
    }
    return ok;
}

static void put_desk_cell(Grid *grid, Point at, DeskCell cell) {
    enum { UPPER_HALF = 0x2580 };
    uint16_t fg = grid_colour(grid, cell.fg, GRID_DEFAULT);
    uint16_t bg = grid_colour(grid, cell.bg, GRID_DEFAULT);
    grid_put(grid, at, cell.codepoint == UPPER_HALF ? ' ' : cell.codepoint, cell.bold, fg, bg);
    if (cell.codepoint == UPPER_HALF && fg != bg) {
        *grid_at(grid, at.x, at.y) = (Cell){{GLYPH_UPPER_HALF, fg, bg}};
    }
}

void screen_draw_desk(Screen *screen, const DeskPicture *picture, Out *out) {
    Grid *grid = &screen->grid;
    if (screen->must_clear) {
        clear(screen, out);
    }
    screen->shows_graphics = grid->is_reduced = false;
    screen->encoder.stale.tolerance = 0;
    grid_begin(grid, picture->palette, (Box){0});
    for (int y = 0; y < min_int(picture->size.y, grid->rows); y++) {
        for (int x = 0; x < min_int(picture->size.x, grid->columns); x++) {
            DeskCell cell = picture->cells[y * picture->size.x + x];
            if (cell.codepoint) {
                put_desk_cell(grid, (Point){x, y}, cell);
            }
        }
    }
    send_grid(screen, picture->palette, out);
}
