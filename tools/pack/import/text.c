// The importers of our own text formats, which only open the file for its reader.
#include "tools/pack/formats/readers.h"
#include "tools/pack/import/importer.h"

bool import_text_sprite(Packer *packer, PackedAsset *asset, const Assets *all) {
    TextFile file;
    return text_file_open(packer, &file, asset->path) && text_sprite_parse(&file, all, asset);
}

bool import_text_map(Packer *packer, PackedAsset *asset, const Assets *all) {
    TextFile file;
    return text_file_open(packer, &file, asset->path) && text_map_parse(&file, all, asset);
}

bool import_effect(Packer *packer, PackedAsset *asset, const Assets *all) {
    (void)all;
    TextFile file;
    return text_file_open(packer, &file, asset->path) && effect_parse(&file, &asset->bytes);
}

bool import_song(Packer *packer, PackedAsset *asset, const Assets *all) {
    (void)all;
    TextFile file;
    return text_file_open(packer, &file, asset->path) && song_parse(&file, &asset->bytes);
}
