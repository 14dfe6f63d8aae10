#include "tests/support/web/browsers.h"

#include <ctype.h>

typedef struct {
    const char *name;
    int windows_code;
    const char *for_webdriver;
} Key;

static Key key_of_name(const char *name) {
    static const Key NAMED[] = {{"Enter", 13, "\\ue006"},
                                {"Escape", 27, "\\ue00c"},
                                {"End", 35, "\\ue010"},
                                {"Home", 36, "\\ue011"},
                                {"ArrowDown", 40, "\\ue015"}};
    name = name[1] && strchr(name, '-') ? strchr(name, '-') + 1 : name;
    for (size_t i = 0; i < COUNT_OF(NAMED); i++) {
        if (!strcmp(NAMED[i].name, name)) {
            return NAMED[i];
        }
    }
    ck_assert(!name[1]);
    const char *escaped = heap_format("\\u%04x", name[0]);
    return (Key){escaped, isalpha(name[0]) ? toupper(name[0]) : 0, escaped};
}

static bool has(const char *name, const char *modifier) {
    return !strncmp(name, modifier, strlen(modifier));
}

static void start_chromium(void) {
    browser_start("");
}

static void press_in_chromium(const char *name) {
    enum { CTRL = 2, SHIFT = 8 };
    Key key = key_of_name(name);
    const char *code =
        isupper(key.windows_code) ? heap_format("Key%c", key.windows_code) : key.name;
    const char *text = !name[1] ? key.name : !strcmp(name, "Enter") ? "\\r" : "";
    for (int is_up = 0; is_up < 2; is_up++) {
        browser_call("Input.dispatchKeyEvent",
                     "'type':'%s','key':'%s','code':'%s','text':'%s','modifiers':%d,"
                     "'windowsVirtualKeyCode':%d",
                     is_up ? "keyUp" : "keyDown", key.name, code, is_up ? "" : text,
                     CTRL * has(name, "Ctrl-") + SHIFT * has(name, "Shift-"), key.windows_code);
    }
}

static void click_in_chromium(int x, int y) {
    for (int is_up = 0; is_up < 2; is_up++) {
        browser_call("Input.dispatchMouseEvent",
                     "'type':'%s','x':%d,'y':%d,'button':'left','buttons':%d,'clickCount':1",
                     is_up ? "mouseReleased" : "mousePressed", x, y, !is_up);
    }
}

static void press_in_firefox(const char *name) {
    const char *modifier = has(name, "Ctrl-") ? "\\ue009" : has(name, "Shift-") ? "\\ue008" : NULL;
    if (modifier) {
        firefox_key(modifier, true);
    }
    firefox_tap(key_of_name(name).for_webdriver);
    if (modifier) {
        firefox_key(modifier, false);
    }
}

const Browser BROWSERS[2] = {
    [CHROMIUM] = {start_chromium, browser_open, browser_eval, browser_until, browser_await,
                  press_in_chromium, click_in_chromium},
    [FIREFOX] = {firefox_start, firefox_open, firefox_eval, firefox_until, firefox_await,
                 press_in_firefox, firefox_click},
};
