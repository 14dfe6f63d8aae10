// tools/workbench/editors/documents/history.h: every change to a project, and the way back. A step
// is what one undo takes back: some splices of documents' contents, and some moves of files. Each
// document has its own line of steps, and one that touches several stands in the line of each.
// Saving changes none of this.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_HISTORY_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_HISTORY_H

#include "tools/workbench/editors/documents/project.h"

// The next change begins a step. The label, such as "fill", is borrowed for good.
void history_begin(Project *project, const char *label);

// The same, for a step that moves files. The documents that it changes are saved along with that,
// unless they had unsaved work already.
void history_begin_saved(Project *project, const char *label);

// Takes back the step under way, and forgets it.
void history_cancel(Project *project);

// The document is loaded.
void document_splice(Project *project, Document *document, uint32_t at, uint32_t removed,
                     Bytes added);
void document_replace(Project *project, Document *document, Bytes content);

// On the disk, at once. It never replaces a file.
bool document_move(Project *project, Document *document, const char *path, Error *err);

// What was undone or redone.
typedef struct {
    const char *label;
    uint32_t at; // The end of its last splice in that document.
} Undone;

// Each fails, with a reason to show, when there is nothing to do or something stands in the way.
bool history_undo(Project *project, Document *document, Undone *undone, Error *err);
bool history_redo(Project *project, Document *document, Undone *undone, Error *err);

// The file has this content now. Taking that in is a step too, so nothing is lost by it.
void history_take_file(Project *project, Document *document, Bytes content, uint64_t file_hash);

uint64_t document_hash(Bytes file);

#endif
