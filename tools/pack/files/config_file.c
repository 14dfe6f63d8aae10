#include "tools/pack/files/config_file.h"

#include "tools/os/file.h"
#include "tools/pack/files/source.h"

const char *config_folder_name(const char *dir) {
    Path real;
    const char *name = file_real_path(dir, &real) ? path_name(real.text) : "";
    return heap_format("%s", *name ? name : "game");
}

static bool exists(void *packer, const char *path) {
    return source_exists(packer, path);
}

void config_read(Packer *packer, Config *config, const char *dir) {
    const char *path = path_join(dir, "cart.ini");
    TextFile file = {packer_where(packer, path), BYTES_OF("")};
    if (file_info(path).kind != FILE_NONE) {
        text_file_open(packer, &file, path);
    }
    config_parse(config, file, dir, config_folder_name(dir), (FileCheck){exists, packer});
}
