// The game's last frame, as the editors show it, and the assets that it is made of.
#include "tools/os/memory.h"
#include "tools/workbench/editors/shell/stage.h"

static Renderer *renderer_of(Stage *stage) {
    const Cart *cart = &stage->player->session.cart;
    if (memcmp(&stage->rendered, &cart->settings, sizeof cart->settings) != 0) {
        block_unmap(&stage->picture_block);
        stage->picture_block = screen_block_map();
        stage->renderer = renderer_take(&stage->picture_block, cart);
        stage->rendered = cart->settings;
    }
    return stage->picture_block.refused ? NULL : &stage->renderer;
}

static const DrawList *list_of(const Stage *stage) {
    return stage->has_begun && stage->player->session.loop.has_picture
               ? &stage->player->session.console.list
               : NULL;
}

static Box draw_characters(View *view, Box box, const Page *page, const uint32_t rgb[256]) {
    Point size = {page->colours.width, page->colours.height};
    Box place = box_at(box.left + (box_size(box).x - size.x) / 2,
                       box.top + (box_size(box).y - size.y) / 2, size.x, size.y);
    Box seen = box_overlap(box, place);
    for (int y = seen.top; y < seen.bottom; y++) {
        for (int x = seen.left; x < seen.right; x++) {
            const ArtCell *cell = page_cell(page, x - place.left, y - place.top);
            if (cell->codepoint != PAGE_TAIL) {
                view_put(view, (Point){x, y}, cell->codepoint,
                         (Style){rgb[cell->fg], rgb[cell->bg], cell->bold});
            }
        }
    }
    return view_dots_of(view, place);
}

Box stage_draw(Stage *stage, View *view, Box box) {
    const DrawList *list = list_of(stage);
    Renderer *renderer = list ? renderer_of(stage) : NULL;
    Box room = view_picture(view, box, RGB_DEEP);
    if (!renderer) {
        return (Box){0};
    }
    uint32_t rgb[256];
    draw_list_colours(list, rgb);
    render(renderer, list, ALPHA_ONE);
    if (cart_has_cells(list->cart) && view->has_characters) {
        return draw_characters(view, box, &renderer->page, rgb);
    }
    const Canvas *canvas = &renderer->canvas;
    CellArea image = area_new((Point){canvas->width, canvas->height});
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            *area_at(image, x, y) = 0xFF000000 | rgb[*canvas_at(canvas, x, y)];
        }
    }
    Box place = box_fitted(room, image.size);
    view_image(view, place, image);
    return place;
}

static bool shows_asset(const Draw *draw) {
    return draw->kind == DRAW_SPRITE || draw->kind == DRAW_ART || draw->kind == DRAW_WARP ||
           draw->kind == DRAW_MAP;
}

static Asked asset_of(Project *project, const DrawList *list, const Draw *draw) {
    const Cart *cart = list->cart;
    Warp warp = {.source = draw->source};
    if (draw->kind == DRAW_WARP) {
        memcpy(&warp, list->data + draw->warp, sizeof warp);
    }
    for (uint32_t i = 0; i < asset_count(cart); i++) {
        Asset asset = asset_at(cart, i);
        uint32_t within = warp.source.offset - (uint32_t)(asset.bytes.data - cart->image.data);
        if (draw->kind == DRAW_MAP ? i != draw->map.index
                                   : within >= asset.bytes.size || asset.kind > ASSET_ART) {
            continue;
        }
        const PackedAsset *source = assets_find_id(&library_of(project)->assets, asset.id);
        Asked asked = {.document =
                           source ? project_find(project, project_relative(project, source->path))
                                  : NULL};
        if (draw->kind != DRAW_MAP) {
            Sprite sprite = sprite_of(asset.bytes);
            asked.frame =
                (int)(within - SPRITE_HEADER_BYTES) /
                (sprite.width * sprite.height * (asset.kind == ASSET_ART ? ART_CELL_BYTES : 1));
        }
        return asked;
    }
    return (Asked){0};
}

