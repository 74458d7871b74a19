/* Syntax colours for the text of any field. */
#pragma once

#include "core/monitor/field.h"
#include "tui/widgets/text_field.h"

StyledSpans colours_of_field(Arena *arena, const Field *field, const char *text);
