// tests/support/web/browsers.h: Chromium and Firefox behind one set of calls, for a test that is to
// hold in both.
#ifndef TESTS_SUPPORT_WEB_BROWSERS_H
#define TESTS_SUPPORT_WEB_BROWSERS_H

#include "tests/support/browser.h"
#include "tests/support/web/firefox.h"

typedef struct {
    void (*start)(void);
    void (*open)(const char *file);
    const char *(*eval)(const char *expression);
    void (*until)(const char *expression);
    void (*await)(const char *logged);

    // A character, or Enter, Escape, Home, End or ArrowDown. "Ctrl-" or "Shift-" may come first.
    void (*press)(const char *key);
    void (*click)(int x, int y);
} Browser;

enum { CHROMIUM, FIREFOX };
extern const Browser BROWSERS[2];

#endif
