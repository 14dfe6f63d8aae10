// `cartty new`.
#include "tools/cli/commands.h"
#include "tools/os/clock.h"
#include "tools/os/environment.h"
#include "tools/os/new_file.h"
#include "tools/os/print.h"
#include "tools/os/signals.h"
#include "tools/pack/files/config_file.h"
#include "tools/pack/files/output.h"
#include "tools/pack/files/shipped.h"
#include "tools/pack/files/source.h"
#include "tools/pack/files/templates.h"
#include "tools/pack/languages/c/editor.h"
#include "tools/pack/languages/c/toolchain.h"
#include "tools/pack/languages/lua/definitions.h"

static const char GITIGNORE[] =
    "# What cartty makes.\n/" EDITOR_FOLDER
    "/\n/.cache/\n*.cart\n*.replay\n/cartty-*.png\n/cartty-*.gif\n"
    "# Exports: a page, and a program that is named like the folder.\n/*.html\n";

// Adds each that it makes to `made`.
static bool make_folders(const char *path, Strings *made) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = heap_format("%.*s", (int)(slash - path), path);
        Error err;
        bool is_new = file_is_absent(folder);
        if (!directory_make(folder, false, &err)) {
            return !print_error(&err);
        }
        if (is_new) {
            *LIST_ADD(made) = folder;
        }
    }
    return true;
}

// The id names the saves, so two games called "game" must not share one. A template's
// [cart] comes first, if it has one.
static const char *settings_for(Packer *packer, const char *dir, Bytes template) {
    static const char *const WRITTEN[] = {"[cart]", "title", "id"};
    Config named;
    config_read(packer, &named, dir);
    Buffer text = {0};
    buffer_format(&text, "[cart]\ntitle = %s\nid = %.*s-%04x\n", named.title, CART_MAX_ID_BYTES - 5,
                  named.id, (uint16_t)random_number());
    for (Bytes rest = template; rest.size;) {
        Bytes line = line_take(&rest);
        Bytes key = word_take(&(Bytes){line.data, line.size});
        if (line.size && word_find(key, WRITTEN, COUNT_OF(WRITTEN)) < 0) {
            buffer_format(&text, "%s%.*s\n", line.data[0] == '[' ? "\n" : "", WORD_ARGS(line));
        }
    }
    return buffer_string(&text);
}

typedef struct {
    const char *path;
    Bytes content;
} File;

typedef LIST(File) Files;

// The last line spares a folder of that name.
static Bytes gitignore_for(const char *dir) {
    Buffer name = {0};
    int length = (int)strlen(dir);
    while (length > 1 && dir[length - 1] == '/') {
        length--;
    }
    const char *folder =
        file_is_absent(dir) ? path_name(heap_format("%.*s", length, dir)) : config_folder_name(dir);
    for (const char *c = folder; *c; c++) {
        buffer_format(&name, strchr("*?[\\ ", *c) ? "\\%c" : "%c", *c);
    }
    return bytes_of_string(
        heap_format("%s/%s\n!/%s/\n", GITIGNORE, buffer_string(&name), buffer_string(&name)));
}

// A template has its code in both languages, beside the one set of assets.
static bool gather(Packer *packer, Files *files, const char *template, const char *dir,
                   bool is_lua) {
    Strings paths = {0};
    bool ok = source_list(packer, template, "", &paths);
    EACH(relative, &paths) {
        if (!strcmp(path_extension(*relative), is_lua ? "c" : "lua")) {
            continue;
        }
        Buffer content;
        ok &= source_read(packer, path_join(template, *relative), &content);
        *LIST_ADD(files) = (File){path_join(dir, *relative), buffer_bytes(&content)};
    }
    *LIST_ADD(files) = (File){path_join(dir, ".gitignore"), gitignore_for(dir)};
    *LIST_ADD(files) =
        (File){path_join(dir, is_lua ? DEFINITIONS_SETTINGS_FILE : EDITOR_FLAGS_FILE),
               bytes_of_string(is_lua || IS_PAGE ? definitions_settings() : editor_flags())};
    return ok;
}

// A fresh clone of an empty repository is a fine place; another game is not.
static bool has_room(Packer *packer, const char *dir, Files *files) {
    Strings present = {0};
    if (file_info(dir).kind) {
        source_list(packer, dir, "", &present);
    }
    EACH(relative, &present) {
        if (word_is(bytes_of_string(path_extension(*relative)), "c") ||
            !strcmp(*relative, "main.lua") || !strcmp(*relative, "cart.ini") ||
            !strncmp(*relative, "assets/", 7)) {
            return report_error(packer_where(packer, dir),
                                "this folder has %s in it already. Name a new one.", *relative);
        }
    }
    EACH(file, files) {
        if (!file_is_absent(file->path)) {
            report_warning(packer_where(packer, file->path),
                           "this is there already, and is left as it is.");
            file->path = NULL;
        }
    }
    return packer->report.error_count == 0;
}

