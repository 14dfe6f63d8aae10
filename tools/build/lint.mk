# Formatting, warnings, static analysis, and the structure of the code.

SOURCE_FOLDERS := kernel gfx term audio tools carts tests
C_FILES := $(call files,$(SOURCE_FOLDERS),*.[ch])
CART_SOURCES := $(filter carts/%.c tests/fuzz/seed/%.c tests/kept/%.c tests/bench/carts/%.c tests/kit/carts/%.c,$(C_FILES))
PAGE_SOURCES := $(filter tools/web/% tools/os/web/% gfx/backend/web.c $(REWRITER_SOURCES),$(filter %.c,$(C_FILES)))
NATIVE_SOURCES := $(filter-out $(CART_SOURCES) $(PAGE_SOURCES),$(filter %.c,$(C_FILES)))

# The analyser follows the paths through a function until it has taken this many steps. Its own
# default, which `make test-release` uses, takes several times as long.
TIDY_STEPS ?= 10000
TIDY_FOLDER := $(BUILD)/tidy/$(TIDY_STEPS)
tidy_stamps = $(patsubst %,$(TIDY_FOLDER)/%.ok,$(1))
# interpreter.c is Lua's own source.
TIDY_STAMPS := $(call tidy_stamps,$(NATIVE_SOURCES) $(PAGE_SOURCES) $(filter-out %/lua/interpreter.c,$(CART_SOURCES)))

# $(call tidy,FLAGS). clang-tidy drops -MMD, so the list of headers is asked for through -Wp.
define tidy
	$(Q)clang-tidy --quiet $< -- $(1) -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_STEPS) \
	    -Wp,-dependency-file,$@.d,-MT,$@,-MP 2> $@.log || { cat $@.log; false; }
	@touch $@
endef

$(TIDY_STAMPS): .clang-tidy
$(filter $(TIDY_FOLDER)/tests/%,$(TIDY_STAMPS)): tests/.clang-tidy
-include $(wildcard $(TIDY_STAMPS:=.d))

$(call tidy_stamps,$(NATIVE_SOURCES)): $(TIDY_FOLDER)/%.ok: %
	$(call say,tidy)
	$(call tidy,$(SOURCE_FLAGS) $(CHAFA_FLAGS))

$(call tidy_stamps,$(PAGE_SOURCES)): $(TIDY_FOLDER)/%.ok: %
	$(call say,tidy)
	$(call tidy,$(WEB_FLAGS))

$(call tidy_stamps,$(LUA_SOURCES)): private CART_FLAGS += $(LUA_FLAGS)
$(call tidy_stamps,$(LUA_SOURCES)): $(LUA_READY)

# The packer makes a game's assets.h, so stand in for it with a constant for each name that is used.
$(call tidy_stamps,$(CART_SOURCES)): $(TIDY_FOLDER)/%.ok: % $(SDK_HEADERS)
	$(call say,tidy)
	@mkdir -p $@.include
	@grep -ohE '\b(SPR|MAP|SND|FNT|DAT)_[A-Z0-9_]+' $< $(wildcard $(<D)/*.h) | sort -u | awk '{ print "#define", $$1, 256 + NR }' > $@.include/assets.h
	$(Q)$(CLANG) $(CART_FLAGS) -I$@.include -Wall -Wextra -Werror -fsyntax-only $<
	$(call tidy,$(CART_FLAGS) -I$@.include)

.PHONY: do-lint do-format lint-text lint-lua lint-folders lint-page lint-build lint-symbols lint-tidy
do-lint: lint-text lint-lua lint-folders lint-page lint-build lint-tidy
	@echo "lint: clean"

lint-text:
	$(Q)clang-format --dry-run --Werror $(C_FILES)
	$(Q)shellcheck .ci/run $(call files,tools tests,*.sh) tools/install/cartty.bash $(wildcard tools/install/debian/*.post*)

# The table of the API tells luacheck what `ct` has.
lint-lua: $(LUA_FOLDER)/api.tsv
	$(Q)LUA_API=$< luacheck --quiet --config tools/build/lua/luacheck.lua $(call files,carts tools tests,*.lua)

lint-folders:
	$(Q)tools/build/structure/folders.sh $(C_FILES) $(call files,$(SOURCE_FOLDERS),*.def)

lint-page: $(BUILD)/made/page.js $(addprefix $(WORKBENCH_MADE)/,workbench.js worker.js)
	$(Q)for script in $^; do tools/build/check_page.sh $$script || exit; done

# A build that already has -Werror serves as it is, so CI compiles the programs once.
ifdef WERROR
lint-build: do-all lint-symbols
else
lint-build:
	@+$(MAKE) BUILD=$(BUILD)/strict WERROR=1 CFLAGS=-O2 lint-build
endif

lint-symbols: $(PLAYER_OBJECTS) $(PACK_OBJECTS) $(EDITOR_OBJECTS) $(CLI_OBJECTS) $(PLAY_MAIN)
	$(Q)tools/build/structure/symbols.sh $(BUILD)/obj $^

lint-tidy: $(TIDY_STAMPS)

do-format:
	$(Q)clang-format -i $(C_FILES)
