#include "tools/pack/source.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <iconv.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel/base/hash.h"
#include "kernel/base/utf8.h"

static Inputs *recorded;
static void (*observer)(const char *path, bool is_read);

void source_observe(void (*tell)(const char *path, bool is_read)) {
    observer = tell;
}

static void note(const char *path, bool is_read) {
    if (observer) {
        observer(path, is_read);
    }
}

void source_note(const char *path) {
    note(path, true);
}

// These two return what went wrong, or NULL.
static const char *read_regular(int fd, int most_bytes, Buffer *content) {
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)) {
        return "this is not a regular file. Name a file.";
    }
    if (status.st_size > most_bytes) {
        return heap_format("the file is over %d MiB. Use a smaller one.", most_bytes / MIB);
    }
    uint8_t *at = buffer_add(content, NULL, (size_t)status.st_size);
    for (ssize_t left = status.st_size, got = 0; left > 0; left -= got, at += got) {
        got = read(fd, at, (size_t)left);
        if (got <= 0) {
            return heap_format("cannot read: %s. Try again.",
                               got ? strerror(errno) : "the file shrank");
        }
    }
    return NULL;
}

static const char *read_whole(const char *path, int most_bytes, Buffer *content) {
    *content = (Buffer){0};
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        return heap_format("cannot open: %s. Check the path.", strerror(errno));
    }
    const char *problem = read_regular(fd, most_bytes, content);
    close(fd);
    return problem;
}

static bool read_reporting(const char *path, int most_bytes, Buffer *content) {
    source_note(path);
    const char *problem = read_whole(path, most_bytes, content);
    if (!problem && recorded) {
        *LIST_ADD(recorded) =
            (Input){path_absolute(path), hash_bytes(content->data, content->size, 0)};
    }
    return !problem || report_error((Where){path, 0}, "%s", problem);
}

bool source_read(const char *path, Buffer *content) {
    return read_reporting(path, SOURCE_MAX_BYTES, content);
}

bool source_peek(const char *path, Buffer *content) {
    return !read_whole(path, SOURCE_MAX_BYTES, content);
}

uint64_t source_hash(const char *path) {
    Buffer content;
    source_note(path);
    uint64_t hash = source_peek(path, &content) ? hash_bytes(content.data, content.size, 0) : 0;
    heap_free(content.data);
    return hash;
}

uint64_t source_identity(const char *path) {
    struct stat status;
    return stat(path, &status) == 0
               ? hash_bytes(&status.st_ino, sizeof status.st_ino, status.st_dev)
               : 0;
}

void source_record(Inputs *inputs) {
    recorded = inputs;
}

const char *source_beside(Where from, const char *name) {
    int folder = name[0] == '/' ? 0 : (int)(path_name(from.path) - from.path);
    char *path = heap_format("%.*s%s", folder, from.path, name);
    for (char *c = path + folder; *c; c++) {
        *c = *c == '\\' ? '/' : *c; // As some tools write on Windows.
    }
    source_note(path);
    if (*name && access(path, F_OK) == 0) {
        return path;
    }
    report_error(from,
                 "this refers to '%s', and there is no file %s. Put it there, in that letter case, "
                 "or correct the path in the editor.",
                 name, path);
    return NULL;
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
    *text = ok ? (Bytes){(const uint8_t *)start, (uint32_t)(out - start)} : *text;
    return ok;
}

static bool decode(const Buffer *content, Bytes *decoded) {
    Bytes text = buffer_bytes(content);
    const char *encoding = encoding_of(text);
    // Windows-1252 lacks five bytes, which the comments in a font from Japan may well have.
    bool ok = !encoding || convert(&text, encoding) ||
              (!strcmp(encoding, "WINDOWS-1252") && convert(&text, "ISO-8859-1"));
    if (!ok || memchr(text.data, '\0', text.size)) {
        return false;
    }
    Bytes after_mark = text;
    *decoded = text.size && utf8_take(&after_mark) == 0xFEFF ? after_mark : text;
    return true;
}

Bytes source_peek_text(const char *path) {
    Buffer content;
    Bytes text;
    return !read_whole(path, SOURCE_MAX_TEXT_BYTES, &content) && decode(&content, &text)
               ? text
               : BYTES_OF("");
}

bool text_file_open(TextFile *file, const char *path) {
    Buffer content;
    *file = (TextFile){{path, 0}, BYTES_OF("")};
    return read_reporting(path, SOURCE_MAX_TEXT_BYTES, &content) &&
           (decode(&content, &file->rest) ||
            report_error(file->where, "this is not text. Save it as UTF-8."));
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

static bool is_clutter(const char *name) {
    static const char *const NAMES[] = {"Thumbs.db", "desktop.ini", "__MACOSX"};
    static const char *const EXTENSIONS[] = {"bak", "orig", "swp", "tmp", "autosave"};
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
        } else if (entry->fts_info == FTS_D) {
            note(entry->fts_path, false);
        } else if (entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE) {
            note(entry->fts_path, false);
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
