/* Reading an assertion or a threshold word by word. */
#pragma once

#include "core/monitor/assertion.h"

typedef struct Cursor {
    Arena *arena;
    const Phrase *phrase;
    Diagnostics *diagnostics;
    size_t at;  /* the next byte that is not a space */
    size_t end; /* of what was taken last */
    Parts parts;
    Expected expected;
    Span typing;
} Cursor;

Cursor cursor_start(Arena *arena, const Phrase *phrase, Diagnostics *diagnostics);

bool cursor_is_done(const Cursor *cursor);

/* The name or number at the cursor; empty if there is none. */
Span cursor_word(const Cursor *cursor);

/* From the cursor up to one of the bytes in `stops`, or a space if ' ' is among them. Placeholders
 * are passed over whole, and spaces at the end are left out. */
Span cursor_until(const Cursor *cursor, const char *stops);

bool cursor_sees(const Cursor *cursor, const char *keyword);

/* Moves to `end`, and past the spaces there. */
void cursor_move(Cursor *cursor, size_t end);

/* Moves past `span`, which becomes a part. */
Span cursor_take(Cursor *cursor, PartKind kind, Span span);

bool cursor_take_keyword(Cursor *cursor, const char *keyword);
bool cursor_take_byte(Cursor *cursor, char byte);

/* Notes that `word` is to be of that kind, if it is what is being typed at the end. */
void cursor_expect(Cursor *cursor, Expected expected, Span word);

/* An error that says what should stand at the cursor. The word there may be a slip for, or the
 * start of, one of `keywords`, which ends in NULL or is NULL. Always false. */
bool cursor_refuse(Cursor *cursor, const char *wanted, const char *const *keywords);

/* A relation and its numbers, which must end the text. */
bool cursor_read_condition(Cursor *cursor, Condition *condition);
