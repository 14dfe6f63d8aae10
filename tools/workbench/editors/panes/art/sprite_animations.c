// A sprite's preview, and the dialogs that make and change its animations.
#include "tools/workbench/editors/documents/frames.h"
#include "tools/workbench/editors/panes/art/sprite.h"

enum { USUAL_STEP_MS = 100 };

static const PackedAnimation *animation_of(Work work) {
    const Animations *all = &work.artwork->animations;
    work.canvas->animation = clamp_int(work.canvas->animation, 0, (int)all->count);
    return work.canvas->animation ? &all->items[work.canvas->animation - 1] : NULL;
}

// With no animation chosen, all the frames play in turn.
static int frame_playing(Work work) {
    const PackedAnimation *animation = animation_of(work);
    int frames = work.artwork->sheet.frames;
    int count = animation ? (int)animation->steps.count : frames;
    int64_t total_ms = 0;
    for (int i = 0; i < count; i++) {
        total_ms += animation ? animation->steps.items[i].ms : USUAL_STEP_MS;
    }
    int64_t left_ms = work.editor->now_ns / NS_PER_MS % max_i64(total_ms, 1);
    for (int i = 0; work.canvas->is_on[PLAYING] && count > 1; i++) {
        left_ms -= animation ? animation->steps.items[i].ms : USUAL_STEP_MS;
        if (left_ms < 0) {
            work.editor->wake_ns = work.editor->now_ns + max_i64(-left_ms, 16) * NS_PER_MS;
            return animation ? (int)animation->steps.items[i].frame % frames : i;
        }
    }
    return work.canvas->frame;
}

void sprite_show_animation(Editor *editor, int place) {
    Work work = work_of(editor);
    work.canvas->animation =
        place < 0 ? (work.canvas->animation + 1) % ((int)work.artwork->animations.count + 1)
                  : place;
    work.canvas->is_on[PLAYING] = true;
}

static bool set_animation(Editor *editor, int place, const char *text, Error *err) {
    if (!canvas_choose(editor)) {
        return true;
    }
    Work work = work_of(editor);
    const Animations *all = &work.artwork->animations;
    const char *old = place && place <= (int)all->count ? all->items[place - 1].name : NULL;
    Bytes rest = bytes_of_string(text);
    if (!strchr(text, '=') && word_take(&rest).size && !word_trim(rest).size &&
        !animations_find(all, word_trim(bytes_of_string(text)))) {
        // A name alone renames the animation, or makes one of all the frames.
        text = heap_format("%s = %s", text,
                           old ? animation_words(&all->items[place - 1])
                               : heap_format("0-%d 120ms", work.artwork->sheet.frames - 1));
    }
    const char *equals = strchr(text, '=');
    const char *name =
        equals ? heap_string(word_trim((Bytes){(const uint8_t *)text, (uint32_t)(equals - text)}))
               : NULL;
    history_begin(&editor->project, "change of an animation");
    if (!equals && word_trim(bytes_of_string(text)).size) {
        return error_set(err, ERR_USAGE,
                         "write a name, an = and then the frames, such as walk = 0 1 2 100ms.");
    }
    if (name && !frames_set_animation(&editor->project, work.artwork, name,
                                      heap_string(word_trim(bytes_of_string(equals + 1))), err)) {
        return false;
    }
    if (old && (!name || strcmp(old, name) != 0) &&
        !frames_set_animation(&editor->project, work.artwork, old, NULL, err)) {
        return false;
    }
    work = work_of(editor);
    const PackedAnimation *made =
        name ? animations_find(&work.artwork->animations, bytes_of_string(name)) : NULL;
    work.canvas->animation = made ? (int)(made - work.artwork->animations.items) + 1 : 0;
    work.canvas->is_on[PLAYING] |= made != NULL;
    if (made) {
        editor_tell(editor, "In code, %s(entity, \"%s\") plays it.",
                    project_find(&editor->project, "main.lua") ? "ct.animate" : "ct_animate", name);
    }
    return true;
}

// Accepting the offer must not replace an animation that is there.
static const char *free_animation_name(const Artwork *artwork) {
    const char *name = "walk";
    for (int i = 2; animations_find(&artwork->animations, bytes_of_string(name)); i++) {
        name = heap_format("walk%d", i);
    }
    return name;
}

static bool edit_animation(Editor *editor, int place, const char *label, Error *err) {
    (void)label, (void)err;
    const Artwork *artwork = canvas_choose(editor) ? work_of(editor).artwork : NULL;
    if (artwork && place <= (int)artwork->animations.count) {
        const PackedAnimation *animation = place ? &artwork->animations.items[place - 1] : NULL;
        dialog_ask(
            editor, "Animation",
            "A name, then frames, each group followed by how long its frames last, and `once` if it should not loop: "
            "hit = 0 1 80ms 2 200ms once. An empty line removes it.",
            animation ? heap_format("%s = %s", animation->name, animation_words(animation))
                      : heap_format("%s = 0-%d 120ms", free_animation_name(artwork),
                                    artwork->sheet.frames - 1),
            set_animation, place);
    }
    return true;
}

void sprite_ask_about_animations(Editor *editor, int unused) {
    (void)unused;
    if (!work_of(editor).artwork->animations.count) {
        edit_animation(editor, 0, "", NULL);
        return;
    }
    dialog_choose(editor, "Animations", NULL, false, edit_animation);
    const Animations *all = &work_of(editor).artwork->animations;
    dialog_add(editor, (Choice){"New…", NULL, NULL, 0});
    EACH(animation, all) {
        dialog_add(editor,
                   (Choice){*animation->name ? animation->name : "(unnamed)",
                            animation_words(animation), NULL, (int)(animation - all->items) + 1});
    }
}

static void point_at_animation(Editor *editor, const Pointer *pointer, int place) {
    if (pointer_clicks(pointer)) {
        sprite_show_animation(editor, place);
        if (pointer->is_double) {
            edit_animation(editor, place, "", NULL);
        }
    }
}

void sprite_draw_preview(Work work, Box side) {
    Editor *editor = work.editor;
    const Animations *all = &work.artwork->animations;
    draw_heading(editor, &side, "Preview", work.canvas->is_on[PLAYING] ? "p stop" : "p play");
    Box picture =
        box_cut_top(&side, min_int(box_size(side).x / 2,
                                   max_int(box_size(side).y - 2 - min_int((int)all->count, 4), 4)));
    sprite_draw_fitted(&editor->view, work.artwork, frame_playing(work), picture);
    editor_add_button(editor, picture, canvas_toggle, PLAYING);
    editor_add_button(editor, box_at(side.left, side.top, box_size(side).x, 1),
                      sprite_ask_about_animations, 0);
    draw_heading(editor, &side, "Animations", all->count ? "a edit" : "a new");
    for (int i = scroll_to_show(0, work.canvas->animation, box_size(side).y, (int)all->count + 1);
         i <= (int)all->count && !box_is_empty(side); i++) {
        Box row = box_cut_top(&side, 1);
        view_fill(&editor->view, row, i == work.canvas->animation ? RGB_CHOSEN : RGB_PANEL);
        int x = view_text(&editor->view, (Point){row.left + 1, row.top}, row.right, ink(RGB_INK),
                          !i                        ? "all frames"
                          : *all->items[i - 1].name ? all->items[i - 1].name
                                                    : "(unnamed)");
        view_text(&editor->view, (Point){x + 1, row.top}, row.right,
                  ink(i == work.canvas->animation ? RGB_CYAN : RGB_DIM),
                  i ? animation_words(&all->items[i - 1]) : "");
        editor_add_spot(editor, row, point_at_animation, i);
    }
}
