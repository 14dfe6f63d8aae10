// Fuzzes what comes before a shared game's messages: invites, UDP's packets at both ends, a
// browser's request, and an arcade's answers. Nothing is sent, since no socket is open.
#include "tests/fuzz/support/play.h"
#include "tools/cli/gateway_request.h"
#include "tools/player/launcher/remote.h"
#include "tools/player/links/caller.h"
#include "tools/player/links/invite.h"
#include "tools/player/links/listener.h"

static void try_text(Bytes input) {
    char text[600] = {0};
    memcpy(text, input.data, min_u32(input.size, sizeof text - 1));
    Invite invite;
    Error err;
    invite_read_place(&invite, text, &err);
    if (invite_read(&invite, text, &err) || invite_read_ssh(&invite, text, &err)) {
        ENSURE(invite.host[0] && invite.host[0] != '-' && invite.user[0] != '-');
        ENSURE(!strpbrk(invite.host, " '\"$`;%\n\033") && !strpbrk(invite.user, " '\"$`;%\n\033"));
    }
    char head[256];
    Text answer = TEXT_OVER(head);
    if (request_answer(input, (const uint8_t[SECRET_BYTES]){0}, 1, &answer) > REQUEST_REFUSED) {
        ENSURE(!strcmp(head + answer.length - 4, "\r\n\r\n"));
    } else {
        ENSURE(!answer.length);
    }
}

// Without a key, no input may open a channel or reach the game.
static void try_packet(Bytes input) {
    static NetHost host;
    static NetGuest guest;
    static Listener listener = {
        .net = &host, .pass.secret = "secret", .lines[0].channel.is_open = true};
    uint8_t packet[PACKET_BYTES];
    uint32_t size = min_u32(input.size, PACKET_BYTES);
    listener_take_packet(&listener, memcpy(packet, input.data, size), size, &(Address){0}, 1);
    ENSURE(!listener.knock_count && !listener.lines[0].heard_ns);
    for (int is_open = 0; is_open < 2; is_open++) {
        Caller caller = {.net = &guest, .is_udp = true, .channel.is_open = is_open};
        caller_take_packet(&caller, memcpy(packet, input.data, size), size, 1);
        ENSURE(caller.channel.is_open == is_open && !guest.pulse.has_heard);
    }
}

static void try_answer(Bytes input) {
    RemoteAnswer answer;
    memcpy(&answer, input.data, min_u32(input.size, sizeof answer));
    remote_check(&answer, (int)input.size);
    ENSURE(answer.kind != REMOTE_GAMES || answer.games.count <= OPEN_GAMES);
    ENSURE(answer.kind != REMOTE_COVER ||
           (uint32_t)(answer.cover.size.x * answer.cover.size.y) <= sizeof answer.cover.pixels);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes input = {data, (uint32_t)size};
    try_text(input);
    try_packet(input);
    try_answer(input);
    return 0;
}
