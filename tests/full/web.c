// Exported pages in a real browser.
#include <unistd.h>

#include "tests/support/browser.h"
#include "tests/support/clock.h"
#include "tests/support/counter.h"
#include "tests/support/tally.h"
#include "tests/support/travel.h"

#define MESSAGE "document.getElementById('message').textContent"

// The page's sound is heard on its way out, and `pad` stands in for a gamepad.
static const char SPY[] =
    "window.loudest = 0; const start = AudioBufferSourceNode.prototype.start;"
    "AudioBufferSourceNode.prototype.start = function (when) {"
    "  loudest = Math.max(loudest, ...this.buffer.getChannelData(1)); start.call(this, when); };"
    "window.pad = null; navigator.getGamepads = () => [null, pad];";

static void assert_only_files_were_asked_for(const char *files) {
    write_file("requests", buffer_string(&browser_requests));
    ck_assert_str_eq(
        shell_ok("sed \"s,^file://$PWD/,,\" requests | grep -v ^data: | sort -u | xargs"), files);
}

static void open_tally(const char *title) {
    pack_tally("t.cart", title);
    shell_ok(
        "cartty export t.cart --web t.html; cartty run t.cart --backend headless --ticks 1 --shot t.png");
    browser_start(SPY);
    browser_open("t.html");
    browser_await("start 1");
}

static void touch(const char *selector, double across) {
    const char *place = browser_eval(heap_format(
        "(b => `'x':${b.left + b.width * %g},'y':${b.top + b.height / 2}`)(document.querySelector(`%s`).getBoundingClientRect())",
        across, selector));
    browser_call("Input.dispatchTouchEvent", "'type':'touchStart','touchPoints':[{%s}]", place);
    browser_call("Input.dispatchTouchEvent", "'type':'touchEnd','touchPoints':[]");
}

// Clicks the button of the menu that starts with those words.
static void choose(const char *words) {
    const char *button = heap_format(
        "[...document.querySelectorAll('#menu button')].find(b => b.offsetParent && b.textContent.startsWith(`%s`))",
        words);
    browser_until(heap_format("Boolean(%s)", button));
    browser_eval(heap_format("%s.click()", button));
}

TEST(a_page_plays_on_keys_with_picture_sound_and_saves_and_asks_for_nothing) {
    open_tally("</title><img src=x>\u00e9");
    ck_assert_str_eq(browser_eval("document.title + document.images.length"),
                     "</title><img src=x>\u00e90");
    browser_until(heap_format(
        "document.querySelector('canvas').getContext('2d').getImageData(80, 80, 1, 1).data"
        ".slice(0, 3).reduce((a, b) => a << 8 | b) == %u",
        image_at(read_png("t.png"), 80, 80)));
    browser_tap("KeyZ");
    browser_await("points 1");
    for (double end = seconds_now() + PATIENCE_SECONDS;
         seconds_now() < end && !strcmp(browser_eval("loudest > 0.05"), "false");) {
        usleep(200000); // The device may wake only after the tone.
        browser_tap("KeyZ");
    }
    browser_until("loudest > 0.05");
    browser_call("Input.dispatchMouseEvent",
                 "'type':'mousePressed','x':402,'y':102,'button':'left','buttons':1");
    browser_await("click 80,20");
    browser_tap("KeyX");
    browser_await("place 0");
    browser_open("t.html");
    browser_await("start 2");
    choose("Start afresh");
    browser_await("table you=");
    browser_tap("KeyC");
    browser_until(MESSAGE ".includes('main.c')");
    assert_only_files_were_asked_for("t.html\n");
}

TEST(a_page_takes_touches_and_a_gamepad_and_keeps_a_damaged_save_aside) {
    open_tally("Tally");
    browser_eval(
        "pad = {index: 1, mapping: 'standard', axes: [-1, 0, 0, 0], buttons: [{pressed: true, value: 1}]}");
    browser_await("points 1");
    browser_await("left");
    browser_eval("(pad = null, localStorage['cartty/tally/game.save'] = 'rubbish')");
    browser_call("Emulation.setTouchEmulationEnabled", "'enabled':true");
    browser_open("t.html");
    browser_until(MESSAGE ".includes('save is damaged')");
    choose("Start with no save");
    browser_await("start 1");
    choose("Start afresh");
    touch("[data-button='4']", 0.5);
    browser_await("points 1");
    touch("#cross", 0.1);
    browser_await("left");
    ck_assert_str_eq(browser_eval("localStorage['cartty/tally/damaged-1.save']"), "rubbish");
}

static void open_counter(const char *title) {
    pack_counter("c.cart", title);
    shell_ok("cartty export c.cart --web c.html");
    browser_open("c.html");
}

static void count(const char *key, const char *then) {
    browser_tap(key);
    browser_await(then);
}

