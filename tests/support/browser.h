// tests/support/browser.h: one page of a headless Chromium, driven over its DevTools pipe.
#ifndef TESTS_SUPPORT_BROWSER_H
#define TESTS_SUPPORT_BROWSER_H

#include <cjson/cJSON.h>

#include "tests/support/shell.h"

// A line for each: what the page logged or threw, and each URL that it asked for.
extern Buffer browser_log;
extern Buffer browser_requests;

// Before the start: it gets a window on DISPLAY, and its sound is heard.
void browser_use_desktop(void);

// Downloads go to the current folder. The script runs before each page's own.
void browser_start(const char *script);
void browser_open(const char *file);
void browser_stop(void); // Otherwise it ends with this process.

// The parameters are JSON, with ' for ". Fails the test on an error.
const cJSON *browser_call(const char *method, const char *format, ...) PRINTF_LIKE(2, 3);

// The value, as a string.
const char *browser_eval(const char *expression);

// Each fails the test after a minute. The second forgets the log up to that text.
void browser_until(const char *expression);
void browser_await(const char *text);

void browser_key(const char *code, bool down); // "KeyZ", say.
void browser_tap(const char *code);

#endif
