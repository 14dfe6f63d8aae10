// Making a game in workbench.html, and getting it out.
#include "tests/full/browser_workbench/author.h"
#include "tests/support/corpus.h"
#include "tools/pack/base/path.h"

static void assert_packs_the_same(const char *folder) {
    author_download("cart", heap_format("%s.cart", folder));
    shell_ok("cartty pack %s -o native.cart && cmp native.cart %s.cart", folder, folder);
}

TEST_ROWS(a_game_is_made_survives_a_reload_and_its_page_plays, COUNT_OF(BROWSERS)) {
    const Browser *browser = &BROWSERS[row];
    author_start(row);
    author_type("hop\n");
    author_see("Start a game");
    author_press("ArrowDown Enter");
    author_see("Here is your game");
    author_press("Enter");
    author_type("print('sum ' .. 6 * 7)\n");
    author_press("Ctrl-r");
    browser->await("sum 42");
    browser->until("window.cartty.isPlaying() && window.cartty.ticks() > 10");
    ck_assert_str_eq(browser->eval("window.cartty.engine()"), "browser");

    author_reload();
    author_see("Unsaved work");
    author_press("Enter");
    author_see("6 * 7");
    author_open("hero");
    author_press("]");
    author_type(" ");
    author_see("hero.sprite*");
    author_download("page", "hop.html");
    author_download("zip", "hop.zip");
    shell_ok("unzip -q hop.zip && ! cmp -s hop/assets/hero.sprite %s",
             source_path("carts/templates/platformer/assets/hero.sprite"));
    assert_contains(shell_ok("head -1 hop/main.lua"), "6 * 7");
    assert_packs_the_same("hop");

    author_click("#back");
    author_click("#games .name");
    author_see("6 * 7");
    assert_lacks(browser->eval("window.cartty.text()"), "Unsaved");
    assert_lacks(buffer_string(&browser_requests), "http");

    browser->open("hop.html");
    browser->until("window.cartty?.hash && window.cartty.ticks() > 30");
    ck_assert_str_eq(browser->eval("window.cartty.engine()"), "browser");
    browser->await("sum 42");
}

// The game logs its count when it first has one, so a reload that lost it would log another.
TEST(an_edit_reaches_the_running_game_and_rewind_goes_back) {
    write_file(
        "count/main.lua",
        "count = 0\nfunction cart_tick() count = count + 1\n"
        "if count % 10 == 0 then print(rawget(_G, 'SPR_DOT') and 'dot' or 'none', count > 60) end end\n");
    write_file("dot.sprite", "r = red\n\nr\n");
    author_start(CHROMIUM);
    author_drop_zip_of("count");
    author_press("Ctrl-r");
    browser_await("none\ttrue");
    author_drop("dot.sprite");
    author_see("In code it is SPR_DOT");
    author_press("Ctrl-r");
    browser_await("dot\ttrue");
    assert_lacks(buffer_string(&browser_log), "dot\tfalse");
    browser_until("cartty.ticks() > 120");
    browser_eval("window.before = cartty.ticks()");
    browser_key("F6", true);
    browser_until("cartty.ticks() < before - 5");
}

TEST(a_dropped_picture_takes_the_place_of_its_namesake) {
    write_file(
        "game/main.lua",
        "function cart_init() print('width', ct.width(SPR_HERO)) end function cart_tick() end\n");
    write_file("game/assets/art/hero.sprite", "r = red\n\nr\n");
    shell_ok("convert -size 5x3 xc:blue hero.png");
    author_start(CHROMIUM);
    author_drop_zip_of("game");
    author_drop("hero.png");
    author_see("has replaced hero.sprite");
    author_click("#title");
    author_press("Ctrl-r");
    browser_await("width\t5");
    author_press("Ctrl-s"); // In the game, that saves a state.
    browser_until("cartty.ticks() > 20");
    author_press("Ctrl-c");
    browser_until("!cartty.isPlaying()");
    author_press("Ctrl-o Ctrl-z Ctrl-u");
    browser_await("width\t1");
    assert_lacks(buffer_string(&browser_log), "--data");
}

TEST_ROWS(the_clipboard_is_the_systems, COUNT_OF(BROWSERS)) {
    const Browser *browser = &BROWSERS[row];
    write_file("game/main.lua", "-- from within\nfunction cart_tick() end\n");
    author_start(row);
    author_type("from outside");
    author_press("Ctrl-a Ctrl-c");
    author_drop_zip_of("game");
    author_press("Enter End Ctrl-v");
    author_see("-- from withinfrom outside");
    author_press("Home Shift-End Ctrl-x");
    browser->until("!window.cartty.text().includes('from within')");
    author_click("#back");
    author_click("#new-name");
    author_press("Ctrl-v");
    browser->until("document.getElementById('new-name').value == '-- from withinfrom outside'");
}

TEST(a_bundled_game_can_be_started_from) {
    author_start(CHROMIUM);
    author_type("thaw\n");
    author_see("Start a game");
    author_press("ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown Enter");
    author_see("Here is your game");
    author_press("Ctrl-r");
    browser_until("cartty.isPlaying() && cartty.ticks() > 10");
    author_download("zip", "thaw.zip");
    shell_ok("unzip -q thaw.zip && diff -r thaw/assets %s", source_path("carts/thaw/assets"));
    assert_packs_the_same("thaw");
}

// Each is named as an asset of its own, since maps find their pictures by their places.
TEST(other_peoples_files_pack_to_the_same_cart) {
    const char *corpus = data_path("corpus");
    if (!corpus) {
        return;
    }
    shell_ok("mkdir game && cp -R %s game/corpus && rm -r game/corpus/expected", corpus);
    write_file("game/main.lua", "function cart_tick() end\n");
    Buffer settings = {0};
    int count = 0;
    for (Bytes rows = read_file(path_join(corpus, "cases.tsv")); rows.size;) {
        CorpusRow listed = corpus_take_row(corpus, &rows);
        const char *section =
            heap_format("[asset a%d]\nfile = corpus/%s\n", count, listed.path + strlen(corpus) + 1);
        write_file("game/cart.ini", section);
        if (strstr(" png ase aseprite wav tmx tmj json ldtk ",
                   heap_format(" %s ", path_extension(listed.path))) &&
            !shell("cartty pack game -o one.cart").status) {
            buffer_format(&settings, "%s", section);
            count++;
        }
    }
    ck_assert_int_gt(count, 90);
    write_file("game/cart.ini", buffer_string(&settings));
    author_start(CHROMIUM);
    author_drop_zip_of("game");
    assert_packs_the_same("game");
}

TEST(files_that_cannot_be_read_are_named_and_kept) {
    write_file("game/main.lua",
               "function cart_tick() ct.play(SND_TUNE) ct.text(0, 0, 1, 'a') end\n");
    write_file("game/assets/tune.ogg", "OggS, as far as the page can tell");
    write_file("game/assets/letters.ttf", "nor can it tell of this");
    shell_ok("head -c 200 %s > cut.png", source_path("docs/workbench-map.png"));
    author_start(CHROMIUM);
    author_drop_zip_of("game");
    author_press("Ctrl-r");
    browser_until("cartty.isPlaying() && cartty.ticks() > 10");
    author_press("Ctrl-c Ctrl-n");
    author_see("tune.ogg this page");
    author_click("#cart");
    author_see("error: this page has no library for .");
    author_drop("cut.png");
    author_see("PNG is damaged");
    author_download("zip", "game.zip");
    shell_ok("test ! -e game.cart && unzip -qd out game.zip && cp cut.png game/assets && "
             "diff -r game out/game");
}
