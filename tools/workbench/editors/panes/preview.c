// A picture of any file, for the list of files; and the pane for those that cannot be edited.
#include "kernel/base/utf8.h"
#include "tools/workbench/editors/documents/colours.h"
#include "tools/workbench/editors/documents/foreign.h"
#include "tools/workbench/editors/panes/art/canvas.h"
#include "tools/workbench/editors/panes/code/code.h"
#include "tools/workbench/editors/panes/panes.h"
#include "tools/workbench/editors/panes/sound/sound_panes.h"

// As many as fit, at the largest size at which they all do.
static Box frame_place(const View *view, Box box, Point size, int frames, int frame) {
    Point room = box_size(view_dots_of(view, box));
    int columns = 1;
    for (int tried = 1, best = 0; tried <= frames; tried++) {
        int rows = (frames + tried - 1) / tried;
        int scale =
            min_int(room.x * 64 / (tried * (size.x + 1)), room.y * 64 / (rows * (size.y + 1)));
        columns = scale > best ? tried : columns;
        best = max_int(best, scale);
    }
    Point each = {max_int(box_size(box).x / columns, 1),
                  max_int(box_size(box).y / ((frames + columns - 1) / columns), 1)};
    return box_overlap(box, box_at(box.left + frame % columns * each.x,
                                   box.top + frame / columns * each.y, each.x, each.y));
}

static int frames_shown(const View *view, int frames) {
    return min_int(frames, view->has_characters ? 12 : 48);
}

static const char *draw_artwork(View *view, const Artwork *artwork, Box box) {
    Point size = artwork->sheet.cut.frame;
    int frames = artwork->sheet.frames;
    if (artwork->kind == ARTWORK_MAP) {
        map_draw_overview(view, artwork, view_picture(view, box, RGB_DEEP));
        return heap_format("%dx%d tiles of %dx%d, %d layer%s", size.x, size.y, artwork->tile.x,
                           artwork->tile.y, frames, frames > 1 ? "s" : "");
    }
    for (int frame = 0; frame < frames_shown(view, frames); frame++) {
        sprite_draw_fitted(view, artwork, frame,
                           frame_place(view, box, size, frames_shown(view, frames), frame));
    }
    Buffer facts = {0};
    buffer_format(&facts, "%dx%d, %d frame%s", size.x, size.y, frames, frames > 1 ? "s" : "");
    EACH(animation, &artwork->animations) {
        buffer_format(&facts, "%s%s", animation == artwork->animations.items ? "; " : ", ",
                      *animation->name ? animation->name : "(unnamed)");
    }
    return buffer_string(&facts);
}

static const char *draw_foreign(Editor *editor, const Foreign *foreign, Box box) {
    View *view = &editor->view;
    const Picture *picture = &foreign->picture;
    Point size = {picture->width, picture->height};
    if (foreign->kind == ASSET_SOUND) {
        wave_draw(editor, foreign->bytes, box);
    }
    for (int frame = 0; frame < frames_shown(view, picture->frames); frame++) {
        Box room = view_picture(
            view, frame_place(view, box, size, frames_shown(view, picture->frames), frame),
            RGB_PAPER);
        view_image(view, box_fitted(room, size),
                   (CellArea){picture->pixels + (size_t)frame * size.x * size.y, size.x, size});
    }
    return foreign->facts;
}

static const char *draw_palette(View *view, const Palette *palette, Box box) {
    int columns = palette->count <= 64 ? 8 : 16;
    Point size = {max_int(box_size(box).x / columns, 1), 1};
    size.y = clamp_int(box_size(box).y / (((int)palette->count + columns - 1) / columns), 1,
                       max_int(size.x / 2, 1));
    for (int i = 0; i < (int)palette->count; i++) {
        view_fill(view,
                  box_overlap(box, box_at(box.left + i % columns * size.x,
                                          box.top + i / columns * size.y, size.x, size.y)),
                  palette->rgb[i]);
    }
    return heap_format("%u colours", palette->count);
}

static const char *draw_text(View *view, const Document *document, Box box) {
    LexState state = {0};
    Bytes rest = text_after_mark(document->content);
    for (int y = box.top; y < box.bottom && rest.size; y++) {
        Bytes line = line_take(&rest);
        Rgb *colours = heap_take(line.size, sizeof *colours);
        state = lex_line(language_of(document->path), state, line, colours);
        Bytes left = line;
        for (int x = box.left; left.size && x + 1 < box.right;) {
            Rgb colour = colours[left.data - line.data];
            x += view_put(view, (Point){x, y}, utf8_take(&left), ink(colour));
        }
    }
    char buffer[32];
    Text size = TEXT_OVER(buffer);
    text_add_size(&size, document->content.size);
    return heap_format("%s", buffer);
}

