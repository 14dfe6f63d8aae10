// tools/pack/import/unpack.h: base64, and compressed data whose size is known beforehand. Nothing
// is ever inflated past that size.
#ifndef TOOLS_PACK_IMPORT_UNPACK_H
#define TOOLS_PACK_IMPORT_UNPACK_H

#include "tools/pack/base/heap.h"

// Skips white space.
bool unpack_base64(const char *text, Buffer *out);

// Each is true if the data fills `out` exactly. The first takes zlib's wrapping or gzip's.
bool unpack_zlib(Bytes packed, void *out, size_t size_bytes);
bool unpack_zstd(Bytes packed, void *out, size_t size_bytes);

#endif
