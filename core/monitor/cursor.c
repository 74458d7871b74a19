#include "core/monitor/cursor.h"

#include "core/base/text.h"
#include "core/template/placeholder.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char NO_BREAK_SPACE[] = "\xC2\xA0";

/* The size of the space at `text`, or 0. */
static size_t space_size(const char *text)
{
    if (text[0] == NO_BREAK_SPACE[0] && text[1] == NO_BREAK_SPACE[1])
        return strlen(NO_BREAK_SPACE);
    return *text == ' ' || (*text >= '\t' && *text <= '\r');
}

Cursor cursor_start(Arena *arena, const Phrase *phrase, Diagnostics *diagnostics)
{
    Cursor cursor = {.arena = arena, .phrase = phrase, .diagnostics = diagnostics};
    cursor_move(&cursor, 0);
    return cursor;
}

bool cursor_is_done(const Cursor *cursor)
{
    return cursor->at == cursor->phrase->length;
}

Span cursor_word(const Cursor *cursor)
{
    const char *text = cursor->phrase->text;
    Span word = {cursor->at, cursor->at};
    for (;; word.end++) {
        const unsigned char byte = (unsigned char)text[word.end];
        if (byte < 0x80 ? !isalnum(byte) && byte != '_' : space_size(text + word.end) > 0)
            return word;
    }
}

Span cursor_until(const Cursor *cursor, const char *stops)
{
    const Phrase *phrase = cursor->phrase;
    Span span = {cursor->at, cursor->at};
    for (size_t at = span.start; at < phrase->length;) {
        const size_t space = space_size(phrase->text + at);
        Placeholder placeholder;
        if (placeholder_at(phrase->text, phrase->length, at, &placeholder))
            span.end = at = placeholder.span.end;
        else if (strchr(stops, space ? ' ' : phrase->text[at]))
            break;
        else if (space)
            at += space;
        else
            span.end = ++at;
    }
    return span;
}

bool cursor_sees(const Cursor *cursor, const char *keyword)
{
    const Span word = cursor_word(cursor);
    return text_is_name(cursor->phrase->text + word.start, word.end - word.start, keyword);
}

void cursor_move(Cursor *cursor, size_t end)
{
    cursor->at = cursor->end = end;
    for (size_t size; (size = space_size(cursor->phrase->text + cursor->at));)
        cursor->at += size;
}

Span cursor_take(Cursor *cursor, PartKind kind, Span span)
{
    LIST_PUSH(cursor->arena, &cursor->parts, (Part){kind, span});
    cursor_move(cursor, span.end);
    return span;
}

bool cursor_take_keyword(Cursor *cursor, const char *keyword)
{
    if (!cursor_sees(cursor, keyword))
        return false;
    cursor_take(cursor, PART_KEYWORD, cursor_word(cursor));
    return true;
}

bool cursor_take_byte(Cursor *cursor, char byte)
{
    if (cursor->phrase->text[cursor->at] != byte)
        return false;
    cursor_move(cursor, cursor->at + 1);
    return true;
}

void cursor_expect(Cursor *cursor, Expected expected, Span word)
{
    if (word.end == cursor->phrase->length && cursor->expected == EXPECTED_NOTHING) {
        cursor->expected = expected;
        cursor->typing = word;
    }
}

bool cursor_refuse(Cursor *cursor, const char *wanted, const char *const *keywords)
{
    Span span = cursor_word(cursor);
    if (span.end == span.start)
        span = cursor_until(cursor, " ");
    const Phrase *found = phrase_part(cursor->arena, cursor->phrase, span);

    bool unfinished = cursor_is_done(cursor);
    Nearest nearest = {.typed = found->text};
    for (const char *const *keyword = keywords; keyword && *keyword; keyword++) {
        unfinished |= span.end == cursor->phrase->length &&
                      strncasecmp(*keyword, found->text, found->length) == 0;
        nearest_offer(&nearest, *keyword);
    }
    if (keywords)
        cursor_expect(cursor, EXPECTED_KEYWORD, span);

    const char *instead =
        unfinished ? "" : arena_printf(cursor->arena, ", not \"%s\"", found->text);
    Diagnostic *diagnostic = diagnose(cursor->diagnostics, LEVEL_ERROR, cursor->phrase, span,
                                      "expected %s%s", wanted, instead);
    diagnostic->unfinished = unfinished;
    diagnostic_suggest(cursor->diagnostics, diagnostic, nearest.best);
    return false;
}
