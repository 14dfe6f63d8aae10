#include "term/input/releases.h"

// One miss proves nothing: a quick tap can be over before a busy terminal reports it.
enum { FULL_TRUST = 2 };

#define ANSWER_WAIT_NS (250 * NS_PER_MS)
// A key's last repeats may still be on their way through the terminal when it comes up.
#define STRAGGLER_NS (120 * NS_PER_MS)

static void lift(const Releases *releases, int key) {
    input_key(releases->holds->queue, key, false);
    input_resume_key(releases->holds->queue, key, false);
}

static void press(const Releases *releases, int key) {
    holds_release_all(releases->holds);
    lift(releases, key);
    input_key(releases->holds->queue, key, true);
}

void releases_stroke(Releases *releases, int key, int64_t now_ns) {
    if (!releases->ask || releases->holds->queue->text_input || key <= 0 || key >= INPUT_KEYS ||
        key == CT_KEY_ESCAPE) {
        holds_stroke(releases->holds, key, now_ns);
        return;
    }
    __auto_type watch = &releases->keys[key];
    if (watch->state == WATCH_DOWN) {
        watch->has_repeated = true;
        input_repeat_key(releases->holds->queue, key);
        return;
    }
    bool may_straggle = releases_are_real(releases) && watch->has_repeated &&
                        now_ns - watch->since_ns < STRAGGLER_NS;
    if (watch->state == WATCH_NONE) {
        watch->state = may_straggle ? WATCH_DOUBTED : WATCH_ASKED;
        watch->has_repeated = may_straggle;
        watch->since_ns = now_ns;
        releases->ask(releases->user, key);
    }
    if (!releases_are_real(releases)) {
        holds_stroke(releases->holds, key, now_ns);
    } else if (!may_straggle) {
        press(releases, key);
    }
}

static void confirm(Releases *releases, int key) {
    if (releases->keys[key].state == WATCH_DOUBTED) {
        press(releases, key);
    } else if (!releases_are_real(releases)) {
        holds_hand_over(releases->holds, key);
        if (!releases->holds->queue->keys[key]) { // The cart has had its press, and a release.
            input_resume_key(releases->holds->queue, key, true);
        }
    }
    releases->keys[key].state = WATCH_DOWN;
    releases->keys[key].has_repeated = false;
    releases->trust = FULL_TRUST;
}

static void deny(Releases *releases, int key) {
    bool was_pressed = releases->keys[key].state == WATCH_ASKED && releases_are_real(releases);
    releases->keys[key].state = WATCH_NONE;
    if (was_pressed) {
        holds_take_over(releases->holds, key, releases->keys[key].since_ns);
        if (--releases->trust == 0) {
            releases_let_go(releases);
        }
    }
}

static bool awaits_answer(const Releases *releases, int key) {
    return releases->keys[key].state == WATCH_ASKED || releases->keys[key].state == WATCH_DOUBTED;
}

void releases_news(Releases *releases, int key, KeyNews news, int64_t now_ns) {
    if (key <= 0 || key >= INPUT_KEYS) {
        return;
    }
    if (news == KEY_NEWS_LIFTED && releases->keys[key].state == WATCH_DOWN) {
        releases->keys[key].state = WATCH_NONE;
        releases->keys[key].since_ns = now_ns;
        lift(releases, key);
    } else if (news != KEY_NEWS_LIFTED && awaits_answer(releases, key)) {
        (news == KEY_NEWS_DOWN ? confirm : deny)(releases, key);
    }
}

void releases_expire(Releases *releases, int64_t now_ns) {
    for (int key = 0; releases->ask && key < INPUT_KEYS; key++) {
        if (awaits_answer(releases, key) &&
            now_ns - releases->keys[key].since_ns > ANSWER_WAIT_NS) {
            deny(releases, key);
        }
    }
}

bool releases_are_guessed(const Releases *releases) {
    int key = releases->holds->key;
    int control = bindings_control(input_bindings(releases->holds->queue), key);
    return !releases_are_real(releases) && control >= 0 && control_button(control) <= CT_DOWN &&
           releases->keys[key].state == WATCH_NONE;
}

void releases_let_go(Releases *releases) {
    for (int key = 0; key < INPUT_KEYS; key++) {
        if (releases->keys[key].state != WATCH_NONE) {
            releases->keys[key].state = WATCH_NONE;
            lift(releases, key);
        }
    }
}
