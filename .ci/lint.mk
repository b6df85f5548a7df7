# `make lint`: the formatter, the linters and the type checkers. A C file is linted again only when it or a header of
# its has changed, so `make build/lint/compiler/ir/ssa.c.tidy` checks just one.

project_files = $(sort $(shell find .ci compiler runtime tests thumb tools -type f -name '$1'))
C_FILES := $(call project_files,*.[ch])
SHELL_SCRIPTS := .ci/layers .ci/package .ci/run .ci/setup $(call project_files,*.sh)
SCRIPT_TOOLS := build/lint/node_modules/.bin
TIDY_STAMPS := $(patsubst %,build/lint/%.tidy,$(filter %.c,$(C_FILES)))

.PHONY: lint lint-all lint-format lint-layers lint-scripts format

lint:
	@.ci/setup build lint wasm
	@+$(SUBMAKE) --keep-going --output-sync lint-all

lint-all: lint-format lint-layers lint-scripts $(TIDY_STAMPS)

format:
	@clang-format -i $(C_FILES)

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-layers:
	@.ci/layers

lint-scripts:
	@shellcheck --external-sources $(SHELL_SCRIPTS)
	@NODE_PATH=build/lint/node_modules $(SCRIPT_TOOLS)/eslint --config .ci/eslint.config.js $(call project_files,*.js)
	@$(SCRIPT_TOOLS)/tsc --project .ci/scripts.tsconfig.json

# A source of the runtime is read as for the last board that builds it. Some of its attributes are gcc's own.
device_lint_flags = --target=arm-none-eabi -Wno-unknown-attributes \
    $(filter-out -ffixed-r9 -fno-tree-%,$(DEVICE_FLAGS)) \
    $(foreach board,$(lastword $(foreach each,$(BOARDS),$(if $(filter $1,$($(each)_SOURCES)),$(each)))),$($(board)_FLAGS))
PORT_LINT_FLAGS := --target=arm-none-eabi -mcpu=cortex-m0 -isystem $(PICOLIBC)/include -DROUNDS=1 -DOPERATION=x
lint_flags = $(if $(filter runtime/%,$1),$(call device_lint_flags,$1),\
    $(if $(filter tests/bench/c/%,$1),$(PORT_LINT_FLAGS),\
    $(if $(filter tools/host/wasm/%,$1),$(filter-out -pthread,$(HOST_FLAGS)) $(shell emcc --cflags),$(HOST_FLAGS))))

build/lint/%.tidy: % .clang-tidy
	$(call STEP,tidy) clang-tidy --quiet $< -- $(call lint_flags,$<) -fno-caret-diagnostics
	@clang $(call lint_flags,$<) -MM -MP -MT $@ -MF $@.d $< && touch $@

-include $(wildcard $(TIDY_STAMPS:%=%.d))
