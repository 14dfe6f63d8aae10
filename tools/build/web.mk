# What `cartty export --web` puts around a cart: the core as WebAssembly, and the page.

WEB_SOURCES := $(CORE_SOURCES) $(FONT_SOURCES) gfx/backend/web.c tools/os/new_file.c tools/player/input/script.c \
    $(addprefix tools/player/shared/,visit.c news.c) \
    $(addprefix tools/text/,words.c ini.c keys.c) \
    $(REWRITER_SOURCES) $(wildcard tools/web/*.c tools/os/web/*.c) $(call files,tools/player/session tools/player/storage,*.c)
web_objects = $(patsubst %.c,$(BUILD)/obj/%.web.o,$(patsubst $(BUILD)/%,%,$(1)))
WEB_OBJECTS := $(call web_objects,$(WEB_SOURCES))
WEB_FILES := $(addprefix $(BUILD)/web/,core.wasm page.html page.js)
WEB_INPUTS := key modifiers text button pad axis mouse_button mouse_wheel unplug_pad release_all

# The machine's headers come last, for libraries alone. The workbench has up to twelve blocks at once,
# and they should fit in the 2 GiB that any browser gives.
WEB_FLAGS = --target=wasm32-wasi -std=gnu11 -D_GNU_SOURCE -I. -idirafter /usr/include -O2 \
    -DBLOCK_MIB=160 -DSCREEN_BLOCK_MIB=32 -DWITH_DIAGNOSTICS=1 -DWITH_SDL=0 -DWITH_NCURSES=0 -DWITH_PORTAUDIO=0 -DWITH_NET=0 -DIS_STATIC=1 \
    -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint -ffp-contract=off -fno-math-errno -fvisibility=hidden -ftls-model=local-exec
WEB_COMPILE = $(CLANG) $(WEB_FLAGS) $(WARNINGS)

$(BUILD)/obj/%.web.o: %.c
	$(call say,cc  )
	$(Q)$(WEB_COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/obj/made/%.web.o: $(BUILD)/made/%.c
	$(call say,cc  )
	$(Q)$(WEB_COMPILE) -MMD -MP -c $< -o $@

# Unless __wasm_call_ctors is exported, the linker wraps every export in a program's start and end.
WEB_LINK = $(CLANG) --target=wasm32-wasi -nostartfiles -Wl,--export=__wasm_call_ctors,--no-entry \
    -Wl,--import-undefined -Wl,--export-dynamic,--strip-all,--stack-first,-z,stack-size=1048576

ifndef WASM_FROM
$(BUILD)/web/core.wasm: $(WEB_OBJECTS)
	$(call say,link)
	$(Q)$(WEB_LINK) $^ -o $@ $(WEB_INPUTS:%=-Wl,--export=input_%)
endif

# A comment cannot end without < and >.
$(BUILD)/web/page.html: tools/web/page.html $(BUILD)/sdk/licences/game.txt
	$(call say,cat )
	$(Q){ cat $< && echo '<!--' && tr '<>' '()' < $(word 2,$^) && echo '-->'; } > $@

$(BUILD)/made/page.js: $(addprefix tools/web/,core.js engine.js system.js sound.js keys.js input.js touch.js pads.js menu.js guest.js page.js)
	$(call say,cat )
	$(Q)cat $^ > $@

# Every exported game would carry the comments. This goes by lines, so no string may span two.
$(BUILD)/web/page.js: $(BUILD)/made/page.js
	$(call say,sed )
	$(Q)sed -E '\,^ *//,d; \,^ */\*\*[^*]*\*/$$,d; \,^ */\*\*$$,,\,\*/$$,d' $< > $@

do-all: $(WEB_FILES)
