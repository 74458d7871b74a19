/* Where the parts of a parsed collection lie in its text, comments included, which libyaml does
 * not report. The text ends with a line end. Private to this folder. */
#pragma once

#include "core/yaml/node.h"

typedef struct Extent {
    Span whole;         /* the entry's own lines and comments; between brackets, just the entry */
    size_t start;       /* of its key, dash or, between brackets, item */
    size_t value_start; /* just past the colon or dash */
} Extent;

typedef LIST(Span) Spans;

size_t line_start(const char *text, size_t at);

/* Where the line's end of line begins, and where the next line does. */
size_t line_end(const char *text, size_t at);
size_t next_line(const char *text, size_t at);

size_t column_of(const char *text, size_t at);

/* Whether only indentation comes before `at` on its line. */
bool starts_line(const char *text, size_t at);

/* The white space that the line starts with. */
const char *margin_of(Arena *arena, const char *text, size_t at);

/* The first byte from `at` on that is neither white space nor in a comment. */
size_t next_token(const char *text, size_t at);

bool span_holds(const char *text, Span span, char byte);

/* One for each entry in `written`. The comments that head a file belong to no key. */
const Extent *entry_extents(Arena *arena, const char *text, const YamlNode *collection);

/* The comments within `range`, in which `entry` is all there is, each with the blanks before it
 * if it ends a line of text. Those that belong to items of lists count only `with_items`. */
Spans find_comments(Arena *arena, const char *text, const YamlEntry *entry, Span range,
                    bool with_items);
