#include "tools/workbench/panels/overlay.h"

#include "gfx/colour.h"
#include "gfx/zoom.h"
#include "kernel/base/utf8.h"
#include "kernel/draw/work.h"

enum {
    GRAPH_ROWS = 4,
    GRAPH_LEFT = 7,
    GRAPH_COLUMNS = PANEL_COLUMNS - GRAPH_LEFT - 1,
    AVERAGED = 30
};

static const Ink PART_INKS[PART_COUNT] = {INK_CYAN, INK_ORANGE, INK_GREEN,
                                          INK_GREY, INK_PINK,   INK_BLUE};

void log_tail_add(LogTail *tail, Bytes line, bool is_warning) {
    do {
        Bytes rest = line;
        for (int i = 0; i < PANEL_COLUMNS - 2 && rest.size; i++) {
            utf8_take(&rest);
        }
        __typeof__(&tail->rows[0]) row = &tail->rows[tail->count++ % COUNT_OF(tail->rows)];
        Text text = TEXT_OVER(row->text);
        text_add(&text, "%.*s", (int)(line.size - rest.size), line.data);
        row->is_warning = is_warning;
        line = rest;
    } while (line.size);
}

void overlay_show_log(Panel *panel, const LogTail *tail) {
    int count = (int)min_i64((int64_t)tail->count, COUNT_OF(tail->rows));
    panel_begin(panel, 1 + max_int(count, 1), "Log", "F1 close  F10 inspect");
    panel_print(panel, (Point){1, 1}, INK_GREY, "%s",
                count ? "" : "Nothing yet. ct_log writes here.");
    for (int i = 0; i < count; i++) {
        __typeof__(&tail->rows[0]) row =
            &tail->rows[(tail->count - count + i) % COUNT_OF(tail->rows)];
        panel_print(panel, (Point){1, 1 + i}, row->is_warning ? INK_ORANGE : INK_WHITE, "%s",
                    row->text);
    }
}

static const int64_t *tick_ago(const Meters *meters, int ago) {
    return meters->history_ns[(meters->ticks - (uint64_t)ago) % METERS_HISTORY];
}

static int64_t total_of(const int64_t *parts) {
    int64_t total = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        total += parts[part];
    }
    return total;
}

// That of the part which lies this high in the stack.
static Ink ink_at(const int64_t *parts, int64_t height_ns) {
    for (int part = 0; part < PART_COUNT; part++) {
        height_ns -= parts[part];
        if (height_ns < 0) {
            return PART_INKS[part];
        }
    }
    return INK_BLACK;
}

// A cell has two colours: that of its lowest eighths, and that of its top.
static ArtCell graph_cell(const int64_t *parts, int row, int64_t eighth_ns) {
    int64_t bottom_ns = 8 * row * eighth_ns + eighth_ns / 2;
    Ink low = ink_at(parts, bottom_ns);
    uint32_t eighths = 1;
    while (eighths < 8 && ink_at(parts, bottom_ns + eighths * eighth_ns) == low) {
        eighths++;
    }
    return (ArtCell){low == INK_BLACK ? ' ' : 0x2580 + eighths, low,
                     ink_at(parts, bottom_ns + 7 * eighth_ns), false};
}

// Its top is a round number, so that it does not change with every tick.
static void show_graph(Panel *panel, const Meters *meters) {
    int64_t top_ns = NS_PER_MS / 4;
    for (int ago = 0; ago < GRAPH_COLUMNS; ago++) {
        while (total_of(tick_ago(meters, ago)) > top_ns) {
            top_ns *= 2;
        }
    }
    panel_print(panel, (Point){1, 1}, INK_GREY, "%5.4g", (double)top_ns / NS_PER_MS);
    panel_print(panel, (Point){4, 2}, INK_GREY, "ms");
    panel_print(panel, (Point){5, GRAPH_ROWS}, INK_GREY, "0");
    for (int x = 0; x < GRAPH_COLUMNS; x++) {
        for (int row = 0; row < GRAPH_ROWS; row++) {
            panel->cells[GRAPH_ROWS - row][GRAPH_LEFT + x] =
                graph_cell(tick_ago(meters, GRAPH_COLUMNS - 1 - x), row, top_ns / 8 / GRAPH_ROWS);
        }
    }
}

