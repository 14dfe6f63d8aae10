#include "tools/workbench/editors/documents/tiles.h"

#include "kernel/base/utf8.h"
#include "tools/pack/data/map_writer.h"
#include "tools/pack/formats/readers.h"
#include "tools/workbench/editors/documents/history.h"

static bool is_tile_word(Bytes word) {
    return word_is(word, "flip_x") || word_is(word, "flip_y") || tile_flag_named(word) ||
           word_number(word, UINT64_MAX, &(uint64_t){0}) || memchr(word.data, '=', word.size);
}

// A tile's meaning starts with its sprite, which its line leaves out where `tiles` gives that.
static CellLook read_tile(Project *project, const PackedAsset *usual, Bytes value) {
    CellLook look = {.sprite = usual};
    Bytes rest = value;
    Bytes first = word_take(&rest);
    if (word_is(first, "object")) {
        look.object = heap_string(word_take(&rest));
        look.sprite = library_sprite_named(project, bytes_of_string(look.object));
        look.meaning = look.value = heap_string(value);
        return look;
    }
    bool is_named = !is_tile_word(first) && !(usual && animations_find(&usual->animations, first));
    const PackedAsset *named =
        is_named && !word_is(first, "blank") ? library_sprite_named(project, first) : NULL;
    is_named &= named || word_is(first, "blank");
    look.sprite = is_named ? named : usual;
    rest = word_trim(is_named ? rest : value);
    const char *name = look.sprite ? library_name(look.sprite) : is_named ? "blank" : "";
    look.meaning =
        heap_string(word_trim(bytes_of_string(heap_format("%s %.*s", name, WORD_ARGS(rest)))));
    look.value =
        look.sprite && look.sprite == usual && rest.size ? heap_string(rest) : look.meaning;
    for (Bytes word = word_take(&rest); word.size; word = word_take(&rest)) {
        const PackedAnimation *animation =
            look.sprite ? animations_find(&look.sprite->animations, word) : NULL;
        uint64_t frame = 0;
        frame = word_number(word, INT32_MAX, &frame) ? frame : (uint64_t)look.frame;
        look.frame = animation ? (int)animation->steps.items->frame : (int)frame;
        look.is_animated |= animation != NULL;
        look.flips |= word_is(word, "flip_x") * CT_FLIP_X | word_is(word, "flip_y") * CT_FLIP_Y;
        look.flags |= tile_flag_named(word);
    }
    return look;
}

// The packer's own reader has the last word.
static bool packs(Project *project, TextFile file) {
    HeapMark mark = heap_mark();
    PackedAsset asset = {.report = file.where.report, .path = file.where.path};
    bool ok = text_map_parse(&file, &project->library->assets, &asset);
    heap_free_since(mark, NULL);
    return ok;
}

bool artwork_read_tiles(Project *project, Artwork *artwork, TextFile file) {
    Report *report = file.where.report;
    Sketch *sketch = &artwork->sketch;
    Drawing drawing;
    file.where.report = &(Report){0};
    if (drawing_read(&drawing, file, ASSET_MAP)) {
        EACH(line, &drawing.legend) {
            Bytes key = line->key;
            if (word_is(key, "tiles")) {
                artwork->tiles = library_sprite_named(project, line->value);
            } else if (!word_is(line->value, "none")) {
                CellLook look = read_tile(project, artwork->tiles, line->value);
                look.cell = utf8_take(&key);
                look.value = heap_string(line->value);
                look.is_written = true;
                artwork_add_look(artwork, look);
            }
        }
    }
    file.where.report = report;
    if (!packs(project, file) || !sketch_read(sketch, file, ASSET_MAP)) {
        return false;
    }
    const PackedAsset *sized = NULL;
    EACH(look, &artwork->looks) {
        sized = sized || look->object ? sized : look->sprite;
    }
    sized = sized ? sized : artwork->tiles;
    artwork->tile = sized ? (Point){sized->picture.width, sized->picture.height} : (Point){1, 1};
    artwork->sheet = sketch->sheet;
    return true;
}

