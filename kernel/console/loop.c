#include "kernel/console/loop.h"

// While ticks are behind, a frame still goes out this often.
#define LONGEST_FRAME_GAP_NS (100 * NS_PER_MS)
#define LONGEST_WAIT_NS (100 * NS_PER_MS)

// With vsync the display sets the pace, so the loop asks for frames a little sooner than that.
enum { VSYNC_HEADROOM = 2 };

static void pass_on_wishes(const Loop *loop) {
    Inbox *inbox = loop->desc.screen.inbox;
    bool has_input = !loop->notice && !loop->motion.lends_keys && !loop->motion.never_types;
    inbox->input.text_input = console_wants_text(loop->desc.console) && has_input;
    inbox->hides_cursor = loop->desc.console->hides_cursor && has_input;
}

void loop_init(Loop *loop, const LoopDesc *desc, int64_t now_ns) {
    const Inbox *inbox = desc->screen.inbox;
    uint32_t tick_rate = desc->console->cart->settings.tick_rate;
    uint32_t frame_rate = inbox->frame_rate + (inbox->vsync ? VSYNC_HEADROOM : 0);
    if (desc->max_frame_rate && (!frame_rate || desc->max_frame_rate < frame_rate)) {
        frame_rate = desc->max_frame_rate;
    }
    *loop = (Loop){
        .desc = *desc,
        .tick_clock = clock_start(tick_rate),
        .frame_clock = clock_start(frame_rate ? frame_rate : 1),
        .has_frames = frame_rate > 0,
        // Frames that fall on ticks are even without it, and a tick fresher.
        .interpolates = frame_rate && (inbox->vsync || tick_rate % frame_rate != 0),
        .now_ns = now_ns,
        .speed = SPEED_ONE,
        .changed = true,
    };
    loop->presented_ns = loop->now_ns;
    pass_on_wishes(loop);
}

void loop_show_notice(Loop *loop, const char *notice) {
    loop->notice = notice;
    loop->changed = true;
    pass_on_wishes(loop);
}

void loop_show_caption(Loop *loop, const char *caption) {
    loop->caption = caption;
    loop->changed = true;
}

void loop_set_speed(Loop *loop, uint32_t speed) {
    loop->speed = speed;
    clock_take_all(&loop->tick_clock);
    loop->tick_clock.rate =
        loop->desc.console->cart->settings.tick_rate * max_i64(speed / SPEED_ONE, 1);
}

void loop_redraw(Loop *loop) {
    loop->changed = true;
}

void loop_set_motion(Loop *loop, LoopMotion motion) {
    loop->motion = motion;
}

void loop_add_tick(Loop *loop) {
    loop->single_ticks++;
}

int64_t loop_lateness_ns(const Loop *loop, int64_t now_ns) {
    const Clock *clock = &loop->tick_clock;
    return (clock->owed - NS_PER_SECOND) / clock->rate + now_ns - loop->now_ns;
}

void loop_nudge(Loop *loop, int64_t by_ns) {
    Clock *clock = &loop->tick_clock;
    clock_advance(clock, by_ns);
    clock->owed = max_i64(clock->owed + min_i64(by_ns, 0) * clock->rate, 0);
}

void loop_went_back(Loop *loop, uint32_t ticks) {
    loop->steps -= (uint64_t)min_i64(ticks, (int64_t)loop->steps);
    loop->ticked = loop->changed = true;
    pass_on_wishes(loop);
}

void loop_jumped(Loop *loop, bool has_picture) {
    loop_went_back(loop, 0);
    loop->has_picture |= has_picture;
    loop->skips_time |= loop->desc.is_live;
}

void loop_change_screen(Loop *loop, LoopScreen screen) {
    Loop was = *loop;
    was.desc.screen = screen;
    loop_init(loop, &was.desc, was.now_ns);
    loop_set_speed(loop, was.speed);
    loop->steps = was.steps;
    loop->frames = was.frames;
    loop->has_picture = true;
}

// A clock's rate is a whole number, so slow motion stretches its time instead.
static int64_t slowness(const Loop *loop) {
    return max_i64(SPEED_ONE / loop->speed, 1);
}

static bool has_faulted(const Loop *loop) {
    return loop->desc.console->vm.trap != TRAP_NONE;
}

static bool is_paused(const Loop *loop) {
    bool is_unseen = loop->notice || loop->desc.screen.inbox->unseen;
    return (loop->motion.is_held || (is_unseen && !loop->motion.runs_unseen)) &&
           !loop->motion.is_reversed && !has_faulted(loop);
}

static bool is_waiting(const Loop *loop) {
    return is_paused(loop) || (loop->motion.is_stalled && !has_faulted(loop));
}

static int32_t alpha_now(const Loop *loop) {
    bool slides = (loop->interpolates || loop->speed < SPEED_ONE) && !loop->motion.is_held &&
                  !loop->motion.is_reversed && loop->desc.console->list.motion.slides &&
                  !has_faulted(loop);
    return slides ? clock_fraction(&loop->tick_clock, ALPHA_ONE) : ALPHA_ONE;
}

