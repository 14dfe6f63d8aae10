#include "tests/full/browser_workbench/author.h"

#include "tools/pack/base/path.h"
#include "tools/text/words.h"

static const Browser *browser;
static const char *tab = "window";

void author_copy_page(void) {
    shell_ok("cp %s/web/workbench.html .", plain_build());
}

void author_use(int which) {
    browser = &BROWSERS[which];
}

void author_start(int which) {
    author_copy_page();
    author_use(which);
    browser->start();
    browser->open("workbench.html");
    browser->until("window.cartty");
}

void author_turn_to(const char *window) {
    tab = window;
}

void author_press(const char *keys) {
    for (Bytes rest = bytes_of_string(keys); rest.size;) {
        Bytes key = word_take(&rest);
        browser->press(heap_format("%.*s", WORD_ARGS(key)));
    }
}

void author_type(const char *text) {
    for (; *text; text++) {
        browser->press(*text == '\n' ? "Enter" : (char[]){*text, '\0'});
    }
}

void author_click(const char *selector) {
    const char *found = heap_format("%s.document.querySelector('%s')", tab, selector);
    browser->until(heap_format("%s?.offsetParent", found));
    char *place = (char *)browser->eval(heap_format(
        "(it => (it.scrollIntoView({block: 'nearest'}), [it, %s.frameElement].reduce(([x, y], each) => "
        "[x + (each?.getBoundingClientRect().x ?? 0), y + (each?.getBoundingClientRect().y ?? 0)], [8, 8])"
        ".map(Math.round)))(%s)",
        tab, found));
    int x = (int)strtol(place, &place, 10);
    browser->click(x, (int)strtol(place + 1, NULL, 10));
}

void author_see(const char *text) {
    const char *shown = heap_format("%s.cartty?.text()", tab);
    browser->until(heap_format(
        "%s?.replace(/\\s+/g, ' ').includes(`%s`) || (document.title = %s?.replace(/\\s+/g, ' '), 0)",
        shown, text, shown));
}

void author_reload(void) {
    browser->until(heap_format("%s.cartty.isKept()", tab));
    browser->eval(
        heap_format("(%s.isOld = true, setTimeout(() => %s.location.reload()))", tab, tab));
    browser->until(heap_format("!%s.isOld && %s.cartty", tab, tab));
}

void author_open(const char *name) {
    author_press("Ctrl-o /");
    author_type(heap_format("%s\n", name));
}

void author_drop(const char *path) {
    browser->eval(heap_format(
        "(dataTransfer => (dataTransfer.items.add(new File([Uint8Array.from(atob('%s'), c => c.charCodeAt(0))], '%s')),"
        "%s.dispatchEvent(new DragEvent('drop', {dataTransfer}))))(new DataTransfer())",
        shell_ok("base64 -w0 '%s'", path), path_name(path), tab));
}

void author_drop_zip_of(const char *folder) {
    shell_ok("rm -f in.zip && zip -qr in.zip %s", folder);
    author_drop("in.zip");
    author_see("main.lua");
}

void author_download(const char *button, const char *file) {
    author_click(heap_format("#%s", button));
    shell_until("test -s '%s' && ! ls *.part *.crdownload 2> /dev/null | grep -q .", file);
}
