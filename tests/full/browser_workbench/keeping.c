// Where workbench.html keeps games, and how they come in.
#include "tests/full/browser_workbench/author.h"
#include "tests/support/web/site.h"

#define GAME "-- first\nfunction cart_tick() end\n"

// The result of a promise.
static const char *await(const char *expression) {
    browser_eval(heap_format("(window.result = null, (async () => %s)().then(String, String).then("
                             "text => window.result = [text]))",
                             expression));
    browser_until("window.result");
    return browser_eval("window.result[0]");
}

static void serve(const char *page, const char *script) {
    author_copy_page();
    author_use(CHROMIUM);
    browser_start(script);
    browser_call("Page.navigate", "'url':'http://127.0.0.1:%d/%s'", site_start(), page);
}

static void turn_to(int tab) {
    author_turn_to(heap_format("frames[%d]", tab));
    browser_until(heap_format("frames[%d]?.cartty", tab));
    browser_eval(heap_format("frames[%d].document.getElementById('typist').focus()", tab));
}

// Two frames of one site are two tabs to the database and to the locks, and both stay in sight.
TEST(two_tabs_follow_each_other_and_lose_nothing) {
    write_file("game/main.lua", GAME);
    write_file(
        "tabs.html",
        "<body style='margin: 0'><iframe src=workbench.html width=790 height=450></iframe>"
        "<iframe src=workbench.html width=790 height=450 style='margin-top: -400px'></iframe>");
    serve("tabs.html", "");
    turn_to(0);
    author_drop_zip_of("game");
    author_press("Enter");
    author_type("a = 1 ");
    author_see("a = 1 -- first");
    browser_until("frames[0].cartty.isKept()");
    await(
        "new Promise(function look(done) { navigator.locks.query().then(({held}) => held.length ? done() : look(done)) })");

    browser_eval("(frames[1].cartty = null, frames[1].location.hash = 'game=game')");
    turn_to(1);
    author_see("-- first");
    assert_lacks(browser_eval("frames[1].cartty.text()"), "Unsaved");
    author_press("Enter");
    author_type("b = 2 ");
    author_see("b = 2 -- first");
    turn_to(0);
    author_press("Ctrl-s");
    author_see("Saved main.lua");
    turn_to(1);
    author_see("changed elsewhere");
    author_press("Ctrl-s");
    author_see("Two versions");
    author_press("Enter Ctrl-o");
    turn_to(0);
    author_press("Ctrl-o");
    author_see("main-mine.lua");
    author_open("mine");
    author_see("b = 2 -- first");
    author_open("main.lua");
    author_see("a = 1 -- first");

    author_click("#back");
    browser_until("frames[0].document.querySelector('#games li') && frames[0].cartty");
    browser_eval(
        "(frames[0].confirm = () => true, frames[0].document.querySelector('#games .delete').click())");
    browser_until("frames[0]." PROBLEM ".includes('open in another tab')");
}

#define FILES                                                                                                        \
    "(await new Promise(done => indexedDB.open('cartty-workbench').onsuccess = event => done(event.target.result)))" \
    ".transaction('files', 'readwrite').objectStore('files')"

TEST(of_two_writes_at_once_the_older_goes_to_the_trash) {
    write_file("game/main.lua", GAME);
    serve("workbench.html", "");
    browser_until("window.cartty");
    author_drop_zip_of("game");
    await(
        FILES
        ".put(new TextEncoder().encode('-- second'), ['/games/game/main.lua', Date.now() + 1, 5])");
    author_see("-- second");
    author_click("#back");
    author_click("#games .trash");
    shell_until("unzip -qo game-trash.zip && cmp game-trash/*-main.lua game/main.lua");
}

