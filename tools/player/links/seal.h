// tools/player/links/seal.h: the packets of a shared game over UDP. The invite's secret only
// admits: it signs a guest's knock, and a host answers nothing else. The invite also pins the
// host's public key, so nobody who holds it can pass for the host. Each guest then has keys of
// their own, so none can read or forge another's packets. docs/protocol.md has the layouts.
//
// X25519, ChaCha20 and Poly1305 are BearSSL's, which adds 7 KiB to the player where libsodium's
// would add 115. Nothing here calls the system.
#ifndef TOOLS_PLAYER_LINKS_SEAL_H
#define TOOLS_PLAYER_LINKS_SEAL_H

#include "kernel/base/error.h"
#include "kernel/net/wire.h"

enum {
    SECRET_BYTES = 16,
    KEY_BYTES = 32,
    TAG_BYTES = 16,
    SEAL_BYTES = 1 + 4 + TAG_BYTES, // Around a message: its channel, its number and a tag.
    PACKET_BYTES = NET_MESSAGE_BYTES + SEAL_BYTES,
};

// A packet's first byte is one of these, or else its channel.
enum { PACKET_KNOCK = 0xF0, PACKET_WELCOME };

typedef struct {
    uint8_t secret[SECRET_BYTES];
    uint8_t pin[12]; // Of the hash of the host's public key.
} Pass;

typedef struct {
    uint8_t private_key[KEY_BYTES];
    uint8_t public_key[KEY_BYTES];
} KeyPair;

// It is as long as its answer, so that a host cannot be used to amplify a flood.
typedef struct {
    uint8_t kind;
    uint8_t key[KEY_BYTES];
    uint8_t padding[1 + SECRET_BYTES];
    uint8_t tag[TAG_BYTES];
} Knock;

typedef struct {
    uint8_t kind;
    uint8_t key[KEY_BYTES];
    uint8_t channel;
    uint8_t salt[SECRET_BYTES]; // So that a knock which comes again gives other keys.
    uint8_t tag[TAG_BYTES];
} Welcome;

// A message that the host sends to a guest's new address, and that the guest sends back from there.
// Its kind is no NetKind.
enum { MESSAGE_ADDRESS_CHECK = 0xF2 };
typedef struct {
    uint8_t kind;
    uint8_t proof[8];
} AddressCheck;

static inline bool is_address_check(Bytes message) {
    return message.size == sizeof(AddressCheck) && message.data[0] == MESSAGE_ADDRESS_CHECK;
}

// Zeroed, it is closed.
typedef struct {
    bool is_open;
    uint8_t number;
    uint8_t send_key[KEY_BYTES];
    uint8_t receive_key[KEY_BYTES];
    uint32_t sent;
    uint32_t newest; // That has come,
    uint64_t seen;   // and a bit for it and each before it.
} Channel;

void key_pair_finish(KeyPair *keys); // Give it a random private key.
void pass_pin(Pass *pass, const KeyPair *host);

Knock knock_make(const Pass *pass, const KeyPair *guest);
bool knock_is_signed(const Knock *knock, const Pass *pass);

// Give the welcome its channel and a random salt. False for a key that is not one.
bool welcome_make(Welcome *welcome, const Knock *knock, const Pass *pass, const KeyPair *host,
                  Channel *channel);
bool welcome_take(const Welcome *welcome, const Pass *pass, const KeyPair *guest, Channel *channel);

Bytes channel_seal(Channel *channel, Bytes message, uint8_t packet[PACKET_BYTES]);

// In place. Empty for a packet that is forged, or has come before.
Bytes channel_unseal(Channel *channel, uint8_t *packet, uint32_t size);

void seal_hash(void *hash, uint32_t size, Bytes content, const uint8_t secret[SECRET_BYTES]);

#endif
