# The tests, benchmarks, fuzzers and lint.

SUPPORT_SOURCES := $(call files,tests/support,*.c)
FULL_TEST_SOURCES := $(call files,tests/full,*.c)
# Every other folder holds light tests, and folders named carts hold their data.
TEST_FOLDERS := $(filter-out $(addprefix tests/,support/ full/ bench/ fuzz/ kept/ probes/),$(wildcard tests/*/))
TEST_SOURCES := $(sort $(shell find $(TEST_FOLDERS) -name carts -prune -o -name '*.c' -print))
BENCH_SOURCES := $(wildcard tests/bench/*.c)
TEST_LIBS = $(call libraries,check vterm $(PLAYER_LIBRARIES)) $(PACK_LIBS) $(PLAYER_LIBS) -lutil
SANITIZE := -O1 -g1 -DSANITIZED -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

# Callbacks and partly filled structs are everywhere in tests.
TEST_FLAGS := -Wno-unused-parameter -Wno-missing-field-initializers
$(BUILD)/obj/tests/%.o: WARNINGS += $(TEST_FLAGS)

$(BUILD)/tests/run: $(call objects,$(TEST_SOURCES))
$(BUILD)/tests/run-full: $(call objects,$(FULL_TEST_SOURCES))
$(BUILD)/tests/run $(BUILD)/tests/run-full: $(call objects,$(SUPPORT_SOURCES)) $(PLAYER_OBJECTS) $(PACK_OBJECTS) $(EDITOR_OBJECTS)
	$(call say,link)
	$(Q)$(LINK) $^ $(TEST_LIBS) -o $@

$(BUILD)/tests/%.so: tests/probes/%.c
	$(call say,cc  )
	$(Q)$(CC) -O2 -D_GNU_SOURCE -shared -fPIC $< -o $@

# Needs no library, so that it can be cross-built.
$(BUILD)/probes/check_blits: $(BUILD)/obj/tests/probes/check_blits.o $(CORE_OBJECTS)
	$(call say,link)
	$(Q)$(LINK) $^ -o $@

COMPARE_SOURCES := $(addprefix tests/support/engines/,compare.c dice.c random_drill.c random_mixture.c random_module.c)
ENGINE_CHECK_SOURCES := $(COMPARE_SOURCES) tests/support/engines/spec.c \
    $(filter kernel/base/% kernel/vm/%,$(CORE_SOURCES))

$(BUILD)/probes/check_engine: $(call objects,$(ENGINE_CHECK_SOURCES))
$(BUILD)/probes/run_workload: $(call objects,tests/bench/kernels.c $(filter kernel/base/% kernel/vm/%,$(CORE_SOURCES)))
$(BUILD)/probes/check_engine $(BUILD)/probes/run_workload: $(BUILD)/probes/%: $(BUILD)/obj/tests/probes/%.o \
    $(call objects,tools/os/posix/memory.c)
	$(call say,link)
	$(Q)$(LINK) $^ -o $@

$(BUILD)/obj/tests/%.web.o: WARNINGS += $(TEST_FLAGS)
# The suite maps thousands of blocks, so it needs the workbench's memory, which is used again.
$(BUILD)/probes/check_rewriter.wasm: $(call web_objects,tests/probes/check_rewriter.c tools/os/web/workbench/memory.c \
    $(ENGINE_CHECK_SOURCES) $(REWRITER_SOURCES) $(filter gfx/%,$(CORE_SOURCES)))
	$(call say,link)
	$(Q)$(WEB_LINK) $^ -o $@

# What tests need of the plain build, even when they run in the sanitized one.
PLAIN_PARTS := do-all $(BUILD)/tests/stand_in_devices.so $(BUILD)/tests/count_allocations.so $(BUILD)/core.o

# Sanitizers make GCC warn of what cannot happen, so that build never has -Werror.
SANITIZED_MAKE = $(MAKE) BUILD=$(BUILD)/sanitized WASM_FROM=$(BUILD) CFLAGS='$(SANITIZE)' WERROR=
SANITIZED_TESTS := $(BUILD)/sanitized/tests/run
LIGHT_TESTS := $(if $(filter 1,$(SANITIZERS)),$(SANITIZED_TESTS),$(BUILD)/tests/run)
FULL_TESTS := $(if $(filter 1,$(HEAVY_ONLY)),,$(LIGHT_TESTS)) $(BUILD)/tests/run-full
RELEASE_TESTS := $(BUILD)/tests/run $(SANITIZED_TESTS) $(BUILD)/tests/run-full

ENGINE_CHECKS := $(addprefix $(BUILD)/probes/,check_engine check_rewriter.wasm)

.PHONY: $(SANITIZED_TESTS) do-test do-test-full do-test-release
$(SANITIZED_TESTS): $(BUILD)/web/core.wasm $(BUILD)/sdk/libcartty.a
	@+$(SANITIZED_MAKE) do-all $@

do-test: $(PLAIN_PARTS) $(LIGHT_TESTS)
	@tests/run.sh $(JOBS) $(LIGHT_TESTS)

# The heavy tests mash buttons in the sanitized player.
do-test-full: $(PLAIN_PARTS) $(BUILD)/web/workbench.html $(ENGINE_CHECKS) $(FULL_TESTS) $(SANITIZED_TESTS)
	@tests/run.sh $(JOBS) $(FULL_TESTS)

# Every stage runs, whatever became of the others. 225000 steps are the analyser's own default.
do-test-release: $(PLAIN_PARTS) $(BUILD)/web/workbench.html $(ENGINE_CHECKS) $(RELEASE_TESTS)
	@+failed=; \
	$(MAKE) -k do-lint TIDY_STEPS=225000 || failed="$$failed lint"; \
	$(MAKE) do-fuzz FUZZ_SECONDS=30 || failed="$$failed fuzz"; \
	CI=1 CARTTY_TEST_RELEASE=1 tests/run.sh $(JOBS) $(RELEASE_TESTS) || failed="$$failed tests"; \
	[ -z "$$failed" ] || { echo "FAILED stages:$$failed"; false; }

$(BUILD)/bench/bench: $(call objects,$(BENCH_SOURCES) tests/fuzz/support/strain.c \
    $(addprefix tests/support/,fixture.c emulator.c pty.c block.c arcade.c shell.c browser.c net/simulation.c)) \
    $(PLAYER_OBJECTS) $(PACK_OBJECTS) $(EDITOR_OBJECTS)
	$(call say,link)
	$(Q)$(LINK) $^ $(call libraries,check vterm chafa $(PLAYER_LIBRARIES)) $(PACK_LIBS) $(PLAYER_LIBS) -lutil -o $@

CHAFA_FLAGS := $(call library_flags,chafa)
$(BUILD)/obj/tests/bench/terminal.o: OWN_FLAGS += $(CHAFA_FLAGS)
# Otherwise ncurses's variables move into the program, where the player's dlsym does not look.
$(call objects,tests/bench/terminal.c tests/bench/terminal_games.c): OWN_FLAGS += -fPIC

$(BUILD)/bench/scroller.cart: tests/bench/carts/scroller/main.c
$(BUILD)/bench/queries.cart: $(wildcard tests/bench/carts/queries/*)
$(BUILD)/bench/lights.cart: $(wildcard tests/bench/carts/lights/*.* tests/bench/carts/lights/assets/*)
$(BUILD)/bench/large.cart: $(wildcard tests/bench/carts/large/*)
$(BUILD)/bench/crowd.cart: tests/bench/carts/crowd/cart.ini $(shell find carts/swarm)
$(BUILD)/bench/empty.cart: tests/bench/carts/empty/main.lua
$(BUILD)/bench/tables.cart: $(shell find tests/bench/carts/tables -type f)
$(BUILD)/bench/workloads.cart: $(wildcard tests/bench/carts/workloads/*) tests/bench/kernels.c tests/bench/workloads.def
$(BUILD)/bench/%.cart: $(BUILD)/cartty $(SDK)
	$(call say,pack)
	$(Q)$(BUILD)/cartty pack tests/bench/carts/$* -o $@ > /dev/null

$(BUILD)/bench/kernels.wasm: tests/bench/kernels.c
	$(call say,cc  )
	$(Q)$(CLANG) $(CART_FLAGS) -c $< -o $@.o
	$(Q)$(CLANG) --target=wasm32-wasi -nostartfiles -Wl,--no-entry,--stack-first $@.o -o $@ \
	    -Wl,--initial-memory=1048576,--max-memory=1048576

$(BUILD)/bench/%.wasm: tests/bench/%.wat
	$(call say,wat )
	$(Q)wat2wasm $< -o $@

.PHONY: do-bench small-player aarch64-workloads
aarch64-workloads:
	@+$(MAKE) BUILD=$(BUILD)/bench/aarch64 CC=aarch64-linux-gnu-gcc STATIC=1 CPPFLAGS='-idirafter /usr/include' \
	    $(BUILD)/bench/aarch64/probes/run_workload

small-player:
	@+$(MAKE) BUILD=$(BUILD)/bench/small SDL=0 PORTAUDIO=0 do-player
	@strip $(BUILD)/bench/small/cartty-play -o $(BUILD)/bench/small-player

do-bench: $(addprefix $(BUILD)/bench/,bench kernels.wasm calls.wasm scroller.cart crowd.cart queries.cart lights.cart large.cart empty.cart tables.cart \
    workloads.cart) do-all $(BUILD)/web/workbench.html small-player aarch64-workloads
	@$< $(PART)

# Each file in tests/fuzz is a target. `make fuzz FUZZ='cart score'` runs only those.
FUZZ_SECONDS ?= 600
FUZZ_TARGETS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_HELPERS := $(wildcard tests/fuzz/support/*.c) tests/support/fixture.c tests/support/block.c $(COMPARE_SOURCES)
FUZZ ?= $(FUZZ_TARGETS)
LIBFUZZER = $(if $(IS_GCC),$(shell $(CLANG) -print-file-name=libclang_rt.fuzzer-$$(uname -m).a) -lstdc++,-fsanitize=fuzzer)

$(FUZZ_TARGETS:%=$(BUILD)/fuzz-%): $(BUILD)/fuzz-%: $(BUILD)/obj/tests/fuzz/%.o $(PLAYER_OBJECTS) \
    $(PACK_OBJECTS) $(call objects,$(FUZZ_HELPERS))
	$(call say,link)
	$(Q)$(LINK) $^ $(LIBFUZZER) $(PACK_LIBS) $(PLAYER_LIBS) -o $@

$(BUILD)/fuzz-net_game: $(call objects,tests/support/net/simulation.c)
$(BUILD)/fuzz-net_links: $(call objects,tools/cli/gateway_request.c)

# Playing only the seeds needs no coverage, so the tests' sanitized objects serve.
ifeq ($(FUZZ_SECONDS),0)
FUZZERS := $(BUILD)/sanitized
FUZZERS_MAKE = $(SANITIZED_MAKE)
else
FUZZERS := $(BUILD)/fuzz
FUZZERS_MAKE = $(MAKE) BUILD=$(FUZZERS) CC=$(CLANG) CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' WERROR=
endif

.PHONY: do-fuzz
do-fuzz: do-all
	@+$(FUZZERS_MAKE) $(FUZZ:%=$(FUZZERS)/fuzz-%)
	@FUZZERS=$(FUZZERS) tests/fuzz/run.sh $(BUILD) $(FUZZ_SECONDS) $(JOBS) $(FUZZ)

include tools/build/lint.mk
