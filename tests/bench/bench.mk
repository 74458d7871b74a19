# `make bench` runs every benchmark; ONLY='runs editor' runs some, and ROWS sets the table's size.

ROWS ?= 10000000
BENCHES := $(wildcard tests/bench/bench_*.c)
BENCH_SUPPORT := $(filter-out $(BENCHES),$(wildcard tests/bench/*.c))
BENCH_PROGRAMS = $(BENCHES:%.c=$(BUILD)/%)
CHOSEN_BENCHES = $(if $(ONLY),$(ONLY:%=$(BUILD)/tests/bench/bench_%),$(BENCH_PROGRAMS))

$(BENCHES:%.c=$(BUILD)/%.o): WARNINGS += -Wno-unused-parameter

$(BENCH_PROGRAMS): %: %.o $(call objects,$(BENCH_SUPPORT)) $(BUILD)/libsupport.a $(BUILD)/libtui.a \
    $(BUILD)/libdqmon.a
	$(call link,$(TEST_LIBRARIES))

bench-programs: $(BUILD)/dqmon $(CHOSEN_BENCHES)
	@:

bench:
	@CC='$(CC)' .ci/packages install bench
	@$(MAKE) $(IN_PARALLEL) bench-programs
	@mkdir -p $(BUILD)/bench
	@for program in $(CHOSEN_BENCHES); do DQMON='$(abspath $(BUILD)/dqmon)' ROWS=$(ROWS) \
	    BENCH_DATA='$(abspath $(BUILD)/bench)' $$program || exit; done

.PHONY: bench bench-programs
-include $(patsubst %.c,$(BUILD)/%.d,$(BENCHES) $(BENCH_SUPPORT))
