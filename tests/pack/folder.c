// A folder as a whole: the files that maps use, the cache, progress, and limits.
#include <cjson/cJSON.h>
#include <zlib.h>

#include "tests/pack/indexed_png.h"
#include "tests/support/studio.h"

static void write_map(const char *path, const char *tile_set) {
    write_file(
        path,
        heap_format(
            "<map width='1' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1' source='%s'/>"
            "<layer><data encoding='csv'>1</data></layer></map>",
            tile_set));
}

static void write_level(const char *dir, const char *name, const char *tiles) {
    write_picture(heap_format("game/assets/%s/tiles.png", dir), tiles);
    write_file(heap_format("game/assets/%s/tiles.json", dir), "{\"image\": \"tiles.png\"}");
    write_map(heap_format("game/assets/%s/%s.tmx", dir, name), "tiles.json");
}

TEST(the_files_that_maps_use_and_editors_leave_clash_with_nothing) {
    write_level("a", "cave", "rg");
    write_file("game/assets/story.json", "{\"layers\": []}");
    shell_ok(
        "cd game/assets/a; cp cave.tmx cave.tmx~; cp cave.tmx .cave.tmx.swp; cp cave.tmx cave.tmx.bak;"
        "touch cave.tsx cave.tiled-project cave.tiled-session .DS_Store Thumbs.db");
    Cart cart = packed("");
    ck_assert(has_asset(&cart, "SPR_TILES") && has_asset(&cart, "DAT_STORY") &&
              asset_count(&cart) == 4);

    write_level("b", "hill", "gb");
    cart = packed("");
    ck_assert(!has_asset(&cart, "SPR_TILES"));
    assert_looks("MAP_CAVE", "r");
    assert_looks("MAP_HILL", "g");
    ck_assert_int_eq(sprite_of(asset_named(&cart, "TILES_1X1").bytes).frames, 3);

    write_file("game/assets/tiles.sprite", "x = #ffffff\nx");
    packed("");
    assert_looks("SPR_TILES", "w");
    packed("[asset a/tiles.png]\nframe = 1x1");
    assert_looks("SPR_TILES", "w");
    assert_looks("SPR_A_TILES", "rg");
}

TEST(colours_of_tiles_that_no_map_shows_give_way) {
    write_level("a", "cave", "r");
    // A PPM, which stb_image reads whatever it is called.
    Buffer picture = {0};
    buffer_format(&picture, "P6 1000 1 255\n");
    for (int i = 0; i < 1000; i++) {
        buffer_add(&picture,
                   (uint8_t[]){(uint8_t)(100 + i % 10), (uint8_t)(100 + i / 10 % 10),
                               (uint8_t)(100 + i / 100)},
                   3);
    }
    write_bytes("game/assets/a/tiles.png", buffer_bytes(&picture));
    assert_contains(try_packing("").err, "tiles that no map shows, have 999 colours");
    ck_assert_uint_eq(extracted("MAP_CAVE").pixels[0], 0xFF646464);
    assert_contains(try_packing("[asset tiles]").err, "the art has 1000 colours");
}

static const char *converted(void) {
    return shell_ok(
        "cartty pack game --verbose 2>&1 >/dev/null | sed 's|.*/||' | sort | tr '\\n' ' '");
}

TEST(only_what_changed_is_converted_again) {
    write_level("a", "cave", "rg");
    write_picture("game/assets/hero.png", "bw");
    packed("");
    shell_ok("cp game.cart first.cart; touch game/assets/hero.png");
    ck_assert_str_eq(converted(), "");
    shell_ok("cmp game.cart first.cart");

    shell_ok("cp -p game/assets/a/tiles.png old.png");
    write_picture("game/assets/a/tiles.png", "gr");
    shell_ok("touch -r old.png game/assets/a/tiles.png");
    ck_assert_str_eq(converted(), "cave.tmx tiles.png ");
    assert_looks("MAP_CAVE", "g");

    shell_ok("printf '[asset hero]\\nframe = 1x1\\n' >> game/cart.ini");
    ck_assert_str_eq(converted(), "hero.png ");

    // Adds one to a byte: its value differs from run to run, so a fixed one might change nothing.
    shell_ok("cp game.cart good.cart; for f in .cache/cartty/*.asset; do"
             " dd if=$f bs=1 skip=9 count=1 | tr '\\0-\\377' '\\1-\\377\\0' |"
             " dd of=$f bs=1 seek=9 conv=notrunc; done");
    ck_assert_str_eq(converted(), "cave.tmx hero.png tiles.png ");
    shell_ok(
        "cmp game.cart good.cart && XDG_CACHE_HOME=/dev/null cartty pack game && cmp game.cart good.cart");

    shell_ok("rm game/assets/a/tiles.png");
    assert_refused("", "this refers to 'tiles.png'");
}

