// tools/workbench/editors/documents/project.h: a game's folder as the workbench holds it. Each file
// is a Document, whose content is just bytes: its text, or a PNG's pixels. Every editor works by
// replacing that content, so undo, saving, recovery and conflicts are each written once, for all of
// them. What an editor needs beyond the bytes is a model, which is read from them when they change.
// Nothing in this folder knows of a screen.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_PROJECT_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_PROJECT_H

#include "tools/os/file.h"
#include "tools/pack/files/source.h"
#include "tools/pack/formats/rewrite.h"
#include "tools/workbench/editors/documents/lasting.h"

#define SETTINGS_FILE "cart.ini"
#define TRASH_FOLDER ".cartty/trash"

enum { DOCUMENT_MAX_TEXT_BYTES = 16 * MIB };

typedef enum {
    AS_TEXT,
    AS_SPRITE,
    AS_PNG,
    AS_MAP,
    AS_EFFECT,
    AS_SONG,
    AS_PALETTE,
    AS_SETTINGS,
    AS_FOREIGN, // An asset in a format that is only read.
    DOCUMENT_KINDS
} DocumentKind;

typedef struct Step Step;
typedef struct Library Library;

// It lasts as long as the project, even when its file has gone.
typedef struct {
    const char *path; // From the game's folder.
    DocumentKind kind;
    bool is_listed;
    uint64_t stamp;

    bool is_loaded;
    Bytes content; // A NUL follows.
    Bytes saved;   // The content that the file has.
    uint64_t file_hash;
    uint32_t revision;
    bool is_dirty;
    bool has_conflict; // The file has changed too.

    LIST(Step *) steps;
    size_t applied; // The rest have been undone.

    Heap *model_heap;
    void *model;
    uint64_t model_key;
    const char *error; // Why it cannot be loaded, or has no model.
    int error_line;

    Bytes draft; // As a file, for the packer and for recovery.
    uint32_t draft_revision;
    const char *recovery_file;
    uint32_t recovery_revision;

    void *views[2]; // For the pane that shows it, and for its text.
    bool shows_as_text;
} Document;

typedef struct {
    const char *dir;
    LIST(Document *) documents; // By path.
    Document folder;            // It has the steps that make, rename and delete files.

    // Each counts changes: to any content; to the settings, palette or list of files; to sprites.
    uint32_t edits, setup, art;
    const char *news; // Of a change from outside. Whoever shows it clears it.

    const char *label; // Of the step that the next change will begin,
    Step *step;        // unless it goes on with this one.
    bool step_saves;

    Library *library;
    LIST(Heap *) old_heaps;
    LIST(void *) old_pieces;
} Project;

void project_open(Project *project, const char *dir);
void project_close(Project *project);

// Frees the contents and models that have been replaced. Until then they may still be read.
void project_sweep(Project *project);

// Looks at the folder, and takes in what others have changed.
void project_scan(Project *project);

const char *project_path(const Project *project, const char *path); // One that can be opened.
const char *project_relative(const Project *project, const char *path);
Document *project_find(const Project *project, const char *path); // NULL unless it is listed.
Document *project_add(Project *project, const char *path);        // The file need not be there.
void project_sort(Project *project);
DocumentKind project_kind_of(const Project *project, const char *path);

// Loaded. The file is made if there is none. NULL on failure.
Document *project_settings(Project *project, Error *err);

int project_dirty_count(const Project *project);
Drafts project_drafts(Project *project);

// False, with its `error`, for a file that cannot be edited.
bool document_load(Project *project, Document *document);

// From a file's bytes to a content, and back. The first has no data on failure.
Bytes document_decode(Document *document, Bytes file);
Bytes document_draft(Document *document);

// Does nothing for one that has not changed. Fails rather than write over somebody else's save.
bool document_save(Project *project, Document *document, Error *err);

// The version that loses is put in the trash.
typedef enum { KEEP_MINE, KEEP_THEIRS, KEEP_BOTH } Resolution;
bool document_resolve(Project *project, Document *document, Resolution resolution, Error *err);

// Its content has been changed. For history.c.
void document_note_change(Project *project, Document *document);

// A reader takes a copy of the content, and reports what is wrong with it.
typedef void *ModelReader(Project *project, Document *document, TextFile content);

// NULL, with its `error`, when the content does not parse.
void *document_model(Project *project, Document *document, ModelReader *read);

// For an editor that has changed the model and the content alike.
void document_keep_model(const Project *project, Document *document);

// A path in the trash that nothing has, with its folders made.
const char *trash_path(const Project *project, const char *path, Error *err);
bool trash_keep(const Project *project, const char *path, Bytes file, Error *err);

// The same path, or one with a number added, that no file has.
const char *project_free_path(const Project *project, const char *path);
bool project_make_folders(const Project *project, const char *path, Error *err); // Above a file.

#endif
