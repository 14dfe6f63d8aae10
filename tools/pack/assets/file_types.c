#include "tools/pack/assets/file_types.h"

#include "tools/os/environment.h"

static bool is_among(Bytes word, const char *words) {
    const char *name = heap_format("%.*s", WORD_ARGS(word));
    bool found = false;
    for (Bytes rest = bytes_of_string(words); rest.size && !found;) {
        found = word_is(word_take(&rest), name);
    }
    heap_free((void *)name);
    return found;
}

static bool has_extension(const char *path, const char *extensions) {
    return is_among(bytes_of_string(path_extension(path)), extensions);
}

static bool weigh_data(const PackedAsset *asset, uint64_t *least_bytes) {
    uint64_t size = source_size(asset->path);
    *least_bytes = size <= SOURCE_MAX_BYTES ? size : 0; // A larger one is refused for itself.
    return true;
}

static bool import_data(Packer *packer, PackedAsset *asset, const Assets *all) {
    (void)all;
    if (!asset->config.is_data &&
        has_extension(asset->path, "webp avif heic jxl tif tiff svg pcx qoi aac aif aiff m4a mid "
                                   "midi oga opus wma woff woff2")) {
        report_warning(asset_where(asset),
                       "this kind of file cannot be shown or played, so it is plain data. Convert "
                       "it, or put `kind = data` under [asset %s] in cart.ini.",
                       path_name(asset->path));
    }
    return source_read(packer, asset->path, &asset->bytes);
}

// workbench.html has neither FreeType nor libxmp, and its libsndfile has no codecs.
#define FONT(importer) (IS_PAGE ? import_absent_font : (importer))
#define SOUND(importer) (IS_PAGE ? import_absent_sound : (importer))

enum { TILED, LDTK, DATA, SHEET_FONT };

static const FileType FILE_TYPES[] = {
    [TILED] = {"tmx tmj", import_tiled, NULL, ASSET_MAP, .stands_alone = true},
    [LDTK] = {"ldtk", import_ldtk, NULL, ASSET_MAP, .stands_alone = true},
    [DATA] = {"", import_data, weigh_data, .kind = ASSET_DATA},
    [SHEET_FONT] = {"", import_sheet_font, NULL, ASSET_FONT, .stands_alone = true},
    {"map", import_text_map, .kind = ASSET_MAP},
    {"png", import_picture, weigh_picture, ASSET_SPRITE, .stands_alone = true},
    {"bmp tga", import_picture, weigh_picture, ASSET_SPRITE, .stands_alone = true,
     .gives_way = true},
    {"jpg jpeg", import_picture, weigh_picture, ASSET_SPRITE, .stands_alone = true,
     .gives_way = true, .is_lossy = true},
    {"gif", import_gif, weigh_gif, ASSET_SPRITE, .stands_alone = true, .gives_way = true},
    {"aseprite ase", import_aseprite, weigh_aseprite, ASSET_SPRITE, .stands_alone = true},
    {"sprite", import_text_sprite, .kind = ASSET_SPRITE},
    {"bdf ttf otf otb", FONT(import_font), NULL, ASSET_FONT, .stands_alone = true},
    {"wav", import_sound, weigh_sound, ASSET_SOUND, .stands_alone = true},
    {"ogg flac", SOUND(import_sound), weigh_sound, ASSET_SOUND, .stands_alone = true},
    {"mp3", SOUND(import_sound), weigh_sound, ASSET_SOUND, .stands_alone = true, .gives_way = true},
    {"mod xm", SOUND(import_tracker), NULL, ASSET_SOUND, .stands_alone = true},
    {"it s3m", SOUND(import_tracker), NULL, ASSET_SOUND, .stands_alone = true, .gives_way = true},
    {"sfx", import_effect, .kind = ASSET_SOUND},
    {"song", import_song, .kind = ASSET_SOUND},
};

static bool mentions(Bytes text, const char *part) {
    return memmem(text.data, text.size, part, strlen(part));
}

// So that a map in UTF-16 is known for one, and is refused with the reason.
static Bytes peek_without_zeros(const char *path) {
    Buffer content;
    if (source_size(path) > SOURCE_MAX_TEXT_BYTES || !source_peek(path, &content)) {
        return BYTES_OF("");
    }
    uint32_t size = 0;
    for (size_t i = 0; i < content.size; i++) {
        content.data[size] = content.data[i];
        size += content.data[i] != 0;
    }
    return (Bytes){content.data, size};
}

