# Formatting, warnings, static analysis, and the direction of includes.

C_FILES := $(shell find kernel gfx term audio tools carts tests -name '*.[ch]')
CART_SOURCES := $(filter carts/%.c tests/fuzz/seed/%.c tests/kept/%.c tests/bench/carts/%.c tests/kit/carts/%.c,$(C_FILES))
NATIVE_SOURCES := $(filter-out $(CART_SOURCES),$(filter %.c,$(C_FILES)))
TIDY_STAMPS := $(patsubst %,$(BUILD)/tidy/%.ok,$(NATIVE_SOURCES) $(CART_SOURCES))
TIDY_INPUTS := .clang-tidy tests/.clang-tidy $(filter %.h,$(C_FILES))

$(patsubst %,$(BUILD)/tidy/%.ok,$(NATIVE_SOURCES)): $(BUILD)/tidy/%.ok: % $(TIDY_INPUTS)
	$(call say,tidy)
	$(Q)clang-tidy --quiet $< -- $(SOURCE_FLAGS) $(call library_flags,chafa) 2> $@.log || { cat $@.log; false; }
	@touch $@

# The packer makes a game's assets.h, so stand in for it with a constant for each name that is used.
$(patsubst %,$(BUILD)/tidy/%.ok,$(CART_SOURCES)): $(BUILD)/tidy/%.ok: % $(TIDY_INPUTS) $(SDK_HEADERS)
	$(call say,tidy)
	@mkdir -p $@.include
	@grep -ohE '\b(SPR|MAP|SND|FNT|DAT)_[A-Z0-9_]+' $< $(wildcard $(<D)/*.h) | sort -u | awk '{ print "#define", $$1, 256 + NR }' > $@.include/assets.h
	$(Q)clang-tidy --quiet $< -- $(CART_FLAGS) -I$@.include 2> $@.log || { cat $@.log; false; }
	$(Q)$(CLANG) $(CART_FLAGS) -I$@.include -Wall -Wextra -Werror -fsyntax-only $<
	@touch $@

.PHONY: do-lint do-format lint-text lint-warnings
do-lint: lint-text lint-warnings $(TIDY_STAMPS)
	@echo "lint: clean"

lint-text:
	$(Q)clang-format --dry-run --Werror $(C_FILES)
	$(Q)shellcheck .ci/run $(shell find tools tests -name '*.sh')
	$(Q)tools/build/check_includes.sh

lint-warnings:
	@+$(MAKE) BUILD=$(BUILD)/strict WERROR=1 CFLAGS=-O2 do-all

do-format:
	$(Q)clang-format -i $(C_FILES)
