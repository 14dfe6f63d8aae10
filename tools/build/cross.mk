# Building for a board: STATIC=1, and CC= one of Debian's cross compilers. See docs/boards.md.

# Debian has no static ALSA or SDL's many libraries.
STATIC ?= $(if $(filter -static,$(LDFLAGS)),1,0)
ifeq ($(STATIC),1)
SDL = 0
PORTAUDIO = 0
endif

TRIPLE := $(patsubst %-gcc,%,$(filter aarch64-linux-gnu-gcc arm-linux-gnueabihf-gcc,$(notdir $(CC))))
CROSS := $(filter-out $(shell dpkg --print-architecture 2>/dev/null), \
    $(if $(TRIPLE),$(if $(filter aarch64-%,$(TRIPLE)),arm64,armhf)))

ifneq ($(CROSS),)
SYSROOT := $(BUILD)/sysroot
CROSS_PACKAGES := gcc-$(TRIPLE) libc6-dev-$(CROSS)-cross
# The first two are only for `make deb`, which asks them what the player depends on.
SYSROOT_PACKAGES := libc6 libgcc-s1 libxxhash-dev libsodium-dev zlib1g-dev zlib1g $(if $(filter 1,$(NET)),libbearssl-dev) \
    $(if $(filter 1,$(SDL)),libsdl2-dev) \
    $(if $(filter 1,$(NCURSES)),libncurses-dev libncursesw6 libtinfo6) \
    $(if $(filter 1,$(PORTAUDIO)),portaudio19-dev libasound2-dev)
CROSS_FLAGS := $(addprefix -isystem $(SYSROOT)/usr/include,/ /SDL2 /$(TRIPLE))
CROSS_LIBS := -L$(SYSROOT)/usr/lib/$(TRIPLE) -L$(SYSROOT)/lib/$(TRIPLE)
endif
