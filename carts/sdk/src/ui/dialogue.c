#include "panel.h"

typedef struct {
    const char *text;
    size_t size;
    const char *next;
} Line;

static const char *after_character(const char *text) {
    do {
        text++;
    } while ((*text & 0xC0) == 0x80);
    return text;
}

// Lines are broken before any of them shows, so that no word jumps as it is typed.
static Line take_line(const char *text, int width) {
    enum { MOST_BYTES = 1024 }; // More than fit across a screen. The console charges for each.
    const char *stop = text;
    while (*stop && *stop != '\n' && *stop != '\f' && stop - text < MOST_BYTES) {
        stop = after_character(stop);
    }
    size_t size = ct_first_line(text, stop - text, larger(width, 1));
    const char *next = text + size + strspn(text + size, " ");
    return (Line){text, size, next + (*next == '\n')};
}

static int line_count(const CtDialogue *dialogue) {
    return dialogue->lines > 0 ? dialogue->lines : 3;
}

static int text_width(Spacing spacing) {
    return ct_screen_width() - 4 * spacing.margin.w;
}

static void lay_out_page(CtDialogue *dialogue, const char *text) {
    Spacing spacing = spacing_for(dialogue->font);
    dialogue->page = text && *text ? text : NULL;
    dialogue->shown = 0;
    for (int i = 0; dialogue->page && i < line_count(dialogue); i++) {
        text = take_line(text, text_width(spacing)).next;
    }
    dialogue->end = text;
    dialogue->typed = dialogue->page;
    ct_font(CT_FONT_SMALL);
}

void ct_dialogue_open(CtDialogue *dialogue, const char *speaker, const char *text) {
    dialogue->speaker = speaker;
    dialogue->opened_at = ct_ticks();
    lay_out_page(dialogue, text);
}

bool ct_dialogue_tick(CtDialogue *dialogue) {
    if (!dialogue->page) {
        return false;
    }
    // The press that opened it does not skip it.
    bool goes_on = dialogue->opened_at != ct_ticks() &&
                   (is_confirmed(dialogue->player) || ct_mouse_pressed(CT_MOUSE_LEFT));
    if (dialogue->typed < dialogue->end) {
        dialogue->shown += (dialogue->speed > 0 ? dialogue->speed : 40) * ct_dt();
        while (dialogue->typed < dialogue->end && (goes_on || dialogue->shown >= 1)) {
            dialogue->typed = after_character(dialogue->typed);
            dialogue->shown--;
        }
    } else if (goes_on) {
        lay_out_page(dialogue, dialogue->end + (*dialogue->end == '\f'));
    }
    return true;
}

void ct_dialogue_draw_styled(const CtDialogue *dialogue, CtStyle style) {
    if (!dialogue->page) {
        return;
    }
    Spacing spacing = spacing_for(dialogue->font);
    CtSize margin = spacing.margin;
    int h = (line_count(dialogue) + (dialogue->speaker != NULL)) * spacing.line_h + 2 * margin.h;
    int bottom = ct_screen_height() - margin.h;
    int y = bottom - h + margin.h;
    ct_panel(margin.w, bottom - h, ct_screen_width() - 2 * margin.w, h, style);
    if (dialogue->speaker) {
        print_at(dialogue->speaker, strlen(dialogue->speaker), 2 * margin.w, y, style.accent);
        y += spacing.line_h;
    }
    for (const char *text = dialogue->page; text < dialogue->typed; y += spacing.line_h) {
        Line line = take_line(text, text_width(spacing));
        print_at(text, smaller((int)line.size, (int)(dialogue->typed - text)), 2 * margin.w, y,
                 style.text);
        text = line.next > text ? line.next : dialogue->typed;
    }
    // A mark in the bottom margin says that there is no more to come on this page.
    if (dialogue->typed == dialogue->end && screen_has_cells()) {
        ct_cell(ct_screen_width() - 3 * margin.w, bottom - 1, '>', style.accent, style.background);
    } else if (dialogue->typed == dialogue->end) {
        float x = (float)(ct_screen_width() - 3 * margin.w);
        ct_triangle(x, (float)bottom - 5, x + 4, (float)bottom - 5, x + 2, (float)bottom - 3,
                    style.accent);
    }
    ct_font(CT_FONT_SMALL);
}
