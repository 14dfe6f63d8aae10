// One file of a project: loading it, saving it, and its model.
#include "kernel/base/hash.h"
#include "tools/os/lock.h"
#include "tools/os/new_file.h"
#include "tools/workbench/editors/documents/history.h"
#include "tools/workbench/editors/documents/png_content.h"

uint64_t document_hash(Bytes file) {
    return hash_bytes(file.data, file.size, 0);
}

static void set_error(Document *document, const char *text, int line) {
    lasting_set(&document->error, text);
    document->error_line = line;
}

static void take_error(Document *document, const Report *report) {
    const Message *message = report->first;
    while (message && !message->is_error) {
        message = message->next;
    }
    set_error(document, message ? message->text : "it cannot be read.",
              message ? message->line : 0);
}

Bytes document_decode(Document *document, Bytes file) {
    if (document->kind == AS_PNG) {
        Report report = {0};
        Bytes content = png_content_decode((Where){&report, document->path, 0}, file);
        if (!content.data) {
            take_error(document, &report);
        }
        return content;
    }
    if (file.size > DOCUMENT_MAX_TEXT_BYTES || memchr(file.data, 0, file.size)) {
        set_error(document,
                  file.size > DOCUMENT_MAX_TEXT_BYTES
                      ? "it is over 16 MiB, so it is not edited here."
                      : "it is not text.",
                  0);
        return (Bytes){0};
    }
    return file;
}

bool document_load(Project *project, Document *document) {
    const char *path = project_path(project, document->path);
    if (document->is_loaded) {
        return true;
    }
    Packer packer = {0};
    Buffer file = {0};
    document->stamp = file_info(path).stamp;
    if (!file_is_absent(path) &&
        !(document->kind == AS_PNG ? source_read : source_read_text)(&packer, path, &file)) {
        take_error(document, &packer.report);
        return false;
    }
    Bytes content = file.data ? document_decode(document, buffer_bytes(&file)) : BYTES_OF("");
    if (content.data) {
        lasting_set_bytes(&document->content, content);
        lasting_set_bytes(&document->saved, content);
        document->file_hash = document_hash(buffer_bytes(&file));
        document->is_loaded = true;
    }
    return document->is_loaded;
}

void document_note_change(Project *project, Document *document) {
    document->revision++;
    document->is_dirty = !bytes_equal(document->content, document->saved);
    project->edits += document->is_loaded;
    project->setup += document->kind == AS_SETTINGS || document->kind == AS_PALETTE;
    project->art +=
        document->kind == AS_SPRITE || document->kind == AS_PNG || document->kind == AS_FOREIGN;
}

Bytes document_draft(Document *document) {
    if (document->kind != AS_PNG) {
        return document->content;
    }
    if (!document->draft.data || document->draft_revision != document->revision) {
        lasting_set_bytes(&document->draft, png_content_encode(document->content, true));
        document->draft_revision = document->revision;
    }
    return document->draft;
}

static Bytes encode(const Document *document) {
    return document->kind == AS_PNG ? png_content_encode(document->content, false)
                                    : document->content;
}

static bool write_file(Project *project, Document *document, Error *err) {
    const char *path = project_path(project, document->path);
    Buffer present;
    if (source_peek(path, &present) &&
        document_hash(buffer_bytes(&present)) != document->file_hash) {
        document->has_conflict = true;
        return error_set(err, ERR_FILE,
                         "%s has been changed elsewhere too, so it is not saved yet.",
                         document->path);
    }
    Bytes file = encode(document);
    if (document->kind == AS_PNG && !file.size) {
        return error_set(err, ERR_FILE,
                         "%s uses every grey, so none can be transparent. Undo the erasing.",
                         document->path);
    }
    if (!project_make_folders(project, document->path, err) || !new_file_try(path, err) ||
        !file_save(path, file, err)) {
        return false;
    }
    lasting_set_bytes(&document->saved, document->content);
    document->file_hash = document_hash(file);
    document->is_dirty = document->has_conflict = false;
    project->edits++;
    return true;
}

// Another workbench cannot save between the look at the file and its replacement.
bool document_save(Project *project, Document *document, Error *err) {
    if (!document->is_dirty) {
        return true;
    }
    int lock = directory_lock(project->dir, &(Error){0});
    bool ok = write_file(project, document, err);
    directory_unlock(lock);
    return ok;
}

bool document_resolve(Project *project, Document *document, Resolution resolution, Error *err) {
    Buffer file;
    if (!source_peek(project_path(project, document->path), &file)) {
        document->has_conflict = false;
        return document_save(project, document, err);
    }
    Bytes theirs = buffer_bytes(&file);
    if (resolution == KEEP_MINE) {
        if (!trash_keep(project, document->path, theirs, err)) {
            return false;
        }
        document->file_hash = document_hash(theirs);
        return write_file(project, document, err);
    }
    const char *start = path_without_extension(document->path);
    const char *beside =
        project_free_path(project, heap_format("%s-mine%s", start, document->path + strlen(start)));
    Bytes content = document_decode(document, theirs);
    if (!content.data) {
        return error_set(err, ERR_FILE, "the other version of %s cannot be edited: %s",
                         document->path, document->error);
    }
    if (!(resolution == KEEP_BOTH ? file_save(project_path(project, beside), encode(document), err)
                                  : trash_keep(project, document->path, encode(document), err))) {
        return false;
    }
    history_take_file(project, document, content, document_hash(theirs));
    return true;
}

static uint64_t model_key(const Project *project, const Document *document) {
    bool uses_art = document->kind == AS_MAP || document->kind == AS_FOREIGN;
    bool stands_alone = document->kind == AS_EFFECT || document->kind == AS_SONG;
    const uint32_t counts[] = {document->revision, stands_alone ? 0 : project->setup,
                               uses_art ? project->art : 0};
    return hash_bytes(counts, sizeof counts, 0);
}

void document_keep_model(const Project *project, Document *document) {
    document->model_key = model_key(project, document);
}

static void *read_model(Project *project, Document *document, ModelReader *read) {
    Report *report = heap_take(1, sizeof *report);
    Buffer copy = {0};
    buffer_add(&copy, document->content.data, document->content.size);
    TextFile file = {{report, heap_format("%s", document->path), 0}, buffer_bytes(&copy)};
    bool is_text = document->kind != AS_PNG && document->kind != AS_FOREIGN;
    void *model = !is_text || text_file_begin(&file, file.where, file.rest)
                      ? read(project, document, file)
                      : NULL;
    if (model && !report->error_count) {
        set_error(document, NULL, 0);
        return model;
    }
    take_error(document, report);
    return NULL;
}

void *document_model(Project *project, Document *document, ModelReader *read) {
    if (document->kind != AS_FOREIGN && !document_load(project, document)) {
        return NULL;
    }
    if (!document->model_heap || document->model_key != model_key(project, document)) {
        *LASTING(LIST_ADD(&project->old_heaps)) = document->model_heap;
        document->model_heap = heap_new();
        document->model = IN_HEAP(document->model_heap, read_model(project, document, read));
        document_keep_model(project, document);
    }
    return document->model;
}
