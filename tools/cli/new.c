// `cartty new`.
#include <errno.h>
#include <stdio.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/cli/commands.h"
#include "tools/pack/config.h"
#include "tools/pack/editor.h"
#include "tools/pack/shipped.h"
#include "tools/player/files.h"
#include "tools/player/output.h"
#include "tools/player/signals.h"

static const char *const TEMPLATES[] = {"blank", "platformer", "topdown", "cells"};

static const char GITIGNORE[] = "# What cartty makes.\n/" EDITOR_FOLDER
                                "/\n/.cache/\n*.cart\n*.replay\n/cartty-*.png\n/cartty-*.gif\n";

// Adds each that it makes to `made`.
static bool make_folders(const char *path, Strings *made) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = heap_format("%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0777) == 0) {
            *LIST_ADD(made) = folder;
        } else if (errno != EEXIST) {
            return report_error((Where){folder, 0},
                                "cannot make this folder: %s. Choose another place.",
                                strerror(errno));
        }
    }
    return true;
}

// The id names the saves, so two games called "game" must not share one. A template's
// [cart] comes first, if it has one.
static const char *settings_for(const char *dir, Bytes template) {
    static const char *const WRITTEN[] = {"[cart]", "title", "id"};
    Config named;
    config_read(&named, dir);
    uint16_t chance = (uint16_t)getpid();
    ssize_t unused = getrandom(&chance, sizeof chance, GRND_NONBLOCK);
    (void)unused;
    Buffer text = {0};
    buffer_format(&text, "[cart]\ntitle = %s\nid = %.*s-%04x\n", named.title, CART_MAX_ID_BYTES - 5,
                  named.id, chance);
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

static bool gather(Files *files, const char *template, const char *dir) {
    Strings paths = {0};
    bool ok = source_list(template, "", &paths);
    EACH(relative, &paths) {
        Buffer content;
        ok &= source_read(path_join(template, *relative), &content);
        *LIST_ADD(files) = (File){path_join(dir, *relative), buffer_bytes(&content)};
    }
    *LIST_ADD(files) = (File){path_join(dir, ".gitignore"), BYTES_OF(GITIGNORE)};
    *LIST_ADD(files) = (File){path_join(dir, EDITOR_FLAGS_FILE), bytes_of_string(editor_flags())};
    return ok;
}

// A fresh clone of an empty repository is a fine place; another game is not.
static bool has_room(const char *dir, Files *files) {
    Strings present = {0};
    if (access(dir, F_OK) == 0) {
        source_list(dir, "", &present);
    }
    EACH(relative, &present) {
        if (!strcasecmp(path_extension(*relative), "c") || !strcmp(*relative, "cart.ini") ||
            !strncmp(*relative, "assets/", 7)) {
            return report_error((Where){dir, 0},
                                "this folder has %s in it already. Name a new one.", *relative);
        }
    }
    EACH(file, files) {
        if (access(file->path, F_OK) == 0) {
            report_warning((Where){file->path, 0}, "this is there already, and is left as it is.");
            file->path = NULL;
        }
    }
    return report_error_count() == 0;
}

static bool write_files(const char *dir, Files *files, Strings *made) {
    if (!make_folders(heap_format("%s/", dir), made)) {
        return false;
    }
    EACH(file, files) {
        if (!file->path) {
            continue;
        }
        if (!strcmp(path_name(file->path), "cart.ini")) {
            file->content = bytes_of_string(settings_for(dir, file->content));
        }
        Error err;
        if (!make_folders(file->path, made) ||
            !(file_save(file->path, file->content, &err) || !output_error(&err))) {
            return false;
        }
        *LIST_ADD(made) = file->path;
    }
    return true;
}

// All or nothing, so that it can be tried again. Ctrl-C waits for the moment that this takes.
static bool create(const char *dir, const char *name) {
    const char *templates = shipped_folder("templates");
    Files files = {0};
    if (!templates || !gather(&files, path_join(templates, name), dir) || !has_room(dir, &files)) {
        return false;
    }
    signals_catch();
    Strings made = {0};
    if (!write_files(dir, &files, &made) || signals_stop()) {
        while (made.count) {
            remove(made.items[--made.count]);
        }
        return false;
    }
    editor_prepare(dir);
    return true;
}

static const char *for_shell(const char *word) {
    Buffer text = {0};
    for (; *word; word++) {
        buffer_format(&text, strchr(" \t()[]{}<>|&;$*?!#\"'`\\", *word) ? "\\%c" : "%c", *word);
    }
    return buffer_string(&text);
}

int command_new(char **args) {
    const char *dir = NULL;
    const char *name = TEMPLATES[0];
    for (; *args; args++) {
        if (!strncmp(*args, "--template=", 11)) {
            name = *args + 11;
        } else if (!strcmp(*args, "--template")) {
            name = args[1] ? *++args : "";
        } else if (**args == '-' || dir) {
            return usage_error("new", "unexpected argument", *args);
        } else {
            dir = *args;
        }
    }
    int found = word_find(bytes_of_string(name), TEMPLATES, COUNT_OF(TEMPLATES));
    if (found < 0) {
        output_message("there is no template '%s'.%s Choose blank, platformer, topdown or cells.",
                       name,
                       report_suggestion(bytes_of_string(name), TEMPLATES, COUNT_OF(TEMPLATES)));
        return EXIT_USAGE;
    }
    if (!dir || !*dir) {
        return usage_error("new", "name the game's folder", NULL);
    }
    if (!create(dir, TEMPLATES[found])) {
        return EXIT_BAD;
    }
    output_result("Made %s. Play it, and see each change as you save:\n  cartty run %s --watch",
                  dir, for_shell(dir));
    return EXIT_DONE;
}
