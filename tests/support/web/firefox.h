// tests/support/web/firefox.h: one tab of a headless Firefox, driven by its Marionette protocol on
// loopback. It is slow to start, so give one test many checks.
#ifndef TESTS_SUPPORT_WEB_FIREFOX_H
#define TESTS_SUPPORT_WEB_FIREFOX_H

#include <cjson/cJSON.h>

#include "tests/support/shell.h"

// Downloads go to the current folder. What pages log goes to the file firefox.log there.
void firefox_start(void);
void firefox_open(const char *file_or_url); // Waits until it has loaded.

// A command such as "WebDriver:SwitchToFrame". The parameters are JSON, with ' for ". Returns the
// result's value, and fails the test on an error.
const cJSON *firefox_call(const char *command, const char *format, ...) PRINTF_LIKE(2, 3);

// The value, as a string. A promise is awaited.
const char *firefox_eval(const char *expression);

// Each fails the test after a minute. The second waits for the log, and forgets it up to that text.
void firefox_until(const char *expression);
void firefox_await(const char *text);

// A character, or one of WebDriver's, such as "\ue00c" for Esc.
void firefox_key(const char *key, bool down);
void firefox_tap(const char *key);
void firefox_click(int x, int y);

#endif