// By its keys rather than by parsing it, so that a damaged map is reported and not taken for data.
static const FileType *file_type_of_json(const char *path) {
    HeapMark mark = heap_mark();
    Bytes text = peek_without_zeros(path);
    bool is_tiled = mentions(text, "\"tilewidth\"") && mentions(text, "\"layers\"") &&
                    mentions(text, "\"tilesets\"");
    bool is_ldtk = mentions(text, "\"jsonVersion\"") && mentions(text, "\"defs\"");
    heap_free_since(mark, NULL);
    return &FILE_TYPES[is_ldtk ? LDTK : is_tiled ? TILED : DATA];
}

const FileType *file_type_of(const char *path) {
    for (const FileType *type = FILE_TYPES; type < FILE_TYPES + COUNT_OF(FILE_TYPES); type++) {
        if (has_extension(path, type->extensions)) {
            return type;
        }
    }
    return has_extension(path, "json") ? file_type_of_json(path) : &FILE_TYPES[DATA];
}

const FileType *file_type_of_data(void) {
    return &FILE_TYPES[DATA];
}

const FileType *file_type_of_font(const char *path) {
    const FileType *type = file_type_of(path);
    return type->kind == ASSET_FONT ? type : &FILE_TYPES[SHEET_FONT];
}

// LDtk keeps the backups and exports of NAME.ldtk in folders under NAME/.
static bool is_made_by_ldtk(const char *path, size_t root) {
    for (const char *slash = strchr(path + root, '/'); slash; slash = strchr(slash + 1, '/')) {
        Bytes folder = {(const uint8_t *)slash + 1, (uint32_t)strcspn(slash + 1, "/")};
        if (slash[1 + folder.size] && is_among(folder, "backups png simplified tiled") &&
            file_info(heap_format("%.*s.ldtk", (int)(slash - path), path)).kind != FILE_NONE) {
            return true;
        }
    }
    return has_extension(path, "ldtk") && has_extension(path_stem(path), "backup crash");
}

// Windows keeps notes on a file, such as the address that it came from, in hidden streams. On Linux
// they become files, named with a colon or with the character that WSL puts in its place.
static bool is_litter(const char *path) {
    const char *name = path_name(path);
    return strcasestr(name, "Zone.Identifier") || strstr(name, "com.dropbox.attr") ||
           !strcmp(name, "Icon\r") || !strncmp(name, "~$", 2) ||
           has_extension(path, "lnk crdownload swo");
}

static bool starts_with(Bytes text, const char *start) {
    return text.size >= strlen(start) && !memcmp(text.data, start, strlen(start));
}

static bool is_exported_game(const char *path, Bytes start) {
    bool is_page = starts_with(start, CART_PAGE_START);
    Buffer file;
    if (!(is_page || starts_with(start, "\177ELF")) || !source_peek(path, &file)) {
        return false;
    }
    size_t end_bytes = strlen(CART_PROGRAM_END);
    bool is_game = is_page ? mentions(buffer_bytes(&file), CART_PAGE_ELEMENT)
                           : file.size >= end_bytes && !memcmp(file.data + file.size - end_bytes,
                                                               CART_PROGRAM_END, end_bytes);
    heap_free(file.data);
    return is_game;
}

// A cart that packed its own last version would grow each time. The content tells too, since a
// command can give its result any name.
static bool holds_cart(const char *path) {
    uint8_t room[16];
    Bytes start = {room, (uint32_t)source_peek_start(path, room, sizeof room)};
    return has_extension(path, "cart") || starts_with(start, CART_MAGIC) ||
           is_exported_game(path, start);
}

bool file_is_left_out(const char *path, size_t root) {
    return has_extension(path, "tsx tsj tx tj ldtkl tiled-project tiled-session") ||
           has_extension(path, "psd psb xcf kra krz ora pdn pxo pyxel piskel sai sai2 procreate "
                               "afphoto afdesign blend blend1") ||
           has_extension(path,
                         "aup aup3 aup3-shm aup3-wal flp mmp mmpz rpp rpp-bak reapeaks sfk") ||
           is_litter(path) || is_made_by_ldtk(path, root) || holds_cart(path);
}
