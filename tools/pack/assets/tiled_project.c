#include "tools/pack/assets/tiled_project.h"

#include "tools/pack/assets/file_types.h"

// Each folder is read once, however many maps it has.
typedef struct {
    Report *report;
    Table by_folder; // A position plus one.
    Strings projects;
} Search;

static const char *read_folder(Report *report, const char *folder) {
    Strings names;
    source_peek_names(folder, &names, &(Error){0});
    const char *path = NULL;
    EACH(name, &names) {
        if (**name == '.' || !word_is(bytes_of_string(path_extension(*name)), "tiled-project")) {
            continue;
        }
        if (path) {
            report_warning((Where){report, path, 0},
                           "maps take their classes from this project, and not from %s beside it. "
                           "Name one with `tiled_project` under [cart] in cart.ini.",
                           *name);
            break;
        }
        path = path_join(folder, *name);
    }
    return path;
}

static const char *project_in(Search *search, const char *folder) {
    uint32_t *known = table_slot(&search->by_folder, key_of(folder));
    if (!*known) {
        const char *path = read_folder(search->report, folder);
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
    Search search = {.report = config->report};
    EACH(asset, &assets->list) {
        if (asset->type->import == import_tiled) {
            asset->tiled_project = config->tiled_project
                                       ? config->tiled_project
                                       : project_above(&search, asset->path, config->dir);
        }
    }
}
