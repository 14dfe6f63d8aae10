#include "tools/player/play.h"

#include <errno.h>
#include <signal.h>
#include <sys/random.h>
#include <time.h>

#include "audio/device.h"
#include "gfx/png.h"
#include "gfx/render.h"
#include "kernel/fault.h"
#include "kernel/state.h"
#include "tools/player/block.h"
#include "tools/player/controls.h"
#include "tools/player/display.h"
#include "tools/player/menu.h"
#include "tools/player/output.h"
#include "tools/player/script.h"
#include "tools/player/wav.h"
#include "tools/player/words.h"

typedef struct {
    const Options *options;
    Arena *arena;
    Cart cart;
    Console console;
    Script script;
    Bindings bindings;
    WavRecorder wav;
    Display display;
    AudioDevice audio;
    Loop loop;
    Menu menu;
    bool faulted;
    uint32_t most_draws;
    int64_t most_instructions;
} Player;

static volatile sig_atomic_t told_to_stop;

static void note_signal(int number) {
    (void)number;
    told_to_stop = 1;
}

// Without SA_RESTART, so that a signal also ends a wait, or a write to a stalled pipe.
static void catch_signals(void) {
    const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        struct sigaction was;
        sigaction(stops[i], NULL, &was);
        if (stops[i] != SIGHUP || was.sa_handler != SIG_IGN) {
            sigaction(stops[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
        }
    }
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
}

static int64_t monotonic_ns(void *unused) {
    (void)unused;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

static bool should_go_on(const Player *player) {
    return !told_to_stop && !player->display.inbox.quit && !output_failure();
}

static void log_line(void *user, Bytes line) {
    (void)user;
    output_result("%.*s", WORD_ARGS(line));
}

static void warn(void *user, Bytes message) {
    output_message("%s: warning: %.*s", ((Player *)user)->options->cart, WORD_ARGS(message));
}

static bool poll_during_tick(void *user) {
    Display *display = &((Player *)user)->display;
    if (!display->self) {
        return !told_to_stop; // The cart is stopping its modules.
    }
    display->backend->poll(display->self, &display->inbox, 0);
    return should_go_on(user);
}

static bool load_script(Player *player, Error *err) {
    const char *path = player->options->input;
    Bytes text;
    return !path || (file_load(path, player->arena, &text, err) &&
                     script_parse(&player->script, text, path, player->arena, err));
}

// A headless run ignores them, so that a script means the same on every machine.
static bool load_controls(Player *player, Error *err) {
    if (player->options->backend.value == BACKEND_HEADLESS) {
        return true;
    }
    player->display.inbox.input.bindings = &player->bindings;
    return controls_load(&player->bindings, player->arena, err);
}

// So that a long run is not wasted on a mistyped folder, and no input is lost to a mistyped name.
static bool check_output(const Options *options, const char *path, Error *err) {
    if (path && (files_are_same(path, options->cart) ||
                 (options->input && files_are_same(path, options->input)))) {
        return error_set(err, ERR_USAGE, "%s: this run reads that file. Write to another.", path);
    }
    return !path || file_can_be_saved(path, err);
}

// Having no sound is an error only for someone who named a device.
static bool open_sound(Player *player, Error *err) {
    const Options *options = player->options;
    player->menu.volume = options_volume(options);
    if (player->display.kind == BACKEND_HEADLESS || options->mute ||
        (player->display.is_remote && !options->audio_device)) {
        return true;
    }
    output_silence_libraries(true);
    bool is_open = audio_open(&player->audio, &player->cart, options->audio_device,
                              gain_of_volume(player->menu.volume), err);
    output_silence_libraries(is_open);
    return is_open || !options->audio_device;
}

static bool set_up(Player *player, Bytes image, Error *err) {
    const Options *options = player->options;
    ConsoleHost host = {player, log_line, warn, poll_during_tick};
    if (!cart_open(&player->cart, image, err) ||
        !console_load(&player->console, &player->cart, host, player->arena, err)) {
        return error_in_file(err, options->cart);
    }
    if (!load_script(player, err) || !load_controls(player, err) ||
        !check_output(options, options->shot, err) || !check_output(options, options->wav, err) ||
        (options->wav && !wav_open(&player->wav, options->wav, &player->cart, err)) ||
        !display_open(&player->display, options, &player->cart, player->arena, err)) {
        return false;
    }
    return open_sound(player, err);
}

static void shut_down(Player *player) {
    audio_close(&player->audio);
    output_silence_libraries(false);
    display_close(&player->display);
}

static uint64_t choose_seed(const Player *player) {
    uint64_t seed = player->options->seed.value;
    if (!player->options->seed.given && player->display.kind != BACKEND_HEADLESS &&
        getrandom(&seed, sizeof seed, GRND_NONBLOCK) < 0) {
        seed = (uint64_t)monotonic_ns(NULL); // A board that has only just booted.
    }
    return seed;
}

// True when the run goes on, to show the report: a window may have no terminal behind it.
static bool report_fault(Player *player) {
    static char buffer[FAULT_REPORT_BYTES];
    Text report = TEXT_OVER(buffer);
    fault_report(&player->console, &report);
    console_flush_log(&player->console);
    output_message("%s: %.*s", player->options->cart, (int)report.length - 1, buffer);
    text_add(&report, "\nEsc: quit");
    loop_show_notice(&player->loop, buffer);
    player->faulted = true;
    return player->display.kind == BACKEND_WINDOW;
}

static void after_tick(Player *player) {
    const Console *console = &player->console;
    audio_send(&player->audio, &console->voices);
    if (player->options->wav) {
        wav_add_tick(&player->wav, &console->voices);
    }
    player->most_draws = (uint32_t)max_i64(player->most_draws, console->list.count);
    player->most_instructions = max_i64(player->most_instructions, console->instructions_used);
}

static bool run(Player *player, Error *err) {
    const Options *options = player->options;
    Display *display = &player->display;
    bool is_live = display->kind != BACKEND_HEADLESS;
    bool started = console_start(&player->console, choose_seed(player));
    loop_init(&player->loop,
              &(LoopDesc){
                  .console = &player->console,
                  .backend = display->backend,
                  .self = display->self,
                  .inbox = &display->inbox,
                  .now_ns = is_live ? monotonic_ns : NULL,
                  .max_frame_rate = (uint32_t)options->fps.value,
                  .tick_limit = options->ticks.given ? options->ticks.value : UINT64_MAX,
              });
    if (!started && (player->console.vm.trap == TRAP_INTERRUPTED || !report_fault(player))) {
        return true;
    }
    while (should_go_on(player)) {
        if (!player->menu.takes_input) {
            script_feed(&player->script, player->console.ticks, &display->inbox.input);
        }
        LoopStep step = loop_step(&player->loop, err);
        if (step == LOOP_TICKED) {
            after_tick(player);
        } else if (step == LOOP_FINISHED || step == LOOP_FAILED ||
                   (step == LOOP_FAULTED && !report_fault(player))) {
            return step != LOOP_FAILED;
        }
        if (player->faulted) {
            display->inbox.quit |= display->inbox.input.menu;
        } else if (is_live) {
            menu_update(&player->menu, &player->loop);
        }
        player->audio.feed.is_paused = player->menu.takes_input || player->faulted;
        player->audio.feed.master = player->menu.is_muted ? 0 : gain_of_volume(player->menu.volume);
    }
    return true;
}

static bool write_shot(Player *player, Error *err) {
    Renderer renderer = renderer_take(player->arena, &player->cart);
    if (!arena_check(player->arena, err)) {
        return false;
    }
    uint32_t rgb[256];
    draw_list_colours(&player->console.list, rgb);
    render(&renderer, &player->console.list, ALPHA_ONE);
    Bytes png;
    return png_encode(&renderer.canvas, rgb, 1, player->arena, &png, err) &&
           file_save(player->options->shot, png, err);
}

static void print_stats(const Player *player) {
    output_result("backend: %s", player->display.backend->name);
    output_result("ticks: %u", player->console.ticks);
    output_result("frames: %llu", (unsigned long long)player->loop.frames);
    output_result("most_draws: %u", player->most_draws);
    output_result("most_instructions: %lld", (long long)player->most_instructions);
}

// Goes on past a failure, so that one bad path does not lose the other results.
static bool write_results(Player *player) {
    const Options *options = player->options;
    Error err;
    bool ok = true;
    if (options->shot && !write_shot(player, &err)) {
        ok = !output_error(&err);
    }
    if (options->wav && !wav_finish(&player->wav, &err)) {
        ok = !output_error(&err);
    }
    if (options->hash && !player->console.vm.trap) {
        output_result("hash: %016llx", (unsigned long long)state_hash(&player->console));
    }
    told_to_stop = 0;
    if (!player->console.vm.trap && !console_stop(&player->console) &&
        player->console.vm.trap != TRAP_INTERRUPTED) {
        report_fault(player);
    }
    console_flush_log(&player->console);
    if (options->stats) {
        print_stats(player);
    }
    int failure = output_failure();
    if (failure && failure != EPIPE && failure != EINTR) {
        output_message("cannot write to standard output: %s.", strerror(failure));
        ok = false;
    }
    return ok;
}

int play_image(const Options *options, Bytes image) {
    static Player player;
    player.options = options;
    player.arena = block_arena();
    catch_signals();
    Error err;
    bool ran = set_up(&player, image, &err) && run(&player, &err);
    shut_down(&player);
    if (!ran) {
        new_file_discard(&player.wav.file);
        return output_error(&err);
    }
    console_flush_log(&player.console);
    return write_results(&player) && !player.faulted ? EXIT_DONE : EXIT_BAD;
}

int play_file(const Options *options) {
    Bytes image;
    Error err;
    return file_load(options->cart, block_arena(), &image, &err) ? play_image(options, image)
                                                                 : output_error(&err);
}
