// All that lies behind the map: the sky, and two skylines that scroll at their own speeds.
#ifndef SKY_H
#define SKY_H

#include "districts.h"

// How far each skyline moves for a pixel of the camera.
#define FAR_SPEED 0.125F
#define NEAR_SPEED 0.375F

void sky_draw(const District *district);

#endif
