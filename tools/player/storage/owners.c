// A line of the file is a game's number, `build`, `place` or `title`, and a value. Lines are only
// added, and of two that disagree the later counts.
#include "tools/player/storage/owners.h"

#include "kernel/history/envelope.h"
#include "tools/os/lock.h"
#include "tools/player/storage/save_file.h"
#include "tools/player/storage/score_file.h"
#include "tools/text/words.h"

enum { SHOWN_PLACE_BYTES = 60 };

typedef struct {
    bool has_owner;
    Bytes title;
    Bytes place;
} Game;

typedef struct {
    const Folder *root;
    const Claimant *claimant;
    char spelt_places[CLAIMANT_PLACES][3 * PATH_BYTES];
    Bytes file;
    int by_build;
    int by_place[CLAIMANT_PLACES];
    Game games[OWNERS_MAX_GAMES + 1];
    int last; // No later game has an owner or files.
} Register;

Folder owners_folder(const Folder *root, int game) {
    return game == 1 ? *root : folder_within(root, OWNERS_GAMES "/%d", game);
}

// So that a value is one line, with no space at its ends.
static void spell_place(Text text, const char *place) {
    for (const uint8_t *at = (const uint8_t *)place; *at; at++) {
        bool is_plain = *at != '%' && (*at > ' ' || (*at == ' ' && text.length && at[1]));
        text_add(&text, is_plain ? "%c" : "%%%02x", *at);
    }
}

static void read_line(Register *reg, Bytes line) {
    uint64_t number = 0;
    if (!word_number(word_take(&line), OWNERS_MAX_GAMES, &number) || !number) {
        return;
    }
    Bytes kind = word_take(&line);
    Bytes value = word_trim(line);
    Game *game = &reg->games[number];
    if (word_is(kind, "title")) {
        game->title = value;
    } else if (word_is(kind, "build") && value.size) {
        game->has_owner = true;
        bool matches = bytes_equal(value, bytes_of_string(reg->claimant->build));
        reg->by_build = matches ? (int)number : reg->by_build;
    } else if (word_is(kind, "place") && value.size) {
        game->has_owner = true;
        game->place = value;
        for (int i = 0; i < CLAIMANT_PLACES; i++) {
            bool matches = bytes_equal(value, bytes_of_string(reg->spelt_places[i]));
            reg->by_place[i] = matches ? (int)number : reg->by_place[i];
        }
    }
    reg->last = max_int(reg->last, (int)number);
}

static bool has_ending(const char *name, const char *ending) {
    const char *dot = strrchr(name, '.');
    return dot && !strcmp(dot, ending);
}

static void note_file(void *has_files, const char *name) {
    *(bool *)has_files |= has_ending(name, ".save") || has_ending(name, ".scores") ||
                          has_ending(name, ".state") || !strcmp(name, "guests");
}

static bool has_files(const Register *reg, int game) {
    Folder folder = owners_folder(reg->root, game);
    bool found = false;
    folder_list(&folder, note_file, &found);
    return found;
}

// The register lies in the arena, which the caller rewinds.
static Register *read_register(const Folder *root, const Claimant *claimant, Arena *arena,
                               Error *err) {
    Register *reg = ARENA_ARRAY(arena, "owners", Register, 1);
    if (!arena_check(arena, err)) {
        return NULL;
    }
    reg->root = root;
    reg->claimant = claimant;
    for (int i = 0; i < CLAIMANT_PLACES; i++) {
        spell_place(TEXT_OVER(reg->spelt_places[i]), claimant->places[i]);
    }
    size_t room = 0;
    uint8_t *space = arena_free_space(arena, &room);
    bool ok = folder_read(root, OWNERS_NAME, space, (uint32_t)min_i64((int64_t)room, INT32_MAX),
                          &reg->file, err);
    arena_keep(arena, "owners", reg->file.size);
    // A last line with no end was cut short, and may be the start of another place.
    for (Bytes rest = reg->file; ok && rest.size && memchr(rest.data, '\n', rest.size);) {
        read_line(reg, line_take(&rest));
    }
    while (reg->last < OWNERS_MAX_GAMES && has_files(reg, reg->last + 1)) {
        reg->last++;
    }
    return ok ? reg : NULL;
}

// The place comes first, so that trying a new build elsewhere cannot part a place from its files.
static int known_game(const Register *reg) {
    const int games[] = {reg->by_place[0], reg->by_place[1], reg->by_build};
    int known = 0;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        if (games[i] && has_files(reg, games[i])) {
            return games[i];
        }
        known = known ? known : games[i];
    }
    return known;
}

bool owners_file_names(const Folder *folder, const char *name, const Cart *cart) {
    uint8_t head[STORED_MAX_ENVELOPE_BYTES];
    Bytes file;
    return folder_read(folder, name, head, sizeof head, &file, &(Error){0}) &&
           envelope_names_build(file, cart);
}

typedef struct {
    Folder folder;
    const Cart *cart;
    bool is_named;
} Search;

static void look_at_state(void *user, const char *name) {
    Search *search = user;
    search->is_named |=
        has_ending(name, ".state") && owners_file_names(&search->folder, name, search->cart);
}