TEST(a_key_counts_though_no_frame_has_passed_since_the_menu_closed) {
    browser_start("");
    open_counter("Counter");
    browser_await("a=0 b=0.");
    browser_tap("Escape");
    browser_until("document.activeElement.id == 'resume'");
    browser_eval("requestAnimationFrame(() => console.log('held'))");
    browser_await("held");
    // The first Z closes the menu, and is not for the game.
    browser_eval("['KeyZ', 'KeyX'].forEach(code => ['keydown', 'keyup'].forEach(type => "
                 "dispatchEvent(new KeyboardEvent(type, {code, key: code[3].toLowerCase()}))))");
    browser_await("a=0 b=1.");
}

TEST(a_new_page_opens_what_a_kept_one_stored) {
    const char *kept = source_path("tests/kept/v2");
    shell_ok("cartty export %s/voyage.cart --web v.html", kept);
    write_file("stored.html", heap_format("<script>Object.assign(localStorage, %s)</script>",
                                          read_file(heap_format("%s/page.json", kept)).data));
    browser_start("");
    browser_open("stored.html");
    browser_until("localStorage.length");
    browser_open("v.html");
    browser_await("'Señora' after 2 days, 24.50 miles, storms 011, 'Ys' -2, 'Thule' 2");
    browser_await("score you=2*");
    browser_tap("Escape");
    browser_until("/^Slot 1: .*(ago|now)$/.test(document.getElementById('slot').textContent)");
    ck_assert_str_eq(browser_eval("document.getElementById('mute').textContent"), "Sound on");
    browser_eval("document.getElementById('load').click()");
    browser_until("document.getElementById('menu').hidden");
    count("KeyZ", "sails on day 2");
}

TEST(a_page_with_a_changed_title_asks_once) {
    browser_start("");
    open_counter("One");
    browser_await("a=0 b=0.");
    count("KeyZ", "a=1 b=0.");
    open_counter("<b>Two");
    browser_until(MESSAGE ".includes('\"<b>Two\" has the same id')");
    ck_assert_str_eq(browser_eval("document.activeElement.textContent"), "Start its own");
    browser_tap("Escape");
    count("KeyZ", "a=0 b=0.");
    count("KeyX", "a=0 b=1.");
    open_counter("<b>Two");
    browser_await("a=0 b=1.");
    open_counter("Three");
    choose("Use those of \"One\"");
    browser_await("a=1 b=0.");

    // A save that records no title goes to its own build, and any other asks.
    count("KeyZ", "a=2 b=0.");
    browser_eval("delete localStorage['cartty/counter/owners']");
    open_counter("Three");
    browser_await("a=2 b=0.");
    browser_eval("delete localStorage['cartty/counter/owners']");
    open_counter("Four");
    browser_until("document.activeElement.textContent.startsWith('Continue with')");
    count("KeyZ", "a=2 b=0.");
}

// A save that soon follows another waits a moment before it is written.
static void count_and_store(const char *key, const char *then) {
    browser_eval("window.stored = localStorage['cartty/counter/game.save']");
    count(key, then);
    browser_until("localStorage['cartty/counter/game.save'] !== stored");
}

TEST(two_copies_of_a_page_both_keep_their_progress) {
    pack_counter("c.cart", "Counter");
    shell_ok("cartty export c.cart --web c.html");
    write_file("both.html", "<iframe src=c.html></iframe><iframe src=c.html></iframe>");
    browser_start("");
    browser_open("both.html");
    browser_await("a=0 b=0.");
    browser_await("a=0 b=0.");
    browser_eval("document.querySelectorAll('iframe')[0].focus()");
    count_and_store("KeyZ", "a=1 b=0.");
    count_and_store("KeyZ", "a=2 b=0.");
    browser_eval("document.querySelectorAll('iframe')[1].focus()");
    count("KeyX", "another copy of this game has saved too");
    browser_open("c.html");
    choose("Start afresh");
    browser_await("a=2 b=1.");
    browser_tap("Escape");
    choose("Earlier saves");
    choose("Restore: just now, from another copy");
    browser_await("a=2 b=0.");
    browser_until("document.getElementById('menu').hidden");
}

#define NEWS "document.getElementById('news').textContent"

TEST(a_page_rewinds_and_has_states_and_offers_to_go_on) {
    browser_start("");
    write_game("static int n; void cart_tick(void) { n += ct_pressed(0, CT_A);\n"
               "  if (ct_pressed(0, CT_A) || ct_pressed(0, CT_B)) ct_log(\"n=%d.\", n); }");
    shell_ok("cartty export game --web g.html");
    browser_open("g.html");
    browser_until("window.cartty?.ticks() > 5");
    count("KeyZ", "n=1.");
    browser_key("F6", true);
    browser_until(NEWS ".includes('as far back')");
    browser_key("F6", false);
    browser_until("cartty.ticks() > 5");
    count("KeyX", "n=0.");

    count("KeyZ", "n=1.");
    browser_tap("Escape");
    choose("Slot 1: empty");
    choose("Save state");
    browser_until(NEWS " == 'Saved in slot 2'");
    count("KeyZ", "n=2.");
    browser_tap("F9");
    browser_until(NEWS " == 'Loaded slot 2'");
    count("KeyX", "n=1.");

    count("KeyZ", "n=2.");
    browser_open("g.html");
    browser_until(MESSAGE " == 'Your game was cut off just now'");
    choose("Continue it");
    count("KeyX", "n=2.");
}

