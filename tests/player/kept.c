// What earlier releases stored, in tests/kept, opens whole. Its make.sh says how each file arose.
#include "kernel/base/hash.h"
#include "tests/support/editors/desk.h"
#include "tests/support/seat.h"
#include "tests/support/travel.h"

#define HEADLESS " --backend headless"

static const char *text_of(const char *path) {
    return (const char *)read_file(path).data;
}

static void assert_same_picture(const char *path, const char *kept_path) {
    Image now = read_png(path);
    Image kept = read_png(kept_path);
    ck_assert(now.width == kept.width && now.height == kept.height);
    ck_assert(!memcmp(now.rgb, kept.rgb, sizeof *now.rgb * (size_t)(now.width * now.height)));
}

static const char *without_hash(const char *printed) {
    return heap_format("%.*s", (int)(strstr(printed, "hash: ") - printed), printed);
}

TEST(the_files_of_the_first_release_still_open) {
    const char *kept = source_path("tests/kept");
    shell_ok(
        "cp %s/v1/*.* %s/v1/printed %s/moves.input .; cp -r %s/game .; mkdir -p data/cartty/digger",
        kept, kept, kept, kept);
    const char *play = HEADLESS " --input moves.input --hash";
    for (int is_folder = 0; is_folder < 2; is_folder++) {
        const char *out = shell_ok(
            "cp game.save data/cartty/digger; cartty run %s %s --seed 1 --ticks 240 --shot now.png" KEEPING,
            is_folder ? "game" : "digger.cart", play);
        ck_assert_str_eq(without_hash(out), without_hash(text_of("printed")));
        ck_assert(is_folder || !strcmp(out, text_of("printed")));
        assert_same_picture("now.png", "last.png");
    }
    assert_contains(shell_ok("cartty replay digger.cart digger.replay"), "240 hashes equal");
    assert_contains(shell_ok("cartty replay digger.cart continued.replay"), "30 hashes equal");
    assert_contains(
        shell_ok("cartty run digger.cart %s --load-state digger.state --ticks 120", play),
        hash_in(text_of("printed")));
}

// This folder takes the place of the one in which the files were made.
static void unpack(void) {
    shell_ok("k=%s; cp -r $k/v2/. $k/voyage $k/journal $k/voyage.input .; mv config .config;"
             "sed -i \"s,/tmp/cartty-kept,$PWD,\" data/cartty/*/owners",
             source_path("tests/kept"));
}

static const char *const GAMES[] = {"voyage", "journal"};

// A folder is packed with today's SDK, so only its hash may differ.
TEST_ROWS(a_kept_cart_and_its_folder_print_show_and_sound_the_same, COUNT_OF(GAMES)) {
    const char *game = GAMES[row];
    unpack();
    const char *printed = text_of(heap_format("%s.printed", game));
    const char *play = HEADLESS " --seed 1 --input voyage.input --hash";
    for (int is_folder = 0; is_folder < 2; is_folder++) {
        Outcome run = shell("cartty run %s%s %s --ticks 100 --shot now.png --wav now.wav", game,
                            is_folder ? "" : ".cart", play);
        ck_assert_str_eq(run.err, "");
        ck_assert_str_eq(is_folder ? without_hash(run.out) : run.out,
                         is_folder ? without_hash(printed) : printed);
        assert_same_picture("now.png", heap_format("%s.png", game));
        shell_ok("cksum < now.wav | cmp - %s.sound", game);
    }
    assert_contains(shell_ok("cartty replay %s.cart %s.replay", game, game), "100 hashes equal");
    assert_contains(
        shell_ok("cartty run %s.cart %s --load-state %s.state --ticks 50", game, play, game),
        hash_in(printed));
}

TEST(a_kept_folder_packs_to_the_same_settings) {
    unpack();
    const char *settings = "sed -n '/^title:/,/^id:/p; /^colours:/,/^$/p'";
    ck_assert_str_eq(
        shell_ok("cartty pack voyage -o now.cart > log; cartty info now.cart | %s", settings),
        shell_ok("cartty info voyage.cart | %s", settings));
}

TEST(kept_replays_of_a_terminal_a_shared_game_and_a_fault_hold) {
    unpack();
    const char *evening = shell_ok("cartty replay voyage.cart terminal.replay");
    assert_contains(evening, "sails on day 4\nPlayer 1 sails on day 3\n");
    assert_contains(evening, "sails on day 5\n");
    assert_contains(evening, "hashes equal");
    const char *const sides[] = {"shared", "guest"};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const char *out = shell_ok("cartty replay voyage.cart %s.replay", sides[i]);
        assert_contains(out, "Hal sails on day 1\nZoë sails on day 2\n");
        assert_contains(out, i ? "60 hashes equal" : "150 hashes equal");
    }
    assert_contains(shell("cartty replay voyage.cart data/cartty/voyage/fault.replay").err,
                    "sunk on day 7");
}

static const char *voyage_after(int days) {
    return heap_format("'Señora' after %d days, %.2f miles, storms %d1%d, 'Ys' %d, 'Thule' %d\n",
                       days, 12.25 * days, days & 1, days >> 1 & 1, -days, days);
}

