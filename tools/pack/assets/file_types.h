// tools/pack/assets/file_types.h: the table of the types of file that the packer reads. A file's
// extension, or for .json its content, chooses a row, which says what kind of asset it becomes and
// which importer makes it. Anything else is plain data.
#ifndef TOOLS_PACK_ASSETS_FILE_TYPES_H
#define TOOLS_PACK_ASSETS_FILE_TYPES_H

#include "tools/pack/import/importer.h"

struct FileType {
    const char *extensions;
    Importer *import;
    Weigher *weigh; // May be NULL.
    AssetKind kind;
    bool stands_alone; // It needs nothing of the other assets, so what it makes can be cached.
    bool gives_way;    // Such a file is often a preview, or a smaller copy, of another of its name.
    bool is_lossy;     // Its colours were never exact.
};

const FileType *file_type_of(const char *path);
const FileType *file_type_of_font(const char *path); // For `kind = font`.
const FileType *file_type_of_data(void);

// A part of a map, an editor's own file, a system's litter, a cart or an exported game: no asset,
// unless cart.ini names it. The first `root` bytes lead to assets/.
bool file_is_left_out(const char *path, size_t root);

#endif
