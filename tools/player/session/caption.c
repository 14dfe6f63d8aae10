#include "tools/player/session/caption.h"

static void add_rewinding(const Session *session, Text *text) {
    const Rewind *rewind = &session->timeline.rewind;
    uint32_t reach = rewind_reach(rewind, &session->console);
    if (rewind_is_on(rewind) && reach) {
        text_add(text, "<< Rewinding, %u s left", reach / session->cart.settings.tick_rate);
    } else if (rewind_is_on(rewind)) {
        text_add(text, "|< This is as far back as it goes");
    } else {
        text_add(text, "Rewind is off: %s",
                 session->desc.rewinds ? "the system gave no memory for it"
                                       : "--no-rewind was given");
    }
}

static void add_motion(const Session *session, Text *text) {
    const Loop *loop = &session->loop;
    const Foreground *foreground = &session->foreground;
    if (loop->motion.is_reversed) {
        add_rewinding(session, text);
    } else if (foreground->shows_time ||
               (loop->motion.is_held && !session->had_menu && !loop->notice)) {
        text_add(text, "%s tick %u", loop->motion.is_held ? "|| Paused at" : "> At",
                 session->console.ticks);
    }
    const char *comma = text->length ? ", speed" : "Speed";
    if (loop->speed > SPEED_ONE) {
        text_add(text, "%s x%u", comma, loop->speed / SPEED_ONE);
    } else if (loop->speed < SPEED_ONE) {
        text_add(text, "%s 1/%u", comma, SPEED_ONE / loop->speed);
    }
    if (foreground->shows_time) {
        text_add(text, "\nLeft, Right: time  Up, Down: speed  Start: play");
    }
}

void caption_update(Session *session) {
    char buffer[sizeof session->caption];
    Text text = TEXT_OVER(buffer);
    if (!session->console.vm.trap) {
        add_motion(session, &text);
        text_add(&text, "%s", session->sharing.status);
    }
    if (session->loop.now_ns < session->news_until_ns) {
        text_add(&text, "%s%s", text.length ? "\n" : "", session->news);
    }
    if (strcmp(buffer, session->caption) != 0) {
        memcpy(session->caption, buffer, text.length + 1);
        loop_show_caption(&session->loop, text.length ? session->caption : NULL);
    }
}
