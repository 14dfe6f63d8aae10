// The handshake and the packets of UDP, and invites.
#include <sodium.h>

#include "tests/support/test.h"
#include "tools/player/links/invite.h"

static KeyPair host;
static KeyPair guest;
static Pass pass = {.secret = "a secret"};

static KeyPair random_keys(void) {
    KeyPair keys;
    for (int i = 0; i < KEY_BYTES; i++) {
        keys.private_key[i] = (uint8_t)random_u32();
    }
    key_pair_finish(&keys);
    return keys;
}

static Welcome shake_hands(Channel *of_host, Channel *of_guest) {
    guest = random_keys();
    Knock knock = knock_make(&pass, &guest);
    Welcome welcome = {.channel = 3};
    ck_assert(knock_is_signed(&knock, &pass) &&
              welcome_make(&welcome, &knock, &pass, &host, of_host));
    ck_assert(welcome_take(&welcome, &pass, &guest, of_guest));
    return welcome;
}

static void begin(void) {
    host = random_keys();
    pass_pin(&pass, &host);
}

static bool opens(Channel *channel, Bytes packet) {
    uint8_t copy[PACKET_BYTES];
    memcpy(copy, packet.data, packet.size);
    return bytes_equal(channel_unseal(channel, copy, packet.size), BYTES_OF("hello"));
}

TEST(a_packet_opens_once_and_only_for_whom_it_was_sealed) {
    Channel ann[2];
    Channel bob[2];
    uint8_t packets[3][PACKET_BYTES];
    begin();
    shake_hands(&ann[0], &ann[1]);
    shake_hands(&bob[0], &bob[1]);
    Bytes first = channel_seal(&ann[1], BYTES_OF("hello"), packets[0]);
    Bytes second = channel_seal(&ann[1], BYTES_OF("hello"), packets[1]);
    for (uint32_t bit = 0; bit < 8 * first.size; bit++) {
        packets[0][bit / 8] ^= 1U << bit % 8;
        assert_quietly(!opens(&ann[0], first), "bit %u", bit);
        packets[0][bit / 8] ^= 1U << bit % 8;
    }
    ck_assert(!opens(&bob[0], first) && !opens(&ann[1], first));
    ck_assert(opens(&ann[0], second) && opens(&ann[0], first));
    ck_assert(!opens(&ann[0], second) && !opens(&ann[0], first));
    ann[1].sent += 100;
    ck_assert(opens(&ann[0], channel_seal(&ann[1], BYTES_OF("hello"), packets[2])));
    ck_assert(!opens(&ann[0], first));
}

TEST(libsodium_reads_the_same_packets_as_rfc_8439) {
    Channel ends[2];
    uint8_t packet[PACKET_BYTES];
    uint8_t message[8] = {0};
    begin();
    shake_hands(&ends[0], &ends[1]);
    Bytes sealed = channel_seal(&ends[1], BYTES_OF("hello"), packet);
    ck_assert(!crypto_aead_chacha20poly1305_ietf_decrypt(
        message, NULL, NULL, packet + 5, sealed.size - 5, packet, 5, (const uint8_t[12]){1},
        ends[0].receive_key));
    ck_assert_str_eq((const char *)message, "hello");
}

TEST(one_who_has_the_invite_cannot_pass_for_the_host) {
    Channel ends[2];
    begin();
    Welcome real = shake_hands(&ends[0], &ends[1]);
    KeyPair impostor = random_keys();
    Knock knock = knock_make(&pass, &guest);
    Welcome forged = {0};
    ck_assert(welcome_make(&forged, &knock, &pass, &impostor, &ends[0]));
    ck_assert(!welcome_take(&forged, &pass, &guest, &ends[1]));
    memcpy(impostor.public_key, host.public_key, KEY_BYTES);
    ck_assert(welcome_make(&forged, &knock, &pass, &impostor, &ends[0]));
    ck_assert(!welcome_take(&forged, &pass, &guest, &ends[1]));
    real.salt[0] ^= 1;
    ck_assert(!welcome_take(&real, &pass, &guest, &ends[1]));
    memset(knock.key, 0, KEY_BYTES);
    ck_assert(!welcome_make(&forged, &knock, &pass, &host, &ends[0]));
}

TEST(an_invite_is_read_as_people_pass_it_on) {
    char buffer[128];
    Text code = TEXT_OVER(buffer);
    Invite invite;
    Error err;
    begin();
    text_add_code(&code, &pass, sizeof pass);
    ck_assert(invite_read(&invite, heap_format("cartty://[::1]:7777/%s/\n", buffer), &err));
    ck_assert(!strcmp(invite.host, "::1") && invite.port == 7777);
    for (uint32_t i = 0; i < code.length; i++) {
        buffer[i] = (char)(buffer[i] >= 'a' ? buffer[i] - 0x20 : buffer[i]);
    }
    ck_assert(invite_read(&invite, heap_format("CARTTY://games.example:1/%s", buffer), &err));
    ck_assert_mem_eq(&invite.pass, &pass, sizeof pass);
    ck_assert(invite_read_ssh(&invite, "ssh://arcade@box:2222", &err));
    ck_assert(!strcmp(invite.user, "arcade") && !strcmp(invite.host, "box") && invite.port == 2222);
    ck_assert(invite_read_place(&invite, "0", &err) && !invite.host[0]);
}
