// term/input/releases.h: real releases on a terminal that reports none, from the keyboard itself.
//
// Presses come only from the terminal. For each one, somebody who can see the keyboard is asked
// whether that key is down, and says when it comes up. That may not be the player's keyboard, as
// under Wayland or in a tmux attached from elsewhere. So it is trusted only while it confirms the
// terminal's presses, and otherwise the strokes go to holds.h.
#ifndef TERM_INPUT_RELEASES_H
#define TERM_INPUT_RELEASES_H

#include "term/input/holds.h"

// Each question gets one of the first two. The third follows the first in time.
typedef enum { KEY_NEWS_DOWN, KEY_NEWS_NOT_DOWN, KEY_NEWS_LIFTED } KeyNews;

typedef struct {
    Holds *holds;
    void (*ask)(void *user, int key); // NULL when there is nobody to ask.
    void *user;
    int trust; // How many presses in a row may yet go unconfirmed. Zero: none is trusted.
    struct {
        enum { WATCH_NONE, WATCH_ASKED, WATCH_DOUBTED, WATCH_DOWN } state;
        bool has_repeated;
        int64_t since_ns;
    } keys[INPUT_KEYS];
} Releases;

void releases_stroke(Releases *releases, int key, int64_t now_ns);
void releases_news(Releases *releases, int key, KeyNews news, int64_t now_ns);
void releases_expire(Releases *releases, int64_t now_ns); // Gives up on answers that are late.
void releases_let_go(Releases *releases);                 // Of every key that is watched.

// Whether the latest stroke was of a direction, and nobody can say when that comes up.
bool releases_are_guessed(const Releases *releases);

static inline bool releases_are_real(const Releases *releases) {
    return releases->trust > 0;
}

#endif
