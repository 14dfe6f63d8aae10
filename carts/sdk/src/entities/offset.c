#include <cartty.h>

CT_DESCRIBE_(CtOffset, (float, x), (float, y));
CT_DEFINE_KIND_(CtOffset, INT32_MAX, "");
