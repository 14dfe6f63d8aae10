// How packing grows with the number of assets and with the size of one, what the cache saves, and
// how soon too much is refused.
#include <ftw.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/bench/bench.h"
#include "tools/pack/files/config_file.h"

enum { SHEET_SIDE = 128, TILE_SIDE = 8, TILES = 256 };

typedef struct {
    const char *dir;
    const char *cache;
} Game;

static uint32_t noise(void) {
    static uint32_t state;
    state = state * 1664525 + 1013904223;
    return state >> 16;
}

static FILE *create(const char *dir, const char *name) {
    FILE *file = fopen(path_join(dir, name), "w");
    ENSURE(file);
    return file;
}

static void write_sheet(const char *path) {
    static uint32_t pixels[SHEET_SIDE * SHEET_SIDE];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = i % 4 ? pixels[i - 1] : 0xFF000000 | noise() % 32 * 0x070503;
    }
    ENSURE(stbi_write_png(path, SHEET_SIDE, SHEET_SIDE, 4, pixels, 0));
}

static void write_tiled(FILE *file, int number, int rows) {
    fprintf(file,
            "<map width='64' height='%d' tilewidth='8' tileheight='8'><tileset firstgid='1'>"
            "<image source='s%d.png'/></tileset><layer><data encoding='csv'>",
            rows, number);
    for (int i = 0; i < 64 * rows; i++) {
        fprintf(file, "%u,", noise() % TILES);
    }
    fprintf(file, "</data></layer><objectgroup>");
    for (int i = 0; i < rows; i++) {
        fprintf(file, "<object name='o%d' x='%d'/>", i, i);
    }
    fprintf(file, "</objectgroup></map>");
    fclose(file);
}

static void write_ldtk(FILE *file, int number, int rows) {
    fprintf(file,
            "{\"defs\":{\"tilesets\":[{\"uid\":1,\"relPath\":\"s%d.png\",\"tileGridSize\":8}]},"
            "\"levels\":[{\"identifier\":\"A\",\"pxWid\":128,\"pxHei\":%d,\"layerInstances\":[{"
            "\"__gridSize\":8,\"__cWid\":16,\"__cHei\":%d,\"__tilesetDefUid\":1,\"gridTiles\":[",
            number, rows * TILE_SIDE, rows);
    for (int i = 0; i < 16 * rows; i++) {
        fprintf(file, "%s{\"px\":[%u,%d],\"src\":[%u,0]}", i ? "," : "", noise() % 16 * TILE_SIDE,
                i / 16 * TILE_SIDE, noise() % 16 * TILE_SIDE);
    }
    fprintf(file, "]}]}]}");
    fclose(file);
}

// Each set is a sheet with a section in cart.ini, and a map of each kind that uses it.
static const char *write_game(const char *root, int sets, int rows) {
    const char *dir = heap_format("%s/%d-%d", root, sets, rows);
    const char *assets = path_join(dir, "assets");
    ENSURE(mkdir(dir, 0700) == 0 && mkdir(assets, 0700) == 0);
    FILE *ini = create(dir, "cart.ini");
    for (int i = 0; i < sets; i++) {
        fprintf(ini, "[asset s%d]\nframe = 8x8\nanimation run = 0-7\n", i);
        write_sheet(heap_format("%s/s%d.png", assets, i));
        write_tiled(create(assets, heap_format("t%d.tmx", i)), i, rows);
        write_ldtk(create(assets, heap_format("l%d.ldtk", i)), i, rows);
        FILE *text = create(assets, heap_format("m%d.map", i));
        fprintf(text, "# = s%d 3\n", i);
        for (int row = 0; row < rows; row++) {
            fprintf(text, "#..##..#\n");
        }
        fclose(text);
    }
    fclose(ini);
    return dir;
}

static void pack(void *user) {
    const Game *game = user;
    HeapMark mark = heap_mark();
    Config config;
    Assets assets;
    Packer packer = {0};
    config_read(&packer, &config, game->dir);
    assets_build(&packer, &assets, &config, game->cache);
    ENSURE(packer.report.error_count == 0 &&
           image_write(&config, &assets, EMPTY_MODULE, BYTES_OF("")).size);
    heap_free_since(mark, NULL);
}

