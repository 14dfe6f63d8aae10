// Which files of a folder become assets, and under what names.
#include "tests/support/studio.h"

// In order, with a space after each.
static const char *constants(const char *ini) {
    packed(ini);
    return shell_ok("cartty info game.cart | grep -oE '\\b(SPR|MAP|SND|DAT)_[A-Z0-9_]+' | "
                    "LC_ALL=C sort | tr '\\n' ' '");
}

TEST(editors_sources_and_litter_are_packed_only_when_named) {
    write_picture("game/assets/hero.png", "r");
    shell_ok(
        "cd game/assets; for f in hero.psd boss.XCF sky.kra tune.aup3 hero.png:Zone.Identifier "
        "'b.png\xEF\x80\xBAZone.Identifier'; do echo PRIVATE > $f; done");
    ck_assert_str_eq(constants("[asset hero]\nframe = 1x1"), "SPR_HERO ");
    shell_ok("! grep -q PRIVATE game.cart");
    ck_assert_str_eq(constants("[asset hero.psd]\n[asset boss]\n[asset c]\nfile = assets/sky.kra"),
                     "DAT_BOSS DAT_C DAT_HERO SPR_HERO ");
    assert_refused("[asset boss]\nframe = 1x1", "there is no file assets/boss.*");
}

TEST(a_cart_does_not_pack_itself_under_any_name) {
    packed("");
    shell_ok("mkdir game/assets; cartty pack game -o game/assets/out.bin;"
             "(cd game/assets; cartty pack ..); cartty pack game -o again.cart");
    shell_ok("cmp game.cart again.cart");
    ck_assert_str_eq(constants("[asset game]"), "DAT_GAME ");
}

TEST(any_file_can_be_packed_as_plain_data) {
    write_file("game/assets/a.png", "no picture");
    write_file("game/assets/a.sprite", "1");
    write_file("game/assets/b.wav", "no sound");
    write_file("game/assets/c.map", "no map");
    ck_assert_str_eq(constants("[asset a.png]\nkind = data\n[asset b]\nkind = data\n"
                               "[asset d]\nkind = data\nfile = assets/c.map"),
                     "DAT_A DAT_B DAT_D SPR_A ");
    ck_assert_str_eq(shell_ok("cartty extract game.cart DAT_A -o a && cat a"), "no picture");
}

TEST(files_of_one_name_are_told_apart_by_their_folders) {
    write_picture("game/assets/hero/idle.png", "rr");
    write_picture("game/assets/hero/run.png", "b");
    write_picture("game/assets/foes/slime/idle.png", "gg");
    write_file("game/assets/idle.txt", "");
    write_file("game/assets/m.map", "# = foes/slime/idle\n#");
    const char *ini = "[asset idle]\nanimation = 0\n[asset hero/idle]\nframe = 1x1";
    ck_assert_str_eq(constants(ini), "DAT_IDLE MAP_M SPR_FOES_SLIME_IDLE SPR_HERO_IDLE SPR_RUN ");
    Cart cart = packed(ini);
    ck_assert_int_eq(sprite_of(asset_named(&cart, "SPR_HERO_IDLE").bytes).frames, 2);
    ck_assert_str_eq(animations_of(asset_named(&cart, "SPR_FOES_SLIME_IDLE").bytes),
                     ": 0@100 x0\n");
    assert_looks("MAP_M", "gg");

    write_picture("game/assets/hero_idle.png", "w");
    write_picture("game/assets/idle.png", "k");
    packed("");
    assert_looks("SPR_HERO_IDLE", "w");
    assert_looks("SPR_HERO_IDLE_PNG", "rr");
    assert_looks("SPR_IDLE", "k");
}

TEST(code_that_uses_a_shared_name_is_told_of_a_longer_one) {
    write_picture("game/assets/hero/idle.png", "r");
    write_picture("game/assets/slime/idle.png", "g");
    write_game("void cart_tick(void) { ct_sprite(SPR_IDLE, 0, 0, 0, 0); }");
    assert_contains(shell("cartty pack game").err,
                    "error: several files have this name. Use a longer one, such as SPR_HERO_IDLE");
}

TEST(a_list_of_errors_that_is_cut_short_says_so) {
    shell_ok("mkdir -p game/assets; for i in $(seq 50); do echo z > game/assets/$i.sprite; done");
    assert_lacks(try_packing("").err, "more errors");
    write_file("game/assets/last.sprite", "z");
    assert_contains(try_packing("").err, "There are more errors than these 50.");
}
