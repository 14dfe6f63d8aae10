#include "tools/pack/files/shipped.h"

#include "tools/os/environment.h"

const char *shipped_folder(Packer *packer, const char *name) {
    Path path;
    if (shipped_find(name, &path)) {
        return heap_format("%s", path.text);
    }
    report_error(packer_where(packer, path.text), SHIPPED_IS_MISSING);
    return NULL;
}
