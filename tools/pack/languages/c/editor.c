#include "tools/pack/languages/c/editor.h"

#include "tools/os/links.h"
#include "tools/os/new_file.h"
#include "tools/pack/files/source.h"

const char *editor_flags(void) {
    return "--target=wasm32-wasi\n-xc\n-std=gnu11\n-Wall\n-iquote.\n-iquote" EDITOR_FOLDER
           "\n-isystem" EDITOR_FOLDER "/sdk\n";
}

void editor_refresh(const char *dir, const char *sdk, const Assets *assets) {
    Buffer old;
    if (!source_peek(path_join(dir, EDITOR_FLAGS_FILE), &old) ||
        !strstr(buffer_string(&old), EDITOR_FOLDER)) {
        return;
    }
    const char *folder = path_join(dir, EDITOR_FOLDER);
    directory_make(folder, false, &(Error){0});
    const char *link = path_join(folder, "sdk");
    const char *include = path_join(sdk, "include");
    if (source_identity(link) != source_identity(include)) {
        link_make(link, include, &(Error){0});
    }
    // Written only when it changes, since an editor reads everything again after that.
    const char *path = path_join(folder, "assets.h");
    Buffer header = assets_header(assets);
    if (!source_peek(path, &old) || !bytes_equal(buffer_bytes(&old), buffer_bytes(&header))) {
        file_save(path, buffer_bytes(&header), &(Error){0});
    }
}
