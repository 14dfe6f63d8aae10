// tools/pack/files/config_file.h: a folder's cart.ini, read from the disk. A folder without one has
// the defaults, with a title and an id that are made of its name.
#ifndef TOOLS_PACK_FILES_CONFIG_FILE_H
#define TOOLS_PACK_FILES_CONFIG_FILE_H

#include "tools/pack/files/packer.h"
#include "tools/pack/formats/config.h"

void config_read(Packer *packer, Config *config, const char *dir);

// The folder's own name, also when `dir` is ".".
const char *config_folder_name(const char *dir);

#endif