// No driver can answer the browser's own dialog, so it gives a folder of the site's private disk.
TEST(a_folder_is_edited_in_place) {
    serve(
        "workbench.html",
        "window.showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle('jam', {create: true});"
        "const entry = async name => (await showDirectoryPicker()).getFileHandle(name, {create: true});"
        "window.read = async name => (await (await entry(name)).getFile()).text();"
        "window.write = async (name, text) => { const to = await (await entry(name)).createWritable(); await to.write(text); await to.close(); };");
    browser_until("window.cartty");
    await("write('main.lua', `" GAME "`)");
    author_click("#open-folder");
    author_see("-- first");
    author_press("Enter");
    author_type("a = 1 ");
    author_see("a = 1 -- first");
    author_reload();
    author_see("Unsaved work");
    ck_assert_str_eq(await("read('main.lua')"), GAME);
    author_press("Enter Ctrl-s");
    author_see("Saved main.lua");
    browser_until("cartty.isKept()");
    ck_assert_str_eq(await("read('main.lua')"), "a = 1 " GAME);
    await("write('main.lua', '-- from outside')");
    author_see("-- from outside");
    author_press("Ctrl-o r Ctrl-a");
    author_type("other\n");
    author_see("Renamed to other.lua");
    browser_until("cartty.isKept()");
    ck_assert_str_eq(await("read('other.lua')"), "-- from outside");
    ck_assert_str_eq(await("read('main.lua')"), "");

    browser_eval(
        "FileSystemFileHandle.prototype.createWritable = async () => { throw new Error('read-only.'); }");
    author_press("Enter");
    author_type("b = 2 ");
    author_see("b = 2");
    browser_eval("document.dispatchEvent(new Event('visibilitychange'))");
    author_press("Ctrl-s");
    browser_until("document.body.innerText.includes('not being kept: other.lua: read-only.')");
    assert_contains(await("new Promise(async done => " FILES
                          ".getAllKeys().onsuccess = event => done(event.target.result))"),
                    ".draft");
}

TEST(a_zip_is_taken_as_people_make_it_or_refused_with_the_cause) {
    static const char *const BAD[][2] = {
        {"echo text > in.zip", "it is no zip"},
        {"zip -qr whole.zip a && head -c 300 whole.zip > in.zip", "cut short"},
        {"zip -qr -P secret in.zip a", "has a password"},
        {"zip -qr -0 in.zip a && sed -i s/first/worst/ in.zip", "main.lua is damaged"},
        {"(cd a/game && zip -q ../../in.zip main.lua ../../workbench.html)",
         "../../workbench.html does not name"},
        {"zip -q in.zip workbench.html", "no main.lua"},
    };
    write_file("a/game/main.lua", GAME);
    author_start(CHROMIUM);
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        shell_ok("rm -f in.zip && %s", BAD[i][0]);
        author_drop("in.zip");
        browser_until(heap_format(PROBLEM ".startsWith('in.zip: ') && " PROBLEM ".includes('%s')",
                                  BAD[i][1]));
    }
    write_file("a/game/assets/<b>é.txt", "text");
    write_file("__MACOSX/a/._game", "");
    author_drop_zip_of("a __MACOSX");
    author_see("<b>é.txt");
    shell_ok("rm in.zip && cd a/game && zip -qr ../../game.ZIP .");
    author_drop("game.ZIP");
    browser_until("document.getElementById('title')?.textContent == 'game-2' && window.cartty");
    author_download("zip", "game-2.zip");
    shell_ok("unzip -q game-2.zip && diff -r game-2 a/game");
}

TEST(a_browser_that_keeps_nothing_says_so_and_still_gives_the_zip) {
    write_file("game/main.lua", GAME);
    serve("workbench.html", "indexedDB.open = () => { throw new Error('denied'); }");
    browser_until("window.cartty && document.body.innerText.includes('keeps nothing')");
    author_drop_zip_of("game");
    browser_until("document.body.innerText.includes('Your work is not being kept')");
    author_download("zip", "game.zip");
    shell_ok("unzip -qd out game.zip && diff -r game out/game");
}

// The database is made here as that release made it, before the page first opens.
TEST(what_an_earlier_release_kept_opens_whole) {
    write_file(
        "fill.html",
        heap_format(
            "<body><script>const request = indexedDB.open('cartty-workbench', 1);"
            "request.onupgradeneeded = () => { request.result.createObjectStore('folders');"
            "const files = request.result.createObjectStore('files');"
            "for (const [key, text] of %s) files.put(Uint8Array.from(atob(text), c => c.charCodeAt(0)), key); };"
            "request.onsuccess = () => location = 'workbench.html';</script>",
            read_file(source_path("tests/kept/v2/workbench.json")).data));
    serve("fill.html", "");
    browser_until("window.cartty");
    author_click("#games .zip");
    shell_until("unzip -qo journal.zip && diff -r -x .cartty journal %s",
                source_path("tests/kept/journal"));
    author_click("#games .name");
    author_see("Unsaved work");
    author_press("Enter");
    author_see("-- café -- A turns a page");
    author_drop(source_path("tests/kept/v2/workbench.zip"));
    browser_until("document.getElementById('title')?.textContent == 'journal-2' && window.cartty");
    author_download("zip", "journal-2.zip");
    shell_ok("unzip -q journal-2.zip && diff -r journal journal-2");
}
