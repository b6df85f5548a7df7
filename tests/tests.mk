# The test targets. tests/run.sh says what a test is.

UNIT_TESTS := $(patsubst %.c,$(OUT)/%,$(sort $(wildcard tests/*/*_test.c)))
EMBEDDING_TEST := $(OUT)/tests/embedding/builds_test
FUZZERS := $(patsubst %.c,$(OUT)/%,$(sort $(wildcard tests/*/*_fuzzer.c)))
SANITIZER_FLAGS := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -DSANITIZED

.PHONY: test renode samples test-programs sanitized-test-programs fuzz fuzz-coverage fuzzers fuzzer-programs

test:
	@.ci/setup build test deb browser wasm
	@+$(SUBMAKE) test-programs npm-package web-site
	@+$(SUBMAKE) sanitized-test-programs
	@BUILDS='$(OUT) build/sanitized' tests/run.sh $(SUBJECTS)

# Images on Renode's models of the chips. Renode takes a gigabyte, so `make test` does without it.
renode:
	@.ci/setup build test renode
	@+$(SUBMAKE) all
	@THUMBC=$(OUT)/thumbc node tests/renode/renode.js

# Every code sample in the docs of pxt-microbit, on both micro:bits.
samples:
	@.ci/setup build test
	@+$(SUBMAKE) all
	@NODE_PATH=build/node_modules THUMBC=$(OUT)/thumbc node tests/microbit/samples.js

test-programs: $(OUT)/thumbc $(UNIT_TESTS)

# Built with clang, so that the tests also show that the host's compiler makes no difference.
sanitized-test-programs:
	@+$(MAKE) OUT=build/sanitized CC=clang CFLAGS='$(SANITIZER_FLAGS)' test-programs

# Compares thumbc with node on that many random programs, and leaves what fails in build/fuzz.
PROGRAMS ?= 20000
SEED ?= 1000
fuzz:
	@.ci/setup build test
	@+$(SUBMAKE) all
	@THUMBC=$(OUT)/thumbc NODE_PATH=build/node_modules node tests/fuzz/fuzz.js $(PROGRAMS) $(SEED)

# Lists the lines of the passes, the allocator and thumb/shrink that such programs never reach.
fuzz-coverage: PROGRAMS = 3000
fuzz-coverage:
	@.ci/setup build test
	@+$(SUBMAKE) OUT=build/coverage CC=gcc CFLAGS='-O0 --coverage' all
	@THUMBC=build/coverage/thumbc NODE_PATH=build/node_modules node tests/fuzz/coverage.js build/coverage $(PROGRAMS) $(SEED)

# Builds each tests/SUBJECT/NAME_fuzzer.c with libFuzzer, and runs the targets.
SECONDS ?= 900
TARGETS ?= source check project script hex uf2 elf saved extension object settings
fuzzers:
	@.ci/setup build test
	@+$(SUBMAKE) all
	@+$(SUBMAKE) OUT=build/fuzzing CC=clang CFLAGS='$(SANITIZER_FLAGS) -fsanitize=fuzzer-no-link' \
	    LDFLAGS=-fsanitize=fuzzer fuzzer-programs
	@tests/fuzzers.sh $(SECONDS) $(TARGETS)

fuzzer-programs: $(FUZZERS)

$(filter-out $(EMBEDDING_TEST),$(UNIT_TESTS)) $(FUZZERS): $(OUT)/%: $(OUT)/host/%.o $(OUT)/host.a
	$(LINK)

$(EMBEDDING_TEST): $(OUT)/%: $(OUT)/host/%.o $(OUT)/libthumbc.a
	$(call STEP,link) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARY_NEEDS) -o $@

-include $(wildcard $(OUT)/host/tests/*/*.d)
