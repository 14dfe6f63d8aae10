#include "tools/pack/languages/lua/definitions.h"

#include "tools/os/new_file.h"
#include "tools/pack/files/source.h"

#define FOLDER ".cartty"

const char *definitions_settings(void) {
    return "{\n"
           "    \"runtime.version\": \"Lua 5.4\",\n"
           "    \"runtime.builtin\": {\"io\": \"disable\", \"os\": \"disable\"},\n"
           "    \"workspace.library\": [\"" FOLDER "\"],\n"
           "    \"diagnostics.disable\": [\"lowercase-global\"]\n"
           "}\n";
}

// Only when it changes, since an editor reads everything again after that.
static void update(const char *path, const Buffer *text) {
    Buffer old;
    if (!source_peek(path, &old) || !bytes_equal(buffer_bytes(&old), buffer_bytes(text))) {
        file_save(path, buffer_bytes(text), &(Error){0});
    }
}

void definitions_refresh(const char *dir, const char *sdk, const Assets *assets) {
    Buffer settings;
    Buffer api;
    if (!source_peek(path_join(dir, DEFINITIONS_SETTINGS_FILE), &settings) ||
        !strstr(buffer_string(&settings), FOLDER) ||
        !source_peek(path_join(sdk, "lua/definitions.lua"), &api)) {
        return;
    }
    Buffer constants = {0};
    buffer_format(&constants, "---@meta\n-- Made by cartty pack from the files in assets/.\n");
    EACH(asset, &assets->list) {
        if (!asset->is_atlas) {
            buffer_format(&constants, "%s = %u ---@type CtAsset\n", asset->constant, asset->id);
        }
    }
    directory_make(path_join(dir, FOLDER), false, &(Error){0});
    update(path_join(dir, FOLDER "/cartty.lua"), &api);
    update(path_join(dir, FOLDER "/assets.lua"), &constants);
}
