#include "tools/workbench/editors/documents/frames.h"

#include "tools/workbench/editors/documents/history.h"
#include "tools/workbench/editors/documents/tiles.h"

const char *animation_words(const PackedAnimation *animation) {
    Buffer text = {0};
    const AnimationStep *steps = animation->steps.items;
    for (size_t i = 0, count = animation->steps.count; i < count; i++) {
        size_t last = i;
        while (last + 1 < count && steps[last + 1].frame == steps[last].frame + 1 &&
               steps[last + 1].ms == steps[i].ms) {
            last++;
        }
        buffer_format(&text, "%s%u", i ? " " : "", steps[i].frame);
        if (last > i + 1) {
            buffer_format(&text, "-%u", steps[i = last].frame);
        }
        if (i + 1 == count || steps[i + 1].ms != steps[i].ms) {
            buffer_format(&text, " %ums", steps[i].ms);
        }
    }
    buffer_format(&text, "%s", animation->plays ? " once" : "");
    return buffer_string(&text);
}

// It goes where it is already, or else into the sprite itself if that is text.
static bool write_animation(Project *project, const Artwork *artwork, const char *name,
                            const char *words, Error *err) {
    Document *document = artwork->document;
    const PackedAsset *asset = library_asset(project, document);
    bool is_in_settings =
        artwork->kind == ARTWORK_PNG ||
        (asset && animations_find(&asset->config.animations, bytes_of_string(name)));
    if (is_in_settings) {
        return library_set(project, library_heading(project, document),
                           *name ? heap_format("animation %s", name) : "animation", words, err);
    }
    LegendChange change = {*name ? name : "animation", words};
    document_replace(project, document, legend_write(document->content, ASSET_SPRITE, &change, 1));
    return true;
}

bool frames_set_animation(Project *project, Artwork *artwork, const char *name, const char *words,
                          Error *err) {
    static const char *const RESERVED[] = {"mode", "others", "animation"};
    Bytes spelt = bytes_of_string(name);
    if (words && (character_count(spelt) == 1 || strpbrk(name, " \t;#=:'[") ||
                  word_find(spelt, RESERVED, COUNT_OF(RESERVED)) >= 0)) {
        return error_set(err, ERR_USAGE,
                         "name an animation with one word of two letters or more, such as walk.");
    }
    Report report = {0};
    Animations tried = {0};
    if (words &&
        !(animations_parse(&tried, (Where){&report, "", 0}, spelt, bytes_of_string(words)) &&
          animations_check(&tried, artwork->sheet.frames))) {
        return error_set(err, ERR_USAGE, "%s", report.first->text);
    }
    return write_animation(project, artwork, name, words, err);
}

static bool follow_frames(Project *project, const Artwork *artwork, const int *places, int count,
                          Error *err) {
    EACH(animation, &artwork->animations) {
        PackedAnimation moved = {.plays = animation->plays};
        bool differs = false;
        EACH(step, &animation->steps) {
            int place = (int)step->frame < count ? places[step->frame] : -1;
            differs |= place != (int)step->frame;
            if (place >= 0) {
                *LIST_ADD(&moved.steps) = (AnimationStep){(uint32_t)place, step->ms};
            }
        }
        if (differs && !write_animation(project, artwork, animation->name,
                                        moved.steps.count ? animation_words(&moved) : NULL, err)) {
            return false;
        }
    }
    return true;
}

static bool check_size(const Artwork *artwork, Point size, int frames, Error *err) {
    int64_t most = artwork->kind == ARTWORK_CHARACTERS ? MIB : PICTURE_MAX_PIXELS / 2;
    if (size.x < 1 || size.y < 1 || max_int(size.x, size.y) > SPRITE_MAX_SIDE ||
        (int64_t)size.x * size.y * frames > most) {
        return error_set(err, ERR_USAGE,
                         "give each side from 1 to %d, and at most %dM cells in all.",
                         SPRITE_MAX_SIDE, (int)(most / MIB));
    }
    return artwork->kind != ARTWORK_MAP || frames <= MAP_MAX_LAYERS ||
           error_set(err, ERR_USAGE, "a map has up to %d layers.", MAP_MAX_LAYERS);
}

static bool reshape(Project *project, Artwork *artwork, Point size, Point shift, const int *order,
                    int frames, Error *err) {
    Document *document = artwork->document;
    const Sheet *old = &artwork->sheet;
    int count = old->frames;
    if (!check_size(artwork, size, frames, err)) {
        return false;
    }
    int *places = memset(heap_take((size_t)count, sizeof *places), -1, count * sizeof *places);
    for (int i = frames - 1; i >= 0; i--) {
        if (order[i] >= 0) {
            places[order[i]] = i;
        }
    }
    const PackedAsset *asset =
        artwork->kind == ARTWORK_MAP ? NULL : library_asset(project, document);
    if (asset) {
        tiles_follow_frames(project, asset->constant, places, count);
    }
    Artwork made = *artwork;
    made.is_cut |= made.kind == ARTWORK_PNG && frames > 1;
    made.sheet = sheet_reshape(old, size, shift, order, frames);
    bool ok = max_int(made.sheet.whole.size.x, made.sheet.whole.size.y) <= SPRITE_MAX_SIDE ||
              !made.is_cut ||
              error_set(err, ERR_USAGE, "a picture has up to %d pixels a side.", SPRITE_MAX_SIDE);
    ok = ok && artwork_commit(project, &made, err) &&
         follow_frames(project, artwork, places, count, err) &&
         (!made.is_cut || library_set(project, library_heading(project, document), "frame",
                                      heap_format("%dx%d", size.x, size.y), err));
    document->model_key = 0;
    return ok;
}

// The frames as they are, with room for one more.
static int *same_order(const Artwork *artwork) {
    int *order = heap_take((size_t)artwork->sheet.frames + 1, sizeof *order);
    for (int i = 0; i < artwork->sheet.frames; i++) {
        order[i] = i;
    }
    return order;
}

bool frames_resize(Project *project, Artwork *artwork, Point size, Point shift, Error *err) {
    return reshape(project, artwork, size, shift, same_order(artwork), artwork->sheet.frames, err);
}

static bool reorder(Project *project, Artwork *artwork, const int *order, int frames, Error *err) {
    return reshape(project, artwork, artwork->sheet.cut.frame, (Point){0, 0}, order, frames, err);
}

bool frames_add(Project *project, Artwork *artwork, int frame, bool copies, Error *err) {
    int *order = same_order(artwork);
    memmove(order + frame + 1, order + frame,
            (size_t)(artwork->sheet.frames - frame) * sizeof *order);
    order[frame + 1] = copies ? frame : -1;
    return reorder(project, artwork, order, artwork->sheet.frames + 1, err);
}

bool frames_remove(Project *project, Artwork *artwork, int frame, Error *err) {
    int *order = same_order(artwork);
    int frames = artwork->sheet.frames - 1;
    memmove(order + frame, order + frame + 1, (size_t)(frames - frame) * sizeof *order);
    return frames ? reorder(project, artwork, order, frames, err)
                  : error_set(err, ERR_USAGE, "the only %s cannot be removed.",
                              artwork->kind == ARTWORK_MAP ? "layer" : "frame");
}

bool frames_swap(Project *project, Artwork *artwork, int a, int b, Error *err) {
    int *order = same_order(artwork);
    order[a] = b;
    order[b] = a;
    return reorder(project, artwork, order, artwork->sheet.frames, err);
}
