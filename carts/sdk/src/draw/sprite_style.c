#include <cartty.h>

CT_DESCRIBE_(CtSpriteStyle, (float, angle), (float, scale), (float, scale_x), (float, scale_y),
             (float, pivot_x), (float, pivot_y), (uint8_t, from, 16), (uint8_t, to, 16));
CT_DEFINE_KIND_(CtSpriteStyle, INT32_MAX, "");
