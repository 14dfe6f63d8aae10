#include "tools/player/shared/news.h"

static void tell_of_others(Session *session, const Roster *these, const Roster *but,
                           bool have_come) {
    for (const Member *member = these->members; member < these->members + these->count; member++) {
        bool is_known = member->peer == these->own_peer;
        for (int i = 0; i < but->count; i++) {
            is_known |= but->members[i].peer == member->peer && member_is_in(&but->members[i]);
        }
        if (!is_known && member_is_in(member)) {
            char buffer[SEAT_NAME_BYTES];
            Text name = TEXT_OVER(buffer);
            seat_name_add(&name, member->name, member->seat);
            session_show(session, "%s %s", buffer, have_come ? "has joined" : "has left");
        }
    }
}

void news_of_roster(Session *session, Roster *told, const Roster *roster) {
    if (told->count) {
        tell_of_others(session, told, roster, false);
        tell_of_others(session, roster, told, true);
    }
    memcpy(told, roster, offsetof(Roster, members) + roster->count * sizeof(Member));
}

void news_add_member(Text *text, const Roster *roster, const Member *member) {
    text_add(text, "%c ", member->seat == NET_NO_SEAT ? '-' : '1' + member->seat);
    seat_name_add(text, member->name, member->seat);
    text_add(text, "%s%s", member->peer == roster->own_peer ? " (you)" : "",
             member->seat == NET_NO_SEAT && member->name[0] ? ", watching" : "");
    if (member->peer == NET_HOST_PEER) {
        text_add(text, ", the host");
    } else if (!member_is_in(member)) {
        text_add(text, ", joining");
    } else {
        text_add(text, ", %u ms", member->delay_ms);
    }
}

void news_add_wait(Text *text, int awaited) {
    text_add(text, "Waiting for %d more player%s", awaited, awaited == 1 ? "" : "s");
}
