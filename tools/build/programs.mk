# The programs, the SDK and the bundled carts.

# $(call files,FOLDERS,PATTERN), at any depth.
files = $(sort $(shell find $(1) -name '$(2)'))

REWRITER_SOURCES := $(wildcard kernel/vm/rewrite/*.c)
CORE_SOURCES := $(filter-out $(REWRITER_SOURCES) gfx/backend/% gfx/png.c audio/device%,$(call files,kernel gfx audio,*.c)) \
    gfx/backend/headless.c
PLAYER_SOURCES := gfx/png.c gfx/backend/fbdev.c tools/build/sodium_misuse.c $(wildcard tools/os/*.c) \
    audio/device.c audio/device_paging.c $(if $(filter 1,$(PORTAUDIO)),audio/device_alsa.c) \
    $(call files,tools/text tools/os/posix tools/player gfx/backend/board,*.c) \
    $(if $(filter 1,$(DIAGNOSTICS)),$(filter-out tools/workbench/editors/%,$(call files,tools/workbench,*.c))) \
    $(if $(filter 1,$(SDL)),$(wildcard gfx/backend/window*.c)) \
    $(if $(filter 1,$(NCURSES)),$(call files,term,*.c))
NET_SOURCES := $(call files,tools/player/links tools/player/shared,*.c) $(wildcard tools/player/run/together*.c) \
    tools/player/launcher/remote.c tools/player/launcher/serve.c $(wildcard tools/cli/gateway*.c)
LEFT_OUT := $(if $(filter 1,$(NET)),tools/player/run/no_together.c,$(NET_SOURCES))
PLAYER_SOURCES := $(filter-out $(LEFT_OUT),$(PLAYER_SOURCES))
PACK_SOURCES := $(call files,tools/pack,*.c)
# Only `cartty` has the editors, and it has all that they need.
EDITOR_SOURCES := $(filter-out $(PLAYER_SOURCES),$(call files,tools/workbench,*.c))
FONT_SOURCES := $(BUILD)/made/small_font.c $(BUILD)/made/large_font.c

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(patsubst $(BUILD)/%,%,$(1)))
CORE_OBJECTS := $(call objects,$(CORE_SOURCES) $(FONT_SOURCES))
PLAYER_OBJECTS := $(CORE_OBJECTS) $(call objects,$(PLAYER_SOURCES))
PACK_OBJECTS := $(call objects,$(PACK_SOURCES))
EDITOR_OBJECTS := $(call objects,$(EDITOR_SOURCES) $(BUILD)/made/desk_font.c)
PLAY_MAIN := $(call objects,tools/cli/play_main.c)
CLI_OBJECTS := $(filter-out $(PLAY_MAIN) $(call objects,$(LEFT_OUT)),$(call objects,$(call files,tools/cli,*.c)))

# Libraries' headers count as the system's, so that their warnings are not ours.
library_flags = $(if $(CROSS),,$(if $(1),$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --silence-errors --cflags-only-I $(1)))))
libraries = $(if $(1),$(shell $(PKG_CONFIG) --libs $(if $(filter 1,$(STATIC)),--static) $(1)))
PLAYER_LIBRARIES := $(strip $(if $(filter 1,$(SDL)),sdl2) $(if $(filter 1,$(NCURSES)),ncursesw) \
    $(if $(filter 1,$(PORTAUDIO)),portaudio-2.0 alsa))
PACK_LIBRARIES := stb libpng sndfile libxmp libcjson expat libzstd freetype2
# The player loads those when it wants them, unless it is static. Little is used of libsodium and
# BearSSL, so an exported game should not need them installed.
PLAYER_LIBS = $(CROSS_LIBS) $(if $(filter 11,$(STATIC)$(NCURSES)),-lncursesw -ltinfo) -l:libsodium.a \
    $(if $(filter 1,$(NET)),-l:libbearssl.a) -lz -lm -ldl
PACK_LIBS = $(call libraries,$(PACK_LIBRARIES)) $(if $(filter 1,$(NET)),-lwslay)

IS_GCC := $(if $(findstring clang,$(shell $(CC) --version 2>/dev/null)),,1)
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla $(if $(WERROR),-Werror)
SOURCE_FLAGS := -std=gnu11 -I. -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DBLOCK_MIB=$(BLOCK_MIB) -DWITH_DIAGNOSTICS=$(DIAGNOSTICS) \
    -DWITH_SDL=$(SDL) -DWITH_NCURSES=$(NCURSES) -DWITH_PORTAUDIO=$(PORTAUDIO) -DWITH_NET=$(NET) -DIS_STATIC=$(STATIC) \
    $(call library_flags,$(PLAYER_LIBRARIES)) $(call library_flags,stb freetype2)$(if $(CROSS), $(CROSS_FLAGS))
# Fused multiply-adds would change what carts compute, and errno would make sqrt a call to libm.
COMPILE = $(CC) $(SOURCE_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -ffp-contract=off -fno-math-errno \
    -ffunction-sections -fdata-sections -fno-asynchronous-unwind-tables -fno-plt
# Relocations are not packed: an exported game would then need glibc 2.36, in place of 2.34.
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $(if $(filter 1,$(STATIC)),-static) -pthread \
    -Wl,--gc-sections,--as-needed,-z,noseparate-code,-z,now

# GCC would merge the interpreter's many jumps into a few, which no CPU predicts well. Clang would
# copy them before it allocates registers, and then take minutes over a million edges.
$(BUILD)/obj/kernel/vm/interpret/dispatch.o: OWN_FLAGS = -g1 \
    $(if $(IS_GCC),-fno-gcse -fno-crossjumping -fno-tree-tail-merge -fno-tree-vectorize -fcf-protection=none -fno-align-jumps,\
    -mllvm -disable-early-taildup)

# Objects are made again when the compiler or its flags change.
SIGNATURE := $(BUILD)/obj/flags
$(shell mkdir -p $(BUILD)/obj; echo '$(COMPILE) $(LINK)' | cmp -s - $(SIGNATURE) || \
    echo '$(COMPILE) $(LINK)' > $(SIGNATURE))

# `make V=1` shows the commands.
Q := $(if $(V),,@)
say = @mkdir -p $(@D); echo "  $(1) $(patsubst $(BUILD)/obj/%,%,$@)"

$(BUILD)/obj/%.o: %.c $(SIGNATURE)
	$(call say,cc  )
	$(Q)$(COMPILE) $(OWN_FLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/made/%.o: $(BUILD)/made/%.c $(SIGNATURE)
	$(call say,cc  )
	$(Q)$(COMPILE) -MMD -MP -c $< -o $@

$(FONT_SOURCES): $(BUILD)/made/%_font.c: kernel/draw/fonts/%.font kernel/draw/fonts/letters.font tools/build/font.awk
	$(call say,awk )
	$(Q)LC_ALL=C awk -v name=FONT_$$(echo $* | tr a-z A-Z) -f tools/build/font.awk $(filter %.font,$^) > $@

$(BUILD)/made/desk_font.c: tools/workbench/editors/toolkit/desk.font tools/build/font.awk
	$(call say,awk )
	$(Q)LC_ALL=C awk -v name=FONT_DESK -f tools/build/font.awk $< > $@

# The whole core in one piece, to see what it needs from outside. With -O, clang would hand a wasm32
# piece to wasm-opt, which takes only finished modules.
$(BUILD)/core.o: $(CORE_OBJECTS)
	$(call say,link)
	$(Q)$(CC) $(filter-out -O%,$(CFLAGS)) -nostdlib -r $^ -o $@

$(BUILD)/cartty-play: $(PLAYER_OBJECTS) $(PLAY_MAIN)
	$(call say,link)
	$(Q)$(LINK) $^ $(PLAYER_LIBS) -o $@

$(BUILD)/cartty: $(PLAYER_OBJECTS) $(PACK_OBJECTS) $(EDITOR_OBJECTS) $(CLI_OBJECTS)
	$(call say,link)
	$(Q)$(LINK) $^ $(PACK_LIBS) $(PLAYER_LIBS) -o $@

SDK_HEADERS := $(patsubst carts/%,$(BUILD)/%,$(call files,carts/sdk/include,*.h)) \
    $(BUILD)/sdk/include/cartty/host.h
# By name, whatever the folder: a cart's layout and its order of components follow this order.
SDK_SOURCES := $(foreach name,$(sort $(notdir $(wildcard carts/sdk/src/*/*.c))),$(wildcard carts/sdk/src/*/$(name)))
SDK_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.wasm.o,$(SDK_SOURCES))
SDK := $(SDK_HEADERS) $(BUILD)/sdk/libcartty.a $(BUILD)/sdk/api.tsv
CART_FLAGS := --target=wasm32-wasi -std=gnu11 -O2 -mbulk-memory -msign-ext -mnontrapping-fptoint \
    -D_GNU_SOURCE -isystem $(BUILD)/sdk/include

$(BUILD)/made/describe_host: tools/build/describe_host.c $(call files,kernel,*.def)
	$(call say,cc  )
	$(Q)$(HOST_CC) -std=gnu11 -I. $(WARNINGS) $< -o $@

$(BUILD)/sdk/include/cartty/host.h: $(BUILD)/made/describe_host
	$(call say,make)
	$(Q)$< > $@

$(BUILD)/sdk/api.tsv: docs/api.md tools/build/api/table.awk
	$(call say,awk )
	$(Q)awk -f tools/build/api/table.awk $< > $@

$(BUILD)/sdk/include/%.h: carts/sdk/include/%.h
	@mkdir -p $(@D)
	$(Q)cp $< $@

$(BUILD)/obj/%.wasm.o: %.c $(SDK_HEADERS) $(call files,carts/sdk/src,*.h)
	$(call say,cc  )
	$(Q)$(CLANG) $(CART_FLAGS) $(WARNINGS) -c $< -o $@

# WebAssembly is the same whatever CC and CFLAGS are, so a second build may borrow the first's.
ifdef WASM_FROM
$(BUILD)/sdk/libcartty.a $(BUILD)/web/core.wasm: $(BUILD)/%: $(WASM_FROM)/%
	$(call say,copy)
	$(Q)cp $< $@
else
$(BUILD)/sdk/libcartty.a: $(SDK_OBJECTS)
	$(call say,ar  )
	$(Q)rm -f $@ && llvm-ar rcsD $@ $^
endif

# What an exported game has of others' code: any game, an executable, and a static one besides.
LICENCES := $(addprefix $(BUILD)/sdk/licences/,game.txt program.txt static.txt)
$(BUILD)/sdk/licences/game.txt: LICENSED = libxxhash-dev wasi-libc
$(BUILD)/sdk/licences/program.txt: LICENSED = libsodium-dev libbearssl-dev
$(BUILD)/sdk/licences/static.txt: LICENSED = libc6-dev libncurses-dev zlib1g-dev
$(LICENCES): tools/build/licences.sh LICENSE
	$(call say,make)
	$(Q){ $(if $(filter %/game.txt,$@),printf '==== Cartty ====\n\n' && cat LICENSE &&) $< $(LICENSED); } > $@
SDK += $(LICENCES)

include tools/build/lua.mk
SDK += $(LUA_SDK)

GAMES := $(patsubst carts/%/cart.ini,%,$(wildcard carts/*/cart.ini))
CARTS := $(GAMES:%=$(BUILD)/carts/%.cart)

