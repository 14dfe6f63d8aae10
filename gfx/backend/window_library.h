// gfx/backend/window_library.h: what the window uses of SDL2. After window_load, `sdl.Init` is
// SDL_Init, and so on.
#ifndef GFX_BACKEND_WINDOW_LIBRARY_H
#define GFX_BACKEND_WINDOW_LIBRARY_H

#include <SDL.h>

#include "kernel/base/library.h"

// clang-format off
#define SDL_PARTS(PART) \
    PART(SDL_, CreateRenderer) \
    PART(SDL_, CreateRGBSurfaceWithFormat) \
    PART(SDL_, CreateTexture) \
    PART(SDL_, CreateWindow) \
    PART(SDL_, DestroyRenderer) \
    PART(SDL_, DestroyTexture) \
    PART(SDL_, DestroyWindow) \
    PART(SDL_, free) \
    PART(SDL_, FreeSurface) \
    PART(SDL_, GameControllerClose) \
    PART(SDL_, GameControllerFromInstanceID) \
    PART(SDL_, GameControllerGetJoystick) \
    PART(SDL_, GameControllerGetType) \
    PART(SDL_, GameControllerGetVendor) \
    PART(SDL_, GameControllerOpen) \
    PART(SDL_, GetClipboardText) \
    PART(SDL_, GetCurrentDisplayMode) \
    PART(SDL_, GetCurrentVideoDriver) \
    PART(SDL_, GetDisplayUsableBounds) \
    PART(SDL_, getenv) \
    PART(SDL_, GetError) \
    PART(SDL_, GetHint) \
    PART(SDL_, GetKeyFromScancode) \
    PART(SDL_, GetModState) \
    PART(SDL_, GetRendererInfo) \
    PART(SDL_, GetRendererOutputSize) \
    PART(SDL_, GetWindowDisplayIndex) \
    PART(SDL_, GetWindowFlags) \
    PART(SDL_, GetWindowSize) \
    PART(SDL_, InitSubSystem) \
    PART(SDL_, IsGameController) \
    PART(SDL_, IsTextInputActive) \
    PART(SDL_, JoystickClose) \
    PART(SDL_, JoystickFromInstanceID) \
    PART(SDL_, JoystickGetGUID) \
    PART(SDL_, JoystickInstanceID) \
    PART(SDL_, JoystickName) \
    PART(SDL_, JoystickNumButtons) \
    PART(SDL_, JoystickOpen) \
    PART(SDL_, LockTexture) \
    PART(SDL_, NumJoysticks) \
    PART(SDL_, PollEvent) \
    PART(SDL_, Quit) \
    PART(SDL_, RenderClear) \
    PART(SDL_, RenderCopy) \
    PART(SDL_, RenderPresent) \
    PART(SDL_, SetClipboardText) \
    PART(SDL_, setenv) \
    PART(SDL_, SetError) \
    PART(SDL_, SetHint) \
    PART(SDL_, SetRenderDrawColor) \
    PART(SDL_, SetWindowFullscreen) \
    PART(SDL_, SetWindowIcon) \
    PART(SDL_, SetWindowMinimumSize) \
    PART(SDL_, SetWindowPosition) \
    PART(SDL_, SetWindowSize) \
    PART(SDL_, ShowCursor) \
    PART(SDL_, StartTextInput) \
    PART(SDL_, StopTextInput) \
    PART(SDL_, UnlockTexture) \
    PART(SDL_, UpdateTexture) \
    PART(SDL_, WaitEventTimeout) \
    PART(SDL_, Init)
// clang-format on

typedef struct {
    SDL_PARTS(LIBRARY_POINTER)
} Sdl;

extern Sdl sdl;

#endif