AssetsShown stage_assets_shown(Stage *stage, Project *project) {
    AssetsShown shown = {0};
    Table seen = {0};
    Table sources = {0};
    const DrawList *list = list_of(stage);
    for (uint32_t i = 0; list && i < list->count; i++) {
        const Draw *draw = &list->draws[i];
        Asked asked = shows_asset(draw) &&
                              table_add(&sources, (uint64_t)draw->kind << 32 | draw->source.offset)
                          ? asset_of(project, list, draw)
                          : (Asked){0};
        if (asked.document && table_add(&seen, (uintptr_t)asked.document)) {
            *LIST_ADD(&shown) = asked;
        }
    }
    return shown;
}

// The renderer knows best, what with cameras, zoom, clipping and transparent pixels: a point is
// covered if the background makes no difference to it.
static bool covers(Renderer *renderer, const DrawList *list, DrawRun run, Point point) {
    DrawList *alone = memcpy(heap_take(1, sizeof *alone), list, sizeof *list);
    uint32_t seen[2];
    alone->runs = &run;
    alone->run_count = 1;
    alone->workers = NULL;
    for (uint32_t layer = 0; layer < LAYER_COUNT; layer++) {
        alone->first[layer] = 0;
        alone->end[layer] = 1;
    }
    for (uint8_t background = 0; background < 2; background++) {
        alone->background = background;
        (cart_has_cells(list->cart) ? render_page : render)(renderer, alone, ALPHA_ONE);
        const ArtCell *cell =
            cart_has_cells(list->cart) ? page_cell(&renderer->page, point.x, point.y) : NULL;
        seen[background] = !cell ? *canvas_at(&renderer->canvas, point.x, point.y)
                           : cell->codepoint != ' ' ? UINT32_MAX
                                                    : cell->bg;
    }
    heap_free(alone);
    return seen[0] == seen[1];
}

// The frontmost of a run's assets that covers the point, or NULL.
static const Draw *draw_at(Renderer *renderer, const DrawList *list, DrawRun run, Point point) {
    DrawList *assets = memcpy(heap_take(1, sizeof *assets), list, sizeof *list);
    assets->draws = heap_take(run.end - run.first, sizeof(Draw));
    assets->count = 0;
    for (uint32_t i = run.first; i < run.end; i++) {
        assets->draws[assets->count] = list->draws[i];
        assets->count += shows_asset(&list->draws[i]);
    }
    run.first = 0;
    run.end = assets->count;
    if (!run.end || !covers(renderer, assets, run, point)) {
        return NULL;
    }
    while (run.end - run.first > 1) {
        DrawRun front = run;
        front.first = (run.first + run.end) / 2;
        *(covers(renderer, assets, front, point) ? &run.first : &run.end) = front.first;
    }
    return &assets->draws[run.first];
}

Asked stage_asset_at(Stage *stage, Project *project, Point point) {
    const DrawList *list = list_of(stage);
    Renderer *renderer = list ? renderer_of(stage) : NULL;
    if (!renderer || !box_has(box_at(0, 0, list->screen.x, list->screen.y), point)) {
        return (Asked){0};
    }
    for (int layer = LAYER_COUNT - 1; layer >= list->lowest_layer; layer--) {
        for (uint32_t i = list->end[layer]; i > list->first[layer]; i--) {
            const Draw *draw = list->runs[i - 1].layer == (uint32_t)layer
                                   ? draw_at(renderer, list, list->runs[i - 1], point)
                                   : NULL;
            Asked asked = draw ? asset_of(project, list, draw) : (Asked){0};
            if (asked.document && draw->kind == DRAW_MAP) {
                Point camera = track_pixel(&list->motion.cameras[layer], ALPHA_ONE);
                Point tile = map_of(asset_at(list->cart, draw->map.index).bytes).is.tile;
                asked.cell = (Point){(point.x + camera.x - draw->at.x) / tile.x,
                                     (point.y + camera.y - draw->at.y) / tile.y};
            }
            if (asked.document) {
                return asked;
            }
        }
    }
    return (Asked){0};
}
