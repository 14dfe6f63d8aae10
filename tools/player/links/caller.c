#include "tools/player/links/caller.h"

#include "tools/player/links/invite.h"
#include "tools/player/links/listener.h"

// Anyone could have sent the refusal, so it counts only once the host has been silent this long.
#define REFUSED_NS (2 * NS_PER_SECOND)

enum { MOST_PACKETS = 512 };

bool caller_open_udp(Caller *caller, const char *invite, Error *err) {
    Invite read;
    Address address;
    if (!invite_read(&read, invite, err) || !address_find(&address, read.host, read.port, err)) {
        return false;
    }
    caller->is_udp = true;
    caller->pass = read.pass;
    random_secret(caller->keys.private_key, KEY_BYTES);
    key_pair_finish(&caller->keys);
    caller->socket = udp_connect(&address, err);
    return caller->socket != 0;
}

void caller_take_packet(Caller *caller, uint8_t *packet, uint32_t size, int64_t now_ns) {
    if (!caller->is_udp) {
        net_guest_receive(caller->net, (Bytes){packet, size}, now_ns);
    } else if (caller->channel.is_open) {
        Bytes message = channel_unseal(&caller->channel, packet, size);
        caller->was_refused &= !message.size;
        if (is_address_check(message)) {
            caller_send(caller, message);
        } else {
            net_guest_receive(caller->net, message, now_ns);
        }
    } else if (size == sizeof(Welcome) && packet[0] == PACKET_WELCOME) {
        caller->net->has_news_for_host |=
            welcome_take((const Welcome *)packet, &caller->pass, &caller->keys, &caller->channel);
    }
}

void caller_receive(Caller *caller, int64_t now_ns) {
    uint8_t packet[PACKET_BYTES];
    int size = 1;
    for (int i = 0; i < MOST_PACKETS && size > 0; i++) {
        size = socket_receive(caller->socket, packet, sizeof packet, NULL);
        if (size > 0 && size <= PACKET_BYTES) {
            caller_take_packet(caller, packet, (uint32_t)size, now_ns);
        }
    }
    caller->was_refused |= size == SOCKET_HAS_ENDED;
    if (caller->is_udp ? caller->was_refused && caller->net->silent_ns > REFUSED_NS
                       : size == SOCKET_HAS_ENDED) {
        net_guest_lose_line(caller->net);
    }
}

// Until the host has answered, a knock goes in the place of each message.
void caller_send(void *caller, Bytes message) {
    Caller *own = caller;
    uint8_t packet[PACKET_BYTES];
    if (own->is_udp && own->channel.is_open) {
        message = channel_seal(&own->channel, message, packet);
    } else if (own->is_udp) {
        Knock knock = knock_make(&own->pass, &own->keys);
        message = (Bytes){memcpy(packet, &knock, sizeof knock), sizeof knock};
    }
    int size = socket_send(own->socket, message, NULL);
    own->was_refused |= size == SOCKET_HAS_ENDED;
    own->sent_bytes += size > 0 ? (uint64_t)size + (own->is_udp ? UDP_HEADER_BYTES : 0) : 0;
}
