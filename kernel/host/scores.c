// Host calls about the high scores. They reach only the console's view, which is part of the state.
#include "kernel/base/utf8.h"
#include "kernel/host/handlers.h"

enum { AT_IS_OWN = SCORE_ROW_BYTES, CT_SCORE_BYTES = AT_IS_OWN + 4 };

static const uint8_t *own_name(const ScoreView *view) {
    static const uint8_t NAMELESS[SCORE_NAME_BYTES] = SCORE_NAMELESS;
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

// A stranger chose the name.
static void put_name(uint8_t *out, const uint8_t *row) {
    for (Bytes rest = {row, SCORE_AT_OWNER}; rest.size && rest.data[0];) {
        uint32_t character = utf8_take(&rest);
        if (character == UNICODE_REPLACEMENT || unicode_is_control(character)) {
            *out++ = '?';
        } else {
            out += utf8_encode(character, out);
        }
    }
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
    put_name(out, row);
    put_i32(out + SCORE_NAME_BYTES, score_points(row));
    out[AT_IS_OWN] = row[SCORE_AT_OWNER] ? row[SCORE_AT_OWNER] == SCORE_OF_PLAYER
                                         : memcmp(row, own_name(view), SCORE_NAME_BYTES) == 0;
    return true;
}