.SECONDEXPANSION:
$(CARTS): $(BUILD)/carts/%.cart: $$(shell find carts/$$*) $(BUILD)/cartty $(SDK)
	$(call say,pack)
	$(Q)CARTTY_CLANG=$(CLANG) $(BUILD)/cartty pack carts/$* -o $@ > /dev/null

TEMPLATES := $(BUILD)/templates/made
LUA_GAMES := $(patsubst %/main.lua,%,$(wildcard carts/*/main.lua))
$(TEMPLATES): $(shell find carts/templates $(LUA_GAMES))
	$(call say,copy)
	$(Q)rm -rf $(@D) && cp -R carts/templates $(@D) && cp -R $(LUA_GAMES) $(@D)
	$(Q)rm -rf $(@D)/*/.cartty $(@D)/*/demo.input
	@touch $@

.PHONY: do-all do-player do-docs
do-all: $(BUILD)/cartty $(BUILD)/cartty-play $(SDK) $(CARTS) $(TEMPLATES)
	@:
do-player: $(BUILD)/cartty-play
	@:
do-docs: $(BUILD)/sdk/include/cartty/host.h $(LUA_FOLDER)/api.tsv $(BUILD)/cartty
	$(Q)tools/build/api/make.sh $< carts/sdk/include $(LUA_FOLDER)/api.tsv > $(BUILD)/made/api.md
	cp $(BUILD)/made/api.md docs/api.md
	$(Q){ sed '/^### Everywhere/,$$d' docs/workbench.md && $(BUILD)/cartty edit --list-keys; } > $(BUILD)/made/workbench.md
	cp $(BUILD)/made/workbench.md docs/workbench.md

-include $(shell find $(BUILD)/obj -name '*.d')
