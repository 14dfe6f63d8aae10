#include "tools/os/new_file.h"

static void write_to(void *file, const void *bytes, size_t size_bytes) {
    new_file_write(file, bytes, size_bytes);
}

StreamOut new_file_stream(NewFile *file) {
    return (StreamOut){.write = write_to, .user = file};
}

bool file_save(const char *path, Bytes bytes, Error *err) {
    NewFile file;
    if (!new_file_open(&file, path, err)) {
        return false;
    }
    new_file_write(&file, bytes.data, bytes.size);
    return new_file_commit(&file, err);
}
