/* The bytes that libyaml is given, and the way back from its scalars to the source. Private to
 * this folder. */
#pragma once

#include "core/yaml/node.h"

/* The length of the byte-order mark that the source starts with, or 0. */
size_t mark_length(const Source *source);

/* A copy in plain ASCII, byte for byte, to be released with free(). libyaml's marks count
 * characters, which then are bytes; and it meets none of the valid JSON that it would refuse or
 * alter: surrogate pairs, DEL, C1 controls and Unicode's line separators. */
char *masked_copy(const Source *source);

/* The text of the scalar at `node->span`, for which libyaml read `value` from the masked copy.
 * Takes the blank lines that end a block scalar out of the span. */
const Phrase *scalar_phrase(Arena *arena, const Source *source, YamlNode *node, const char *value,
                            size_t length);

/* The source's own bytes. */
const Phrase *source_phrase(Arena *arena, const Source *source, Span span);

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool is_white(char byte)
{
    return is_blank(byte) || byte == '\n' || byte == '\r';
}

static inline bool is_block_scalar(const YamlNode *node)
{
    return !node->is_alias && (node->style == YAML_LITERAL || node->style == YAML_FOLDED);
}

/* Whether a plain scalar of this text is null. */
bool spells_null(const char *text);
