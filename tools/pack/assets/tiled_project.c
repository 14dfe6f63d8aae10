#include "tools/pack/assets/tiled_project.h"

#include <dirent.h>
#include <stdlib.h>

#include "tools/pack/assets/file_types.h"

// Each folder is read once, however many maps it has.
typedef struct {
    Table by_folder; // A position plus one.
    Strings projects;
} Search;

static int is_project(const struct dirent *entry) {
    return entry->d_name[0] != '.' &&
           word_is(bytes_of_string(path_extension(entry->d_name)), "tiled-project");
}

static const char *read_folder(const char *folder) {
    struct dirent **found = NULL;
    int count = scandir(folder, &found, is_project, alphasort);
    const char *path = count > 0 ? heap_format("%s", path_join(folder, found[0]->d_name)) : NULL;
    if (count > 1) {
        report_warning((Where){path, 0},
                       "maps take their classes from this project, and not from %s beside it. "
                       "Name one with `tiled_project` under [cart] in cart.ini.",
                       found[1]->d_name);
    }
    for (int i = 0; i < count; i++) {
        free(found[i]);
    }
    free(found);
    return path;
}

static const char *project_in(Search *search, const char *folder) {
    uint32_t *known = table_slot(&search->by_folder, key_of(folder));
    if (!*known) {
        const char *path = read_folder(folder);
        *LIST_ADD(&search->projects) = path;
        *known = (uint32_t)search->projects.count;
    }
    return search->projects.items[*known - 1];
}

static const char *project_above(Search *search, const char *map, const char *game) {
    const char *root = path_join(game, "");
    bool is_from_game = !strncmp(map, root, strlen(root)) && (*root || *map != '/');
    char *folder = heap_format("%s", map);
    const char *project = NULL;
    for (char *slash = strrchr(folder, '/'); slash && !project;) {
        *slash = '\0';
        project = project_in(search, folder);
        slash = is_from_game && strlen(folder) > strlen(root) ? strrchr(folder + strlen(root), '/')
                                                              : NULL;
    }
    return project ? project : project_in(search, game);
}

void tiled_projects_find(Assets *assets, const Config *config) {
    Search search = {0};
    EACH(asset, &assets->list) {
        if (asset->format->import == import_tiled) {
            asset->tiled_project = config->tiled_project
                                       ? config->tiled_project
                                       : project_above(&search, asset->path, config->dir);
        }
    }
}
