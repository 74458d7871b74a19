#include "core/yaml/scalar.h"

#include "core/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { UNICODE_ESCAPE = 6, SURROGATE_PAIR = 2 * UNICODE_ESCAPE };

/* Walks a scalar's source and its value side by side. */
typedef struct Aligner {
    const char *source, *value;
    size_t at, end;       /* in the source */
    size_t taken, length; /* of the value */
    Buffer text;
    uint32_t *offsets;
} Aligner;

bool spells_null(const char *text)
{
    return !*text || text_equal(text, "~") || text_equal(text, "null") ||
           text_equal(text, "Null") || text_equal(text, "NULL");
}

size_t mark_length(const Source *source)
{
    return source_line(source, 0).start;
}

/* The code of the `\uXXXX` at `text`, or 0. */
static uint32_t escaped_unit(const char *text)
{
    char digits[5] = {0};
    if (text[0] != '\\' || text[1] != 'u' || strnlen(text + 2, 4) < 4)
        return 0;
    memcpy(digits, text + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (uint32_t)strtoul(digits, NULL, 16) : 0;
}

/* The character that two escapes at `text` spell together, or 0. */
static uint32_t surrogate_pair(const char *text)
{
    const uint32_t high = escaped_unit(text) - 0xD800;
    const uint32_t low = high < 0x400 ? escaped_unit(text + UNICODE_ESCAPE) - 0xDC00 : UINT32_MAX;
    return low < 0x400 ? 0x10000 + (high << 10 | low) : 0;
}

char *masked_copy(const Source *source)
{
    char *copy = HEAP_ARRAY(char, source->length + 1);
    for (size_t i = 0; i < source->length; i++)
        copy[i] = (char)((uint8_t)source->text[i] < 0x7F ? source->text[i] : 'z');
    for (char *at = copy; (at = strchr(at, '\\')) && at[1]; at += 2)
        if (surrogate_pair(at))
            at[2] = at[UNICODE_ESCAPE + 2] = 'E';
    return copy;
}

static Phrase *placed_phrase(Arena *arena, const Source *source, size_t start, const char *text,
                             size_t length)
{
    Phrase *phrase = ARENA_NEW(arena, Phrase);
    *phrase = (Phrase){length ? arena_copy(arena, text, length) : "", length, source, start, NULL};
    return phrase;
}

const Phrase *source_phrase(Arena *arena, const Source *source, Span span)
{
    return placed_phrase(arena, source, span.start, source->text + span.start,
                         span.end - span.start);
}

static void put(Aligner *aligner, const char *bytes, size_t count, size_t offset)
{
    for (size_t i = 0; i < count; i++)
        aligner->offsets[aligner->text.length + i] = (uint32_t)offset;
    buffer_add_bytes(&aligner->text, bytes, count);
}

/* A run of white space, which folding and indentation shorten. Between double quotes an escape
 * may give white space too, so there the run's share of the value has to be counted. */
static void align_white(Aligner *aligner, YamlStyle style, bool first_break_escaped)
{
    const char *source = aligner->source;
    const size_t start = aligner->at;
    size_t breaks = 0;
    for (; aligner->at < aligner->end && is_white(source[aligner->at]); aligner->at++)
        breaks += source[aligner->at] == '\n' ||
                  (source[aligner->at] == '\r' && source[aligner->at + 1] != '\n');
    size_t share = aligner->at - start;
    if (style == YAML_DOUBLE_QUOTED && breaks)
        share = breaks == 1 && !first_break_escaped ? 1 : breaks - 1;
    for (size_t i = 0; i < share && is_white(aligner->value[aligner->taken]); i++)
        put(aligner, aligner->value + aligner->taken++, 1, start + i);
}

static void align_escape(Aligner *aligner)
{
    const char *escape = aligner->source + aligner->at;
    if (escape[1] == '\n' || escape[1] == '\r') {
        aligner->at++;
        align_white(aligner, YAML_DOUBLE_QUOTED, true);
        return;
    }
    const char *value = aligner->value + aligner->taken;
    uint32_t character;
    const size_t size = utf8_decode(value, aligner->length - aligner->taken, &character);
    const uint32_t paired = surrogate_pair(escape);
    Buffer bytes = {0};
    utf8_append(&bytes, paired ? paired : character);
    put(aligner, bytes.bytes, bytes.length, aligner->at);
    buffer_done(&bytes);
    aligner->taken += paired ? 2 * size : size;
    aligner->at += paired             ? SURROGATE_PAIR
                   : escape[1] == 'U' ? 10
                   : escape[1] == 'u' ? UNICODE_ESCAPE
                   : escape[1] == 'x' ? 4
                                      : 2;
}

static void align(Aligner *aligner, YamlStyle style)
{
    while (aligner->at < aligner->end && aligner->taken < aligner->length) {
        const char *next = aligner->source + aligner->at;
        if (is_white(*next)) {
            align_white(aligner, style, false);
        } else if (*next == '\\' && style == YAML_DOUBLE_QUOTED) {
            align_escape(aligner);
        } else {
            put(aligner, next, 1, aligner->at);
            aligner->taken++;
            aligner->at += *next == '\'' && style == YAML_SINGLE_QUOTED ? 2 : 1;
        }
    }
}

/* Gives a block scalar's lines, and ends its span with the last that belongs to its value. */
static Span block_content(const char *text, YamlNode *node, const char *value, size_t length)
{
    const size_t header_end = node->span.start + strcspn(text + node->span.start, "\r\n");
    const size_t start = header_end + (text[header_end] == '\r') + 1;
    const Span content = {MIN(start, node->span.end), node->span.end};
    size_t end = content.end, lines = 0;
    while (end > header_end && is_white(text[end - 1]))
        end--;
    end += strcspn(text + end, "\r\n");
    while (length && is_white(value[length - 1]))
        lines += value[--length] == '\n';
    for (; lines > 1 && end < content.end; lines--) {
        end += text[end] == '\r' ? 2 : 1;
        end += strcspn(text + MIN(end, content.end), "\r\n");
    }
    node->span.end = MIN(end, content.end);
    return content;
}

const Phrase *scalar_phrase(Arena *arena, const Source *source, YamlNode *node, const char *value,
                            size_t length)
{
    Span content = node->span;
    if (is_block_scalar(node))
        content = block_content(source->text, node, value, length);
    else if (node->style != YAML_PLAIN)
        content = (Span){content.start + 1, content.end - 1};
    if (content.end - content.start == length && !is_block_scalar(node) &&
        !memchr(source->text + content.start, '\n', length) &&
        !memchr(source->text + content.start, '\r', length) &&
        !memchr(source->text + content.start, '\\', length))
        return source_phrase(arena, source, content);

    uint32_t *offsets = ARENA_ARRAY(arena, uint32_t, length + 1);
    Aligner aligner = {source->text,      value, content.start, content.end, .length = length,
                       .offsets = offsets};
    align(&aligner, node->style);
    offsets[aligner.text.length] = (uint32_t)MIN(content.end, node->span.end);
    for (size_t i = aligner.text.length; i && offsets[i - 1] > offsets[i]; i--)
        offsets[i - 1] = offsets[i];
    Phrase *phrase =
        placed_phrase(arena, source, offsets[0], buffer_text(&aligner.text), aligner.text.length);
    phrase->offsets = offsets;
    buffer_done(&aligner.text);
    return phrase;
}