TEST(a_map_follows_a_link_that_now_leads_to_other_art) {
    write_picture("summer/tiles.png", "g");
    write_picture("winter/tiles.png", "w");
    write_file("game/assets/tiles.json", "{\"image\": \"../art/tiles.png\"}");
    write_map("game/assets/cave.tmx", "tiles.json");
    shell_ok("ln -s ../summer game/art");
    packed("");
    shell_ok("ln -sfn ../winter game/art");
    packed("");
    assert_looks("MAP_CAVE", "w");
}

TEST(a_warning_comes_every_time_and_old_entries_leave_the_cache) {
    write_picture("game/assets/a.png", "rgb");
    for (int i = 0; i < 2; i++) {
        assert_contains(try_packing("[asset a]\nframe = 2x1").err, "warning");
    }
    shell_ok("cd .cache/cartty; touch -d '40 days ago' old.asset pruned; touch new.asset");
    packed("[asset a]\nframe = 2x1");
    ck_assert_str_eq(shell_ok("ls .cache/cartty"), "new.asset\npruned\n");
}

TEST(every_kind_of_file_gives_the_same_bytes_from_any_path_at_any_time) {
    shell_ok("cd %s; cp -r beside $HOME/game; cp tmx/* ldtk/* font/* $HOME/game/assets",
             source_path("tests/fuzz/seeds"));
    packed("");
    shell_ok(
        "mkdir 'far away'; cp -r game 'far away'; cd 'far away/game'; find . -exec touch -d 2001-01-01 {} +;"
        "LC_ALL=C TZ=Asia/Tokyo cartty pack . -o ../../far.cart");
    shell_ok("cmp game.cart far.cart && cartty pack $PWD/game/ && cmp game.cart far.cart");
}

TEST(a_large_file_is_announced) {
    write_picture("game/assets/a.png", "r");
    shell_ok("truncate -s 5M game/assets/a.png");
    ck_assert_str_eq(try_packing("").err, "[1/1] converting game/assets/a.png\n");
}

TEST(info_accounts_for_every_byte_and_data_extracts_as_it_is) {
    write_level("a", "cave", "rg");
    write_file("game/assets/note.txt", "hello");
    Cart cart = packed("");
    cJSON *facts = cJSON_Parse(shell_ok("cartty info game.cart --json"));
    cJSON *sizes = cJSON_GetObjectItem(facts, "sizes");
    double sum = 0;
    for (const cJSON *part = sizes->child; part->next; part = part->next) {
        sum += part->valuedouble;
    }
    ck_assert(sum == cart.image.size && cJSON_GetObjectItem(sizes, "data")->valueint == 5);
    ck_assert_int_eq(cJSON_GetObjectItem(sizes, "map")->valueint,
                     asset_named(&cart, "MAP_CAVE").bytes.size);
    ck_assert_str_eq(shell_ok("cartty extract game.cart DAT_NOTE -o n && cat n"), "hello");
    assert_contains(shell("cartty extract game.cart MAP_CAV -o n").err, "Did you mean 'MAP_CAVE'?");
}

// Inflates to 2 GiB of zeros, from one block that is repeated.
static Bytes bomb(void) {
    enum { BLOCK = MIB };
    uint8_t block[8 * KIB];
    z_stream stream = {.next_in = heap_take(BLOCK, 1),
                       .avail_in = BLOCK,
                       .next_out = block,
                       .avail_out = sizeof block};
    ck_assert(deflateInit(&stream, Z_DEFAULT_COMPRESSION) == Z_OK &&
              deflate(&stream, Z_FULL_FLUSH) == Z_OK);
    Buffer all = {0};
    buffer_add(&all, block, 2);
    for (int i = 0; i < 2048; i++) {
        buffer_add(&all, block + 2, stream.total_out - 2);
    }
    deflateEnd(&stream);
    return buffer_bytes(&all);
}

static Bytes png_of(uint32_t side, Bytes data) {
    const uint32_t header[] = {__builtin_bswap32(side), __builtin_bswap32(side), TAG(8, 6, 0, 0),
                               0};
    Buffer png = {0};
    buffer_format(&png, "\x89PNG\r\n\x1a\n");
    add_png_chunk(&png, "IHDR", (Bytes){(const uint8_t *)header, 13});
    add_png_chunk(&png, "IDAT", data);
    add_png_chunk(&png, "IEND", BYTES_OF(""));
    return buffer_bytes(&png);
}

static const char *repeated(const char *text, int count) {
    Buffer all = {0};
    for (int i = 0; i < count; i++) {
        buffer_add(&all, text, strlen(text));
    }
    return buffer_string(&all);
}

