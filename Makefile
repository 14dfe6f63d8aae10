# Cartty. `make run` plays, `make test` tests; README.md lists the rest.

BUILD ?= build
SDL ?= 1
NCURSES ?= 1
PORTAUDIO ?= 1
DIAGNOSTICS ?= 1
NET ?= 1
BLOCK_MIB ?= 256
CFLAGS ?= -O2 -g
CLANG ?= clang
HOST_CC ?= cc
PKG_CONFIG ?= pkg-config
JOBS ?= $(shell nproc 2>/dev/null || echo 2)

MAKEFLAGS += --no-print-directory --no-builtin-rules
.DELETE_ON_ERROR:

include tools/build/cross.mk

PLAYER_PACKAGES := $(if $(filter cc gcc,$(CC)),gcc libc6-dev) pkg-config libxxhash-dev libsodium-dev zlib1g-dev \
    $(if $(filter 1,$(SDL)),libsdl2-dev) $(if $(filter 1,$(NCURSES)),libncurses-dev) \
    $(if $(filter 1,$(PORTAUDIO)),portaudio19-dev libasound2-dev) $(if $(filter 1,$(NET)),libbearssl-dev)
BUILD_PACKAGES := $(PLAYER_PACKAGES) $(if $(filter 1,$(NET)),libwslay-dev) libstb-dev libpng-dev libsndfile1-dev libxmp-dev libcjson-dev \
    libexpat1-dev libzstd-dev libfreetype-dev clang lld llvm wasi-libc libclang-rt-dev-wasm32 lua5.4 wabt dpkg-dev
WORKBENCH_PACKAGES := $(BUILD_PACKAGES) zip
DEB_PACKAGES := $(WORKBENCH_PACKAGES) debhelper
TEST_PACKAGES := $(BUILD_PACKAGES) check wabt binaryen procps libvterm-dev ncurses-term libsixel-bin fonts-proggy fonts-misaki
FULL_TEST_PACKAGES := $(TEST_PACKAGES) zip unzip tmux xvfb xdotool x11-utils x11-xkb-utils imagemagick openbox wmctrl qemu-user \
    xterm pterm screen mosh chromium firefox-esr ibus ibus-libpinyin dbus pulseaudio libasound2-plugins \
    openssh-server openssh-client man-db git debhelper lintian desktop-file-utils shared-mime-info libglib2.0-bin \
    gcc-aarch64-linux-gnu libc6-dev-arm64-cross
RELEASE_PACKAGES := gcc-arm-linux-gnueabihf libc6-dev-armhf-cross
LINT_PACKAGES := $(TEST_PACKAGES) clang-format clang-tidy shellcheck lua-check node-typescript libchafa-dev libclang-rt-dev
BENCH_PACKAGES := $(WORKBENCH_PACKAGES) wabt libvterm-dev libchafa-dev openssh-server openssh-client xvfb \
    check chromium nodejs qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
FUZZ_PACKAGES := $(BUILD_PACKAGES) libclang-rt-dev wabt

# Each of these installs its packages, then does its work in a second make, which can ask
# pkg-config about them.
WITH_PACKAGES := all player workbench test test-full test-release lint format bench fuzz docs install deb
.PHONY: $(WITH_PACKAGES) run clean
all run docs: PACKAGES = $(BUILD_PACKAGES)
workbench install: PACKAGES = $(WORKBENCH_PACKAGES)
player: PACKAGES = $(or $(CROSS_PACKAGES),$(PLAYER_PACKAGES))
deb: PACKAGES = $(DEB_PACKAGES)
test: PACKAGES = $(TEST_PACKAGES)
test-full: PACKAGES = $(FULL_TEST_PACKAGES)
test-release: PACKAGES = $(sort $(FULL_TEST_PACKAGES) $(LINT_PACKAGES) $(FUZZ_PACKAGES) $(RELEASE_PACKAGES))
# As in CI, so that lint needs no build of its own.
test-release: export WERROR = 1
lint format: PACKAGES = $(LINT_PACKAGES)
bench: PACKAGES = $(BENCH_PACKAGES)
fuzz: PACKAGES = $(FUZZ_PACKAGES)

SECOND_MAKE = $(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

ifneq ($(and $(CROSS),$(filter deb,$(MAKECMDGOALS))),)
$(error `make deb` chooses the cross compilers itself. Leave out CC, and name the CPU with BOARDS=$(CROSS))
endif

$(WITH_PACKAGES):
	@tools/build/need.sh $(PACKAGES)
	@$(if $(CROSS),tools/build/sysroot.sh $(SYSROOT) $(CROSS) $(SYSROOT_PACKAGES))
	@+$(SECOND_MAKE) do-$@

run:
	@tools/build/need.sh $(PACKAGES)
	@+$(SECOND_MAKE) do-all
	@tools/build/play.sh $(BUILD) lamplighter

clean:
	rm -rf $(BUILD)

ifneq ($(filter-out $(WITH_PACKAGES) run uninstall dist clean board-%,$(MAKECMDGOALS)),)
include tools/build/programs.mk tools/build/web.mk tools/build/workbench.mk
include tests/tests.mk
endif

include tools/build/install.mk
