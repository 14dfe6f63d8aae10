// Host calls about the high scores. They reach only the console's view, which is part of the state.
#include "kernel/host/handlers.h"

enum { AT_IS_OWN = SCORE_ROW_BYTES, CT_SCORE_BYTES = AT_IS_OWN + 4 };

static const uint8_t *own_name(const ScoreView *view) {
    static const uint8_t NAMELESS[SCORE_NAME_BYTES] = "you";
    return view->own[0] ? view->own : NAMELESS;
}

HANDLER(score_submit) {
    Scores *scores = &console->scores;
    uint8_t row[SCORE_ROW_BYTES];
    memcpy(row, own_name(&scores->view), SCORE_NAME_BYTES);
    put_i32(row + SCORE_NAME_BYTES, a->points);
    if (!console->is_rehearsing) {
        score_table_add(&scores->fresh, row);
    }
    return (uint32_t)score_table_add(&scores->view.table, row);
}

HANDLER(score_at) {
    const ScoreView *view = &console->scores.view;
    uint8_t *out = vm_bytes(&console->vm, a->score, CT_SCORE_BYTES);
    if (!out) {
        return false;
    }
    memset(out, 0, CT_SCORE_BYTES);
    const uint8_t *row = (uint32_t)a->place < SCORE_PLACES ? view->table.rows[a->place] : NULL;
    if (!row || !row[0]) {
        return false;
    }
    // A stranger chose the name.
    for (int i = 0; i < SCORE_NAME_BYTES - 1 && row[i]; i++) {
        out[i] = row[i] >= ' ' && row[i] <= '~' ? row[i] : '?';
    }
    put_i32(out + SCORE_NAME_BYTES, get_i32(row + SCORE_NAME_BYTES));
    out[AT_IS_OWN] = memcmp(row, own_name(view), SCORE_NAME_BYTES) == 0;
    return true;
}