static const char *write_code(const char *root, const char *name, int files) {
    const char *dir = heap_format("%s/%s-%d", root, name, files);
    ENSURE(mkdir(dir, 0700) == 0 && mkdir(path_join(dir, "assets"), 0700) == 0);
    for (int i = 0; i < files; i++) {
        FILE *file = create(dir, heap_format("f%d.c", i));
        fprintf(file,
                "#include <cartty.h>\n#include \"assets.h\"\nvoid %s(void) { ct_log(\"%d\"); }\n",
                i ? heap_format("f%d", i) : "cart_tick", i);
        fclose(file);
    }
    return dir;
}

static double childrens_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

// The least CPU time of `cartty pack` with its compilers, each time after one pixel has changed.
static double time_command(const char *dir, int rounds, bool succeeds) {
    double least = INFINITY;
    for (int round = 0; round < rounds; round++) {
        FILE *dot = create(dir, "assets/dot.sprite");
        fprintf(dot, "x = #%06x\nx\n", noise());
        fclose(dot);
        double before = childrens_seconds();
        int status = system(
            heap_format("XDG_CACHE_HOME='%s/.cache' '%s' pack '%s' -o '%s.cart' > /dev/null 2>&1",
                        dir, bench_path("../cartty"), dir, dir));
        ENSURE((status == 0) == succeeds);
        least = fmin(least, childrens_seconds() - before);
    }
    return least;
}

static void bench_repacking(const char *root) {
    double again[2];
    for (int i = 0; i < 2; i++) {
        int files = i ? 200 : 20;
        const char *dir = write_code(root, "code", files);
        double first = time_command(dir, 1, true);
        again[i] = time_command(dir, 5, true);
        printf("%d C files: %.0f ms, and %.0f ms after one pixel has changed\n", files,
               first * 1000, again[i] * 1000);
        bench_at_most("packing again, as a share of the first time", again[i] / first, 0.2);
    }
    bench_at_most("packing ten times the C files again, times as long", again[1] / again[0], 5);
}

// Files of holes, which take no room on the disk.
static const char *write_data(const char *root, int files, int each_mib) {
    const char *dir = write_code(root, heap_format("data-%d", files), 1);
    for (int i = 0; i < files; i++) {
        FILE *file = create(dir, heap_format("assets/d%d.bin", i));
        ENSURE(ftruncate(fileno(file), (off_t)each_mib * MIB) == 0);
        fclose(file);
    }
    return dir;
}

static void bench_refusal(const char *root) {
    double packing = time_command(write_data(root, 1, 50), 3, true);
    for (int files = 3; files <= 30; files *= 10) {
        bench_at_most(heap_format("refusing %d files of 500 MiB, over packing one of 50", files),
                      time_command(write_data(root, files, 500), 3, false) / packing, 0.25);
    }
}

static const char *write_namesakes(const char *root, int folders) {
    const char *dir = write_code(root, heap_format("namesakes-%d", folders), 1);
    for (int i = 0; i < folders; i++) {
        const char *folder = heap_format("%s/assets/%d", dir, i);
        ENSURE(mkdir(folder, 0700) == 0);
        FILE *file = create(folder, "idle.sprite");
        fprintf(file, "1\n");
        fclose(file);
    }
    return dir;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    return remove(path);
}

void bench_packing(void) {
    char *root = heap_format("%s", bench_path("packing-XXXXXX"));
    ENSURE(mkdtemp(root));
    const char *many = write_game(root, 300, 32);
    Contender race[] = {{pack, &(Game){write_game(root, 30, 32)}},
                        {pack, &(Game){many}},
                        {pack, &(Game){many, root}},
                        {pack, &(Game){write_game(root, 1, 800)}},
                        {pack, &(Game){write_game(root, 1, 8000)}},
                        {pack, &(Game){write_namesakes(root, 300)}},
                        {pack, &(Game){write_namesakes(root, 3000)}}};
    bench_race(race, COUNT_OF(race), 5);
    printf("1,200 files: %.0f ms, and %.0f ms when none has changed\n", race[1].seconds * 1000,
           race[2].seconds * 1000);
    bench_at_most("ten times the files, times as long", race[1].seconds / race[0].seconds, 13);
    bench_at_most("maps ten times as large, times as long", race[4].seconds / race[3].seconds, 13);
    bench_at_most("ten times the files of one name, times as long",
                  race[6].seconds / race[5].seconds, 13);
    bench_repacking(root);
    bench_refusal(root);
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
