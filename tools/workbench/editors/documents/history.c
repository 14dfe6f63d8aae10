#include "tools/workbench/editors/documents/history.h"

// Where two contents are of one size, runs that differ are kept apart if this much lies between.
enum { RUN_BYTES = 64 };

// A splice, or a move whose two texts are paths.
typedef struct {
    Document *document;
    bool is_move;
    uint32_t at;
    Bytes texts[2]; // Before and after.
} Change;

struct Step {
    const char *label;
    bool saves;
    LIST(Change) changes;
    LIST(Document *) lines; // The documents in whose lines it stands.
};

void history_begin(Project *project, const char *label) {
    project->label = label;
    project->step = NULL;
    project->step_saves = false;
}

void history_begin_saved(Project *project, const char *label) {
    history_begin(project, label);
    project->step_saves = true;
}

static void forget_from(Document *document, size_t first);

// What came after it in any line cannot be redone without it.
static void forget(Step *step) {
    EACH(line, &step->lines) {
        for (size_t i = (*line)->steps.count; i > 0; i--) {
            if ((*line)->steps.items[i - 1] == step) {
                forget_from(*line, i);
                LIST_CUT(&(*line)->steps, i - 1);
                break;
            }
        }
    }
    EACH(change, &step->changes) {
        heap_free((void *)change->texts[0].data);
        heap_free((void *)change->texts[1].data);
    }
    heap_free(step->changes.items);
    heap_free(step->lines.items);
    heap_free(step);
}

static void forget_from(Document *document, size_t first) {
    while (document->steps.count > first) {
        forget(document->steps.items[document->steps.count - 1]);
    }
}

static void record(Project *project, Document *line, Change change) {
    if (!project->step) {
        project->step = LASTING(heap_take(1, sizeof(Step)));
        *project->step =
            (Step){project->label ? project->label : "change", .saves = project->step_saves};
    }
    Step *step = project->step;
    if (!line->applied || line->steps.items[line->applied - 1] != step) {
        forget_from(line, line->applied);
        *LASTING(LIST_ADD(&line->steps)) = step;
        *LASTING(LIST_ADD(&step->lines)) = line;
        line->applied++;
    }
    change.texts[0] = lasting_bytes(change.texts[0]);
    change.texts[1] = lasting_bytes(change.texts[1]);
    *LASTING(LIST_ADD(&step->changes)) = change;
}

static void splice(Project *project, Document *document, uint32_t at, uint32_t removed,
                   Bytes added) {
    Bytes old = document->content;
    uint8_t *content = (uint8_t *)old.data;
    ENSURE(range_fits(at, removed, old.size));
    if (removed != added.size) {
        document->content.size = old.size - removed + added.size;
        document->content.data = content =
            LASTING(heap_take((size_t)document->content.size + 1, 1));
        memcpy(content, old.data, at);
        memcpy(content + at + added.size, old.data + at + removed, old.size - at - removed);
        *LASTING(LIST_ADD(&project->old_pieces)) = (void *)old.data;
    }
    memmove(content + at, added.data, added.size);
}

static void record_splice(Project *project, Document *document, uint32_t at, uint32_t removed,
                          Bytes added) {
    record(project, document,
           (Change){document, false, at, {bytes_slice(document->content, at, removed), added}});
    splice(project, document, at, removed, added);
}

// A failure leaves it unsaved, which shows.
static void settle(Project *project, Document *document, bool saves) {
    bool was_clean = !document->is_dirty;
    document_note_change(project, document);
    if (saves && was_clean) {
        document_save(project, document, &(Error){0});
    }
}

void document_splice(Project *project, Document *document, uint32_t at, uint32_t removed,
                     Bytes added) {
    if (!bytes_equal(bytes_slice(document->content, at, removed), added)) {
        record_splice(project, document, at, removed, added);
        settle(project, document, project->step->saves);
    }
}

static bool differs_at(Bytes a, Bytes b, uint32_t at, uint32_t size) {
    return memcmp(a.data + at, b.data + at, min_u32(size, a.size - at)) != 0;
}

static void replace_runs(Project *project, Document *document, Bytes content) {
    enum { STRIDE_BYTES = 64 * RUN_BYTES };
    Bytes old = document->content;
    for (uint32_t at = 0; at < old.size;) {
        if (at % STRIDE_BYTES == 0 && !differs_at(old, content, at, STRIDE_BYTES)) {
            at += STRIDE_BYTES;
            continue;
        }
        uint32_t start = at;
        while (at < old.size && differs_at(old, content, at, RUN_BYTES)) {
            at += RUN_BYTES;
        }
        uint32_t end = min_u32(at, old.size);
        for (; start < end && old.data[start] == content.data[start]; start++) {
        }
        for (; start < end && old.data[end - 1] == content.data[end - 1]; end--) {
        }
        if (start < end) {
            record_splice(project, document, start, end - start,
                          bytes_slice(content, start, end - start));
        } else {
            at += RUN_BYTES;
        }
    }
}

static void replace_middle(Project *project, Document *document, Bytes content) {
    Bytes old = document->content;
    uint32_t most = min_u32(old.size, content.size);
    uint32_t start = 0;
    uint32_t end = 0;
    while (start < most && old.data[start] == content.data[start]) {
        start++;
    }
    while (start + end < most &&
           old.data[old.size - 1 - end] == content.data[content.size - 1 - end]) {
        end++;
    }
    record_splice(project, document, start, old.size - start - end,
                  bytes_slice(content, start, content.size - start - end));
}

