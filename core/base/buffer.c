#include "core/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Lengthens the text by `length` bytes, and gives their place. */
static char *extend(Buffer *buffer, size_t length)
{
    if (!buffer->bytes || buffer->length + length >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + length) + 64;
        buffer->bytes = heap_resize(buffer->bytes, buffer->capacity, 1);
    }
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes + buffer->length - length;
}

void buffer_done(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length)
{
    if (length)
        memcpy(extend(buffer, length), bytes, length);
}

void buffer_add(Buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char byte)
{
    *extend(buffer, 1) = byte;
}

void buffer_repeat(Buffer *buffer, const char *text, size_t times)
{
    while (times--)
        buffer_add(buffer, text);
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(extend(buffer, length), length + 1, format, arguments);
    va_end(arguments);
}

void buffer_add_hex(Buffer *out, const char *bytes, size_t length)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < length; i++) {
        buffer_add_char(out, digits[(unsigned char)bytes[i] >> 4]);
        buffer_add_char(out, digits[bytes[i] & 0xF]);
    }
}

void buffer_add_quoted(Buffer *buffer, const char *text, char quote)
{
    buffer_add_char(buffer, quote);
    for (; *text; text++) {
        if (*text == quote)
            buffer_add_char(buffer, quote);
        buffer_add_char(buffer, *text);
    }
    buffer_add_char(buffer, quote);
}

void buffer_truncate(Buffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

char *buffer_finish(Buffer *buffer, Arena *arena)
{
    char *text = arena_copy(arena, buffer->bytes, buffer->length);
    buffer_done(buffer);
    return text;
}
