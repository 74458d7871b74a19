# `make fuzz` runs each target for FUZZ_SECONDS; ONLY='filter keys' runs some. What they have learnt
# is kept in build/fuzz/corpus, and an input that fails in build/fuzz/findings. To see that failure
# again, give its file to the target's program.

FUZZ_SECONDS ?= 300
FUZZERS := $(wildcard tests/fuzz/fuzz_*.c)
FUZZ_SUPPORT := $(filter-out $(FUZZERS),$(wildcard tests/fuzz/*.c))
CHOSEN_FUZZERS = $(or $(ONLY),$(FUZZERS:tests/fuzz/fuzz_%.c=%))
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_CFLAGS = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

$(FUZZERS:%.c=$(BUILD)/%): %: %.o $(call objects,$(FUZZ_SUPPORT)) $(BUILD)/tui/term/input.o \
    $(BUILD)/tui/term/key.o $(BUILD)/libdqmon.a
	$(call link,$(CORE_LIBRARIES)) -fsanitize=fuzzer

fuzz-objects: $(call objects,$(FUZZERS) $(FUZZ_SUPPORT))
	@:

fuzz:
	@CC='$(CC)' .ci/packages install fuzz
	@$(MAKE) $(IN_PARALLEL) BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(FUZZ_CFLAGS)' \
	    $(CHOSEN_FUZZERS:%=$(FUZZ_BUILD)/tests/fuzz/fuzz_%)
	@tests/fuzz/run $(FUZZ_BUILD) $(FUZZ_SECONDS) $(CHOSEN_FUZZERS)

.PHONY: fuzz fuzz-objects
-include $(patsubst %.c,$(BUILD)/%.d,$(FUZZERS) $(FUZZ_SUPPORT))
