// The named parts of an Aseprite file: the layers that cart.ini chooses, and slices.
#include "tools/pack/data/frames.h"
#include "tools/pack/import/pictures/aseprite.h"

// A name may have those of its groups before it, as in `body/arm`.
static bool is_named(const Aseprite *ase, const AseLayer *layer, Bytes name) {
    Bytes own = word_trim(layer->name);
    if (own.size > name.size || !word_is(bytes_slice(name, name.size - own.size, own.size),
                                         heap_format("%.*s", WORD_ARGS(own)))) {
        return false;
    }
    uint32_t before = name.size - own.size;
    return before == 0 ||
           (name.data[before - 1] == '/' && layer->parent != ASE_TOP &&
            is_named(ase, &ase->layers.items[layer->parent], bytes_slice(name, 0, before - 1)));
}

static bool report_no_layer(const Aseprite *ase, const AssetConfig *config, Bytes name) {
    enum { LISTED = 20 };
    Buffer names = {0};
    for (size_t i = 0; i < ase->layers.count && i < LISTED; i++) {
        buffer_format(&names, "%s'%.*s'", i ? ", " : "", WORD_ARGS(ase->layers.items[i].name));
    }
    return report_error(config->where, "%s has no layer '%.*s'. Choose among %s%s.",
                        ase->where.path, WORD_ARGS(name), buffer_string(&names),
                        ase->layers.count > LISTED ? " and the rest" : "");
}

// Gives a flag for each layer, or NULL after an error.
static bool *mark_named(const Aseprite *ase, const AssetConfig *config, const char *list) {
    bool *marks = heap_take(ase->layers.count + 1, sizeof *marks);
    char *rest = heap_format("%s", list ? list : "");
    for (const char *part = NULL; (part = strsep(&rest, ","));) {
        Bytes name = word_trim(bytes_of_string(part));
        bool is_found = name.size == 0;
        for (size_t i = 0; name.size && i < ase->layers.count; i++) {
            HeapMark mark = heap_mark();
            if (is_named(ase, &ase->layers.items[i], name)) {
                is_found = marks[i] = true;
            }
            heap_free_since(mark, NULL);
        }
        if (!is_found) {
            report_no_layer(ase, config, name);
            return NULL;
        }
    }
    return marks;
}

bool aseprite_choose_layers(Aseprite *ase, const AssetConfig *config) {
    bool *shown = mark_named(ase, config, config->layers);
    bool *skipped = shown ? mark_named(ase, config, config->skipped_layers) : NULL;
    if (!skipped) {
        return false;
    }
    AseLayer *layers = ase->layers.items;
    // A group comes before what it holds, and must show if any of that does.
    for (size_t i = 0; i < ase->layers.count; i++) {
        int parent = layers[i].parent;
        shown[i] |= layers[i].is_ticked && (parent == ASE_TOP ? !config->layers : shown[parent]);
        skipped[i] |= parent != ASE_TOP && skipped[parent];
    }
    for (size_t i = ase->layers.count; i-- > 0;) {
        layers[i].is_visible = shown[i] && !skipped[i];
        if (layers[i].is_visible && layers[i].parent != ASE_TOP) {
            shown[layers[i].parent] = true;
        }
    }
    return true;
}

// In a sheet that is cut, a slice belongs to the frame that its middle lies in.
static void move_into_frame(const Aseprite *ase, Cutting cut, SliceRow *row) {
    SliceFacts *s = &row->facts;
    Point step = {cut.frame.x + cut.spacing, cut.frame.y + cut.spacing};
    Point grid = {frames_that_fit(ase->size.x, cut.frame.x, cut.margin, cut.spacing),
                  frames_that_fit(ase->size.y, cut.frame.y, cut.margin, cut.spacing)};
    Point cell = {clamp_int((s->x + s->w / 2 - cut.margin) / step.x, 0, grid.x - 1),
                  clamp_int((s->y + s->h / 2 - cut.margin) / step.y, 0, grid.y - 1)};
    Point corner = {cut.margin + cell.x * step.x, cut.margin + cell.y * step.y};
    s->x -= corner.x, s->pivot_x -= corner.x;
    s->y -= corner.y, s->pivot_y -= corner.y;
    row->first_frame = row->last_frame = (uint32_t)(cell.y * grid.x + cell.x);
}

void aseprite_add_slices(const Aseprite *ase, PackedAsset *asset) {
    Point by = ase->pixel_shape;
    EACH(slice, &ase->slices) {
        SliceRow row = *slice;
        if (row.facts.w <= 0 || row.facts.h <= 0) { // It is hidden in these frames.
            continue;
        }
        if (asset->config.cut.frame.x && ase->frames.count == 1) {
            move_into_frame(ase, asset->config.cut, &row);
        }
        SliceFacts s = row.facts;
        row.facts = (SliceFacts){s.x * by.x,       s.y * by.y,      s.w * by.x,     s.h * by.y,
                                 s.left * by.x,    s.top * by.y,    s.right * by.x, s.bottom * by.y,
                                 s.pivot_x * by.x, s.pivot_y * by.y};
        *LIST_ADD(&asset->slices) = row;
    }
    buffer_add(&asset->slice_names, ase->slice_names.data, ase->slice_names.size);
}