// NULL when it cannot be shown.
static const char *draw_content(Editor *editor, Document *document, Box box) {
    Project *project = &editor->project;
    DocumentKind kind = document->kind;
    if (kind == AS_FOREIGN) {
        const Foreign *foreign = foreign_of(project, document);
        return foreign ? draw_foreign(editor, foreign, box) : NULL;
    }
    if (kind == AS_SPRITE || kind == AS_PNG || kind == AS_MAP) {
        const Artwork *artwork = artwork_of(project, document);
        return artwork ? draw_artwork(&editor->view, artwork, box) : NULL;
    }
    if (kind == AS_EFFECT || kind == AS_SONG) {
        const Sounds *sounds = sounds_of(project, document);
        if (sounds) {
            wave_draw(editor, sounds->sound, box_inset(box, 0, box_size(box).y / 5));
        }
        return sounds ? heap_format("%.1f s. Space plays it.",
                                    (double)sound_of(sounds->sound).frames / SCORE_RATE)
                      : NULL;
    }
    if (kind == AS_PALETTE) {
        const Palette *palette = colours_of(project, document);
        return palette ? draw_palette(&editor->view, palette, box) : NULL;
    }
    return document_load(project, document) ? draw_text(&editor->view, document, box) : NULL;
}

void preview_draw(Editor *editor, Document *document, Box box) {
    const PackedAsset *asset = library_asset(&editor->project, document);
    draw_heading(editor, &box, document->path, asset ? asset->constant : "");
    Box line = box_cut_top(&box, 1);
    box = box_inset(box, 1, box_size(box).y > 24);
    const char *facts = draw_content(editor, document, box);
    if (facts) {
        view_text(&editor->view, (Point){line.left + 1, line.top}, line.right, ink(RGB_DIM), facts);
    } else {
        view_paragraph(&editor->view, box, ink(document->kind == AS_TEXT ? RGB_DIM : RGB_RED),
                       document->error_line
                           ? heap_format("Line %d: %s", document->error_line, document->error)
                           : sentence_of(document->error));
    }
}

void preview_listen(Editor *editor, Document *document) {
    Project *project = &editor->project;
    const Sounds *sounds = document->kind == AS_EFFECT || document->kind == AS_SONG
                               ? sounds_of(project, document)
                               : NULL;
    const Foreign *foreign = document->kind == AS_FOREIGN ? foreign_of(project, document) : NULL;
    if (audition_frame(&editor->audition) >= 0) {
        audition_stop(&editor->audition);
    } else if (sounds || (foreign && foreign->kind == ASSET_SOUND)) {
        editor_listen(editor, sounds ? sounds->sound : foreign->bytes, 0, false);
        if (editor->audition.silence) {
            editor_tell(editor, "Nothing can be heard, since %s.", editor->audition.silence);
        }
    }
}

static AssetKind kind_of(Editor *editor) {
    const Foreign *foreign = editor->document->kind == AS_FOREIGN
                                 ? foreign_of(&editor->project, editor->document)
                                 : NULL;
    return foreign ? foreign->kind : ASSET_NONE;
}

static bool can_be_copied(Editor *editor) {
    return kind_of(editor) == ASSET_SPRITE || kind_of(editor) == ASSET_MAP;
}

static bool is_sound(Editor *editor) {
    return kind_of(editor) == ASSET_SOUND;
}

static void copy(Editor *editor, int unused) {
    (void)unused;
    const char *left_out = "";
    Error err;
    Document *made = foreign_copy(&editor->project, editor->document, &left_out, &err);
    if (!made) {
        history_cancel(&editor->project);
    }
    if (editor_expect(editor, made, &err) && made) {
        editor_show(editor, made, (Jump){0});
        editor_tell(editor, "This is a copy, %s. The game still has the original too. %s",
                    made->path, left_out);
    }
}

static void listen(Editor *editor, int unused) {
    (void)unused;
    preview_listen(editor, editor->document);
}

static void draw(Editor *editor, Box box) {
    preview_draw(editor, editor->document, box);
    editor->status =
        can_be_copied(editor)
            ? "The workbench cannot write this format whole. It can make a copy to edit."
            : "This file can only be looked at here.";
}

static const Action ACTIONS[] = {
    {"c Enter", "make a copy to edit",
     "Copies an Aseprite, Tiled or LDtk file, or another picture, into a format that can be edited.",
     copy, 0, HINT, can_be_copied},
    {"Space", "listen", "Plays a recording, or stops it.", listen, 0, HINT, is_sound},
    {0},
};

const Pane VIEWER_PANE = {.name = "Other formats", .actions = {ACTIONS}, .draw = draw};
