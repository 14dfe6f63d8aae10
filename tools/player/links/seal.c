#include "tools/player/links/seal.h"

#include <bearssl/bearssl.h>
#include <sodium.h>

enum { HEAD_BYTES = SEAL_BYTES - TAG_BYTES, WINDOW = 64 };

_Static_assert(sizeof(Knock) == sizeof(Welcome), "an answer is no longer than its question");

#define BYTES_BEFORE(packet, field) \
    ((Bytes){(const uint8_t *)(packet), offsetof(__typeof__(*(packet)), field)})

void seal_hash(void *hash, uint32_t size, Bytes content, const uint8_t secret[SECRET_BYTES]) {
    crypto_generichash_blake2b(hash, size, content.data, content.size, secret,
                               secret ? SECRET_BYTES : 0);
}

static bool is_signed(Bytes content, const uint8_t tag[TAG_BYTES], const uint8_t *secret) {
    uint8_t right[TAG_BYTES];
    seal_hash(right, sizeof right, content, secret);
    return sodium_memcmp(tag, right, sizeof right) == 0;
}

void key_pair_finish(KeyPair *keys) {
    br_ec_c25519_m31.mulgen(keys->public_key, keys->private_key, KEY_BYTES, BR_EC_curve25519);
}

static void pin_key(Pass *pass, const uint8_t key[KEY_BYTES]) {
    uint8_t hash[TAG_BYTES];
    seal_hash(hash, sizeof hash, (Bytes){key, KEY_BYTES}, NULL);
    memcpy(pass->pin, hash, sizeof pass->pin);
}

void pass_pin(Pass *pass, const KeyPair *host) {
    pin_key(pass, host->public_key);
}

Knock knock_make(const Pass *pass, const KeyPair *guest) {
    Knock knock = {.kind = PACKET_KNOCK};
    memcpy(knock.key, guest->public_key, KEY_BYTES);
    memcpy(knock.padding, pass->pin, sizeof pass->pin);
    seal_hash(knock.tag, TAG_BYTES, BYTES_BEFORE(&knock, tag), pass->secret);
    return knock;
}

bool knock_is_signed(const Knock *knock, const Pass *pass) {
    return !memcmp(knock->padding, pass->pin, sizeof pass->pin) &&
           is_signed(BYTES_BEFORE(knock, tag), knock->tag, pass->secret);
}

// Both keys come of the shared point, the guest's key and the welcome. So does the welcome's tag,
// which thus shows that the host has the pinned key.
static bool agree(const KeyPair *own, bool is_host, const uint8_t guest_key[KEY_BYTES],
                  const Welcome *welcome, const Pass *pass, Channel *channel,
                  uint8_t tag[TAG_BYTES]) {
    struct {
        uint8_t point[KEY_BYTES];
        uint8_t guest_key[KEY_BYTES];
        uint8_t welcome[offsetof(Welcome, tag)];
    } source;
    uint8_t keys[2][KEY_BYTES];
    memcpy(source.point, is_host ? guest_key : welcome->key, KEY_BYTES);
    memcpy(source.guest_key, guest_key, KEY_BYTES);
    memcpy(source.welcome, welcome, sizeof source.welcome);
    if (!br_ec_c25519_m31.mul(source.point, KEY_BYTES, own->private_key, KEY_BYTES,
                              BR_EC_curve25519) ||
        sodium_is_zero(source.point, KEY_BYTES)) {
        return false;
    }
    Bytes all = {(const uint8_t *)&source, sizeof source};
    seal_hash(keys, sizeof keys, all, pass->secret);
    seal_hash(tag, TAG_BYTES, all, pass->secret); // BLAKE2's hashes of two sizes are unrelated.
    *channel = (Channel){.is_open = true, .number = welcome->channel};
    memcpy(channel->send_key, keys[is_host], KEY_BYTES);
    memcpy(channel->receive_key, keys[!is_host], KEY_BYTES);
    return true;
}

bool welcome_make(Welcome *welcome, const Knock *knock, const Pass *pass, const KeyPair *host,
                  Channel *channel) {
    welcome->kind = PACKET_WELCOME;
    memcpy(welcome->key, host->public_key, KEY_BYTES);
    return agree(host, true, knock->key, welcome, pass, channel, welcome->tag);
}

bool welcome_take(const Welcome *welcome, const Pass *pass, const KeyPair *guest,
                  Channel *channel) {
    Pass shown;
    Channel agreed;
    uint8_t tag[TAG_BYTES];
    pin_key(&shown, welcome->key);
    if (memcmp(shown.pin, pass->pin, sizeof pass->pin) != 0 ||
        !agree(guest, false, guest->public_key, welcome, pass, &agreed, tag) ||
        sodium_memcmp(tag, welcome->tag, TAG_BYTES) != 0) {
        return false;
    }
    *channel = agreed;
    return true;
}

// As RFC 8439. The head is the associated data, and the packet's number is the nonce.
static void cipher(const uint8_t key[KEY_BYTES], uint8_t *packet, uint32_t message_bytes,
                   uint8_t tag[TAG_BYTES], bool seals) {
    uint8_t nonce[12] = {0};
    memcpy(nonce, packet + 1, sizeof(uint32_t));
    br_poly1305_ctmul_run(key, nonce, packet + HEAD_BYTES, message_bytes, packet, HEAD_BYTES, tag,
                          br_chacha20_ct_run, seals);
}

// A number is never used twice. They last for years, and then the channel falls silent.
Bytes channel_seal(Channel *channel, Bytes message, uint8_t packet[PACKET_BYTES]) {
    if (!channel->is_open || channel->sent == UINT32_MAX) {
        return (Bytes){packet, 0};
    }
    packet[0] = channel->number;
    put_u32(packet + 1, ++channel->sent);
    memcpy(packet + HEAD_BYTES, message.data, message.size);
    cipher(channel->send_key, packet, message.size, packet + HEAD_BYTES + message.size, true);
    return (Bytes){packet, message.size + SEAL_BYTES};
}

Bytes channel_unseal(Channel *channel, uint8_t *packet, uint32_t size) {
    Bytes message = {packet + HEAD_BYTES, 0};
    if (!channel->is_open || size <= SEAL_BYTES || size > PACKET_BYTES) {
        return message;
    }
    uint32_t number = get_u32(packet + 1);
    uint32_t age = channel->newest - number;
    uint8_t tag[TAG_BYTES];
    if (number <= channel->newest && (age >= WINDOW || (channel->seen >> age & 1))) {
        return message;
    }
    cipher(channel->receive_key, packet, size - SEAL_BYTES, tag, false);
    if (sodium_memcmp(tag, packet + size - TAG_BYTES, TAG_BYTES) != 0) {
        return message;
    }
    if (number > channel->newest) {
        uint32_t step = number - channel->newest;
        channel->seen = step < WINDOW ? channel->seen << step : 0;
        channel->newest = number;
    }
    channel->seen |= UINT64_C(1) << (channel->newest - number);
    message.size = size - SEAL_BYTES;
    return message;
}
