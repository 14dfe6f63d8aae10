#include "kernel/input/scores.h"

// An event carries one piece of the view in its x, y and code; its player says which.
enum { PIECE_BYTES = 8, PIECES = sizeof(ScoreView) / PIECE_BYTES };

int score_table_add(ScoreTable *table, const uint8_t row[SCORE_ROW_BYTES]) {
    for (int place = 0; place < SCORE_PLACES && row[0]; place++) {
        uint8_t *other = table->rows[place];
        if (!other[0] || score_points(row) > score_points(other)) {
            memmove(other + SCORE_ROW_BYTES, other,
                    (size_t)(SCORE_PLACES - 1 - place) * SCORE_ROW_BYTES);
            memcpy(other, row, SCORE_ROW_BYTES);
            return place;
        }
    }
    return -1;
}

void scores_send(const ScoreView *wanted, const ScoreView *seen, InputRecord *record) {
    for (size_t i = 0, room = INPUT_EVENTS_PER_TICK - record->count; i < PIECES && room >= PIECES;
         i++) {
        const uint8_t *piece = (const uint8_t *)wanted + i * PIECE_BYTES;
        if (memcmp(piece, (const uint8_t *)seen + i * PIECE_BYTES, PIECE_BYTES) != 0) {
            record->events[record->count++] =
                (InputEvent){INPUT_EVENT_SCORES, (uint8_t)i, get_i16(piece), get_i16(piece + 2),
                             get_i32(piece + 4)};
        }
    }
}

void scores_apply(Scores *scores, const InputRecord *record) {
    for (const InputEvent *event = record->events; event < record->events + record->count;
         event++) {
        if (event->kind == INPUT_EVENT_SCORES && event->player < PIECES) {
            uint8_t *piece = (uint8_t *)&scores->view + (size_t)event->player * PIECE_BYTES;
            put_i16(piece, event->x);
            put_i16(piece + 2, event->y);
            put_i32(piece + 4, event->code);
        }
    }
}

void scores_write(const Scores *scores, StreamOut *out) {
    static const ScoreView UNUSED;
    if (memcmp(&scores->view, &UNUSED, sizeof UNUSED) != 0) {
        stream_put(out, &scores->view, sizeof scores->view);
    }
}

void scores_read(Scores *scores, StreamIn *in) {
    scores->view = (ScoreView){0};
    stream_get(in, &scores->view, stream_has_more(in) ? sizeof scores->view : 0);
}