static bool check_text(Project *project, const char *text, Error *err) {
    Report report = {0};
    TextFile file;
    return (text_file_begin(&file, (Where){&report, "", 0}, bytes_of_string(text)) &&
            packs(project, file)) ||
           error_set(err, ERR_USAGE, "%s",
                     report.first ? report.first->text : "a sprite of this map cannot be read.");
}

bool artwork_read_tile(Project *project, const Artwork *artwork, const char *value, CellLook *look,
                       Error *err) {
    *look = read_tile(project, artwork->tiles, word_trim(bytes_of_string(value)));
    const Picture *picture = look->sprite && !look->object ? &look->sprite->picture : NULL;
    if (picture && (picture->width != artwork->tile.x || picture->height != artwork->tile.y)) {
        return error_set(err, ERR_USAGE, "%s is %dx%d, and this map's tiles are %dx%d.",
                         look->sprite->constant, picture->width, picture->height, artwork->tile.x,
                         artwork->tile.y);
    }
    return check_text(project, heap_format("# = %s\n#\n", look->meaning), err);
}

const char *tile_meaning_of_frame(const Artwork *map, const PackedAsset *sprite, int frame) {
    EACH(look, &map->looks) {
        if (look->sprite == sprite && look->frame == frame && !look->flips && !look->is_animated &&
            !look->object) {
            return look->meaning;
        }
    }
    return heap_format("%s %d", library_name(sprite), frame);
}

const char *tile_toggle_word(const char *meaning, const char *word) {
    Buffer text = {0};
    bool had = false;
    for (Bytes rest = bytes_of_string(meaning), one; (one = word_take(&rest)).size;) {
        had |= word_is(one, word);
        if (!word_is(one, word)) {
            buffer_format(&text, "%s%.*s", text.size ? " " : "", WORD_ARGS(one));
        }
    }
    return had ? buffer_string(&text) : heap_format("%s %s", meaning, word);
}

bool tile_redefine(Project *project, Artwork *map, uint32_t cell, const char *meaning, Error *err) {
    CellLook look;
    if (!artwork_read_tile(project, map, meaning, &look, err)) {
        return false;
    }
    LegendChange change = {character_string(cell), look.value};
    document_replace(project, map->document,
                     legend_write(map->document->content, ASSET_MAP, &change, 1));
    return true;
}

static const char *with_frame(const CellLook *look, int frame) {
    Buffer text = {0};
    bool has_number = false;
    for (Bytes rest = bytes_of_string(look->value), word; (word = word_take(&rest)).size;) {
        bool is_number = word_number(word, UINT64_MAX, &(uint64_t){0});
        has_number |= is_number;
        buffer_format(&text, "%s%s", text.size ? " " : "",
                      is_number ? heap_format("%d", frame) : heap_string(word));
    }
    return has_number ? buffer_string(&text) : heap_format("%s %d", look->value, frame);
}

void tiles_follow_frames(Project *project, const char *constant, const int *places, int count) {
    EACH(each, &project->documents) {
        const Artwork *map =
            (*each)->is_listed && (*each)->kind == AS_MAP ? artwork_of(project, *each) : NULL;
        LIST(LegendChange) changes = {0};
        for (size_t i = 0; map && i < map->looks.count; i++) {
            const CellLook *look = &map->looks.items[i];
            if (look->is_written && look->sprite && !look->object && !look->is_animated &&
                !strcmp(look->sprite->constant, constant) && look->frame < count &&
                places[look->frame] != look->frame) {
                *LIST_ADD(&changes) = (LegendChange){
                    character_string(look->cell),
                    places[look->frame] < 0 ? "none" : with_frame(look, places[look->frame])};
            }
        }
        if (changes.count) {
            document_replace(
                project, *each,
                legend_write((*each)->content, ASSET_MAP, changes.items, changes.count));
        }
    }
}
