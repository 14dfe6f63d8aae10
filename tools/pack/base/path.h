// tools/pack/base/path.h: joins paths and takes them apart, as text alone: nothing here asks the
// system. A result is a part of what was given, or else lies in the packer's heap.
#ifndef TOOLS_PACK_BASE_PATH_H
#define TOOLS_PACK_BASE_PATH_H

// "dir/name", or `name` alone if it is absolute or `dir` is ".".
const char *path_join(const char *dir, const char *name);
const char *path_name(const char *path);      // After the last slash.
const char *path_extension(const char *path); // After the name's last dot, or "".
const char *path_stem(const char *path);      // The name before that dot.
const char *path_without_extension(const char *path);

#endif