// Returns their sum.
static double show_parts(Panel *panel, const Meters *meters, int top) {
    int count = (int)max_i64(min_i64((int64_t)meters->ticks, AVERAGED), 1);
    double total_ms = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        double ms = 0;
        for (int ago = 0; ago < count; ago++) {
            ms += (double)tick_ago(meters, ago)[part] / NS_PER_MS / count;
        }
        Point at = {1 + part % 2 * 22, top + part / 2};
        at.x = panel_print(panel, at, PART_INKS[part], "█ %-10s", METER_NAMES[part]);
        panel_print(panel, at, INK_WHITE, "%8.2f", ms);
        total_ms += ms;
    }
    return total_ms;
}

static void show_amount(Panel *panel, Point at, Ink ink, uint64_t amount) {
    if (amount >= 1000000) {
        panel_print(panel, at, ink, "%7.1fM", (double)amount / 1e6);
    } else {
        panel_print(panel, at, ink, "%8u", (unsigned)amount);
    }
}

static double fullness(const Gauge *gauge) {
    return gauge->limit ? (double)gauge->most / (double)gauge->limit : 0;
}

// Those that have been used; and if there is no room for all, the fullest. Returns how many.
static int choose_gauges(const Meters *meters, int room, int *chosen) {
    int count = 0;
    for (int i = 0; i < GAUGE_COUNT; i++) {
        int fuller = 0;
        for (int other = 0; other < GAUGE_COUNT; other++) {
            fuller += fullness(&meters->gauges[other]) > fullness(&meters->gauges[i]);
        }
        if (meters->gauges[i].most && fuller < room && count < room) {
            chosen[count++] = i;
        }
    }
    return count;
}

void overlay_show_meters(Panel *panel, const Meters *meters, uint32_t tick_rate) {
    enum { PARTS_TOP = 1 + GRAPH_ROWS, POOLS_TOP = PARTS_TOP + PART_COUNT / 2 };
    int shown[GAUGE_COUNT];
    int count = choose_gauges(meters, PANEL_ROWS - POOLS_TOP - 1, shown);
    panel_begin(panel, POOLS_TOP + 1 + count, "", "F1 log  F10 inspect");
    show_graph(panel, meters);
    double ms = show_parts(panel, meters, PARTS_TOP);
    panel_print(panel, (Point){1, 0}, ms * tick_rate > 1000 ? INK_RED : INK_YELLOW,
                "%.2f of %.1f ms", ms, 1000.0 / tick_rate);
    panel_print(panel, (Point){16, POOLS_TOP}, INK_GREY, "%9s%9s%9s", "now", "most", "limit");
    for (int i = 0; i < count; i++) {
        const Gauge *gauge = &meters->gauges[shown[i]];
        int y = POOLS_TOP + 1 + i;
        Ink ink = gauge->most >= gauge->limit           ? INK_RED
                  : 4 * gauge->most >= 3 * gauge->limit ? INK_ORANGE
                                                        : INK_WHITE;
        panel_print(panel, (Point){1, y}, ink, "%s", GAUGE_NAMES[shown[i]]);
        show_amount(panel, (Point){17, y}, ink, gauge->now);
        show_amount(panel, (Point){26, y}, ink, gauge->most);
        show_amount(panel, (Point){35, y}, ink, gauge->limit);
    }
}

// In the game's own colours, which the backends show: the nearest that it has.
static uint8_t nearest_colour(const DrawList *list, uint32_t rgb) {
    Swatches swatches = swatches_of(list->palette, list->cart->palette.size / 3);
    return swatches_nearest(&swatches, rgb, 0);
}

