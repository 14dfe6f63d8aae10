#include "tests/support/block.h"
#include "tests/support/fixture.h"
#include "tests/support/test.h"

static Fixture *cart_of_everything(void) {
    Fixture *f = fixture_new();
    uint32_t sprite = fixture_sprite(f, 2, 2, 2, (uint8_t[]){1, 2, 3, 4, 5, 6, 7, 8});
    fixture_map(f, sprite, 2, 1, (uint32_t[]){1, 2});
    fixture_sound(f, 8000, 1, 3, (int16_t[]){1, 2, 3});
    fixture_asset(f, ASSET_DATA, "DAT_TEST", BYTES_OF("data"));
    fixture_load(f, EMPTY_MODULE);
    return f;
}

static uint8_t *copy_of(Bytes image, uint32_t size) {
    return memcpy(heap_take(size, 1), image.data, min_u32(size, image.size));
}

static ErrorCode open_code(const uint8_t *image, uint32_t size) {
    Cart cart;
    Error err = {0};
    return cart_open(&cart, (Bytes){image, size}, &err) ? ERR_NONE : err.code;
}

TEST(a_cart_cut_anywhere_is_called_truncated) {
    Bytes image = cart_of_everything()->image;
    for (uint32_t size = 0; size < image.size; size++) {
        ck_assert_int_eq(open_code(copy_of(image, size), size), ERR_CART_TRUNCATED);
    }
    ck_assert_int_eq(open_code(copy_of(image, image.size + 1), image.size + 1), ERR_CART_DAMAGED);
}

TEST(no_changed_bit_goes_unnoticed) {
    Bytes image = cart_of_everything()->image;
    uint8_t *copy = copy_of(image, image.size);
    for (uint32_t bit = 0; bit < 8 * image.size; bit++) {
        copy[bit / 8] ^= 1U << bit % 8;
        ErrorCode code = open_code(copy, image.size);
        assert_quietly(bit / 8 < CART_AT_CHECKSUM ? code != ERR_NONE : code == ERR_CART_CHECKSUM,
                       "bit %u", bit);
        copy[bit / 8] ^= 1U << bit % 8;
    }
    copy[CART_AT_VERSION]++;
    ck_assert_int_eq(open_code(copy, image.size), ERR_CART_VERSION);
}

// Anyone can make the checksum right again, so nothing may rest on it.
TEST(a_forged_cart_is_refused_or_harmless) {
    Fixture *f = cart_of_everything();
    const uint8_t values[] = {0, 1, 0x7F, 0x80, 0xFF};
    int refused = 0;
    for (uint32_t i = CART_AT_SECTION_COUNT * COUNT_OF(values);
         i < f->image.size * COUNT_OF(values); i++) {
        uint8_t *copy = copy_of(f->image, f->image.size);
        copy[i / COUNT_OF(values)] = values[i % COUNT_OF(values)];
        image_seal(copy, f->image.size);
        Error err;
        arena_rewind(block_arena(), 0);
        if (!cart_open(&f->cart, (Bytes){copy, f->image.size}, &err)) {
            refused++;
        } else if (f->cart.settings.ram_bytes <= MIB && f->cart.settings.draws <= 8192 &&
                   f->cart.settings.instructions > 1 &&
                   console_load(&f->console, &f->cart, (ConsoleHost){0}, block_arena(), &err) &&
                   console_start(&f->console, 0) && console_tick(&f->console, &(InputRecord){0})) {
            f->renderer = renderer_take(block_arena(), &f->cart);
            for (uint32_t asset = 0; asset < asset_count(&f->cart); asset++) {
                CT(f, sprite, asset_at(&f->cart, asset).id, 1, 0, 0, 3);
                CT(f, map, asset_at(&f->cart, asset).id, 0, 0);
            }
            fixture_end(f, ALPHA_ONE);
        }
        heap_free(copy);
    }
    ck_assert_int_gt(refused, 500);
}

TEST(only_a_section_in_lower_case_may_be_unknown) {
    Bytes image = cart_of_everything()->image;
    uint8_t *copy = copy_of(image, image.size);
    uint8_t *tag = memmem(copy, image.size, "line", 4);
    tag[3] = 'x';
    image_seal(copy, image.size);
    ck_assert_int_eq(open_code(copy, image.size), ERR_NONE);
    tag[0] = 'L';
    image_seal(copy, image.size);
    ck_assert_int_eq(open_code(copy, image.size), ERR_CART_VERSION);
}

TEST(an_id_cannot_be_a_path_nor_a_title_a_control_code) {
    ck_assert(cart_id_is_valid(BYTES_OF("moth-run_1.2")));
    ck_assert(!cart_id_is_valid(BYTES_OF("..")) && !cart_id_is_valid(BYTES_OF("a/b")) &&
              !cart_id_is_valid(BYTES_OF("")));
    Fixture *f = fixture_new();
    f->config.title = "\033]0;owned\a";
    Error err;
    ck_assert(!fixture_try_load(f, EMPTY_MODULE, &err));
    ck_assert_int_eq(err.code, ERR_CART_DAMAGED);
}

TEST(the_largest_cart_fits_and_a_small_block_says_what_does_not) {
    Fixture *f = fixture_new();
    f->config.settings.ram_bytes = 64 * MIB;
    f->config.settings.draws = f->config.settings.entities = 262144;
    fixture_load(f, EMPTY_MODULE);
    Arena small;
    Error err;
    arena_init(&small, arena_take(block_arena(), "small", 16 * MIB), 16 * MIB);
    ck_assert(!console_load(&f->console, &f->cart, (ConsoleHost){0}, &small, &err));
    ck_assert_int_eq(err.code, ERR_NO_ROOM);
    assert_contains(err.message, "'ram'");
}
