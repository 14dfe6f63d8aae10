#include "tools/pack/base/path.h"

#include "tools/pack/base/heap.h"

const char *path_join(const char *dir, const char *name) {
    if (name[0] == '/' || !strcmp(dir, ".")) {
        return name;
    }
    return heap_format(*dir && dir[strlen(dir) - 1] == '/' ? "%s%s" : "%s/%s", dir, name);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot + 1 : "";
}

const char *path_stem(const char *path) {
    return path_without_extension(path_name(path));
}

const char *path_without_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? heap_format("%.*s", (int)(dot - path), path) : path;
}