static int layer_of(const World *world, uint32_t slot) {
    const Set *looks = world->builtins[BUILTIN_SPRITE];
    int place = looks ? set_find(looks, slot) : -1;
    return place < 0 ? 0
                     : min_int(((const Look *)world_items(world, BUILTIN_SPRITE))[place].layer,
                               LAYER_COUNT - 1);
}

static Box on_screen(const DrawList *list, int layer, Area area) {
    Point camera = track_pixel(&list->motion.cameras[layer], ALPHA_ONE);
    LayerZoom zoom = zoom_of(zoom_factor(list->motion.zooms[layer], ALPHA_ONE), list->screen, 0);
    return zoom_to_screen(&zoom,
                          (Box){to_pixel(area.left) - camera.x, to_pixel(area.top) - camera.y,
                                to_pixel(area.right) - camera.x, to_pixel(area.bottom) - camera.y});
}

bool overlay_is_on_left(const Console *console, Handle entity) {
    const World *world = &console->kit.world;
    const DrawList *list = &console->list;
    int slot = world_find(world, entity);
    const Body *body = slot < 0 ? NULL : world_body(world, (uint32_t)slot);
    return body && on_screen(list, layer_of(world, (uint32_t)slot), (Area){.left = body->x}).left <
                       list->screen.x / 2;
}

// On the top layer, over where the area shows on its own.
static void add_outline(DrawList *list, int layer, Area area, bool is_round, uint8_t colour) {
    Box box = on_screen(list, layer, area);
    const int far = COORD_LIMIT;
    int64_t factor = zoom_factor(list->motion.zooms[LAYER_COUNT - 1], ALPHA_ONE);
    Point top = track_pixel(&list->motion.cameras[LAYER_COUNT - 1], ALPHA_ONE);
    Point middle = {list->screen.x / 2, list->screen.y / 2};
    Point from = {top.x + middle.x + (int32_t)((box.left - middle.x) * (int64_t)ZOOM_ONE / factor),
                  top.y + middle.y + (int32_t)((box.top - middle.y) * (int64_t)ZOOM_ONE / factor)};
    Point size = {clamp_int((int32_t)(box_size(box).x * (int64_t)ZOOM_ONE / factor), 1, far),
                  clamp_int((int32_t)(box_size(box).y * (int64_t)ZOOM_ONE / factor), 1, far)};
    Draw *draw = view_may_show(draw_view(list), from, size)
                     ? draw_add(list, is_round ? DRAW_ELLIPSE : DRAW_RECT, from,
                                work_of(list, SHAPE, size.x, size.y))
                     : NULL;
    if (draw) {
        draw->colour = colour;
        draw->flags = DRAW_OUTLINE;
        draw->size = size;
    }
}

void overlay_add_colliders(DrawList *copy, const Console *console, Handle chosen) {
    const World *world = &console->kit.world;
    const Set *colliders = world->builtins[BUILTIN_COLLIDER];
    uint8_t colour = nearest_colour(&console->list, 0xFF60FF);
    *copy = console->list;
    draw_set_layer(copy, LAYER_COUNT - 1);
    draw_reset_pen(copy);
    for (uint32_t place = 0; colliders && place < colliders->count; place++) {
        Shape shape = shape_of(world, place);
        if (shape.layers) {
            add_outline(copy, layer_of(world, colliders->owners[place] & OWNER_SLOT), shape.box,
                        shape.is_round, colour);
        }
    }
    int slot = world_find(world, chosen);
    const Body *body = slot < 0 ? NULL : world_body(world, (uint32_t)slot);
    if (body) {
        float reach = cart_has_cells(console->cart) ? 1.5F : 8;
        add_outline(copy, layer_of(world, (uint32_t)slot),
                    (Area){body->x - reach, body->y - reach, body->x + reach, body->y + reach},
                    true, nearest_colour(copy, 0xFFFFFF));
    }
    draw_set_layer(copy, 0);
}
