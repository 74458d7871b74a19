#include "core/base/text.h"

#include <endian.h>
#include <inttypes.h>
#include <string.h>

static int lower(char byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

static bool is_continuation(char byte)
{
    return (byte & 0xC0) == 0x80;
}

bool text_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool text_is_name(const char *bytes, size_t length, const char *name)
{
    for (size_t i = 0; i < length; i++)
        if (!name[i] || lower(bytes[i]) != lower(name[i]))
            return false;
    return !name[length];
}

bool text_same_name(const char *a, const char *b)
{
    while (*a && lower(*a) == lower(*b))
        a++, b++;
    return *a == *b;
}

const char *text_folded(Arena *arena, const char *name)
{
    return text_fold_case(arena_strdup(arena, name), strlen(name));
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_is_blank(const char *text)
{
    return !text || !text[strspn(text, " \t\r\n")];
}

size_t utf8_decode(const char *bytes, size_t length, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)bytes[0];
    *character = lead < 0x80 ? lead : REPLACEMENT_CHARACTER;
    const size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || size > length)
        return 1;
    uint32_t code = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!is_continuation(bytes[i]))
            return 1;
        code = code << 6 | ((uint8_t)bytes[i] & 0x3FU);
    }
    if (code < smallest[size] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return 1;
    *character = code;
    return size;
}

void utf8_append(Buffer *out, uint32_t character)
{
    static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    buffer_add_char(out, (char)(lead[more] | character >> 6 * more));
    while (more--)
        buffer_add_char(out, (char)(0x80 | (character >> 6 * more & 0x3F)));
}

/* Of the eight bytes at `bytes`, after the first `skipped`. */
static inline size_t count_continuations(const char *bytes, size_t skipped)
{
    const uint64_t low_bits = 0x0101010101010101;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    word = le64toh(word) >> 8 * skipped;
    return (word >> 7 & ~word >> 6 & low_bits) * low_bits >> 56;
}

/* Eight bytes at a time, because the length metrics call this for every row. */
size_t utf8_count(const char *bytes, size_t length)
{
    size_t count = length, i = 0;
    if (length < 8) {
        for (; i < length; i++)
            count -= is_continuation(bytes[i]);
        return count;
    }
    for (; i + 8 < length; i += 8)
        count -= count_continuations(bytes + i, 0);
    return count - count_continuations(bytes + length - 8, i + 8 - length);
}

size_t utf8_fit(const char *bytes, size_t length, size_t most)
{
    if (length <= most)
        return length;
    while (most && is_continuation(bytes[most]))
        most--;
    return most;
}

const char *text_grouped(Arena *arena, int64_t number)
{
    if (number > -1000 && number < 1000)
        return arena_printf(arena, "%" PRId64, number);
    return arena_printf(arena, "%s,%03" PRIdMAX, text_grouped(arena, number / 1000),
                        imaxabs(number % 1000));
}

const char *text_counted(Arena *arena, int64_t count, const char *noun)
{
    return arena_printf(arena, "%s %s%s", text_grouped(arena, count), noun, count == 1 ? "" : "s");
}

const char *text_join(Arena *arena, const Strings *parts, const char *separator)
{
    Buffer joined = {0};
    for (size_t i = 0; i < parts->count; i++)
        buffer_printf(&joined, "%s%s", i ? separator : "", parts->items[i]);
    return buffer_finish(&joined, arena);
}
