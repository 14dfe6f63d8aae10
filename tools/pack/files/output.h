// tools/pack/files/output.h: all that the packer prints, on standard error: its report, in the form
// that editors can jump to, and what it is at, once it has taken long enough to wonder. Each call
// first prints what has been reported so far, so that the lines come in the order of events.
#ifndef TOOLS_PACK_FILES_OUTPUT_H
#define TOOLS_PACK_FILES_OUTPUT_H

#include "tools/pack/files/packer.h"

// Empties the report's list, and takes any line of progress off the terminal. Whoever made the
// Packer calls this last.
void output_report(Packer *packer);

// Passes on what another program has said.
void output_text(Packer *packer, const char *text);

void progress_begin(Packer *packer, size_t file_count);
void progress_next_file(Packer *packer);
void progress_converting(Packer *packer, const char *path);
void progress_compiling(Packer *packer, const char *path); // Says nothing unless it is verbose.

#endif
