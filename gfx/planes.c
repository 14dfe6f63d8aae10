#include "gfx/planes.h"

#include "gfx/notice.h"

enum { NOTICE_ROOM_WIDTH = 480, NOTICE_ROOM_HEIGHT = 270 };

void planes_init(Planes *planes, Arena *arena, const Cart *cart) {
    planes->renderer = renderer_take(arena, cart);
    planes->panel = canvas_take(arena, NOTICE_MAX_WIDTH, NOTICE_MAX_HEIGHT);
    planes->notice = canvas_take(arena, NOTICE_MAX_WIDTH, NOTICE_MAX_HEIGHT);
    planes->caption = canvas_take(arena, NOTICE_MAX_WIDTH, NOTICE_MAX_HEIGHT);
}

static Plane centred(Plane plane, Point room) {
    Point size = zoomed(plane.size, plane.zoom);
    plane.at = (Point){(room.x - size.x) / 2, (room.y - size.y) / 2};
    return plane;
}

static Plane picture_plane(const Planes *planes, Point room, int most_scale) {
    Point size = box_size(canvas_box(&planes->renderer.canvas));
    Zoom zoom = zoom_to_fit(room, size);
    zoom.scale = min_int(zoom.scale, most_scale);
    return centred((Plane){&planes->renderer.canvas, size, planes->rgb, 256, zoom, {0, 0}}, room);
}

// It takes up to half the screen's width, and is cut off on a screen that is too small.
static Plane panel_plane(const Canvas *canvas, const Panel *panel, Point room) {
    Point size = notice_draw_panel(*canvas, panel);
    Zoom zoom = {zoom_to_fit(room, (Point){2 * size.x, NOTICE_MAX_HEIGHT}).scale, 1};
    size = (Point){min_int(size.x, room.x), min_int(size.y, room.y)};
    int left = panel->is_right ? max_int(room.x - zoomed(size, zoom).x, 0) : 0;
    return (Plane){canvas, size, panel->rgb, 256, zoom, {left, 0}};
}

static Plane notice_plane(const Canvas *canvas, const char *text, Point room) {
    Zoom zoom = {zoom_to_fit(room, (Point){NOTICE_ROOM_WIDTH, NOTICE_ROOM_HEIGHT}).scale, 1};
    Point size = notice_draw(*canvas, text, (Point){room.x / zoom.scale, room.y / zoom.scale});
    return centred((Plane){canvas, size, NOTICE_COLOURS, COUNT_OF(NOTICE_COLOURS), zoom, {0, 0}},
                   room);
}

void planes_draw(Planes *planes, const Frame *frame, Point room, int most_scale) {
    draw_list_colours(frame->list, planes->rgb);
    render(&planes->renderer, frame->list, frame->alpha);
    planes->count = 0;
    planes->items[planes->count++] = picture_plane(planes, room, most_scale);
    if (frame->panel) {
        planes->items[planes->count++] = panel_plane(&planes->panel, frame->panel, room);
    }
    if (frame->notice) {
        planes->items[planes->count++] = notice_plane(&planes->notice, frame->notice, room);
    }
    if (frame->caption) {
        Plane caption = notice_plane(&planes->caption, frame->caption, room);
        caption.at.y = room.y - zoomed(caption.size, caption.zoom).y;
        planes->items[planes->count++] = caption;
    }
}
