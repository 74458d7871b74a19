#include "core/base/source.h"

#include "core/base/text.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

const Phrase *phrase_new(Arena *arena, const char *name, const char *text)
{
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){name, arena_strdup(arena, text), strlen(text)};
    Phrase *phrase = ARENA_NEW(arena, Phrase);
    *phrase = (Phrase){.text = source->text, .length = source->length, .source = source};
    return phrase;
}

static size_t source_offset(const Phrase *phrase, size_t offset)
{
    offset = MIN(offset, phrase->length);
    return phrase->offsets ? phrase->offsets[offset] : phrase->start + offset;
}

const Phrase *phrase_part(Arena *arena, const Phrase *phrase, Span part)
{
    Phrase *piece = ARENA_NEW(arena, Phrase);
    piece->length = part.end - part.start;
    piece->text = arena_copy(arena, phrase->text + part.start, piece->length);
    piece->source = phrase->source;
    piece->start = source_offset(phrase, part.start);
    piece->offsets = phrase->offsets ? phrase->offsets + part.start : NULL;
    return piece;
}

Span phrase_whole(const Phrase *phrase)
{
    return (Span){0, phrase->length};
}

Span phrase_source_span(const Phrase *phrase, Span part)
{
    return (Span){source_offset(phrase, part.start), source_offset(phrase, part.end)};
}

Span source_line(const Source *source, size_t offset)
{
    const char *text = source->text;
    offset = MIN(offset, source->length);
    const char *before = memrchr(text, '\n', offset);
    const char *after = memchr(text + offset, '\n', source->length - offset);
    Span line = {before ? (size_t)(before - text) + 1 : 0,
                 after ? (size_t)(after - text) : source->length};
    if (line.start == 0 && text_starts_with(text, BYTE_ORDER_MARK))
        line.start = strlen(BYTE_ORDER_MARK);
    if (line.end > line.start && text[line.end - 1] == '\r')
        line.end--;
    return line;
}

Position source_position(const Source *source, size_t offset)
{
    const size_t start = source_line(source, offset).start;
    offset = MIN(MAX(offset, start), source->length);
    Position position = {1, 1 + utf8_count(source->text + start, offset - start)};
    const char *end = source->text + start;
    for (const char *at = source->text; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        position.line++;
    return position;
}
