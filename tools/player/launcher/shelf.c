#include "tools/player/launcher/shelf.h"

#include <strings.h>

bool shelf_takes(const char *name) {
    const char *dot = strrchr(name, '.');
    return name[0] != '.' && dot && !strcasecmp(dot, ".cart");
}

Path shelf_path(const Shelved *cart) {
    Path path;
    Text text = TEXT_OVER(path.text);
    text_add(&text, "%s%s%s", cart->dir, cart->dir[strlen(cart->dir) - 1] == '/' ? "" : "/",
             cart->name);
    return path;
}

int shelf_find(const Shelf *shelf, uint64_t checksum) {
    for (int place = 0; place < shelf->count; place++) {
        if (shelf->carts[place].checksum == checksum) {
            return place;
        }
    }
    return -1;
}

bool shelf_has_namesake(const Shelf *shelf, int place) {
    int count = 0;
    for (int i = 0; i < shelf->count; i++) {
        count += !strcmp(shelf->carts[i].id, shelf->carts[place].id);
    }
    return count > 1;
}

// False for what is no file, since reading a pipe might never end.
static bool examine(Shelved *shelved, Arena *arena) {
    Path path = shelf_path(shelved);
    FileKind kind = file_info(path.text).kind;
    if (kind != FILE_NONE && kind != FILE_PLAIN) {
        return false;
    }
    size_t mark = arena->used;
    Bytes image = {0};
    Cart cart = {0};
    Error err;
    shelved->is_broken =
        !file_load(path.text, arena, &image, &err) || !cart_open(&cart, image, &err);
    shelved->checksum = shelved->is_broken ? 0 : cart.checksum;
    Text title = TEXT_OVER(shelved->title);
    text_add_printable(&title, shelved->is_broken ? bytes_of_string(shelved->name) : cart.title);
    Text id = TEXT_OVER(shelved->id);
    text_add_printable(&id, shelved->is_broken ? (Bytes){0} : cart.id);
    file_unload(image, arena, mark);
    return true;
}

static bool comes_before(const Shelved *a, const Shelved *b) {
    int order =
        a->is_broken != b->is_broken ? a->is_broken - b->is_broken : strcasecmp(a->title, b->title);
    return (order ? order : strcmp(a->name, b->name)) < 0;
}

static void insert(Shelf *shelf, const Shelved *cart) {
    int place = 0;
    for (const Shelved *other = shelf->carts; other < shelf->carts + shelf->count; other++) {
        if (other->dir != cart->dir && cart->checksum && other->checksum == cart->checksum) {
            return;
        }
        place += comes_before(other, cart);
    }
    shelf->is_overfull |= shelf->count == SHELF_MAX_CARTS;
    shelf->count = min_int(shelf->count + 1, SHELF_MAX_CARTS);
    if (place < shelf->count) {
        Shelved *at = &shelf->carts[place];
        memmove(at + 1, at, (size_t)(shelf->count - 1 - place) * sizeof *at);
        *at = *cart;
    }
}

typedef struct {
    Shelf *shelf;
    const char *dir;
    Arena *arena;
} Search;

static void add_file(void *user, const char *name) {
    const Search *search = user;
    Shelved cart = {.dir = search->dir};
    Text text = TEXT_OVER(cart.name);
    text_add(&text, "%s", name);
    if (shelf_takes(name) && examine(&cart, search->arena)) {
        insert(search->shelf, &cart);
    }
}

bool shelf_add(Shelf *shelf, const char *dir, Arena *arena, Error *err) {
    return directory_list(dir, add_file, &(Search){shelf, dir, arena}, err);
}
