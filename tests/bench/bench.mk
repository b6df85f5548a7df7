# `make bench` prints the usual tables, and `make bench BENCH="SECTION..."` others: docs/benchmarks.md lists them.

COUNTERS := $(OUT)/tests/bench/counters/count_c $(OUT)/tests/bench/counters/count_pxt

.PHONY: bench bench-programs

bench:
	@.ci/setup build bench
	@+$(SUBMAKE) bench-programs
	@THUMBC=$(OUT)/thumbc NODE_PATH=$(CURDIR)/build/node_modules node tests/bench/bench.js $(BENCH)

bench-programs: $(OUT)/thumbc $(COUNTERS)

$(COUNTERS): $(OUT)/%: $(OUT)/host/%.o $(OUT)/host/tests/bench/counters/cycles.o $(OUT)/host.a
	$(LINK)

-include $(wildcard $(OUT)/host/tests/bench/counters/*.d)
