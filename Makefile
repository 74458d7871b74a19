# dqmon. `make` builds build/dqmon; `make test` runs the tests.

BUILD ?= build
CFLAGS ?= -O2 -g

CORE_LIBRARIES = sqlite3 yaml-0.1 libpcre2-8 jansson libxxhash
LIBRARIES = $(CORE_LIBRARIES) ncursesw
TEST_LIBRARIES = $(LIBRARIES) cmocka vterm

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2
INCLUDES := -I. -D_GNU_SOURCE $(shell pkg-config --silence-errors --cflags $(LIBRARIES))
COMPILE = $(CC) -std=c11 -pthread $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS)
link = $(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ $$(pkg-config --libs $(1)) -lm

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
CORE := $(wildcard core/*/*.c)
TUI := $(wildcard tui/*/*.c tui/*/*/*.c)
SUPPORT := $(wildcard tests/support/*.c)
TESTS := $(wildcard tests/unit/*/test_*.c tests/cli/test_*.c tests/screen/test_*.c)
TEST_PROGRAMS = $(TESTS:%.c=$(BUILD)/%)

all: $(BUILD)/dqmon

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

# cmocka hands every test a state, which few of them need.
$(TESTS:%.c=$(BUILD)/%.o): WARNINGS += -Wno-unused-parameter

$(BUILD)/libdqmon.a: $(call objects,$(CORE))
$(BUILD)/libtui.a: $(call objects,$(TUI))
$(BUILD)/libsupport.a: $(call objects,$(SUPPORT))
$(BUILD)/%.a:
	@rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/dqmon: $(BUILD)/tui/main.o $(BUILD)/libtui.a $(BUILD)/libdqmon.a
	$(call link,$(LIBRARIES))

$(TEST_PROGRAMS): %: %.o $(BUILD)/libsupport.a $(BUILD)/libtui.a $(BUILD)/libdqmon.a
	$(call link,$(TEST_LIBRARIES))

test: $(BUILD)/dqmon $(TEST_PROGRAMS)
	@failed=0; for program in $(TEST_PROGRAMS); do \
	    DQMON=$(abspath $(BUILD)/dqmon) $$program || failed=1; done; exit $$failed

clean:
	rm -rf $(BUILD)

.PHONY: all test clean
-include $(patsubst %.c,$(BUILD)/%.d,tui/main.c $(CORE) $(TUI) $(SUPPORT) $(TESTS))
