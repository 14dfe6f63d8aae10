#include "tools/pack/files/source.h"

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

size_t source_peek_start(const char *path, void *into, size_t most_bytes) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        return 0;
    }
    ssize_t got = pread(fd, into, most_bytes, 0);
    close(fd);
    return got > 0 ? (size_t)got : 0;
}

uint64_t source_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

// Piece by piece, since the file may yet be refused for its size.
uint64_t source_hash(const char *path) {
    source_note(path);
    int fd =
        source_size(path) <= SOURCE_MAX_BYTES ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (fd < 0) {
        return 0;
    }
    Hasher hasher;
    hasher_begin(&hasher);
    uint8_t piece[64 * KIB];
    ssize_t got = 0;
    for (off_t at = 0; at <= SOURCE_MAX_BYTES && (got = pread(fd, piece, sizeof piece, at)) > 0;
         at += got) {
        hasher_add(&hasher, piece, (size_t)got);
    }
    close(fd);
    return got == 0 ? hasher_end(&hasher) : 0;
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

Bytes text_with_plain_spaces(Bytes text, uint32_t start) {
    static const char NO_BREAK[] = "\xC2\xA0";
    if (!memmem(text.data + start, text.size - start, NO_BREAK, 2)) {
        return text;
    }
    Buffer plain = {0};
    buffer_add(&plain, text.data, start);
    for (uint32_t at = start; at < text.size; at++) {
        bool is_space = at + 1 < text.size && !memcmp(text.data + at, NO_BREAK, 2);
        buffer_add(&plain, is_space ? " " : (const char *)text.data + at, 1);
        at += is_space;
    }
    return buffer_bytes(&plain);
}

bool text_file_next(TextFile *file, Bytes *line) {
    while (file->rest.size) {
        *line = text_with_plain_spaces(line_take(&file->rest), 0);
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

bool text_has_hash_comment_at(Bytes line, uint32_t at) {
    if (at > 0 && !isspace(line.data[at - 1])) {
        return false;
    }
    uint32_t end = at;
    while (end < line.size && line.data[end] == '#') {
        end++;
    }
    return end > at && (end == line.size || isspace(line.data[end]));
}

Bytes text_before_comment(Bytes line) {
    uint32_t size = 0;
    while (size < line.size && line.data[size] != ';' && !text_has_hash_comment_at(line, size)) {
        size++;
    }
    return word_trim(bytes_slice(line, 0, size));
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
