/* Text that grows on the heap. A buffer starts zeroed. */
#pragma once

#include "core/base/arena.h"

typedef struct Buffer {
    char *bytes; /* terminated; NULL until something is added */
    size_t length, capacity;
} Buffer;

void buffer_done(Buffer *buffer);

void buffer_add(Buffer *buffer, const char *text);
void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length);
void buffer_add_char(Buffer *buffer, char byte);
void buffer_repeat(Buffer *buffer, const char *text, size_t times);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

void buffer_add_hex(Buffer *out, const char *bytes, size_t length);

/* Adds `text` between two `quote`s, doubling those inside, as SQL, CSV and YAML do. */
void buffer_add_quoted(Buffer *buffer, const char *text, char quote);

/* Shortens the text to `length` bytes. */
void buffer_truncate(Buffer *buffer, size_t length);

/* The text so far, borrowed until the next change. */
NEVER_NULL const char *buffer_text(const Buffer *buffer);

/* Moves the text into `arena`, and leaves the buffer as after buffer_done. */
NEVER_NULL char *buffer_finish(Buffer *buffer, Arena *arena);
