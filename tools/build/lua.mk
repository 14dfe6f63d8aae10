# Lua for carts: the interpreter and its bindings as one WebAssembly module, the scripts that go with
# it, and what editors are told of the API. `make LUA_SOURCE=DIR` builds from another copy of Lua 5.4.

LUA_SOURCE ?= $(BUILD)/lua-source
LUA_FOLDER := $(BUILD)/sdk/lua
LUA_MADE := $(BUILD)/made/lua
LUA_SCRIPTS := $(call files,carts/sdk/lua/cartty,*.lua)
LUA_SOURCES := $(call files,carts/sdk/lua,*.c)
LUA_OBJECTS := $(patsubst carts/sdk/lua/%.c,$(BUILD)/obj/lua/%.wasm.o,$(LUA_SOURCES)) $(BUILD)/obj/lua/bindings.wasm.o
LUA_SDK := $(addprefix $(LUA_FOLDER)/,lua.wasm LICENSE definitions.lua api.tsv) $(LUA_SCRIPTS:carts/%=$(BUILD)/%)
LUA_FLAGS := -Icarts/sdk/lua -Icarts/sdk/src/ -isystem $(LUA_SOURCE)/src -isystem $(LUA_MADE) -ftls-model=local-exec
LUA_READY := $(LUA_MADE)/setjmp.h

# Lua's own limit on nested C calls needs 174 KiB. The first 4 KiB catch null pointers.
LUA_STACK_BYTES := 331776

$(BUILD)/lua-source/src/lua.h:
	$(Q)tools/build/source.sh lua5.4 $(BUILD)/lua-source
	@touch $@

# Lua asks for these two headers, and needs nothing from them here.
$(LUA_READY): $(LUA_SOURCE)/src/lua.h
	@mkdir -p $(@D) && touch $(@D)/lua5.4-deb-multiarch.h $@

LUA_API := $(filter %/host.h,$(SDK_HEADERS)) $(filter-out %/host.h,$(filter %/cartty.h $(BUILD)/sdk/include/cartty/%,$(SDK_HEADERS))) \
    carts/sdk/lua/forms.lua $(LUA_SCRIPTS)
LUA_TOOLS := $(wildcard tools/build/lua/*.lua)

# It is left alone when it comes out the same, so that editing a script compiles nothing.
$(LUA_MADE)/bindings.c: $(LUA_MADE)/bindings.new
	@cmp -s $< $@ || cp $< $@
$(LUA_MADE)/bindings.new: WHAT = bindings
$(LUA_FOLDER)/definitions.lua: WHAT = definitions
$(LUA_FOLDER)/api.tsv: WHAT = table
$(LUA_MADE)/bindings.new $(LUA_FOLDER)/definitions.lua $(LUA_FOLDER)/api.tsv: $(LUA_API) $(LUA_TOOLS)
	$(call say,lua )
	$(Q)lua5.4 tools/build/lua/make.lua $(WHAT) $(LUA_API) > $@

$(LUA_FOLDER)/cartty/%.lua: carts/sdk/lua/cartty/%.lua
	@mkdir -p $(@D)
	$(Q)cp $< $@

# The SDK's headers would refuse Lua the calls that interpreter.c takes away from it.
$(BUILD)/obj/lua/interpreter.wasm.o: carts/sdk/lua/interpreter.c carts/sdk/lua/port.h $(LUA_READY)
	$(call say,cc  )
	$(Q)$(CLANG) $(filter-out -isystem $(BUILD)/sdk/include,$(CART_FLAGS)) $(LUA_FLAGS) -c $< -o $@

LUA_HEADERS := $(SDK_HEADERS) $(call files,carts/sdk/src carts/sdk/lua,*.h) $(LUA_READY)
$(BUILD)/obj/lua/bindings.wasm.o: $(LUA_MADE)/bindings.c $(LUA_HEADERS)
	$(call say,cc  )
	$(Q)$(CLANG) $(CART_FLAGS) $(LUA_FLAGS) -Os -Wall $(if $(WERROR),-Werror) -c $< -o $@

$(BUILD)/obj/lua/%.wasm.o: carts/sdk/lua/%.c $(LUA_HEADERS)
	$(call say,cc  )
	$(Q)$(CLANG) $(CART_FLAGS) $(LUA_FLAGS) $(WARNINGS) -c $< -o $@

ifdef WASM_FROM
$(LUA_FOLDER)/lua.wasm $(LUA_FOLDER)/LICENSE: $(BUILD)/%: $(WASM_FROM)/%
	$(call say,copy)
	$(Q)cp $< $@
else
$(LUA_FOLDER)/LICENSE: $(LUA_SOURCE)/src/lua.h
	@mkdir -p $(@D)
	$(Q){ echo 'This game includes Lua, from https://www.lua.org.' && echo && \
	    sed -n '/^\* Copyright (C)/,/^\*\*\*/{/^\*\*\*/d;s/^\* \?//;p}' $<; } > $@

# The memory starts small and grows up to the cart's `ram`, so one module serves every game.
$(LUA_MADE)/linked.wasm: $(LUA_OBJECTS) $(BUILD)/sdk/libcartty.a
	$(call say,link)
	$(Q)$(CLANG) --target=wasm32-wasi -mexec-model=reactor $^ -o $@ -Wl,--stack-first,--fatal-warnings \
	    -Wl,-z,stack-size=$(LUA_STACK_BYTES),--export=cart_mailbox,--export=cart_lua_layout

$(LUA_FOLDER)/lua.wasm: $(LUA_MADE)/linked.wasm tools/build/lua/unwind.lua
	$(call say,lua )
	$(Q)wasm2wat $< -o $(LUA_MADE)/linked.wat
	$(Q)lua5.4 tools/build/lua/unwind.lua < $(LUA_MADE)/linked.wat > $(LUA_MADE)/lua.wat
	$(Q)wat2wasm $(LUA_MADE)/lua.wat -o $@
endif
