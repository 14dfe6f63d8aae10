// Lets an open dialogue outlive a reload. The cart's CtDialogue starts afresh then, and its strings
// move, so each has a copy here that is carried over. It is known by its turn among the dialogues
// that a tick handles.
#include <stdlib.h>

#include "panel.h"

enum { COPIES = 2, MOST_BYTES = 2048 };

typedef struct {
    bool is_used;
    bool has_speaker;
    uint8_t choice_count;
    uint8_t selected;
    int ink;
    uint32_t page;         // Where it starts in `text`, or zero if the dialogue is closed.
    uint32_t typed;        // From there.
    char text[MOST_BYTES]; // The speaker and the choices, each with its zero, then what is left to
                           // read.
} Copy;

static Copy copies[COPIES];
KEEP_BYTES(copies);

// Of this build.
static struct {
    bool has_met;
    char *restored; // The strings that came from the build before. They are never freed.
    const char *page;
    uint32_t opened_at;
} copied[COPIES];

int ct_dialogue_take_turn(void) {
    static uint32_t tick;
    static int turns;
    turns = tick == ct_ticks() ? turns : 0;
    tick = ct_ticks();
    return turns++;
}

// What does not fit is cut off.
static uint32_t add_string(Copy *copy, uint32_t at, const char *string, uint32_t most) {
    uint32_t size = strnlen(string, most);
    memcpy(copy->text + at, string, size);
    copy->text[at + size] = '\0';
    return at + size + 1;
}

static void copy_strings(Copy *copy, const CtDialogue *dialogue) {
    enum { MOST_LABEL_BYTES = 120 };
    copy->has_speaker = dialogue->speaker != NULL;
    uint32_t at = add_string(copy, 0, copy->has_speaker ? dialogue->speaker : "", MOST_LABEL_BYTES);
    copy->choice_count = 0;
    while (copy->choice_count < CT_DIALOGUE_MAX_CHOICES &&
           dialogue->choices.items[copy->choice_count]) {
        at = add_string(copy, at, dialogue->choices.items[copy->choice_count++], MOST_LABEL_BYTES);
    }
    copy->page = at;
    add_string(copy, at, dialogue->page, MOST_BYTES - 1 - at);
}

void ct_dialogue_copy(const CtDialogue *dialogue, int turn) {
    if (turn >= COPIES) {
        return;
    }
    Copy *copy = &copies[turn];
    if (!dialogue->page) {
        copy->page = 0;
    } else if (dialogue->page != copied[turn].page ||
               dialogue->opened_at != copied[turn].opened_at) {
        copy_strings(copy, dialogue);
    }
    copied[turn].page = dialogue->page;
    copied[turn].opened_at = dialogue->opened_at;
    copy->is_used = true;
    copy->ink = dialogue->ink;
    copy->typed = dialogue->page ? dialogue->typed - dialogue->page : 0;
    copy->selected = dialogue->choices.selected;
}

void ct_dialogue_restore(CtDialogue *dialogue, int turn) {
    if (turn >= COPIES || copied[turn].has_met) {
        return;
    }
    copied[turn].has_met = true;
    const Copy *copy = &copies[turn];
    // What the new build's cart_init opened has a tick of zero. Anything later is newer than the
    // copy.
    if (!copy->is_used || dialogue->opened_at != 0) {
        return;
    }
    char *text = copied[turn].restored = copy->page ? malloc(MOST_BYTES) : NULL;
    if (!text) {
        dialogue->page = NULL;
        return;
    }
    memcpy(text, copy->text, MOST_BYTES);
    ct_dialogue_open(dialogue, copy->has_speaker ? text : NULL, text + copy->page);
    for (int i = 0; i < copy->choice_count; i++) {
        text += strlen(text) + 1;
        dialogue->choices.items[i] = text;
    }
    dialogue->choices.selected = copy->selected;
    dialogue->opened_at--; // So that a press in this tick counts.
    dialogue->ink = copy->ink;
    dialogue->typed += smaller((int)copy->typed, (int)(dialogue->end - dialogue->typed));
}
