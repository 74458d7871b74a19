# Compiles the themes in this folder into the program, as the table in tui/term/shipped.h.

THEMES := themes/default.yaml $(filter-out %/default.yaml,$(sort $(wildcard themes/*.yaml)))
TUI_OBJECTS += $(BUILD)/themes/shipped.o

$(BUILD)/themes/shipped.c: $(THEMES) themes/themes.mk
	@mkdir -p $(@D)
	@{ echo '#include "tui/term/shipped.h"'; \
	   echo 'const ShippedTheme shipped_themes[] = {'; \
	   for theme in $(THEMES); do \
	       echo "{\"$$(basename $$theme .yaml)\","; \
	       sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' $$theme; \
	       echo '},'; \
	   done; \
	   echo '{0}};'; } >$@

$(BUILD)/themes/shipped.o: $(BUILD)/themes/shipped.c tui/term/shipped.h
	$(COMPILE) -c -o $@ $<
