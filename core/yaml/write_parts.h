/* Writing parts of a file in the manner of the rest. Private to this folder. */
#pragma once

#include "core/base/buffer.h"
#include "core/yaml/node.h"

typedef struct YamlWriter {
    Buffer *out;
    const char *newline;
    size_t mapping_step, list_step; /* how far each is indented under its key */
    const char *flow_step;
    bool json;
    bool avoid_block_scalars;
} YamlWriter;

/* For a file that sets no example. */
YamlWriter writer_default(Buffer *out);

/* Starts a new line, `column` spaces in. */
void write_break(const YamlWriter *writer, size_t column);

/* Whether, outside brackets, the node takes lines of its own. */
bool needs_lines(const YamlWriter *writer, const YamlNode *node);

/* A node on one line. */
void write_inline(const YamlWriter *writer, const YamlNode *node, bool in_flow);

/* These two are for a place between brackets. With the `margin` of the current line, a mapping
 * gets a line for each key; with NULL, all stays on one line. */
void write_flow_value(const YamlWriter *writer, const YamlNode *node, const char *margin);
void write_flow_entry(const YamlWriter *writer, const YamlEntry *entry, const char *margin);

/* The rest add no final line end. `column` is that of the entry's key or dash. */

/* What follows the colon or dash of an entry. */
void write_block_value(const YamlWriter *writer, const YamlEntry *entry, size_t column);
void write_block_entry(const YamlWriter *writer, const YamlEntry *entry, size_t column);
void write_block(const YamlWriter *writer, const YamlNode *node, size_t column);