void document_replace(Project *project, Document *document, Bytes content) {
    if (!bytes_equal(content, document->content)) {
        (content.size == document->content.size ? replace_runs : replace_middle)(project, document,
                                                                                 content);
        settle(project, document, project->step && project->step->saves);
    }
}

void history_take_file(Project *project, Document *document, Bytes content, uint64_t file_hash) {
    Project before = *project;
    bool is_interrupted = before.step && document->applied &&
                          document->steps.items[document->applied - 1] == before.step;
    history_begin(project, "change from elsewhere");
    lasting_set_bytes(&document->saved, content);
    document->file_hash = file_hash;
    document_replace(project, document, content);
    document->is_dirty = document->has_conflict = false;
    project->edits++;
    project->label = before.label;
    project->step = is_interrupted ? NULL : before.step;
    project->step_saves = before.step_saves;
}

static bool move(Project *project, Document *document, const char *path, Error *err) {
    const char *to = project_path(project, path);
    Document *holder = NULL;
    EACH(other, &project->documents) {
        holder = !strcmp((*other)->path, path) ? *other : holder;
    }
    if (!file_is_absent(to) || (holder && holder->is_listed && holder->is_dirty)) {
        return error_set(err, ERR_FILE, "there is a file called %s already. Rename that first.",
                         path);
    }
    bool is_trash = !strncmp(path, TRASH_FOLDER, strlen(TRASH_FOLDER));
    if ((is_trash && !document_save(project, document, err)) ||
        !project_make_folders(project, path, err) ||
        !file_rename(project_path(project, document->path), to, err)) {
        return false;
    }
    if (holder) { // Of a file that has gone.
        lasting_set(&holder->path, heap_format(TRASH_FOLDER "/%s", path));
        holder->is_listed = false;
    }
    *LASTING(LIST_ADD(&project->old_pieces)) = (void *)document->path;
    document->path = NULL;
    lasting_set(&document->path, path);
    document->is_listed = !is_trash;
    document->revision++;
    project->edits++;
    project_sort(project);
    return true;
}

bool document_move(Project *project, Document *document, const char *path, Error *err) {
    Bytes from = bytes_of_string(document->path);
    if (!move(project, document, path, err)) {
        return false;
    }
    record(project, &project->folder, (Change){document, true, 0, {from, bytes_of_string(path)}});
    return true;
}

static const Change *change_at(const Step *step, size_t i, bool forward) {
    return &step->changes.items[forward ? i : step->changes.count - 1 - i];
}

// Moves come first, since only they can fail. Those that were made are then taken back.
static bool apply_moves(Project *project, const Step *step, bool forward, Error *err) {
    for (size_t i = 0; i < step->changes.count; i++) {
        const Change *change = change_at(step, i, forward);
        if (change->is_move &&
            !move(project, change->document, (const char *)change->texts[forward].data, err)) {
            while (i--) {
                change = change_at(step, i, forward);
                if (change->is_move) {
                    move(project, change->document, (const char *)change->texts[!forward].data,
                         &(Error){0});
                }
            }
            return false;
        }
    }
    return true;
}

static bool apply(Project *project, Step *step, bool forward, const Document *asker, Undone *undone,
                  Error *err) {
    if (!apply_moves(project, step, forward, err)) {
        return false;
    }
    *undone = (Undone){step->label, 0};
    for (size_t i = 0; i < step->changes.count; i++) {
        const Change *change = change_at(step, i, forward);
        if (!change->is_move) {
            splice(project, change->document, change->at, change->texts[!forward].size,
                   change->texts[forward]);
            undone->at =
                change->document == asker ? change->at + change->texts[forward].size : undone->at;
        }
    }
    EACH(line, &step->lines) {
        (*line)->applied += forward ? 1 : -1;
        settle(project, *line, step->saves);
    }
    history_begin(project, NULL);
    return true;
}

static Step *next_step(const Document *document, bool forward) {
    return forward ? (document->applied < document->steps.count
                          ? document->steps.items[document->applied]
                          : NULL)
                   : (document->applied ? document->steps.items[document->applied - 1] : NULL);
}

static bool travel(Project *project, Document *document, bool forward, Undone *undone, Error *err) {
    const char *verb = forward ? "redo" : "undo";
    Step *step = next_step(document, forward);
    if (!step) {
        return error_set(err, ERR_NONE, "There is nothing to %s here.", verb);
    }
    EACH(line, &step->lines) {
        if (next_step(*line, forward) != step) {
            return error_set(
                err, ERR_NONE, "The %s also changed %s. First %s the other changes there.",
                step->label, *(*line)->path ? (*line)->path : "the list of files", verb);
        }
    }
    return apply(project, step, forward, document, undone, err);
}

bool history_undo(Project *project, Document *document, Undone *undone, Error *err) {
    return travel(project, document, false, undone, err);
}

bool history_redo(Project *project, Document *document, Undone *undone, Error *err) {
    return travel(project, document, true, undone, err);
}

void history_cancel(Project *project) {
    Step *step = project->step;
    if (step && travel(project, step->lines.items[0], false, &(Undone){0}, &(Error){0})) {
        forget(step);
    }
    history_begin(project, NULL);
}
