#include <cartty.h>

CT_DESCRIBE_(CtLifetime, (float, seconds));
CT_DEFINE_KIND_(CtLifetime, INT32_MAX, "");
