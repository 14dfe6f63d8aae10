#include "tools/pack/source.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <iconv.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel/base/utf8.h"

static bool read_regular(int fd, Where where, Buffer *content) {
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)) {
        return report_error(where, "this is not a regular file. Name a file.");
    }
    if (status.st_size > SOURCE_MAX_BYTES) {
        return report_error(where, "the file is over %d MiB. Use a smaller one.",
                            SOURCE_MAX_BYTES / MIB);
    }
    uint8_t *at = buffer_add(content, NULL, (size_t)status.st_size);
    for (ssize_t left = status.st_size, got = 0; left > 0; left -= got, at += got) {
        got = read(fd, at, (size_t)left);
        if (got <= 0) {
            return report_error(where, "cannot read: %s. Try again.",
                                got ? strerror(errno) : "the file shrank");
        }
    }
    return true;
}

bool source_read(const char *path, Buffer *content) {
    Where where = {path, 0};
    *content = (Buffer){0};
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        return report_error(where, "cannot open: %s. Check the path.", strerror(errno));
    }
    bool ok = read_regular(fd, where, content);
    close(fd);
    return ok;
}

// NULL for UTF-8. Windows saves UTF-16 as "Unicode", and its own Latin code page as "ANSI".
static const char *encoding_of(Bytes text) {
    if (text.size >= 2 && (get_u16(text.data) == 0xFEFF || (text.data[0] && !text.data[1]))) {
        return "UTF-16LE";
    }
    if (text.size >= 2 && (get_u16(text.data) == 0xFFFE || (!text.data[0] && text.data[1]))) {
        return "UTF-16BE";
    }
    return utf8_is_valid(text) ? NULL : "WINDOWS-1252";
}

static bool convert(Bytes *text, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    size_t in_left = text->size;
    size_t out_left = 3 * in_left;
    char *start = heap_take(out_left + 1, 1);
    char *in = (char *)text->data;
    char *out = start;
    bool ok = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
    iconv_close(converter);
    *text = (Bytes){(const uint8_t *)start, (uint32_t)(out - start)};
    return ok;
}

bool text_file_open(TextFile *file, const char *path) {
    Buffer content;
    *file = (TextFile){{path, 0}, BYTES_OF("")};
    if (!source_read(path, &content)) {
        return false;
    }
    Bytes text = buffer_bytes(&content);
    const char *encoding = encoding_of(text);
    if ((encoding && !convert(&text, encoding)) || memchr(text.data, '\0', text.size)) {
        return report_error(file->where, "this is not text. Save it as UTF-8.");
    }
    Bytes after_mark = text;
    file->rest = text.size && utf8_take(&after_mark) == 0xFEFF ? after_mark : text;
    return true;
}

bool text_file_next(TextFile *file, Bytes *line) {
    while (file->rest.size) {
        *line = line_take(&file->rest);
        file->where.line++;
        while (line->size && isspace(line->data[line->size - 1])) {
            line->size--;
        }
        if (line->size) {
            return true;
        }
    }
    return false;
}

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
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot ? heap_format("%.*s", (int)(dot - name), name) : name;
}

static bool is_clutter(const char *name) {
    static const char *const NAMES[] = {"Thumbs.db", "desktop.ini", "__MACOSX"};
    static const char *const EXTENSIONS[] = {"bak", "orig", "swp", "tmp"};
    char last = name[strlen(name) - 1];
    return name[0] == '.' || last == '~' || (name[0] == '#' && last == '#') ||
           word_find(bytes_of_string(name), NAMES, COUNT_OF(NAMES)) >= 0 ||
           word_find(bytes_of_string(path_extension(name)), EXTENSIONS, COUNT_OF(EXTENSIONS)) >= 0;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

bool source_list(const char *dir, const char *except, Strings *paths) {
    char *root = heap_format("%s/.", dir);
    FTS *walk = fts_open((char *[]){root, NULL}, FTS_LOGICAL, by_name);
    bool ok = walk || report_error((Where){dir, 0}, "cannot read: %s.", strerror(errno));
    for (FTSENT *entry = NULL; walk && (entry = fts_read(walk));) {
        const char *path = entry->fts_level > 0 ? entry->fts_path + strlen(root) + 1 : "";
        if (entry->fts_level > 0 && (is_clutter(entry->fts_name) || !strcmp(path, except))) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE) {
            *LIST_ADD(paths) = heap_format("%s", path);
        } else if (entry->fts_errno) {
            ok =
                report_error((Where){heap_format("%s", path_join(dir, path)), 0},
                             "cannot read: %s. Check the permissions.", strerror(entry->fts_errno));
        }
    }
    if (walk) {
        fts_close(walk);
    }
    return ok;
}
