#include "tools/workbench/editors/documents/recovery.h"

#include <stdlib.h>

#include "tools/os/clock.h"
#include "tools/os/environment.h"
#include "tools/os/lock.h"
#include "tools/os/scratch.h"
#include "tools/workbench/editors/documents/history.h"

// A file is this, the hash of the file that was edited, its path with a zero, and the draft.
#define MAGIC "CTDRAFT1"
enum { AT_HASH = 8, AT_PATH = 16 };

void recovery_open(Recovery *recovery, const Project *project) {
    Path state;
    Text text = TEXT_OVER(state.text);
    *recovery = (Recovery){.locks = -1, .owner = random_number() >> 3};
    lasting_set(&recovery->dir,
                environment_add_folder(&text, "XDG_STATE_HOME", ".local/state")
                    ? heap_format("%s/cartty/.unsaved/%016llx", state.text,
                                  (unsigned long long)key_of(path_real(project->dir)))
                    : project_path(project, ".cartty/unsaved"));
}

void recovery_close(Recovery *recovery) {
    if (recovery->locks >= 0) {
        numbered_locks_close(recovery->locks);
    }
}

static const char *locks_path(const Recovery *recovery) {
    return path_join(recovery->dir, "owners");
}

static bool claim(Recovery *recovery, Error *err) {
    if (!directory_make(recovery->dir, true, err)) {
        return false;
    }
    if (recovery->locks < 0 && file_append(locks_path(recovery), BYTES_OF(""), err)) {
        recovery->locks = numbered_locks_open(locks_path(recovery));
        numbered_lock_take(recovery->locks, recovery->owner);
    }
    return true;
}

// It does not wait for the disk, since the editor would stall for that twice a second.
static bool write_one(Recovery *recovery, Document *document, Error *err) {
    const char *path =
        document->recovery_file
            ? document->recovery_file
            : heap_format("%s/%016llx-%016llx.draft", recovery->dir,
                          (unsigned long long)recovery->owner, (unsigned long long)random_number());
    NewFile file;
    if (!claim(recovery, err) || !new_file_open(&file, path, err)) {
        return false;
    }
    Bytes draft = document_draft(document);
    new_file_write(&file, MAGIC, AT_HASH);
    new_file_write(&file, &document->file_hash, sizeof document->file_hash);
    new_file_write(&file, document->path, strlen(document->path) + 1);
    new_file_write(&file, draft.data, draft.size);
    if (!scratch_commit(&file, err)) {
        return false;
    }
    lasting_set(&document->recovery_file, path);
    document->recovery_revision = document->revision;
    return true;
}

static void remove_one(Document *document) {
    if (document->recovery_file) {
        file_remove(document->recovery_file);
        lasting_set(&document->recovery_file, NULL);
    }
}

bool recovery_write(Recovery *recovery, Project *project, Error *err) {
    bool ok = true;
    EACH(each, &project->documents) {
        Document *document = *each;
        if (!document->is_dirty) {
            remove_one(document);
        } else if (!document->recovery_file || document->recovery_revision != document->revision) {
            ok &= write_one(recovery, document, err);
        }
    }
    return ok;
}

bool recovery_give_up(Recovery *recovery, Project *project, Error *err) {
    bool ok = recovery_write(recovery, project, err);
    EACH(each, &project->documents) {
        Document *document = *each;
        if (document->is_dirty &&
            trash_keep(project, document->path, document_draft(document), &(Error){0})) {
            remove_one(document);
            document->is_dirty = false;
        }
    }
    return ok;
}

static int by_age(const void *a, const void *b) {
    return (int)(((const Orphan *)a)->written_at - ((const Orphan *)b)->written_at);
}

Orphans recovery_find(const Recovery *recovery) {
    Orphans orphans = {0};
    Strings names;
    source_peek_names(recovery->dir, &names, &(Error){0});
    int locks = recovery->locks >= 0 ? recovery->locks : numbered_locks_open(locks_path(recovery));
    EACH(name, &names) {
        const char *path = path_join(recovery->dir, *name);
        uint64_t owner = strtoull(*name, NULL, 16);
        Buffer file;
        if (strcmp(path_extension(*name), "draft") != 0 || owner == recovery->owner ||
            numbered_locks_are_held(locks, owner, 1) || !source_peek(path, &file) ||
            file.size <= AT_PATH || memcmp(file.data, MAGIC, AT_HASH) != 0) {
            continue;
        }
        const char *edited = (const char *)file.data + AT_PATH;
        uint32_t start = min_u32(AT_PATH + (uint32_t)strlen(edited) + 1, (uint32_t)file.size);
        *LIST_ADD(&orphans) =
            (Orphan){path, edited, get_u64(file.data + AT_HASH), file_info(path).written_at,
                     bytes_slice(buffer_bytes(&file), start, (uint32_t)file.size - start)};
    }
    if (locks >= 0 && locks != recovery->locks) {
        numbered_locks_close(locks);
    }
    if (orphans.count) {
        qsort(orphans.items, orphans.count, sizeof(Orphan), by_age);
    }
    return orphans;
}

static bool restore(Project *project, const Orphan *orphan, Error *err) {
    Document *document = project_add(project, orphan->path);
    Bytes content =
        document_load(project, document) ? document_decode(document, orphan->draft) : (Bytes){0};
    if (!content.data) {
        return trash_keep(project, orphan->path, orphan->draft, err);
    }
    if (document->is_dirty && !trash_keep(project, document->path, document_draft(document), err)) {
        return false;
    }
    history_begin(project, "recovery");
    document_replace(project, document, content);
    document->has_conflict =
        document->is_dirty && document->stamp && orphan->file_hash != document->file_hash;
    document->file_hash = document->has_conflict ? orphan->file_hash : document->file_hash;
    return true;
}

bool recovery_restore(Recovery *recovery, Project *project, Error *err) {
    Orphans orphans = recovery_find(recovery);
    EACH(orphan, &orphans) {
        if (!restore(project, orphan, err) || !recovery_write(recovery, project, err)) {
            return false;
        }
        file_remove(orphan->file);
    }
    return true;
}

bool recovery_discard(Recovery *recovery, Project *project, Error *err) {
    Orphans orphans = recovery_find(recovery);
    EACH(orphan, &orphans) {
        if (!trash_keep(project, orphan->path, orphan->draft, err)) {
            return false;
        }
        file_remove(orphan->file);
    }
    return true;
}
