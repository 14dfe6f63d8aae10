// tests/full/browser_workbench/author.h: what an author does in workbench.html, by real keys and
// clicks where a browser's driver has them.
#ifndef TESTS_FULL_BROWSER_WORKBENCH_AUTHOR_H
#define TESTS_FULL_BROWSER_WORKBENCH_AUTHOR_H

#include "tests/support/web/browsers.h"

#define PROBLEM "document.getElementById('problem').textContent"

// The last two are for a page that has been copied here, but opened in some other way.
void author_start(int which);
void author_copy_page(void);
void author_use(int which);

// The workbench that the calls below mean, as an expression. It is "window" at first.
void author_turn_to(const char *window);

void author_press(const char *keys); // With spaces between them.
void author_type(const char *text);
void author_click(const char *selector);
void author_see(const char *text); // Waits until the editors show it.
void author_reload(void);          // Once all is kept.
void author_open(const char *name);
void author_drop(const char *path);
void author_drop_zip_of(const char *folder); // And waits for the game to open.

// Clicks on "page", "cart" or "zip", and waits for that file.
void author_download(const char *button, const char *file);

#endif
