# Builds thumbc. Everything is written under build/.
#
#   make          build/thumbc
#   make run      install what is missing, build, then compile and run an example
#   make test     install what is missing, build, then run every test
#   make install  copy thumbc and its manual page under DESTDIR and PREFIX (/usr/local); `make uninstall` removes them
#   make deb      build/thumbc_VERSION_ARCHITECTURE.deb
#
# docs/development.md has the targets for work on thumbc itself: lint, format, bench and the fuzzers.

# Where host code goes, so that builds with other flags can sit side by side.
OUT ?= build
CFLAGS ?= -O2 -g
HOST_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -Wall -Wextra -Werror -I. -pthread
# What libthumbc.a needs, and what the rest does.
LIBRARY_NEEDS := -ljansson -lpcre2-8 -llzma -lm
SHARED_LIBRARIES := $(LIBRARY_NEEDS) -lpng -lgif -lz -lmd -pthread

MAKEFLAGS += --no-builtin-rules --no-print-directory
# No target downloads anything through thumbc, or depends on what the user's own runs of it have.
export THUMBC_OFFLINE := 1
export THUMBC_CACHE := $(CURDIR)/build/cache
.DELETE_ON_ERROR:
.PHONY: all run install uninstall deb clean FORCE

# One short line per step; `make V=1` shows the commands.
STEP = @mkdir -p $(@D); $(if $(V),set -x;,echo '  $1 $@';)

all: $(OUT)/thumbc

include runtime/runtime.mk

HOST_SOURCES := $(filter-out tools/host/wasm/%,$(sort $(shell find compiler thumb tools -name '*.c')))
MAIN_OBJECT := $(OUT)/host/tools/cli/main.o
HOST_OBJECTS := $(filter-out $(MAIN_OBJECT),$(HOST_SOURCES:%.c=$(OUT)/host/%.o)) $(OUT)/host/build/embedded.o
EMBEDDED_FILES := $(sort $(wildcard runtime/lib/*.ts tools/reports/page/* runtime/extension/include/*.h \
    runtime/extension/include/*/*.h)) $(RUNTIME_OBJECTS)

# Loading Unicorn and Capstone as shared libraries takes 15 ms, as long as compiling a small program does.
LINK = $(call STEP,link) $(CC) $(CFLAGS) $(LDFLAGS) -no-pie $^ -l:libunicorn.a -l:libcapstone.a $(SHARED_LIBRARIES) -o $@

$(OUT)/thumbc: $(MAIN_OBJECT) $(OUT)/host.a
	$(LINK)

# One object that holds what thumbc.h's functions reach, with every other name hidden.
$(OUT)/libthumbc.a: $(OUT)/host.a
	$(call STEP,archive) $(LD) -r -u thumbc_new $< -o $(OUT)/thumbc.o && \
	    objcopy --wildcard --keep-global-symbol='thumbc_*' $(OUT)/thumbc.o && rm -f $@ && $(AR) rcs $@ $(OUT)/thumbc.o

$(OUT)/host.a: $(HOST_OBJECTS) build/sources.list
	$(call STEP,archive) rm -f $@ && $(AR) rcsT $@ $(HOST_OBJECTS)

$(OUT)/host/%.o: %.c
	$(call STEP,compile) $(CC) $(HOST_FLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

build/embedded.c: thumb/library/embed.sh $(EMBEDDED_FILES) build/sources.list
	$(call STEP,embed) $< $(EMBEDDED_FILES) > $@

# Rewritten only when a file comes or goes, so that a deleted file leaves the build too.
build/sources.list: FORCE
	@mkdir -p $(@D); list='$(HOST_SOURCES) $(RUNTIME_SOURCES) $(EMBEDDED_FILES)'; \
	    echo "$$list" | cmp -s - $@ || echo "$$list" > $@

# A job per core, unless the caller chose a number.
SUBMAKE = $(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
EXAMPLE ?= examples/hello.ts

run:
	@.ci/setup build
	@+$(SUBMAKE) all
	$(OUT)/thumbc build $(EXAMPLE) -o build/example.hex
	$(OUT)/thumbc run build/example.hex

PREFIX ?= /usr/local

$(OUT)/thumbc.1: $(OUT)/thumbc
	$(call STEP,write) $< help manual > $@

install: $(OUT)/thumbc $(OUT)/thumbc.1
	install -D -s $(OUT)/thumbc "$(DESTDIR)$(PREFIX)/bin/thumbc"
	install -D -m 644 $(OUT)/thumbc.1 "$(DESTDIR)$(PREFIX)/share/man/man1/thumbc.1"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/thumbc" "$(DESTDIR)$(PREFIX)/share/man/man1/thumbc.1"

deb:
	@.ci/setup build deb
	@rm -rf build/deb
	@+$(SUBMAKE) install DESTDIR=build/deb PREFIX=/usr
	@.ci/package build/deb build

clean:
	rm -rf build

include tests/tests.mk tests/bench/bench.mk tests/survey/survey.mk tools/web/web.mk .ci/lint.mk

-include $(HOST_OBJECTS:.o=.d) $(MAIN_OBJECT:.o=.d)
