#include "tools/os/links.h"

#include <errno.h>
#include <unistd.h>

#include "tools/os/posix/descriptor.h"

bool link_make(const char *path, const char *target, Error *err) {
    unlink(path);
    return symlink(target, path) == 0 || file_failed(err, path, "make the link", errno);
}

bool directory_current(Path *path) {
    return getcwd(path->text, sizeof path->text) != NULL;
}
