#include "core/base/display.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>

enum { DELETE = 0x7F, CONTROL_PICTURES = 0x2400, RETURN_ARROW = 0x21B5 };

static bool has_unicode, encodes_utf8;

static bool locale_is_utf8(void)
{
    return text_equal(nl_langinfo(CODESET), "UTF-8");
}

void display_init(void)
{
    const char *name = setlocale(LC_CTYPE, "");
    has_unicode = name && locale_is_utf8();
    if (!name || text_equal(name, "C"))
        setlocale(LC_CTYPE, "C.UTF-8");
    encodes_utf8 = locale_is_utf8();
}

bool display_has_unicode(void)
{
    return has_unicode;
}

const char *display_symbol(const char *unicode, const char *ascii)
{
    return has_unicode ? unicode : ascii;
}

const char *display_ellipsis(void)
{
    return display_symbol("…", "...");
}

/* These would make a terminal show the rest of the line in another order. */
static bool changes_direction(uint32_t character)
{
    return (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

static uint32_t stand_in(uint32_t character)
{
    if (!has_unicode)
        return character == '\t' || character == '\n' ? ' ' : '?';
    if (character == '\n')
        return RETURN_ARROW;
    return character < ' ' ? CONTROL_PICTURES + character : REPLACEMENT_CHARACTER;
}

Glyph display_glyph(const char *bytes, size_t length)
{
    if (bytes[0] >= ' ' && bytes[0] < DELETE)
        return (Glyph){(uint32_t)bytes[0], 1, 1};
    uint32_t character;
    const size_t size = utf8_decode(bytes, length, &character);
    const bool is_safe = encodes_utf8 && size > 1 && !changes_direction(character);
    const int width = is_safe ? wcwidth((wchar_t)character) : -1;
    if (width < 0)
        return (Glyph){stand_in(character), size, 1};
    return (Glyph){character, size, (size_t)width};
}

size_t display_width_of(const char *bytes, size_t length)
{
    size_t width = 0;
    for (size_t at = 0; at < length;) {
        const Glyph glyph = display_glyph(bytes + at, length - at);
        width += glyph.width;
        at += glyph.size;
    }
    return width;
}

size_t display_width(const char *text)
{
    return display_width_of(text, strlen(text));
}

size_t display_fit(const char *bytes, size_t length, size_t width)
{
    size_t at = 0;
    while (at < length) {
        const Glyph glyph = display_glyph(bytes + at, length - at);
        if (glyph.width > width)
            break;
        width -= glyph.width;
        at += glyph.size;
    }
    return at;
}

size_t display_fit_words(const char *bytes, size_t length, size_t width)
{
    const size_t fitting = display_fit(bytes, length, width);
    if (fitting == length)
        return length;
    const char *space = memrchr(bytes, ' ', fitting + 1);
    if (space)
        return (size_t)(space - bytes) + 1;
    return fitting ? fitting : display_glyph(bytes, length).size;
}

size_t display_add(Buffer *out, const char *bytes, size_t length, size_t width)
{
    const char *ending = "";
    if (width < length * 2 && display_fit(bytes, length, width) < length) {
        if (width >= display_width(display_ellipsis()))
            ending = display_ellipsis();
        length = display_fit(bytes, length, width - display_width(ending));
    }
    size_t used = display_width(ending);
    for (size_t at = 0; at < length;) {
        const Glyph glyph = display_glyph(bytes + at, length - at);
        utf8_append(out, glyph.character);
        used += glyph.width;
        at += glyph.size;
    }
    buffer_add(out, ending);
    return used;
}

const char *display_clip(Arena *arena, const char *text, size_t width)
{
    Buffer clipped = {0};
    display_add(&clipped, text, strlen(text), width);
    return buffer_finish(&clipped, arena);
}
