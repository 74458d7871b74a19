#include "tui/term/glyph.h"

#include "core/base/memory.h"

#include <uchar.h>

static const struct {
    const char32_t *glyphs;
    const char *ascii;
} fallbacks[] = {
    {U"" GLYPH_PASS GLYPH_FAIL GLYPH_SKIP, "+x-"},
    {U"" GLYPH_POINTER GLYPH_ELLIPSIS GLYPH_DOT GLYPH_BULLET, ">~.*"},
    {U"" GLYPH_UP GLYPH_DOWN GLYPH_LEFT GLYPH_RIGHT, "^v<>"},
    {U"─│┌┐└┘├┤┬┴┼┃╌", "-|+++++++++#-"},
    {U"▁▂▃▄▅▆▇█", "_.,-=+*#"},
    {U"▏▎▍▌▋▊▉░●", "|||####.*"},
};

uint32_t glyph_ascii(uint32_t character)
{
    if (character < 0x80)
        return character;
    for (size_t row = 0; row < COUNT_OF(fallbacks); row++)
        for (size_t i = 0; fallbacks[row].glyphs[i]; i++)
            if (fallbacks[row].glyphs[i] == character)
                return (uint32_t)fallbacks[row].ascii[i];
    return character;
}
