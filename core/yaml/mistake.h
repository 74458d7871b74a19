/* What is wrong with a text as YAML, in words that say what to do. Private to this folder. */
#pragma once

#include "core/base/diagnostic.h"
#include "core/yaml/node.h"

#include <yaml.h>

/* Whether the source is within the size limit, and UTF-8 without control characters. */
bool check_characters(const Source *source, Diagnostics *diagnostics);

void explain_too_large(const Source *source, Diagnostics *diagnostics);

/* Why libyaml stopped. Its marks count from the end of any byte-order mark. */
void explain_syntax(const Source *source, const yaml_parser_t *parser, Diagnostics *diagnostics);

/* Reports a plain scalar if the comment that ends it looks like the rest of its text. */
void check_not_cut_short(const YamlNode *scalar, Diagnostics *diagnostics);

/* An error about the character at `offset`. */
void mistake_at(Diagnostics *diagnostics, const Source *source, size_t offset, const char *message);
