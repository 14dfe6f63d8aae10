// tools/pack/languages/c/scratch.h: the temporary folder of a pack.
#ifndef TOOLS_PACK_LANGUAGES_C_SCRATCH_H
#define TOOLS_PACK_LANGUAGES_C_SCRATCH_H

// A new private folder, or NULL with an error reported. scratch_remove takes it away with its
// files, and so does a signal that ends the process meanwhile.
const char *scratch_create(void);
void scratch_remove(void);

#endif
