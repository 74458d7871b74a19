# dqmon
#
#   make            build build/dqmon
#   make demo       open the editor on a sample shop   } these two first install the Debian or
#   make test       run the tests                      } Ubuntu packages that are missing
#   make install    install under PREFIX, inside DESTDIR; `make uninstall` undoes it
#   make static     build build/static/dqmon, one file to copy to a server
#   make fuzz       fuzz the parsers; see tests/fuzz/fuzz.mk
#   make bench      time it; see tests/bench/README.md
#   make dist       pack the sources as build/dqmon-VERSION.tar.gz
#
# V=1 shows each command. ONLY='unit/filter cli' runs just those folders of tests.

BUILD ?= build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local

VERSION = $(shell sed -n 's/.*DQMON_VERSION "\(.*\)"/\1/p' tui/commands/version.h)

CORE_LIBRARIES = sqlite3 yaml-0.1 libpcre2-8 jansson libxxhash
LIBRARIES = $(CORE_LIBRARIES) ncursesw
TEST_LIBRARIES = $(LIBRARIES) cmocka vterm

# A shared SQLite calls even its own functions through a table, which costs a scan about a tenth.
# `make SQLITE_ARCHIVE=` links it all the same, as a distribution would.
SQLITE_ARCHIVE ?= $(wildcard $(shell pkg-config --variable=libdir sqlite3 2>/dev/null)/libsqlite3.a)

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2
INCLUDES := -I. -D_GNU_SOURCE $(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null)
# Without -fno-plt, each of the calls into SQLite for every value of a scan takes an extra jump.
COMPILE = $(CC) -std=c11 -pthread -fno-plt $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS)

say = $(if $(V),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo '  $(1) $(2)';))
link = $(call say,LINK,$@) $(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ $(2) -Wl,--as-needed \
    $$(pkg-config $(PKG_CONFIG_FLAGS) --libs $(1)) -lm

# For a make within make: every core, unless the user has said how many.
IN_PARALLEL = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc))

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
CORE := $(wildcard core/*/*.c)
TUI := $(wildcard tui/*/*.c tui/*/*/*.c)
SUPPORT := $(wildcard tests/support/*.c)
TESTS := $(wildcard tests/screen/test_*.c tests/cli/test_*.c tests/unit/*/test_*.c)
TUI_OBJECTS = $(call objects,$(TUI))
TEST_PROGRAMS = $(TESTS:%.c=$(BUILD)/%)
CHOSEN_TESTS = $(if $(ONLY),$(filter $(ONLY:%=$(BUILD)/tests/%%),$(TEST_PROGRAMS)),$(TEST_PROGRAMS))

all: $(BUILD)/dqmon

-include themes/themes.mk tests/bench/bench.mk tests/fuzz/fuzz.mk

# Building

has-packages:
	@CC='$(CC)' .ci/packages check build

$(BUILD)/%.o: %.c | has-packages
	@mkdir -p $(@D)
	$(call say,CC,$<) $(COMPILE) -MMD -MP -c -o $@ $<

# The assembler includes these, so the compiler does not list them.
$(call objects,$(wildcard core/demo/*.c)): $(wildcard core/demo/*.sql core/demo/*.yaml)

# cmocka hands every test a state, which few of them need.
$(TESTS:%.c=$(BUILD)/%.o): WARNINGS += -Wno-unused-parameter

$(BUILD)/libdqmon.a: $(call objects,$(CORE))
$(BUILD)/libtui.a: $(TUI_OBJECTS)
$(BUILD)/libsupport.a: $(call objects,$(SUPPORT))
$(BUILD)/%.a:
	@rm -f $@
	$(call say,AR,$@) $(AR) qcs $@ $^

$(BUILD)/dqmon: $(BUILD)/tui/main.o $(BUILD)/libtui.a $(BUILD)/libdqmon.a
	$(call link,$(LIBRARIES),$(SQLITE_ARCHIVE))

$(TEST_PROGRAMS): %: %.o $(BUILD)/libsupport.a $(BUILD)/libtui.a $(BUILD)/libdqmon.a
	$(call link,$(TEST_LIBRARIES))

static:
	@CC='$(CC)' .ci/packages install static
	@$(MAKE) $(IN_PARALLEL) BUILD=$(BUILD)/static PKG_CONFIG_FLAGS=--static \
	    LDFLAGS='-static -s $(LDFLAGS)'

clean:
	rm -rf $(BUILD)

# Trying and testing

demo:
	@CC='$(CC)' .ci/packages install build
	@$(MAKE) $(IN_PARALLEL) all
	$(BUILD)/dqmon demo $(BUILD)/demo

test-programs: $(BUILD)/dqmon $(CHOSEN_TESTS)
	@:

test:
	@CC='$(CC)' .ci/packages install test
	@$(MAKE) $(IN_PARALLEL) test-programs
	@DQMON='$(abspath $(BUILD)/dqmon)' tests/run $(CHOSEN_TESTS)

# Installing. Each entry is source:destination, the latter under PREFIX.

MANUAL := $(wildcard man/*.[157])
DATA = $(foreach page,$(MANUAL),$(page):share/man/man$(subst .,,$(suffix $(page)))/$(notdir $(page))) \
    $(foreach file,$(wildcard man/examples/*),$(file):share/doc/dqmon/examples/$(notdir $(file))) \
    README.md:share/doc/dqmon/README.md \
    man/completions/dqmon.bash:share/bash-completion/completions/dqmon \
    man/completions/dqmon.zsh:share/zsh/site-functions/_dqmon
ROOT = $(DESTDIR)$(PREFIX)

install: $(BUILD)/dqmon
	$(call say,INSTALL,bin/dqmon) install -D -m 755 $< "$(ROOT)/bin/dqmon"
	@for entry in $(DATA); do echo "  INSTALL $${entry#*:}"; \
	    install -D -m 644 "$${entry%%:*}" "$(ROOT)/$${entry#*:}" || exit; done

uninstall:
	rm -f "$(ROOT)/bin/dqmon"
	@for entry in $(DATA); do rm -fv "$(ROOT)/$${entry#*:}" || exit; done
	@rmdir "$(ROOT)/share/doc/dqmon/examples" "$(ROOT)/share/doc/dqmon" 2>/dev/null || true

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=dqmon-$(VERSION)/ -o $(BUILD)/dqmon-$(VERSION).tar.gz HEAD

.PHONY: all has-packages static clean demo test-programs test install uninstall dist
.DELETE_ON_ERROR:
-include $(patsubst %.c,$(BUILD)/%.d,tui/main.c $(CORE) $(TUI) $(SUPPORT) $(TESTS))
