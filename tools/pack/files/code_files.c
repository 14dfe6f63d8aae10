#include "tools/pack/files/code_files.h"

#include "tools/os/file.h"
#include "tools/pack/files/config_file.h"
#include "tools/pack/files/source.h"

// A folder that is being read, and the one that asked for it.
typedef struct User {
    const char *dir;
    const char *real;
    const struct User *user;
} User;

typedef struct {
    Packer *packer;
    CodeFiles *files;
    const char *game_dir;
    Table seen; // The real paths of the folders and files so far.
} Finder;

static bool is_new(Finder *finder, const char *real) {
    return table_add(&finder->seen, key_of(real));
}

// Paths end up in the cart's table of lines, which must not depend on where the game lies.
static const char *from_game(const Finder *finder, const char *path) {
    const char *prefix = path_join(finder->game_dir, "");
    return strncmp(path, prefix, strlen(prefix)) == 0 ? path + strlen(prefix) : path;
}

static bool add_sources(Finder *finder, const char *dir) {
    static const char *const INCLUDED[] = {"h", "inc", "inl", "def"};
    Strings paths = {0};
    bool ok = source_list(finder->packer, dir, "assets", &paths);
    EACH(relative, &paths) {
        const char *path = path_join(dir, *relative);
        if (word_is(bytes_of_string(path_extension(path)), "c") &&
            is_new(finder, path_real(path))) {
            *LIST_ADD(&finder->files->sources) = from_game(finder, path);
        } else if (word_is(bytes_of_string(path_extension(path)), "lua")) {
            *LIST_ADD(&finder->files->scripts) = (CodeScript){*relative, from_game(finder, path)};
        } else if (word_find(bytes_of_string(path_extension(path)), INCLUDED, COUNT_OF(INCLUDED)) >=
                   0) {
            *LIST_ADD(&finder->files->headers) = from_game(finder, path);
        }
    }
    return ok;
}

static bool refuse_cycle(const Config *config, const User *last, const User *first) {
    const char *names = config_folder_name(first->dir);
    for (const User *user = last; user != first->user; user = user->user) {
        names = heap_format("%s uses %s", config_folder_name(user->dir), names);
    }
    return report_error((Where){config->report, config->path, 0},
                        "modules use each other in a cycle: %s. Move what they share into another.",
                        names);
}

static bool add_folder(Finder *finder, const Config *config, const User *user) {
    User self = {config->dir, path_real(config->dir), user};
    EACH(dir, &config->uses) {
        const char *real = path_real(*dir);
        for (const User *waiting = &self; waiting; waiting = waiting->user) {
            if (!strcmp(waiting->real, real)) {
                return refuse_cycle(config, &self, waiting);
            }
        }
        if (file_info(*dir).kind != FILE_DIRECTORY) {
            return report_error(
                (Where){config->report, config->path, 0},
                "uses names %s, which is no folder. Name the folder that holds the code.", *dir);
        }
        if (is_new(finder, real)) {
            Config shared;
            config_read(finder->packer, &shared, *dir);
            if (!add_folder(finder, &shared, &self)) {
                return false;
            }
            *LIST_ADD(&finder->files->folders) = from_game(finder, *dir);
        }
    }
    return add_sources(finder, config->dir);
}

bool code_files_find(Packer *packer, CodeFiles *files, const Config *game) {
    *files = (CodeFiles){0};
    Finder finder = {packer, files, game->dir, {0}};
    return add_folder(&finder, game, NULL) && packer->report.error_count == 0;
}
