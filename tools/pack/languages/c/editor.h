// tools/pack/languages/c/editor.h: what clangd needs to understand a game. The flags file is the
// author's, and names only a hidden folder beside it, so that it suits any machine. Packing keeps
// that folder current.
#ifndef TOOLS_PACK_LANGUAGES_C_EDITOR_H
#define TOOLS_PACK_LANGUAGES_C_EDITOR_H

#include "tools/pack/assets/assets.h"

#define EDITOR_FLAGS_FILE "compile_flags.txt"
#define EDITOR_FOLDER ".cartty"

const char *editor_flags(void);

// Only in a game whose flags name the folder. A failure costs the editor alone, and is not
// reported.
void editor_refresh(const char *dir, const char *sdk, const Assets *assets);

#endif
