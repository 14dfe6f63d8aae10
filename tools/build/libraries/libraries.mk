# The libraries of workbench.html. They are Debian's sources of those that `cartty` is linked with,
# so that a file is read in the same way by both. `make SOURCES=DIR` takes them from DIR/PACKAGE.

SOURCES ?= $(BUILD)/sources
SOURCE_PACKAGES := zlib libpng1.6 libsndfile cjson expat libzstd libsodium
LIBRARIES_MADE := $(BUILD)/made/libraries
LIBRARIES_READY := $(LIBRARIES_MADE)/pnglibconf.h

# The sources are not there when this is read, so each library is compiled by one command.
zlib_FILES := adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c
libpng1.6_FILES := png.c pngerror.c pngget.c pngmem.c pngread.c pngrio.c pngrtran.c pngrutil.c pngset.c pngtrans.c
libsndfile_FILES := $$(ls src/*.c src/*/*.c | grep -vE 'test|/(new|windows|macos|ogg_pcm|ogg_speex)\.c')
libsndfile_FLAGS := -Isrc -I$(CURDIR)/tools/build/libraries/sndfile
cjson_FILES := cJSON.c
expat_FILES := $(addprefix expat/lib/,xmlparse.c xmlrole.c xmltok.c)
expat_FLAGS := -I$(CURDIR)/tools/build/libraries/expat
libzstd_FILES := lib/decompress/*.c $(addprefix lib/common/,entropy_common.c error_private.c fse_decompress.c xxhash.c zstd_common.c)
libzstd_FLAGS := -DZSTD_DISABLE_ASM -DZSTD_LEGACY_SUPPORT=0 -DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT -DZSTD_NO_INLINE
libsodium_FILES := $(addprefix src/libsodium/,sodium/codecs.c sodium/utils.c \
    $(addprefix crypto_generichash/blake2b/ref/,generichash_blake2b.c blake2b-ref.c blake2b-compress-ref.c))
libsodium_FLAGS := -Isrc/libsodium/include/sodium -DCONFIGURED -D_WASI_EMULATED_SIGNAL -DNATIVE_LITTLE_ENDIAN

LIBRARY_FLAGS = --target=wasm32-wasi -Os -w -D_GNU_SOURCE -mbulk-memory -msign-ext -mnontrapping-fptoint \
    -ffp-contract=off -fvisibility=hidden -ftls-model=local-exec
# These come before the machine's own headers.
LIBRARY_HEADERS := $(addprefix -isystem ,$(abspath $(LIBRARIES_MADE) $(addprefix $(SOURCES)/,zlib libpng1.6 libsndfile/include))) \
    -idirafter /usr/include/stb
LIBRARY_ARCHIVES := $(SOURCE_PACKAGES:%=$(LIBRARIES_MADE)/%.a) $(LIBRARIES_MADE)/stb_image.o

$(BUILD)/sources/fetched:
	@mkdir -p $(@D)
	$(Q)tools/build/source.sh $(foreach package,$(SOURCE_PACKAGES),$(package) $(@D)/$(package))
	@touch $@

# Without what needs setjmp or stdio.
$(LIBRARIES_READY): $(filter $(SOURCES)/%,$(BUILD)/sources/fetched)
	$(call say,sed )
	$(Q)sed -E '/define PNG_(SETJMP|SIMPLIFIED_[A-Z_]*|STDIO|CONSOLE_IO)_SUPPORTED/d' \
	    $(SOURCES)/libpng1.6/scripts/pnglibconf.h.prebuilt > $@

$(LIBRARIES_MADE)/%.a: $(LIBRARIES_READY) $(wildcard tools/build/libraries/*/*.h)
	$(call say,cc  )
	@rm -rf $@ $@.objects && mkdir $@.objects
	$(Q)cd $(SOURCES)/$* && for file in $($*_FILES); do \
	    $(CLANG) $(LIBRARY_FLAGS) $(LIBRARY_HEADERS) $($*_FLAGS) -c $$file -o $(abspath $@).objects/$$(echo $$file | tr / -).o || exit; done
	$(Q)llvm-ar rcsD $@ $@.objects/*.o && rm -r $@.objects

$(LIBRARIES_MADE)/stb_image.o: /usr/include/stb/stb_image.h
	$(call say,cc  )
	$(Q)$(CLANG) $(LIBRARY_FLAGS) -DSTB_IMAGE_IMPLEMENTATION -DSTBI_NO_STDIO -DSTBI_NO_THREAD_LOCALS -x c -c $< -o $@