static const char *journal_after(int page) {
    Buffer text = {0};
    buffer_format(&text, "{10=true numbers={1=-7 2=3000 3=1099511627776 4=%d.5} page=%d", page,
                  page);
    buffer_format(&text, " true=false words={long=\"");
    for (int i = 0; i < 150; i++) {
        buffer_format(&text, "ab");
    }
    return heap_format("%s\" none={} short=\"café\"}}\n", buffer_string(&text));
}

// Each is read by the cart that wrote it, and by a new build of its folder.
TEST_ROWS(every_kept_save_is_read_whole, COUNT_OF(GAMES)) {
    static const struct {
        const char *file;
        int count;
    } SAVES[][6] = {
        {{"game", 7},
         {"earlier-*-travel", 4},
         {"earlier-*-copy", 8},
         {"shared/game", 2},
         {"guests/ann/game", 2},
         {"guests/SHA256*/game", 9}},
        {{"game", 2}, {"earlier-*-restore", 3}, {"earlier-*-build", 1}, {"games/2/game", 4}}};
    const char *game = GAMES[row];
    unpack();
    shell_ok("cartty pack %s -o now.cart; mkdir -p one/%s", game, game);
    for (size_t i = 0; i < 2 * COUNT_OF(*SAVES) && SAVES[row][i / 2].file; i++) {
        int count = SAVES[row][i / 2].count;
        ck_assert_str_eq(
            shell_ok("cp data/cartty/%s/%s.save one/%s/game.save && cartty-play %s.cart" HEADLESS
                     " --ticks 0 --data one",
                     game, SAVES[row][i / 2].file, game, i % 2 ? "now" : game),
            row ? journal_after(count) : voyage_after(count));
    }
}

static const char *voyage_begins(const char *options) {
    return shell_ok("cartty-play voyage.cart" HEADLESS " --ticks 2 %s" KEEPING, options);
}

TEST(the_player_and_each_guest_find_their_own_kept_save_and_scores) {
    unpack();
    ck_assert_str_eq(voyage_begins(""),
                     heap_format("%sscore Zoë=9\nscore you=3*\nscore ann=2\n", voyage_after(7)));
    ck_assert_str_eq(voyage_begins("--kiosk --guest ann"),
                     heap_format("%sscore Zoë=9\nscore you=3\nscore ann=2*\n", voyage_after(2)));
    ck_assert_str_eq(voyage_begins("--kiosk --guest SHA256:a/b+c"),
                     heap_format("%sscore Zoë=9*\nscore you=3\nscore ann=2\n", voyage_after(9)));
    assert_contains(voyage_begins("--host 127.0.0.1:0"), voyage_after(2));
}

static void start(const char *game) {
    seat_start(heap_format("TERM=tmux exec cartty run %s --backend term --mute > log", game));
}

// The cart is known by its build, and the folder, which makes another build, by its place.
TEST(a_kept_list_of_owners_still_keeps_namesakes_apart) {
    unpack();
    start("journal.cart");
    seat_await("page 2.");
    seat_type(ESCAPE, "> Resume");
    seat_type(UP UP UP UP UP ENTER, "before a new build");
    seat_await("before restoring");
    seat_end();
    shell_ok("cp -r journal other; echo >> other/main.lua");
    start("other");
    seat_await("Use those of \"Namesake\"");
    seat_await("Use those of \"Journal\"");
    seat_end_with(ESCAPE);
    start("journal");
    seat_await("page 4.");
}

#define K TAP(107, u)

TEST(a_player_comes_back_to_their_kept_states_keys_and_terminal) {
    unpack();
    start("voyage.cart --load-state data/cartty/voyage/resumed.state");
    seat_await("day 5.");
    seat_end();
    start("voyage.cart");
    seat_await("> Continue it");
    seat_type(ENTER, "day 6.");
    seat_type(K, "day 7.");

    // The slot's ticket makes this the game that scored 3, so its row is replaced.
    seat_type(F9, "day 2.");
    seat_type(K K K, "day 5.");
    pty_type(seat, X);
    shell_until("cartty-play voyage.cart" HEADLESS " --ticks 2" KEEPING " | grep you=5");

    seat_type(ESCAPE, "> Resume");
    seat_type(UP UP ENTER, "< half >");
    seat_await("< 256 >");
    seat_await("< glide >");
    seat_type(ESCAPE, "> Terminal");
    seat_type(UP UP UP ENTER, "from another copy");
    seat_await("before time travel");
    seat_end();
    assert_contains(voyage_begins(""), "\nscore Zoë=9\nscore you=5*\nscore ann=2\n");
}

TEST(kept_unsaved_work_is_offered_back) {
    unpack();
    const char *place = realpath("journal", NULL);
    shell_ok("mkdir .local; mv state .local; cd .local/state/cartty/.unsaved; mv * %016llx",
             (unsigned long long)hash_bytes(place, strlen(place), 0));
    const char *wanted = heap_format("-- café\n%s", text_of("journal/main.lua"));
    Editor *editor = desk_open("journal", true);
    assert_contains(desk_text(editor), "main.lua");
    desk_press(editor, "Enter Ctrl-S");
    ck_assert_ptr_null(editor->dialog);
    ck_assert_str_eq(text_of("journal/main.lua"), wanted);
    editor_close(editor);
}
