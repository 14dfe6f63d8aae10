// The player of an exported page.
#include "tools/web/core.h"

#include "audio/mixer.h"
#include "gfx/backend/web.h"
#include "kernel/fault.h"
#include "kernel/loop.h"
#include "kernel/state.h"
#include "kernel/travel/replay.h"
#include "tools/web/storage.h"

static struct {
    Arena arena;
    Cart cart;
    Console console;
    Timeline timeline;
    Replay replay;
    Inbox inbox;
    Loop loop;
    Mixer mixer;
    void *screen;
    int64_t now_ns;
    bool is_replaying;
    bool is_over;
} web;

static void tell(PageNews news, Bytes text) {
    page_tell(news, text.data, text.size);
}

static bool fail(const Error *err) {
    tell(PAGE_ERROR, bytes_of_string(err->message));
    return false;
}

static void log_line(void *user, Bytes line) {
    (void)user;
    tell(PAGE_LOG, line);
}

static void warn(void *user, Bytes message) {
    (void)user;
    tell(PAGE_WARNING, message);
}

bool web_open(const uint8_t *image, uint32_t size, uint8_t *block, uint32_t block_bytes) {
    Error err;
    arena_init(&web.arena, block, block_bytes);
    ConsoleHost host = {.log = log_line, .warn = warn};
    BackendDesc screen = {.cart = &web.cart, .arena = &web.arena};
    if (!cart_open(&web.cart, (Bytes){image, size}, &err) ||
        !console_load(&web.console, &web.cart, host, &web.arena, &err) ||
        !(web.screen = WEB_BACKEND.open(&screen, &web.inbox, &err))) {
        return fail(&err);
    }
    timeline_init(&web.timeline, &(TimelineDesc){.console = &web.console, .arena = &web.arena});
    return page_storage_open(&web.console, &web.arena, &err) || fail(&err);
}

// There is room: the journal leaves as much free as it takes, and begins again long before it is
// full.
void web_download_replay(void) {
    size_t room = 0;
    uint8_t *space = arena_free_space(&web.arena, &room);
    Bytes journal = journal_bytes(&web.timeline.journal);
    ENSURE(journal.size + (size_t)STORED_MAX_ENVELOPE_BYTES <= room);
    Bytes file = envelope_seal(STORED_REPLAY, &web.cart, journal, space);
    size_t mark = web.arena.used;
    arena_keep(&web.arena, "file", file.size);
    page_download(file.data, file.size);
    arena_rewind(&web.arena, mark);
}

// `differs` is how a replay went wrong, or NULL.
static void end_if_over(const Error *differs) {
    static char buffer[FAULT_REPORT_BYTES];
    Console *console = &web.console;
    Text text = TEXT_OVER(buffer);
    if (differs) {
        text_add(&text, "%s", differs->message);
    } else if (console->vm.trap) {
        fault_report(console, &text);
    } else if (web.is_replaying && replay_is_over(&web.replay)) {
        text_add(&text, "replay: %llu ticks, %llu hashes equal\nhash: %016llx",
                 (unsigned long long)web.replay.ticks, (unsigned long long)web.replay.hashes,
                 (unsigned long long)state_hash(console));
    } else if (console->quit && !web.is_replaying) {
        console_stop(console);
        text_add(&text, "The game has ended.");
    } else {
        return;
    }
    console_flush_log(console);
    web.is_over = true;
    tell(PAGE_ENDING, text_bytes(&text));
}

static bool tick(void *user, const InputRecord *record) {
    (void)user;
    Error err;
    bool agrees = true;
    if (web.is_replaying) {
        agrees = replay_tick(&web.replay, &web.timeline, &err);
    } else {
        InputRecord whole = *record;
        page_storage_send(&web.console, &whole);
        timeline_tick(&web.timeline, &whole);
    }
    const Voices *voices = &web.console.voices;
    for (uint32_t i = 0; i < voices->command_count; i++) {
        mixer_apply(&web.mixer, &voices->commands[i]);
    }
    end_if_over(agrees ? NULL : &err);
    page_storage_collect_scores(&web.console, !web.is_replaying);
    return !web.console.vm.trap;
}

static int64_t now_ns(void *self) {
    (void)self;
    return web.now_ns;
}

static void begin(bool is_replaying, const Error *differs) {
    web.is_replaying = is_replaying;
    web.is_over = false;
    web.inbox.input = (InputQueue){0};
    mixer_init(&web.mixer, &web.cart, MIXER_RATE);
    loop_init(&web.loop, &(LoopDesc){.console = &web.console,
                                     .backend = &WEB_BACKEND,
                                     .self = web.screen,
                                     .inbox = &web.inbox,
                                     .now_ns = now_ns,
                                     .tick_limit = UINT64_MAX,
                                     .tick = tick});
    end_if_over(differs);
    page_storage_collect_save(&web.console, !web.is_replaying);
    page_storage_collect_scores(&web.console, !web.is_replaying);
}

void web_start(uint64_t seed) {
    timeline_start(&web.timeline, seed, page_storage_newest());
    begin(false, NULL);
}

bool web_watch(const uint8_t *replay, uint32_t size) {
    Replay opened;
    Error err;
    if (!replay_open(&opened, &web.cart, (Bytes){replay, size}, &err)) {
        return fail(&err);
    }
    web.replay = opened;
    begin(true, replay_begin(&web.replay, &web.timeline, &err) ? NULL : &err);
    return true;
}

bool web_frame(double passed_ms) {
    web.now_ns += (int64_t)(passed_ms * NS_PER_MS);
    for (LoopStep step = LOOP_TICKED;
         !web.is_over && (step == LOOP_TICKED || step == LOOP_PRESENTED);) {
        step = loop_step(&web.loop, &(Error){0});
    }
    if (web.is_over) {
        WEB_BACKEND.present(web.screen, &(Frame){.list = &web.console.list, .alpha = ALPHA_ONE},
                            NULL);
    }
    page_storage_collect_save(&web.console, !web.is_replaying);
    bool wants_menu = web.inbox.input.menu;
    web.inbox.input.menu = false;
    return !wants_menu;
}

void web_skip(uint32_t ticks) {
    for (; ticks && web.is_replaying && !web.is_over; ticks--) {
        tick(NULL, NULL);
    }
    loop_jumped(&web.loop, 0);
}

InputQueue *web_queue(void) {
    return &web.inbox.input;
}

void web_point(float across, float down) {
    const Settings *settings = &web.cart.settings;
    input_mouse_move(&web.inbox.input, (int)__builtin_floorf(across * (float)settings->width),
                     (int)__builtin_floorf(down * (float)settings->height));
}

const int16_t *web_mix(void) {
    static int16_t samples[WEB_SOUND_FRAMES * MIXER_CHANNELS];
    mixer_render(&web.mixer, samples, WEB_SOUND_FRAMES);
    return samples;
}

uint32_t web_ticks(void) {
    return web.console.ticks;
}

uint64_t web_hash(void) {
    return state_hash(&web.console);
}
