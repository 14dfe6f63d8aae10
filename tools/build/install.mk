# `make install`, `make uninstall`, `make deb` and `make dist`. The programs find the rest from their
# own place, so an installation can be moved.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*CARTTY_VERSION "\(.*\)"/\1/p' tools/player/run/options.h)

# The shell gets these through its environment, so that any character may be in them.
do-install uninstall: export TO = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
INSTALLED_FILES := bin/cartty bin/cartty-play share/man/man1/cartty.1 share/man/man1/cartty-play.1 \
    share/bash-completion/completions/cartty share/bash-completion/completions/cartty-play \
    share/applications/cartty-play.desktop share/mime/packages/cartty.xml share/icons/hicolor/scalable/apps/cartty.svg

# Only what we put there, since PREFIX=~/.local makes share/cartty the folder of the saves too.
define remove_installed
	@for file in $(INSTALLED_FILES); do rm -f "$$TO/$$file"; done
	@if [ -f "$$TO/share/cartty/installed.list" ]; then cd "$$TO/share" && \
	    while read -r path; do \
	        if [ -d "$$path" ]; then rmdir "$$path" 2> /dev/null || true; else rm -f "$$path"; fi; \
	    done < cartty/installed.list && rm cartty/installed.list && { rmdir cartty 2> /dev/null || true; }; fi
endef

# A desktop reads only its caches. A machine without one lacks these programs, and needs no caches.
define tell_desktop
	@if [ -z "$(DESTDIR)" ] && $(1); then umask 022; \
	    update-mime-database "$$TO/share/mime"; update-desktop-database "$$TO/share/applications"; \
	    touch -c "$$TO/share/icons/hicolor"; fi > /dev/null 2>&1
endef

.PHONY: do-install uninstall do-deb dist
do-install: do-all $(BUILD)/web/workbench.html
	@tools/install/stage.sh $(BUILD) $(BUILD)/staged
	@(cd $(BUILD)/staged/share && find cartty doc/cartty -depth ! -path cartty) > $(BUILD)/installed.list
	@install -m 644 $(BUILD)/installed.list $(BUILD)/staged/share/cartty
	$(remove_installed)
	@(cd $(BUILD)/staged && find . ! -type d) | while read -r path; do \
	    (umask 022 && mkdir -p "$$TO/$${path%/*}") && \
	    cp -P --preserve=mode --remove-destination $(BUILD)/staged/"$$path" "$$TO/$$path" || exit; done
	@rm -rf $(BUILD)/staged $(BUILD)/installed.list
	$(call tell_desktop,true)
	@echo "Installed in $$TO. Try: cartty run"

uninstall:
	$(remove_installed)
	$(call tell_desktop,[ -f "$$TO/share/mime/mime.cache" ])
	@echo "Removed from $$TO. Saves were left."

# The boards' packages go in a folder of their own, so that build/*.deb can be installed together.
BOARDS ?= $(filter-out $(shell dpkg --print-architecture),arm64 armhf)
BOARD_arm64 := CC=aarch64-linux-gnu-gcc
BOARD_armhf := CC=arm-linux-gnueabihf-gcc CFLAGS='$(CFLAGS) -mfpu=neon'

board-%:
	@+$(MAKE) BUILD=$(BUILD)/boards/$* $(or $(BOARD_$*),$(error BOARDS may name arm64 and armhf, but not $*)) player

# One board at a time, since each may install its compiler.
do-deb: do-all $(BUILD)/web/workbench.html
	@tools/install/deb.sh $(BUILD) $(BUILD)
	@+for board in $(BOARDS); do $(MAKE) board-$$board && \
	    tools/install/deb.sh $(BUILD) $(BUILD)/boards $$board $(BUILD)/boards/$$board || exit; done
	@echo "To install: sudo apt install $(addprefix $(if $(filter /%,$(BUILD)),,./)$(BUILD)/,cartty_*.deb cartty-player_*.deb)"

# In a checkout, what git tracks; in an unpacked archive, what that held. The same files give the
# same bytes.
dist:
	@mkdir -p $(BUILD)
	@if [ -e .git ]; then git ls-files; else grep -vx MANIFEST MANIFEST; fi > $(BUILD)/MANIFEST
	@tar -c -I 'gzip -9n' -f $(BUILD)/cartty-$(VERSION).tar.gz --owner=0 --group=0 --numeric-owner \
	    --mode=go=rX,u+w --mtime=@$$(tools/install/date.sh) \
	    --transform='s,^,cartty-$(VERSION)/,S' -T $(BUILD)/MANIFEST -C $(BUILD) MANIFEST
	@echo $(BUILD)/cartty-$(VERSION).tar.gz
