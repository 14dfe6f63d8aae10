#include "tools/player/run/kiosk.h"

#include "kernel/base/hash.h"
#include "kernel/base/utf8.h"
#include "tools/os/clock.h"
#include "tools/os/environment.h"
#include "tools/os/process.h"

static const char *named_guest(const Options *options) {
    return options->guest ? options->guest : environment_get("CARTTY_GUEST");
}

const char *kiosk_guest(const Options *options) {
    const char *guest = named_guest(options);
    return guest || environment_get("SSH_CONNECTION") ? guest : "guest";
}

bool kiosk_guest_is_one_person(const Options *options) {
    return named_guest(options) != NULL;
}

bool kiosk_check(const Options *o, Error *err) {
    const struct {
        const char *name;
        bool is_given;
    } barred[] = {{"watch", o->watch},
                  {"shot", o->shot},
                  {"wav", o->wav},
                  {"gif", o->gif},
                  {"trace", o->trace},
                  {"record", o->record},
                  {"replay", o->replay},
                  {"profile", o->profile},
                  {"check-rollback", o->check_rollback},
                  {"save-state", o->save_state},
                  {"load-state", o->load_state}};
    if (!o->kiosk) {
        return !(o->guest || o->guest_saves.given) ||
               error_set(err, ERR_USAGE, "only a kiosk has guests. Add --kiosk.");
    }
    for (size_t i = 0; i < COUNT_OF(barred); i++) {
        if (barred[i].is_given) {
            return error_set(err, ERR_USAGE, "a kiosk is only for playing. Leave out --%s.",
                             barred[i].name);
        }
    }
    const char *guest = kiosk_guest(o);
    return !guest || strlen(guest) <= KIOSK_MAX_GUEST_BYTES ||
           error_set(err, ERR_USAGE,
                     "the guest's name is too long. Keep --guest or CARTTY_GUEST to %d bytes.",
                     KIOSK_MAX_GUEST_BYTES);
}

void kiosk_enter(const Options *options) {
    if (options->kiosk) {
        process_confine();
    }
}

// As many whole characters as fit.
static void put_name(uint8_t name[SCORE_NAME_BYTES], const char *given) {
    enum { SHOWN_OF_FINGERPRINT = 6 };
    static const char FINGERPRINT[] = "SHA256:";
    given = given && *given ? given : "guest";
    bool is_fingerprint = !strncmp(given, FINGERPRINT, strlen(FINGERPRINT));
    given += is_fingerprint ? strlen(FINGERPRINT) : 0;
    uint32_t most = is_fingerprint ? SHOWN_OF_FINGERPRINT : SCORE_AT_OWNER;
    Bytes whole = bytes_of_string(given);
    for (Bytes rest = whole; rest.size;) {
        utf8_take(&rest);
        if (whole.size - rest.size > most) {
            break;
        }
        memcpy(name, given, whole.size - rest.size);
    }
}

Scorer kiosk_scorer(const Options *options) {
    Scorer scorer = {0};
    if (options->kiosk) {
        const char *guest = kiosk_guest(options);
        const char *name = environment_get("CARTTY_NAME");
        Bytes key = bytes_of_string(guest ? guest : environment_get("SSH_CONNECTION"));
        scorer.guest = hash_bytes(key.data, key.size, 0) | 1;
        put_name(scorer.name, name ? name : guest);
        put_name(scorer.given_name, guest);
    }
    return scorer;
}

int64_t kiosk_seconds_left(Idleness *idleness, const Options *options, const InputQueue *queue) {
    int64_t limit = options->idle.given ? (int64_t)options->idle.value
                    : options->kiosk    ? KIOSK_IDLE_SECONDS
                                        : 0;
    if (!limit) {
        return INT64_MAX;
    }
    int64_t now_ns = monotonic_ns();
    if (!idleness->since_ns || idleness->strokes != queue->strokes) {
        *idleness = (Idleness){now_ns, queue->strokes};
    }
    return limit - (now_ns - idleness->since_ns) / NS_PER_SECOND;
}
