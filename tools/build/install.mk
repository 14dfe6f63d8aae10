# `make install`, `make uninstall` and `make dist`. The programs find the rest from their own place,
# so an installation can be moved.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*CARTTY_VERSION "\(.*\)"/\1/p' tools/player/run/options.h)

# The shell gets these through its environment, so that any character may be in them.
do-install uninstall: export TO = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
INSTALLED_FILES := bin/cartty bin/cartty-play share/man/man1/cartty.1 share/man/man1/cartty-play.1 \
    share/bash-completion/completions/cartty share/bash-completion/completions/cartty-play

# Only what we put there, since PREFIX=~/.local makes share/cartty the folder of the saves too.
define remove_installed
	@for file in $(INSTALLED_FILES); do rm -f "$$TO/$$file"; done
	@if [ -f "$$TO/share/cartty/installed.list" ]; then cd "$$TO/share" && \
	    while read -r path; do \
	        if [ -d "$$path" ]; then rmdir "$$path" 2> /dev/null || true; else rm -f "$$path"; fi; \
	    done < cartty/installed.list && rm cartty/installed.list && { rmdir cartty 2> /dev/null || true; }; fi
endef

.PHONY: do-install uninstall dist
do-install: do-all
	@rm -rf $(BUILD)/staged && mkdir -p $(addprefix $(BUILD)/staged/,cartty/carts doc/cartty)
	@cp -R $(addprefix $(BUILD)/,sdk templates web) $(BUILD)/staged/cartty
	@rm $(BUILD)/staged/cartty/templates/made
	@cp $(CARTS) $(BUILD)/staged/cartty/carts
	@cp -R README.md CHANGELOG.md LICENSE docs $(BUILD)/staged/doc/cartty
	@$(BUILD)/cartty-play --help | awk -f tools/install/manual.awk - tools/install/cartty.1 > $(BUILD)/staged/cartty.1
	$(remove_installed)
	@install -D -m 755 -t "$$TO/bin" $(BUILD)/cartty $(BUILD)/cartty-play
	@install -D -m 644 -t "$$TO/share/man/man1" $(BUILD)/staged/cartty.1
	@install -D -m 644 tools/install/cartty.bash "$$TO/share/bash-completion/completions/cartty"
	@ln -s cartty.1 "$$TO/share/man/man1/cartty-play.1"
	@ln -s cartty "$$TO/share/bash-completion/completions/cartty-play"
	@(cd $(BUILD)/staged && find cartty doc/cartty -depth ! -path cartty) > $(BUILD)/installed.list
	@while read -r path; do [ -d $(BUILD)/staged/"$$path" ] || \
	    install -D -m 644 $(BUILD)/staged/"$$path" "$$TO/share/$$path" || exit; done < $(BUILD)/installed.list
	@install -m 644 $(BUILD)/installed.list "$$TO/share/cartty"
	@rm -rf $(BUILD)/staged $(BUILD)/installed.list
	@echo "Installed in $$TO. Try: cartty run"

uninstall:
	$(remove_installed)
	@echo "Removed from $$TO. Saves were left."

# In a checkout, what git tracks; in an unpacked archive, what that held. The same files give the
# same bytes.
dist:
	@mkdir -p $(BUILD)
	@if [ -e .git ]; then git ls-files; else grep -vx MANIFEST MANIFEST; fi > $(BUILD)/MANIFEST
	@tar -c -I 'gzip -9n' -f $(BUILD)/cartty-$(VERSION).tar.gz --owner=0 --group=0 --numeric-owner \
	    --mode=go=rX,u+w --mtime=@$$(if [ -e .git ]; then git log -1 --format=%ct; else date -r MANIFEST +%s; fi) \
	    --transform='s,^,cartty-$(VERSION)/,S' -T $(BUILD)/MANIFEST -C $(BUILD) MANIFEST
	@echo $(BUILD)/cartty-$(VERSION).tar.gz
