// tests/support/web/site.h: the current folder's pages over HTTP, on loopback. To a browser,
// 127.0.0.1 and localhost are two sites, so one can frame the other as itch.io frames a game.
#ifndef TESTS_SUPPORT_WEB_SITE_H
#define TESTS_SUPPORT_WEB_SITE_H

// Returns the port. The server ends with the test.
int site_start(void);

#endif
