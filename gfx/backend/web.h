// gfx/backend/web.h: the backend of an exported page. The page puts its input straight into the
// queue, and shows the console's menu and captions as text of its own.
#ifndef GFX_BACKEND_WEB_H
#define GFX_BACKEND_WEB_H

#include "kernel/console/backend.h"

extern const Backend WEB_BACKEND;

// The page defines this. Each pixel is red, green, blue and alpha, and the caption may be empty.
void page_show(const uint32_t *pixels, int width, int height, const char *caption);

#endif