static bool wants_frame(Loop *loop) {
    const LoopDesc *desc = &loop->desc;
    if (!loop->has_frames || desc->screen.inbox->congested ||
        !(loop->has_picture || loop->notice)) {
        return false;
    }
    if (!desc->is_live) {
        return true;
    }
    if (loop->ticked) {
        uint64_t digest = draw_list_digest(&desc->console->list);
        loop->changed |= digest != loop->digest;
        loop->digest = digest;
        loop->ticked = false;
    }
    bool sliding = loop->shown_alpha != ALPHA_ONE && !is_paused(loop);
    return loop->changed || desc->screen.inbox->redraw || sliding;
}

int64_t loop_deadline(Loop *loop) {
    int64_t wait_ns = is_waiting(loop) ? LONGEST_WAIT_NS
                                       : min_i64(clock_wait_ns(&loop->tick_clock) * slowness(loop),
                                                 LONGEST_WAIT_NS);
    wait_ns = loop->single_ticks ? 0 : wait_ns;
    if (wait_ns > 0 && wants_frame(loop)) {
        wait_ns = min_i64(wait_ns, clock_wait_ns(&loop->frame_clock));
    }
    return loop->now_ns + wait_ns;
}

static void pass_time(Loop *loop, int64_t now_ns) {
    if (!loop->skips_time) {
        clock_advance(&loop->tick_clock, (now_ns - loop->now_ns) / slowness(loop));
    }
    if (loop->motion.is_stalled) {
        loop->tick_clock.owed = min_i64(loop->tick_clock.owed, NS_PER_SECOND);
    }
    clock_advance(&loop->frame_clock, now_ns - loop->now_ns);
    loop->now_ns = now_ns;
    loop->skips_time = is_paused(loop);
}

static LoopStep tick(Loop *loop) {
    const LoopDesc *desc = &loop->desc;
    if (loop->steps == desc->tick_limit) {
        return LOOP_FINISHED;
    }
    if (loop->single_ticks) {
        loop->single_ticks--;
    } else {
        clock_take_one(&loop->tick_clock);
    }
    loop->steps++;
    loop->has_picture = true;
    if (has_faulted(loop)) {
        return LOOP_WAITED;
    }
    InputRecord record = {0};
    if (!loop->motion.lends_keys) {
        input_take(&desc->screen.inbox->input, &record);
    }
    loop->ticked = true;
    if (desc->tick ? desc->tick(desc->user, &record) : console_tick(desc->console, &record)) {
        pass_on_wishes(loop);
        return LOOP_TICKED;
    }
    return desc->console->vm.trap == TRAP_INTERRUPTED ? LOOP_FINISHED : LOOP_FAULTED;
}

// All at once, since going back by many ticks costs no more than by one.
static LoopStep reverse(Loop *loop) {
    loop->ticks_back = (uint32_t)(loop->tick_clock.owed / NS_PER_SECOND);
    clock_take_all(&loop->tick_clock);
    return LOOP_REVERSED;
}

static LoopStep present(Loop *loop, Error *err) {
    const LoopDesc *desc = &loop->desc;
    Frame frame = {&desc->console->list, alpha_now(loop), loop->notice, loop->caption, NULL};
    if (desc->decorate) {
        desc->decorate(desc->user, &frame);
    }
    clock_take_all(&loop->frame_clock);
    loop->changed = false;
    loop->shown_alpha = frame.alpha;
    loop->presented_ns = loop->now_ns;
    loop->frames++;
    desc->screen.inbox->redraw = false;
    return desc->screen.backend->present(desc->screen.self, &frame, err) ? LOOP_PRESENTED
                                                                         : LOOP_FAILED;
}

LoopStep loop_present(Loop *loop, Error *err) {
    return wants_frame(loop) ? present(loop, err) : LOOP_WAITED;
}

LoopStep loop_step(Loop *loop, int64_t now_ns, Error *err) {
    pass_on_wishes(loop);
    pass_time(loop, now_ns);
    if (loop->desc.screen.inbox->quit || (loop->desc.console->quit && !has_faulted(loop))) {
        return LOOP_FINISHED;
    }
    bool tick_due = loop->single_ticks || (clock_is_due(&loop->tick_clock) && !is_waiting(loop));
    bool starved = loop->desc.is_live && loop->now_ns - loop->presented_ns >= LONGEST_FRAME_GAP_NS;
    if ((!tick_due || starved) && clock_is_due(&loop->frame_clock) && wants_frame(loop)) {
        return present(loop, err);
    }
    if (!tick_due) {
        return LOOP_WAITED;
    }
    bool goes_back = loop->motion.is_reversed && !loop->single_ticks && !has_faulted(loop);
    return goes_back ? reverse(loop) : tick(loop);
}
