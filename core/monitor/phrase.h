/* Phrases in lists, and phrases that stand in for others. */
#pragma once

#include "core/base/source.h"

typedef LIST(const Phrase *) Phrases;

/* `text`, which is borrowed, in the place of `phrase`: a name with its placeholders filled in. */
const Phrase *phrase_restated(Arena *arena, const Phrase *phrase, const char *text);

/* The part of the phrase that stands at `span` of its source; the reverse of phrase_source_span. */
Span phrase_span_at(const Phrase *phrase, Span span);