// Its states must not take the room that its save needs.
TEST(a_page_whose_storage_is_nearly_full_refuses_a_state_and_keeps_its_save) {
    browser_start("");
    open_counter("Counter");
    browser_await("a=0 b=0.");
    browser_eval(
        "(() => { try { for (let i = 0;; i++) localStorage['x' + i] = ' '.repeat(100000); }"
        " catch { delete localStorage.x0; } })()");
    browser_tap("F5");
    browser_until(NEWS ".includes('that is full')");
    count("KeyZ", "a=1 b=0.");
    browser_open("c.html");
    browser_await("a=1 b=0.");
}

TEST(a_page_plays_in_an_iframe_that_is_denied_storage) {
    open_tally("Tally");
    write_file(
        "host.html",
        "<body style='margin:0;height:9999px'><iframe sandbox=allow-scripts src=t.html width=640 height=384></iframe>");
    browser_open("host.html");
    browser_await("start 1");
    browser_await("the game was not saved");
    browser_until("(document.querySelector('iframe').focus(), document.activeElement.src)");
    browser_tap("ArrowDown");
    browser_tap("KeyZ");
    browser_await("points 1");
    ck_assert_str_eq(browser_eval("scrollY"), "0");
    assert_only_files_were_asked_for("host.html t.html\n");
}

static void choose_replay(const char *file) {
    const cJSON *input =
        browser_call("Runtime.evaluate", "'expression':'document.querySelector(`input`)'");
    browser_call("DOM.setFileInputFiles", "'objectId':'%s','files':['%s/%s']",
                 cJSON_GetObjectItem(cJSON_GetObjectItem(input, "result"), "objectId")->valuestring,
                 getcwd(NULL, 0), file);
}

static const char *const CARTS[] = {"carts/moth.cart",     "carts/lamplighter.cart",
                                    "carts/starwake.cart", "carts/undercroft.cart",
                                    "carts/thaw.cart",     NULL};

TEST_ROWS(replays_end_on_the_same_hash_in_a_page_and_natively, COUNT_OF(CARTS)) {
    write_random_input("moves", 1200);
    const char *hash = hash_in(shell_ok(
        "cp %s g.cart; cartty export g.cart --web g.html;"
        "cartty run g.cart --backend headless --ticks 1200 --seed 7 --input moves --record native --hash",
        CARTS[row] ? build_path(CARTS[row]) : DIGGER));
    browser_start("");
    browser_open("g.html");
    browser_until("window.cartty?.ticks() > 10");
    browser_tap("KeyZ");
    browser_key("ArrowRight", true);
    browser_until("cartty.ticks() > 100");
    browser_tap("Escape");
    browser_until("!document.getElementById('menu').hidden");
    browser_eval("document.getElementById('download').click()");
    shell_until("cartty replay g.cart *.replay --hash | grep 'hash: %s'",
                browser_eval("cartty.hash()"));
    shell_ok("cartty replay g.cart *.replay | grep ' 1 hashes equal'");

    choose_replay("native");
    choose("Watch it");
    browser_until(
        "document.getElementById('menu').hidden && document.getElementById('mark').offsetParent");
    browser_eval("document.getElementById('skip').click()");
    browser_until(MESSAGE ".includes('1200 ticks, 1200 hashes equal')");
    assert_contains(browser_eval(MESSAGE " + '\\n'"), hash);

    forge_bit("native", "forged", 1);
    choose_replay("forged");
    browser_until("document.getElementById('menu').hidden");
    browser_eval("document.getElementById('skip').click()");
    browser_until(MESSAGE ".includes('tick 1199 differs')");
}

TEST(a_page_has_a_carts_own_keys_menu_item_and_cursor) {
    write_game("void cart_tick(void) { if (!ct_ticks()) ct_log(\"start\"); ct_cursor(false);\n"
               "  if (ct_pressed(0, CT_UP)) ct_log(\"up %d\", ct_key_down(CT_KEY_SHIFT));\n"
               "  if (ct_menu_item(\"<b>Años\")) ct_log(\"chosen\"); }");
    write_file("game/cart.ini", "[player 0]\nup = i\n");
    shell_ok("cartty export game --web t.html");
    browser_start(SPY);
    browser_open("t.html");
    browser_await("start");
    browser_until("document.getElementById('stage').style.cursor == 'none'");
    browser_call("Input.dispatchKeyEvent",
                 "'type':'keyDown','code':'KeyI','key':'I','modifiers':8");
    browser_await("up 1");
    browser_tap("Escape");
    browser_until("/up: i/i.test(document.getElementById('menu').textContent)");
    choose("<b>Años");
    browser_await("chosen");
}