// With the build that has no sanitizer, since those cannot run under a cap. The console's block
// takes 256 MiB of it.
static void assert_refused_under_a_cap(const char *name, Bytes content, const char *part) {
    shell_ok("rm -rf game/assets");
    write_bytes(heap_format("game/assets/%s", name), content);
    Outcome run = shell("ulimit -v 524288; %s/cartty pack game", plain_build());
    assert_contains(run.err, part);
    ck_assert_int_eq(run.status, 1);
}

TEST(files_that_stand_for_too_much_are_refused_in_little_memory) {
    const char *map = "<map width='1' height='1' tilewidth='1' tileheight='1'>";
    packed("");
    assert_refused_under_a_cap("a.png", png_of(30000, bomb()),
                               "is 30000x30000, and the limits are");
    assert_refused_under_a_cap("a.png", png_of(16, bomb()), "inflates to far more than 16x16");
    Bytes raw = bomb();
    Bytes plain = png_of(16, bytes_slice(raw, 2, raw.size - 2)); // Apple's have no zlib header.
    Buffer apples = {0};
    buffer_add(&apples, plain.data, 8);
    add_png_chunk(&apples, "CgBI", BYTES_OF("P\0 \2"));
    buffer_add(&apples, plain.data + 8, plain.size - 8);
    assert_refused_under_a_cap("a.png", buffer_bytes(&apples), "inflates to far more than 16x16");
    const char *const texts[][3] = {
        {"a.tmx",
         heap_format("%s<layer><data encoding='base64' compression='zlib'>%s</data></layer></map>",
                     map, base64_of(bomb())),
         "is not 1x1"},
        {"a.tmx", heap_format("%s%s", map, repeated("<group>", 100000)), "nested 64 deep"},
        {"a.tmx", "<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]><map/>",
         "defines entities"},
        {"a.tmx", heap_format("%s%s</map>", map, repeated("<layer/>", 257)), "256 layers"},
        {"a.tmj", repeated("{\"layers\":[", 100000), "nested 64 deep"},
        {"a.ldtk", heap_format("{\"a\":[%s0]}", repeated("0,0,0,0,0,0,0,0,0,", MIB)),
         "may have 8388608 values"},
        {"a.sprite", "a1 = 0-40000\na2 = 0-40000\n1", "65536 steps in all"},
        {"a.map",
         heap_format("@ = object a\n%s", repeated(heap_format("%s\n", repeated("@", 2048)), 2048)),
         "1048576 objects"},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_refused_under_a_cap(texts[i][0], bytes_of_string(texts[i][1]), texts[i][2]);
    }
}

// Every file is within its own limit but the last kind's. Most of their bytes are holes.
TEST_ROWS(too_much_in_all_is_refused_before_any_of_it_is_read, 4) {
    const uint32_t wav[] = {TAG('R', 'I', 'F', 'F'),
                            400 * MIB + 36,
                            TAG('W', 'A', 'V', 'E'),
                            TAG('f', 'm', 't', ' '),
                            16,
                            1 | 1 << 16,
                            8000,
                            8000,
                            1 | 8 << 16,
                            TAG('d', 'a', 't', 'a'),
                            400 * MIB};
    const Bytes starts[] = {BYTES_OF(""),
                            png_of(4096, BYTES_OF("")),
                            BYTES_OF("GIF89a\0\x10\0\x10\0\0\0,\0\0\0\0\1\0\1\0\0\2\0;"),
                            {(const uint8_t *)wav, sizeof wav}};
    const char *const extensions[] = {"bin", "png", "gif", "wav"};
    packed("");
    for (int i = 0; i < 17; i++) {
        const char *path = heap_format("game/assets/%d.%s", i, extensions[row]);
        write_bytes(path, starts[row]);
        shell_ok("truncate -s %s %s", row % 3 ? "1K" : "401M", path);
    }
    Outcome run = shell("ulimit -v 524288; %s/cartty pack game", plain_build());
    assert_contains(run.err, row < 3 ? "the assets take over 1024 MiB" : "over 512 MiB of samples");
    assert_lacks(run.err, "converting");
    assert_lacks(run.err, "Export it again");
}

TEST(a_link_back_to_an_outer_folder_is_passed_over_and_a_broken_one_is_reported) {
    write_file("game/assets/sub/a.txt", "a");
    shell_ok("ln -s .. game/assets/sub/up; mkfifo game/assets/pipe");
    Cart cart = packed("");
    ck_assert_uint_eq(asset_count(&cart), 1);
    shell_ok("ln -s nowhere game/assets/b.txt");
    assert_refused("", "game/assets/b.txt: error: cannot open: No such file or directory");
}
