#include "tools/player/kiosk.h"

#include <signal.h>
#include <sys/resource.h>

#include "tools/player/clocks.h"
#include "tools/player/environment.h"
#include "tools/player/folder.h"

const char *kiosk_guest(const Options *options) {
    const char *guest = options->guest ? options->guest : environment_get("CARTTY_GUEST");
    return guest || environment_get("SSH_CONNECTION") ? guest : "guest";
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
                  {"save-state", o->save_state},
                  {"load-state", o->load_state}};
    if (!o->kiosk) {
        return !o->guest || error_set(err, ERR_USAGE, "only a kiosk has guests. Add --kiosk.");
    }
    for (size_t i = 0; i < COUNT_OF(barred); i++) {
        if (barred[i].is_given) {
            return error_set(err, ERR_USAGE, "a kiosk is only for playing. Leave out --%s.",
                             barred[i].name);
        }
    }
    const char *guest = kiosk_guest(o);
    return !guest || strlen(guest) <= FOLDER_MAX_GUEST_BYTES ||
           error_set(err, ERR_USAGE,
                     "the guest's name is too long. Keep --guest or CARTTY_GUEST to %d bytes.",
                     FOLDER_MAX_GUEST_BYTES);
}

void kiosk_enter(const Options *options) {
    if (options->kiosk) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(SIGTSTP, SIG_IGN);
    }
}

const char *kiosk_name(const Options *options) {
    enum { SHOWN_OF_FINGERPRINT = 6 };
    static const char FINGERPRINT[] = "SHA256:";
    static char start[SHOWN_OF_FINGERPRINT + 1];
    const char *name = environment_get("CARTTY_NAME");
    name = name ? name : kiosk_guest(options);
    if (name && !strncmp(name, FINGERPRINT, strlen(FINGERPRINT))) {
        Text text = TEXT_OVER(start);
        text_add(&text, "%s", name + strlen(FINGERPRINT));
        name = start;
    }
    return !options->kiosk ? "" : name && *name ? name : "guest";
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
