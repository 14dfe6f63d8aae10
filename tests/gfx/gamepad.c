// Gamepads that SDL makes up, through the real window backend on a display that shows nothing.
#include <SDL.h>

#include "gfx/backend/window.h"
#include "tests/support/block.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"
#include "tools/player/menu/menu.h"

static Inbox inbox;
static InputState state;
static void *window;

static void tick(void) {
    InputRecord record;
    WINDOW_BACKEND.poll(window, &inbox, 0);
    WINDOW_BACKEND.poll(window, &inbox, 0);
    input_take(&inbox.input, &record);
    input_apply(&state, &record);
}

static SDL_Joystick *plug_in(Uint16 product) {
    SDL_VirtualJoystickDesc desc = {SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                    SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                    SDL_CONTROLLER_AXIS_MAX,
                                    SDL_CONTROLLER_BUTTON_MAX,
                                    .vendor_id = 1,
                                    .product_id = product,
                                    .name = "Test"};
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc));
    tick();
    return pad;
}

static void unplug(SDL_Joystick *pad) {
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad)) {
            SDL_JoystickDetachVirtual(device);
        }
    }
    tick();
}

// The player that a pad turns out to be.
static int press(SDL_Joystick *pad) {
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_B, 1);
    tick();
    for (int player = 0; player < INPUT_PLAYERS; player++) {
        if (state.pressed[player] == 1 << CT_B) {
            return player;
        }
    }
    return -1;
}

static void open_window(void) {
    Fixture *f = fixture_new();
    Error err;
    fixture_load(f, EMPTY_MODULE);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    window = WINDOW_BACKEND.open(&(BackendDesc){&f->cart, block_arena(), &(WindowOptions){0}},
                                 &inbox, &err);
    ck_assert_ptr_nonnull(window);
}

// SDL's database has two mappings for such a pad, and a hint chooses between them.
TEST(the_lower_button_of_a_nintendo_pad_is_a_whatever_its_letter) {
    open_window();
    int device = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        SDL_VIRTUAL_JOYSTICK_DESC_VERSION, SDL_JOYSTICK_TYPE_UNKNOWN, 2, 4, .vendor_id = 0x057E,
        .product_id = 0x2009, .name = "Pro Controller"});
    char guid[33];
    SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(device), guid, sizeof guid);
    SDL_GameControllerAddMapping(
        heap_format("%s,Pro,a:b1,b:b0,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,", guid));
    SDL_GameControllerAddMapping(
        heap_format("%s,Pro,a:b0,b:b1,hint:!SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,", guid));
    SDL_Joystick *pad = SDL_JoystickOpen(device);
    tick();
    SDL_JoystickSetVirtualButton(pad, 0, 1);
    tick();
    ck_assert_int_eq(state.pressed[0], 1 << CT_A);
    ck_assert_int_eq(inbox.input.pad_makes[0], PAD_OF_NINTENDO);
}

TEST(a_joystick_with_no_mapping_is_announced_and_joins_at_its_first_press) {
    open_window();
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_FLIGHT_STICK, 3, 40, 1);
    ck_assert(!SDL_IsGameController(device));
    SDL_Joystick *stick = SDL_JoystickOpen(device);
    tick();
    assert_contains(inbox.news.message, "is unknown");
    ck_assert_int_eq(press(plug_in(1)), 0);
    SDL_JoystickSetVirtualButton(stick, 0, 1);
    SDL_JoystickSetVirtualButton(stick, 39, 1);
    tick();
    SDL_JoystickSetVirtualHat(stick, 0, SDL_HAT_UP);
    SDL_JoystickSetVirtualAxis(stick, 0, 30000);
    SDL_JoystickSetVirtualAxis(stick, 2, 30000);
    tick();
    ck_assert_int_eq(state.held[1], 1 << CT_A | 1 << CT_UP | 1 << CT_RIGHT);
    unplug(stick);
    ck_assert_int_eq(state.held[1], 0);
}

TEST(an_unplugged_pad_lets_go_and_comes_back_as_the_same_player) {
    open_window();
    SDL_Joystick *first = plug_in(1);
    SDL_Joystick *second = plug_in(2);
    int first_player = press(first);
    int second_player = press(second);
    ck_assert(first_player >= 0 && second_player == first_player + 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    tick();
    ck_assert_int_eq(state.held[second_player], 1 << CT_B | 1 << CT_LEFT);

    unplug(first);
    unplug(second);
    ck_assert(!state.held[first_player] && !state.held[second_player]);
    ck_assert_int_eq(press(plug_in(2)), second_player);
    WINDOW_BACKEND.close(window);
}

TEST(any_button_of_a_joystick_is_bound_from_the_menu) {
    open_window();
    SDL_Joystick *stick =
        SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_FLIGHT_STICK, 2, 20, 0));
    Bindings bindings;
    Error err;
    ck_assert(controls_load(&inbox.input, &bindings, (Bytes){0}, block_arena(), &err));
    Menu menu = {.page = MENU_CONTROLS, .controls = {CONTROLS_OF_PAD, CT_B}, .is_binding = true};
    SDL_JoystickSetVirtualButton(stick, 16, 1);
    tick();
    ck_assert(!state.held[0]);
    ck_assert_int_eq(menu_take_pad(&menu, inbox.input.pad_pressed - 1).kind, CHOSE_BINDING);
    ck_assert(controls_change(&inbox.input, &bindings, (Bytes){0}, menu.controls, true,
                              block_arena(), &err));
    ck_assert_str_eq(shell_ok("cat .config/cartty/controls.ini"), "[pad]\nb = button17 east\n");
    SDL_JoystickSetVirtualButton(stick, 16, 0);
    tick();
    SDL_JoystickSetVirtualButton(stick, 16, 1);
    tick();
    ck_assert_int_eq(state.held[0], 1 << CT_B);
}