// The save decides, since it is what matters most.
static bool files_name(const Register *reg, int game) {
    Search search = {owners_folder(reg->root, game), reg->claimant->cart, false};
    const char *const names[] = {SAVE_NAME, SCORES_NAME};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (folder_has(&search.folder, names[i], NULL)) {
            return owners_file_names(&search.folder, names[i], search.cart);
        }
    }
    folder_list(&search.folder, look_at_state, &search);
    return search.is_named;
}

// A place that only repeats the title, as a page's does, is left out.
static void add_game(Text *text, Bytes title, Bytes place) {
    text_add(text, "\"");
    text_add_printable(text, title);
    text_add(text, "\"");
    if (place.size && place.data[0] == '/') {
        uint32_t cut = place.size - min_u32(place.size, SHOWN_PLACE_BYTES);
        while (cut < place.size && (place.data[cut] & 0xC0) == 0x80) {
            cut++;
        }
        text_add(text, " (%s", cut ? "..." : "");
        text_add_printable(text, bytes_slice(place, cut, place.size - cut));
        text_add(text, ")");
    }
}

static void offer(Standing *standing, const Register *reg, int number) {
    standing->games[standing->question.count] = number;
    Text answer = question_add(&standing->question);
    const Cart *cart = reg->claimant->cart;
    if (number == GAME_NEW) {
        text_add(&answer, "Start its own");
    } else if (reg->games[number].has_owner) {
        text_add(&answer, "Use those of ");
        add_game(&answer, reg->games[number].title, reg->games[number].place);
    } else {
        text_add(&answer, "Continue with those of another build of '%.*s'", WORD_ARGS(cart->id));
    }
}

// Games of the same title come first, since they are likely to be other versions of this one.
static void make_question(Standing *standing, const Register *reg) {
    const Cart *cart = reg->claimant->cart;
    Question *question = &standing->question;
    if (standing->unowned) {
        offer(standing, reg, standing->unowned);
    }
    offer(standing, reg, GAME_NEW);
    for (int wants_same = 1; wants_same >= 0; wants_same--) {
        for (int number = reg->last; number > 0 && question->count <= OWNERS_OFFERED; number--) {
            const Game *game = &reg->games[number];
            if (game->has_owner && bytes_equal(game->title, cart->title) == wants_same &&
                has_files(reg, number)) {
                offer(standing, reg, number);
            }
        }
    }
    question->count = question->count > 1 ? question->count : 0;
    Text text = TEXT_OVER(question->text);
    text_add(&text, "Whose saves?\n");
    add_game(&text, cart->title, bytes_of_string(reg->claimant->places[1]));
    text_add(&text, " has the same id as a game that has saved here.");
}

bool owners_look(const Folder *root, const Claimant *claimant, Arena *arena, Standing *standing,
                 Error *err) {
    size_t mark = arena->used;
    const Register *reg = read_register(root, claimant, arena, err);
    *standing = (Standing){.known = reg ? known_game(reg) : 0};
    for (int number = reg ? reg->last : 0; number > 0; number--) {
        if (!reg->games[number].has_owner && has_files(reg, number)) {
            standing->unowned = number;
            standing->named = files_name(reg, number) ? number : standing->named;
        }
    }
    if (reg && !standing->known && !standing->named) {
        make_question(standing, reg);
    }
    arena_rewind(arena, mark);
    return reg != NULL;
}

// In one write, and with the title first, so that no game has an owner but no name.
static void record(const Register *reg, int number) {
    const Claimant *claimant = reg->claimant;
    char lines[sizeof reg->spelt_places + KIB];
    Text text = TEXT_OVER(lines);
    if (reg->file.size && reg->file.data[reg->file.size - 1] != '\n') {
        text_add(&text, "%%\n"); // Ends a line that was cut short with what no place ends in.
    }
    uint32_t start = text.length;
    if (!bytes_equal(reg->games[number].title, word_trim(claimant->cart->title))) {
        text_add(&text, "%d title %.*s\n", number, WORD_ARGS(claimant->cart->title));
    }
    if (*claimant->build && !reg->by_build) {
        text_add(&text, "%d build %s\n", number, claimant->build);
    }
    for (int i = 0; i < CLAIMANT_PLACES; i++) {
        const char *place = reg->spelt_places[i];
        if (*place && reg->by_place[i] != number &&
            (i == 0 || strcmp(place, reg->spelt_places[0]) != 0)) {
            text_add(&text, "%d place %s\n", number, place);
        }
    }
    if (text.length > start) {
        file_append(folder_file(reg->root, OWNERS_NAME).text, text_bytes(&text), &(Error){0});
    }
}

static bool settle(const Register *reg, int *game, Error *err) {
    *game = known_game(reg) ? known_game(reg) : *game == GAME_NEW ? reg->last + 1 : *game;
    return *game <= OWNERS_MAX_GAMES ||
           error_set(err, ERR_NO_ROOM,
                     "%s: %d games have this id already. Give the cart an id of its own in "
                     "cart.ini, or play it with --data DIR.",
                     reg->root->path.text, OWNERS_MAX_GAMES);
}

bool owners_claim(const Folder *root, const Claimant *claimant, Arena *arena, int *game,
                  Error *err) {
    size_t mark = arena->used;
    int lock = folder_lock(root, &(Error){0});
    const Register *reg = read_register(root, claimant, arena, err);
    bool ok = reg && settle(reg, game, err);
    if (ok && lock >= 0) {
        record(reg, *game);
    }
    directory_unlock(lock);
    arena_rewind(arena, mark);
    return ok;
}
