# The libraries that thumbc links, built for WebAssembly from Debian's sources, which .ci/setup unpacks in
# build/sources. Each has the files to compile and the settings that its own configuration would have found.

WASM_LIBRARIES := capstone jansson libmd pcre2 xz-utils zlib

capstone_FILES := *.c arch/ARM/*.c
capstone_SETTINGS := -DCAPSTONE_HAS_ARM -DCAPSTONE_USE_SYS_DYN_MEM

jansson_FILES := src/*.c
jansson_SETTINGS := -DHAVE_STDINT_H -DHAVE_UNISTD_H

libmd_FILES := src/sha2.c
libmd_SETTINGS := -include endian.h '-D__strong_alias(alias,name)=' -D'libmd_alias(alias,name)=' -D'libmd_strong_alias(alias,name)='

pcre2_FILES := $(patsubst %,src/pcre2_%.c,auto_possess chartables compile context error extuni find_bracket match \
    match_data newline ord2utf pattern_info script_run string_utils study substitute substring tables ucd valid_utf xclass)
pcre2_SETTINGS := -DHAVE_CONFIG_H -DHAVE_MEMMOVE -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE

xz_parts := api check common lz lzma rangecoder delta simple
xz-utils_FILES := $(patsubst %,src/liblzma/%.c,check/crc32_fast check/crc32_table common/alone_* common/common \
    common/filter_common common/filter_decoder common/filter_encoder lz/lz_* lzma/lzma_* lzma/fastpos_table \
    rangecoder/price_table)
xz-utils_SETTINGS := $(addprefix -DHAVE_,STDBOOL_H STDINT_H INTTYPES_H DECODER_LZMA1 ENCODER_LZMA1 MF_BT4 MF_HC3 MF_HC4) \
    -Ibuild/sources/xz-utils/src/common $(xz_parts:%=-Ibuild/sources/xz-utils/src/liblzma/%)

zlib_FILES := *.c
zlib_SETTINGS := -DHAVE_UNISTD_H

WASM_INCLUDES := $(addprefix -isystem build/sources/,capstone/include jansson/src libmd/include pcre2/src \
    xz-utils/src/liblzma/api zlib) -isystem build/wasm/include

# What configuring would have written. The headers that are copied hold nothing that depends on the processor.
build/wasm/configured:
	$(call STEP,configure) mkdir -p build/wasm/include && cp -r $(addprefix /usr/include/,jansson_config.h dwarf.h stb) build/wasm/include
	@cd build/sources/pcre2/src && cp config.h.generic config.h && cp pcre2.h.generic pcre2.h && \
	    cp pcre2_chartables.c.dist pcre2_chartables.c
	@touch build/wasm/include/jansson_private_config.h
	@touch $@

build/wasm/libraries/%.a: build/wasm/configured tools/web/libraries.mk
	$(call STEP,compile) rm -rf $@ $(@:.a=) && mkdir $(@:.a=) && for file in $(addprefix build/sources/$*/,$($*_FILES)); do \
	    $(WASM_CC) -Os -w -DNDEBUG $($*_SETTINGS) -c $$file -o $(@:.a=)/$$(basename $$file).o || exit; done && \
	    emar rcs $@ $(@:.a=)/*.o
