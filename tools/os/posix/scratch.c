#include "tools/os/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/os/clock.h"
#include "tools/os/environment.h"

#define NAME_START "cartty-scratch-"
enum { NAME_DIGITS = 16 };

static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP};

// A signal handler needs it.
static struct {
    Path path;
    int fd; // Holds the lock.
    struct sigaction earlier_actions[COUNT_OF(ENDINGS)];
} scratch;

// Only calls that a signal handler may make.
static void remove_files_in(int dir) {
    _Alignas(struct dirent64) char entries[4 * KIB];
    for (ssize_t size = 0; (size = getdents64(dir, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen) {
            unlinkat(dir, ((struct dirent64 *)(entries + at))->d_name, 0);
        }
    }
}

void scratch_remove(void) {
    lseek(scratch.fd, 0, SEEK_SET); // A signal may have come half way through.
    remove_files_in(scratch.fd);
    rmdir(scratch.path.text);
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        sigaction(ENDINGS[i], &scratch.earlier_actions[i], NULL);
    }
    close(scratch.fd);
}

static void remove_and_end(int number) {
    scratch_remove();
    raise(number);
}

static int open_folder(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static bool is_scratch_name(const char *name) {
    size_t start = strlen(NAME_START);
    return !strncmp(name, NAME_START, start) && strlen(name) == start + NAME_DIGITS &&
           strspn(name + start, "0123456789abcdef") == NAME_DIGITS;
}

static void remove_if_abandoned(void *parent, const char *name) {
    if (!is_scratch_name(name)) {
        return;
    }
    char buffer[PATH_BYTES + FILE_NAME_BYTES];
    Text path = TEXT_OVER(buffer);
    text_add(&path, "%s/%s", (const char *)parent, name);
    int fd = open_folder(buffer);
    if (fd < 0) {
        return;
    }
    struct stat status;
    if (fstat(fd, &status) == 0 && status.st_uid == geteuid() &&
        flock(fd, LOCK_EX | LOCK_NB) == 0) {
        remove_files_in(fd);
        rmdir(buffer);
    }
    close(fd);
}

// Another process may clear it away between its making and its locking. Then it is made again.
static bool make_locked(const char *parent) {
    for (;;) {
        Text path = TEXT_OVER(scratch.path.text);
        text_add(&path, "%s/" NAME_START "%016llx", parent, (unsigned long long)random_number());
        if (mkdir(scratch.path.text, 0700) != 0) {
            return false;
        }
        scratch.fd = open_folder(scratch.path.text);
        if (scratch.fd < 0 && errno != ENOENT) {
            return false;
        }
        if (scratch.fd >= 0) {
            flock(scratch.fd, LOCK_EX); // A file system that has no locks is used without.
            if (!file_is_absent(scratch.path.text)) {
                return true;
            }
            close(scratch.fd);
        }
    }
}

const char *scratch_create(Error *err) {
    const char *wanted = environment_get("TMPDIR");
    wanted = wanted ? wanted : "/tmp";
    Path parent;
    if (!file_real_path(wanted, &parent) || !make_locked(parent.text)) {
        error_set(err, ERR_FILE,
                  "cannot make a temporary folder in %s: %s. Set TMPDIR to a writable one.", wanted,
                  strerror(errno));
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        sigaction(ENDINGS[i], NULL, &scratch.earlier_actions[i]);
        if (scratch.earlier_actions[i].sa_handler == SIG_DFL) {
            sigaction(ENDINGS[i], &(struct sigaction){.sa_handler = remove_and_end}, NULL);
        }
    }
    directory_list(parent.text, remove_if_abandoned, parent.text, &(Error){0});
    return scratch.path.text;
}

bool scratch_commit(NewFile *file, Error *err) {
    if (!file->failure && file->temporary.text[0]) {
        if (rename(file->temporary.text, file->target.text) == 0) {
            file->temporary.text[0] = '\0';
        } else {
            file->failure = errno;
        }
    }
    return new_file_commit(file, err);
}