static bool write_files(Packer *packer, const char *dir, Files *files, Strings *made) {
    if (!make_folders(heap_format("%s/", dir), made)) {
        return false;
    }
    EACH(file, files) {
        if (!file->path) {
            continue;
        }
        if (!strcmp(path_name(file->path), "cart.ini")) {
            file->content = bytes_of_string(settings_for(packer, dir, file->content));
        }
        Error err;
        if (!make_folders(file->path, made) ||
            !(file_save(file->path, file->content, &err) || !print_error(&err))) {
            return false;
        }
        *LIST_ADD(made) = file->path;
    }
    return true;
}

// As a pack would, so that an editor knows the game from the start.
static void prepare_editors(Packer *packer, const char *dir) {
    Config config;
    Assets assets;
    config_read(packer, &config, dir);
    assets_build(packer, &assets, &config, NULL);
    const char *sdk = shipped_folder(packer, "sdk");
    if (sdk) {
        (config.is_lua || IS_PAGE ? definitions_refresh : editor_refresh)(dir, sdk, &assets);
    }
}

// All or nothing, so that it can be tried again. Ctrl-C waits for the moment that this takes.
static bool create(Packer *packer, const char *dir, const char *name, bool is_lua) {
    const char *templates = shipped_folder(packer, "templates");
    Files files = {0};
    if (!templates || !gather(packer, &files, path_join(templates, name), dir, is_lua) ||
        !has_room(packer, dir, &files)) {
        return false;
    }
    signals_catch();
    Strings made = {0};
    if (!write_files(packer, dir, &files, &made) || signals_stop()) {
        while (made.count) {
            file_remove(made.items[--made.count]);
        }
        return false;
    }
    prepare_editors(packer, dir);
    return true;
}

static const char *for_shell(const char *word) {
    Buffer text = {0};
    for (; *word; word++) {
        buffer_format(&text, strchr(" \t()[]{}<>|&;$*?!#\"'`\\", *word) ? "\\%c" : "%c", *word);
    }
    return buffer_string(&text);
}

typedef struct {
    const char *dir;
    const char *template;
    bool is_lua;
} NewArguments;

static const Option OPTIONS[] = {
    {"--lua", OPTION_FLAG, offsetof(NewArguments, is_lua), "", 0, 0,
     "in Lua, which needs no compiler; otherwise in C"},
    {"--template", OPTION_TEXT, offsetof(NewArguments, template), "NAME", 0, 0,
     "what to start from"},
};

static const Syntax SYNTAX = {OPTIONS, COUNT_OF(OPTIONS), offsetof(NewArguments, dir), 1};

static int make_game(char **args) {
    NewArguments asked = {0};
    Error err;
    if (!arguments_read(&SYNTAX, args, &asked, &err)) {
        return print_error(&err);
    }
    const char *dir = asked.dir;
    const char *names[COUNT_OF(TEMPLATES)];
    for (size_t i = 0; i < COUNT_OF(TEMPLATES); i++) {
        names[i] = TEMPLATES[i].name;
    }
    const char *name = asked.template ? asked.template : names[0];
    int found = word_find(bytes_of_string(name), names, COUNT_OF(names));
    if (found < 0) {
        print_message("there is no template '%s'.%s Choose blank, platformer, topdown, cells, "
                      "party, ducks or thaw.",
                      name, report_suggestion(bytes_of_string(name), names, COUNT_OF(names)));
        return EXIT_USAGE;
    }
    if (!dir || !*dir) {
        return usage_error(&NEW_COMMAND, "name the game's folder");
    }
    Packer packer = {0};
    bool is_lua = asked.is_lua || found >= TEMPLATES_IN_C;
    bool ok = create(&packer, dir, names[found], is_lua);
    output_report(&packer);
    if (!ok) {
        return EXIT_BAD;
    }
    if (!IS_PAGE && !is_lua && !toolchain_has_clang()) {
        print_message("a game in C needs clang, which is missing. " TOOLCHAIN_REMEDY
                      ". " TOOLCHAIN_OR_LUA);
    }
    print_result("Made %s. Play it, and see each change as you save:\n  cartty run %s --watch", dir,
                 for_shell(dir));
    return EXIT_DONE;
}

const Command NEW_COMMAND = {
    .name = "new",
    .arguments = "DIR [--lua] [--template NAME]",
    .summary = "start a game",
    .details = "The templates:\n"
               "    blank: a face that moves (the default)\n"
               "    platformer: enemies, coins, a title and a pause menu\n"
               "    topdown: a garden at night, crates, a dialogue and options\n"
               "    cells: turns in a dark cave, in characters\n"
               "    party: a race for coins, for up to four, each with a camera\n"
               "    ducks, thaw: a copy of that bundled game, which is in Lua\n\n"
               "Then: cartty run DIR --watch",
    .syntax = &SYNTAX,
    .run = make_game,
};
