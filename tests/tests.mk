# The tests, benchmarks, fuzzers and lint.

SUPPORT_SOURCES := $(wildcard tests/support/*.c)
FULL_TEST_SOURCES := $(wildcard tests/full/*.c)
TEST_SOURCES := $(wildcard $(addprefix tests/,$(addsuffix /*.c,core vm gfx cli term pack kit player dev share docs games)))
BENCH_SOURCES := $(wildcard tests/bench/*.c)
TEST_LIBS = $(call libraries,check vterm) $(PACK_LIBS) $(PLAYER_LIBS) -lutil
SANITIZE := -O1 -g1 -DSANITIZED -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

# Callbacks and partly filled structs are everywhere in tests.
TEST_FLAGS := -Wno-unused-parameter -Wno-missing-field-initializers
$(BUILD)/obj/tests/%.o: WARNINGS += $(TEST_FLAGS)

$(BUILD)/tests/run: $(call objects,$(TEST_SOURCES))
$(BUILD)/tests/run-full: $(call objects,$(FULL_TEST_SOURCES))
$(BUILD)/tests/run $(BUILD)/tests/run-full: $(call objects,$(SUPPORT_SOURCES)) $(PLAYER_OBJECTS) $(PACK_OBJECTS)
	$(call say,link)
	$(Q)$(LINK) $^ $(TEST_LIBS) -o $@

$(BUILD)/tests/%.so: tests/probes/%.c
	$(call say,cc  )
	$(Q)$(CC) -O2 -D_GNU_SOURCE -shared -fPIC $< -o $@

# Needs no library, so that it can be cross-built.
$(BUILD)/probes/check_blits: $(BUILD)/obj/tests/probes/check_blits.o $(CORE_OBJECTS)
	$(call say,link)
	$(Q)$(LINK) $^ -o $@

.PHONY: test-programs sanitized-programs do-test do-test-full
test-programs: do-all $(BUILD)/tests/run
	@:
sanitized-programs: $(BUILD)/web/core.wasm
	@+$(MAKE) WEB_CORE=$< BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' test-programs

PLAIN_ONLY := $(BUILD)/tests/stand_in_devices.so $(BUILD)/tests/count_allocations.so $(BUILD)/core.o

# The slowest come first. The heavy tests build and install in this tree, so they take turns.
LIGHT_RUNS := $(BUILD)/sanitized/tests/run:16 $(BUILD)/tests/run:16
HEAVY_RUNS := $(BUILD)/tests/run-full:1

do-test: test-programs sanitized-programs $(PLAIN_ONLY)
	@tests/run.sh $(JOBS) $(LIGHT_RUNS)

do-test-full: test-programs sanitized-programs $(PLAIN_ONLY) $(BUILD)/tests/run-full
	@tests/run.sh $(JOBS) $(HEAVY_RUNS) $(if $(filter 1,$(HEAVY_ONLY)),,$(LIGHT_RUNS))

$(BUILD)/bench/bench: $(call objects,$(BENCH_SOURCES) tests/fuzz/strain.c \
    $(addprefix tests/support/,fixture.c emulator.c pty.c block.c arcade.c)) \
    $(PLAYER_OBJECTS) $(PACK_OBJECTS)
	$(call say,link)
	$(Q)$(LINK) $^ $(call libraries,vterm chafa) $(PACK_LIBS) $(PLAYER_LIBS) -lutil -o $@

$(BUILD)/obj/tests/bench/terminal.o: OWN_FLAGS += $(call library_flags,chafa)

$(BUILD)/bench/scroller.cart: tests/bench/carts/scroller/main.c
$(BUILD)/bench/queries.cart: $(wildcard tests/bench/carts/queries/*)
$(BUILD)/bench/large.cart: $(wildcard tests/bench/carts/large/*)
$(BUILD)/bench/crowd.cart: tests/bench/carts/crowd/cart.ini $(shell find carts/swarm)
$(BUILD)/bench/%.cart: $(BUILD)/cartty $(SDK)
	$(call say,pack)
	$(Q)$(BUILD)/cartty pack tests/bench/carts/$* -o $@ > /dev/null

$(BUILD)/bench/kernels.wasm: tests/bench/kernels.c
	$(call say,cc  )
	$(Q)$(CLANG) $(CART_FLAGS) -c $< -o $@.o
	$(Q)$(CLANG) --target=wasm32-wasi -nostartfiles -Wl,--no-entry,--stack-first $@.o -o $@

$(BUILD)/bench/%.wasm: tests/bench/%.wat
	$(call say,wat )
	$(Q)wat2wasm $< -o $@

.PHONY: do-bench small-player
small-player:
	@+$(MAKE) BUILD=$(BUILD)/bench/small SDL=0 PORTAUDIO=0 do-player
	@strip $(BUILD)/bench/small/cartty-play -o $(BUILD)/bench/small-player

do-bench: $(addprefix $(BUILD)/bench/,bench kernels.wasm calls.wasm scroller.cart crowd.cart queries.cart large.cart) do-all small-player
	@$< $(PART)

# A file in tests/fuzz is a target if it has libFuzzer's entry point, and otherwise a helper of all.
# `make fuzz FUZZ='cart score'` runs only those.
FUZZ_SECONDS ?= 600
FUZZ_SOURCES := $(shell grep -l LLVMFuzzerTestOneInput tests/fuzz/*.c)
FUZZ_HELPERS := $(filter-out $(FUZZ_SOURCES),$(wildcard tests/fuzz/*.c)) tests/support/fixture.c
FUZZ_TARGETS := $(basename $(notdir $(FUZZ_SOURCES)))
FUZZ ?= $(FUZZ_TARGETS)

$(FUZZ_TARGETS:%=$(BUILD)/fuzz-%): $(BUILD)/fuzz-%: $(BUILD)/obj/tests/fuzz/%.o $(PLAYER_OBJECTS) \
    $(PACK_OBJECTS) $(call objects,$(FUZZ_HELPERS) tests/support/block.c)
	$(call say,link)
	$(Q)$(LINK) -fsanitize=fuzzer $^ $(PACK_LIBS) $(PLAYER_LIBS) -o $@

.PHONY: do-fuzz
do-fuzz: do-all
	@+$(MAKE) BUILD=$(BUILD)/fuzz CC=$(CLANG) CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
	    $(FUZZ:%=$(BUILD)/fuzz/fuzz-%)
	@tests/fuzz/run.sh $(BUILD) $(FUZZ_SECONDS) $(JOBS) $(FUZZ)

include tools/build/lint.mk
