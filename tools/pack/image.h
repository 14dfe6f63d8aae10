// tools/pack/image.h: writes the cart image that kernel/cart/cart.h reads: a header, a table of
// sections, and the sections. It holds no date and no path of the machine, so the same game always
// gives the same bytes.
#ifndef TOOLS_PACK_IMAGE_H
#define TOOLS_PACK_IMAGE_H

#include "tools/pack/assets/assets.h"

// Empty, with an error reported, when the cart would be too large.
Buffer image_write(const Config *config, const Assets *assets, Bytes code, Bytes lines);

// Sets the size and the checksum of an image that is otherwise complete.
void image_seal(uint8_t *image, uint32_t size_bytes);

#endif
