#include "core/monitor/phrase.h"

#include "core/base/text.h"

#include <string.h>

const Phrase *phrase_restated(Arena *arena, const Phrase *phrase, const char *text)
{
    if (text_equal(phrase->text, text))
        return phrase;
    const Span place = phrase_source_span(phrase, phrase_whole(phrase));
    const size_t length = strlen(text);
    uint32_t *offsets = ARENA_ARRAY(arena, uint32_t, length + 1);
    for (size_t i = 0; i <= length; i++)
        offsets[i] = (uint32_t)(i == 0 ? place.start : place.end);
    Phrase *restated = ARENA_NEW(arena, Phrase);
    *restated = (Phrase){text, length, phrase->source, place.start, offsets};
    return restated;
}

/* The first byte of the phrase that does not stand before `offset` of the source. */
static size_t byte_at(const Phrase *phrase, size_t offset)
{
    size_t low = 0, high = phrase->length;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (phrase_source_span(phrase, (Span){middle, middle}).start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Span phrase_span_at(const Phrase *phrase, Span span)
{
    return (Span){byte_at(phrase, span.start), byte_at(phrase, span.end)};
}
