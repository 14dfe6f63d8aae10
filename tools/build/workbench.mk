# workbench.html: the editors, the player and the packer as one module, the parts that they find
# beside them as a zip, and the page's scripts.

include tools/build/libraries/libraries.mk

WORKBENCH_SOURCES := $(filter-out tools/web/core.c tools/os/web/file.c tools/os/web/memory.c tools/player/shared/% gfx/backend/web.c,$(WEB_SOURCES)) \
    $(call files,tools/web/workbench tools/os/web/workbench tools/workbench tools/player/capture tools/player/menu,*.c) \
    $(filter-out %/font.c %/tracker.c tools/pack/languages/c/%,$(PACK_SOURCES)) tools/pack/languages/c/symbols.c \
    $(filter-out %/display.c %/together.c %/together_page.c,$(wildcard tools/player/run/*.c)) \
    $(addprefix tools/cli/,commands.c new.c pack.c export.c export_web.c) tools/player/input/controls.c \
    gfx/png.c tools/os/print.c tools/text/arguments.c tools/build/sodium_misuse.c $(BUILD)/made/desk_font.c
WORKBENCH_OBJECTS := $(call web_objects,$(WORKBENCH_SOURCES))
WORKBENCH_MADE := $(BUILD)/made/workbench
WORKBENCH_IMPORTERS := tools/os/web/page.h tools/os/web/workbench/script.h tools/web/workbench/screen.h kernel/vm/rewrite/rewriter.h

$(filter-out $(WEB_OBJECTS),$(WORKBENCH_OBJECTS)): private WEB_FLAGS += $(LIBRARY_HEADERS)
$(filter-out $(WEB_OBJECTS),$(WORKBENCH_OBJECTS)): | $(LIBRARIES_READY)

# Anything else that is missing stops the link.
$(WORKBENCH_MADE)/imports: $(WORKBENCH_IMPORTERS)
	@mkdir -p $(@D)
	$(Q)grep -ohE '\bpage_[a-z_]+' $^ | sort -u > $@

$(WORKBENCH_MADE)/workbench.wasm: $(WORKBENCH_OBJECTS) $(LIBRARY_ARCHIVES) $(WORKBENCH_MADE)/imports
	$(call say,link)
	$(Q)$(filter-out %--import-undefined,$(WEB_LINK)) $(filter %.o %.a,$^) -o $@ $(WEB_INPUTS:%=-Wl,--export=input_%) \
	    -Wl,--fatal-warnings,--export=malloc,--export=free,--allow-undefined-file=$(WORKBENCH_MADE)/imports

WORKBENCH_SHARED_SCRIPTS := $(addprefix tools/web/,core.js workbench/tree.js workbench/system.js)
$(WORKBENCH_MADE)/worker.js: $(WORKBENCH_SHARED_SCRIPTS) tools/web/workbench/worker.js
$(WORKBENCH_MADE)/workbench.js: $(WORKBENCH_SHARED_SCRIPTS) $(addprefix tools/web/,engine.js sound.js keys.js pads.js) \
    $(addprefix tools/web/workbench/,reruns.js zip.js stores.js keeping.js games.js screen.js input.js home.js desk.js start.js)
$(WORKBENCH_MADE)/worker.js $(WORKBENCH_MADE)/workbench.js:
	$(call say,cat )
	$(Q){ echo '"use strict";' && cat $^; } > $@

$(BUILD)/web/workbench.html: tools/build/workbench.sh tools/web/workbench/workbench.html $(SDK) $(TEMPLATES) $(WEB_FILES) \
    $(addprefix $(WORKBENCH_MADE)/,workbench.wasm worker.js workbench.js)
	$(call say,make)
	$(Q)$< $(BUILD) $(addprefix $(SOURCES)/,$(SOURCE_PACKAGES)) > $@

.PHONY: do-workbench
do-workbench: $(BUILD)/web/workbench.html
	@echo "Open $(abspath $<) in a browser."
