#include "panel.h"

typedef struct {
    const char *text;
    size_t size;
    const char *next;
} Line;

enum { MOST_BYTES = 1024 }; // More than fit across a screen. The console charges for each.

// Passes over a change of colour, if there is one. An ink is a colour plus one, or zero for the
// style's own.
static const char *after_code(const char *text, int *ink) {
    if (text[0] != '\v' || text[1] != '[') {
        return text;
    }
    int colour = 0;
    const char *end = text + 2;
    for (; *end >= '0' && *end <= '9' && colour <= UINT8_MAX; end++) {
        colour = colour * 10 + *end - '0';
    }
    if (*end != ']' || colour > UINT8_MAX) {
        return text;
    }
    *ink = end == text + 2 ? 0 : colour + 1;
    return end + 1;
}

static int ink_after(const char *text, const char *end, int ink) {
    while ((text = memchr(text, '\v', text < end ? end - text : 0))) {
        const char *next = after_code(text, &ink);
        text = next > text ? next : text + 1;
    }
    return ink;
}

// A change of colour counts as one, so that it is never half typed.
static const char *after_character(const char *text) {
    const char *next = after_code(text, &(int){0});
    if (next > text) {
        return next;
    }
    do {
        text++;
    } while ((*text & 0xC0) == 0x80);
    return text;
}

// Lines are broken before any of them shows, so that no word jumps as it is typed.
static Line take_line(const char *text, int width) {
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
    dialogue->ink = 0;
    dialogue->choices = (CtMenu){.player = dialogue->player,
                                 .font = dialogue->font,
                                 .mouse_x = ct_mouse_x(),
                                 .mouse_y = ct_mouse_y()};
    dialogue->answered_at = 0;
    lay_out_page(dialogue, text);
}

void ct_dialogue_ask_list(CtDialogue *dialogue, const char *speaker, const char *text,
                          const char *const *choices) {
    ct_dialogue_open(dialogue, speaker, text && *text ? text : " ");
    for (int i = 0; choices[i]; i++) {
        if (i == CT_DIALOGUE_MAX_CHOICES) {
            WARN_ONCE(
                "a dialogue has room for 8 choices, and the rest were left out. Use a CtMenu.");
            break;
        }
        dialogue->choices.items[i] = choices[i];
    }
}

int ct_dialogue_answer(const CtDialogue *dialogue) {
    return dialogue->answered_at == ct_ticks() + 1 ? dialogue->choices.selected : -1;
}

static const char *next_page(const CtDialogue *dialogue) {
    return dialogue->end + (*dialogue->end == '\f');
}

static bool is_asking(const CtDialogue *dialogue) {
    return dialogue->choices.items[0] && dialogue->typed == dialogue->end && !*next_page(dialogue);
}

static void take_input(CtDialogue *dialogue) {
    // The press that opened it does not skip it.
    bool goes_on = dialogue->opened_at != ct_ticks() &&
                   (is_confirmed(dialogue->player) || ct_mouse_pressed(CT_MOUSE_LEFT));
    if (dialogue->typed < dialogue->end) {
        dialogue->shown += (dialogue->speed > 0 ? dialogue->speed : 40) * ct_dt();
        while (dialogue->typed < dialogue->end && (goes_on || dialogue->shown >= 1)) {
            dialogue->typed = after_character(dialogue->typed);
            dialogue->shown--;
        }
    } else if (is_asking(dialogue)) {
        if (ct_menu_tick(&dialogue->choices) >= 0) {
            dialogue->answered_at = ct_ticks() + 1;
            dialogue->page = NULL;
        }
    } else if (goes_on) {
        dialogue->ink = ink_after(dialogue->page, dialogue->end, dialogue->ink);
        lay_out_page(dialogue, next_page(dialogue));
    }
}

bool ct_dialogue_tick(CtDialogue *dialogue) {
    int turn = ct_dialogue_take_turn();
    ct_dialogue_restore(dialogue, turn);
    bool is_open = dialogue->page != NULL;
    if (is_open) {
        take_input(dialogue);
    }
    ct_dialogue_copy(dialogue, turn);
    return is_open;
}

bool ct_dialogue_is_open(const CtDialogue *dialogue) {
    return dialogue->page != NULL;
}

// A line that starts in another colour gets a code in front.
static void print_in_ink(const char *text, int size, int y, int ink, Spacing spacing,
                         CtStyle style) {
    static char line[sizeof "\v[000]" + MOST_BYTES] = "\v[000]";
    if (ink) {
        line[2] = (char)('0' + (ink - 1) / 100);
        line[3] = (char)('0' + (ink - 1) / 10 % 10);
        line[4] = (char)('0' + (ink - 1) % 10);
        size =
            (int)((char *)mempcpy(strchr(line, ']') + 1, text, smaller(size, MOST_BYTES)) - line);
    }
    print_at(ink ? line : text, size, 2 * spacing.margin.w, y, style.text);
}

// Above the box, at its right end.
static void draw_choices(const CtDialogue *dialogue, int right, int bottom, CtStyle style) {
    CtMenu *menu = (CtMenu *)&dialogue->choices; // It notes where it is, for the mouse.
    CtSize size = ct_menu_lay_out(menu, bottom);
    ct_menu_draw_at(menu, size, larger(right - size.w, 0), larger(bottom - size.h, 0), style);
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
    int ink = dialogue->ink;
    for (const char *text = dialogue->page; text < dialogue->typed; y += spacing.line_h) {
        Line line = take_line(text, text_width(spacing));
        print_in_ink(text, smaller((int)line.size, (int)(dialogue->typed - text)), y, ink, spacing,
                     style);
        ink = ink_after(text, line.next, ink);
        text = line.next > text ? line.next : dialogue->typed;
    }
    // A mark in the bottom margin says that there is no more to come on this page.
    if (is_asking(dialogue)) {
        draw_choices(dialogue, ct_screen_width() - margin.w, bottom - h + !screen_has_cells(),
                     style);
    } else if (dialogue->typed == dialogue->end && screen_has_cells()) {
        ct_cell(ct_screen_width() - 3 * margin.w, bottom - 1, '>', style.accent, style.background);
    } else if (dialogue->typed == dialogue->end) {
        float x = (float)(ct_screen_width() - 3 * margin.w);
        ct_triangle(x, (float)bottom - 5, x + 4, (float)bottom - 5, x + 2, (float)bottom - 3,
                    style.accent);
    }
    ct_font(CT_FONT_SMALL);
}
