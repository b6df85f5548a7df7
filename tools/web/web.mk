# The WebAssembly build, and the two things made of it: `make npm` and `make web`.

include tools/web/libraries.mk

# emcc is a wrapper that takes longer to start than most files take to compile, so it is only asked for its flags.
WASM_CC = $(eval WASM_CC := $(filter ccache,$(CC)) clang $(shell emcc --cflags) $(WASM_INCLUDES))$(WASM_CC)

# The linker takes from this archive only what tools/host/wasm has not replaced, which leaves out all use of the emulator.
WASM_PORTABLE := $(filter-out thumb/emulator/% tools/host/posix/% tools/test/% tools/cli/play.c,$(HOST_SOURCES)) build/embedded.c
WASM_HOST := $(patsubst %.c,build/wasm/%.o,$(wildcard tools/host/wasm/*.c))
WASM_OBJECTS := $(WASM_PORTABLE:%.c=build/wasm/%.o)
WASM_SETTINGS := MODULARIZE EXPORT_ES6 ENVIRONMENT=web FILESYSTEM=0 INVOKE_RUN=0 ASSERTIONS=0 WASM_BIGINT \
    EXPORTED_RUNTIME_METHODS=callMain TOTAL_STACK=64MB INITIAL_MEMORY=96MB ALLOW_MEMORY_GROWTH
VERSION = $(shell sed -n 's/^.define THUMBC_VERSION "\(.*\)"/\1/p' thumb/library/thumbc.h)
WEB_EXAMPLES := examples/microbit/heart.ts examples/bricks examples/platformer
PORT ?= 8000

.PHONY: npm web serve npm-package web-site

npm:
	@.ci/setup build wasm
	@+$(SUBMAKE) npm-package

web:
	@.ci/setup build wasm
	@+$(SUBMAKE) web-site

serve: web
	python3 -m http.server $(PORT) --bind 127.0.0.1 --directory build/web

build/wasm/%.o: %.c build/wasm/configured
	$(call STEP,compile) $(WASM_CC) $(filter-out -pthread,$(HOST_FLAGS)) -O2 -MMD -MP -c $< -o $@

build/wasm/thumbc.a: $(WASM_OBJECTS) build/sources.list
	$(call STEP,archive) rm -f $@ && emar rcsT $@ $(WASM_OBJECTS)

build/wasm/thumbc.js: $(WASM_HOST) build/wasm/thumbc.a $(WASM_LIBRARIES:%=build/wasm/libraries/%.a)
	$(call STEP,link) emcc -O1 $(WASM_SETTINGS:%=-s%) $^ -o $@

build/wasm/NOTICES.txt: LICENSE build/wasm/configured
	$(call STEP,write) for file in LICENSE $(WASM_LIBRARIES:%=build/sources/%/debian/copyright) \
	    $(patsubst %,/usr/share/doc/%/copyright,libstb-dev emscripten picolibc-arm-none-eabi gcc-arm-none-eabi); do \
	    echo "===== $$(echo $$file | sed -E 's,/(debian/)?copyright,,; s,.*/,,; s,LICENSE,thumbc,')"; cat $$file || exit; done > $@

# Empties the folder $1, and gives it what both products hold and the files $2 of tools/web.
assemble = rm -rf $1 && mkdir -p $1 && cp -r $(addprefix tools/web/,shared $2) build/wasm/NOTICES.txt $1 && \
    cp build/wasm/thumbc.js build/wasm/thumbc.wasm $1/shared

web-site: build/wasm/thumbc.js build/wasm/NOTICES.txt
	@echo '  write build/web'; $(call assemble,build/web,index.html services.json page) && \
	    cp -r --parents $(WEB_EXAMPLES) build/web && rm build/web/shared/*.d.ts

npm-package: build/wasm/thumbc.js build/wasm/NOTICES.txt
	@echo '  write build/thumbc-$(VERSION).tgz'; $(call assemble,build/npm,package.json README.md node) && \
	    cp LICENSE build/npm && mkdir build/npm/node_modules && cp -rL build/node_modules/undici build/npm/node_modules && \
	    cd build/npm && npm pkg set version=$(VERSION) && npm pack --offline --loglevel=error --pack-destination .. >/dev/null

-include $(WASM_OBJECTS:.o=.d) $(WASM_HOST:.o=.d)
