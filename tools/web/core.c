// The player of an exported page.
#include "tools/web/core.h"

#include "audio/mixer.h"
#include "gfx/backend/web.h"
#include "kernel/fault.h"
#include "kernel/loop.h"
#include "kernel/state.h"
#include "kernel/travel/replay.h"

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
    ScoreView scores;
    uint32_t save_size;
    uint8_t save[SAVE_MAX_BYTES];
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
    return true;
}

// There is room: the journal leaves as much free as it takes, and begins again long before it is
// full.
static void store(StoredKind kind, Bytes content) {
    size_t room = 0;
    uint8_t *file = arena_free_space(&web.arena, &room);
    uint8_t *end = file;
    StreamOut out = stream_into(&end);
    Sealer sealer;
    ENSURE(content.size + (size_t)KIB <= room);
    envelope_begin(&sealer, kind, &web.cart, &out);
    stream_put(&sealer.content, content.data, content.size);
    envelope_end(&sealer);
    size_t mark = web.arena.used;
    arena_keep(&web.arena, "file", out.size_bytes);
    page_store(kind, file, out.size_bytes);
    arena_rewind(&web.arena, mark);
}

void web_store_replay(void) {
    store(STORED_REPLAY, journal_bytes(&web.timeline.journal));
}

static void keep_save(void) {
    Save *save = &web.console.save;
    Bytes newest = {save->bytes, save->size};
    if (save->is_new && !web.is_replaying &&
        !bytes_equal(newest, (Bytes){web.save, web.save_size})) {
        memcpy(web.save, newest.data, newest.size);
        web.save_size = newest.size;
        store(STORED_SAVE, newest);
    }
    save->is_new = false;
}

static void keep_scores(void) {
    ScoreTable *fresh = &web.console.scores.fresh;
    if (!score_table_is_empty(fresh) && !web.is_replaying) {
        score_table_merge(&web.scores.table, fresh);
        store(STORED_SCORES, (Bytes){web.scores.table.rows[0], sizeof web.scores.table});
    }
    *fresh = (ScoreTable){0};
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
        scores_send(&web.scores, &web.console.scores.view, &whole);
        timeline_tick(&web.timeline, &whole);
    }
    const Voices *voices = &web.console.voices;
    for (uint32_t i = 0; i < voices->command_count; i++) {
        mixer_apply(&web.mixer, &voices->commands[i]);
    }
    end_if_over(agrees ? NULL : &err);
    keep_scores();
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
    keep_save();
    keep_scores();
}

void web_start(uint64_t seed) {
    timeline_start(&web.timeline, seed, (Bytes){web.save, web.save_size});
    begin(false, NULL);
}

static bool watch(Bytes file, Error *err) {
    Replay replay;
    if (!replay_open(&replay, &web.cart, file, err)) {
        return false;
    }
    web.replay = replay;
    begin(true, replay_begin(&web.replay, &web.timeline, err) ? NULL : err);
    return true;
}

static bool read_kept(StoredKind kind, Bytes file, Error *err) {
    Envelope envelope;
    if (!envelope_open(&envelope, kind, &web.cart, file, err)) {
        return false;
    }
    Bytes content = envelope.content;
    if (kind == STORED_SAVE && content.size <= sizeof web.save) {
        memcpy(web.save, content.data, content.size);
        web.save_size = content.size;
    } else if (kind == STORED_SCORES && content.size == sizeof web.scores.table) {
        memcpy(&web.scores.table, content.data, content.size);
    } else {
        return envelope_damaged(kind, err);
    }
    return true;
}

bool web_load(StoredKind kind, const uint8_t *file, uint32_t size) {
    Error err;
    Bytes bytes = {file, size};
    return (kind == STORED_REPLAY ? watch(bytes, &err) : read_kept(kind, bytes, &err)) ||
           fail(&err);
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
    keep_save();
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
