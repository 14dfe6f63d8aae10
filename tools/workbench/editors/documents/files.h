// tools/workbench/editors/documents/files.h: making, renaming, copying and deleting a project's
// files. Each happens on the disk at once, as one step of the folder's history, together with the
// changes to whatever refers to the file.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_FILES_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_FILES_H

#include "tools/workbench/editors/documents/project.h"

// A part of the step under way. NULL on failure.
Document *files_create(Project *project, const char *path, Bytes file, Error *err);

// `changed` counts the other files that had to follow.
bool files_rename(Project *project, Document *document, const char *path, int *changed, Error *err);
Document *files_copy(Project *project, Document *document, const char *path, Error *err);
bool files_delete(Project *project, Document *document, Error *err);

bool path_has_extension(const char *path, const char *extensions); // Such as "c h".

#endif
