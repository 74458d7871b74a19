#include "tui/term/look.h"

#include "core/base/text.h"

#include <stdlib.h>
#include <string.h>

static const char *const colour_names[] = {
    "black",        "red",           "green",       "yellow",         "blue",
    "magenta",      "cyan",          "white",       "grey",           "bright-red",
    "bright-green", "bright-yellow", "bright-blue", "bright-magenta", "bright-cyan",
    "bright-white",
};

static const struct {
    const char *name;
    unsigned emphasis;
} emphases[] = {
    {"plain", 0},
    {"bold", EMPHASIS_BOLD},
    {"dim", EMPHASIS_DIM},
    {"italic", EMPHASIS_ITALIC},
    {"underline", EMPHASIS_UNDERLINE},
    {"reverse", EMPHASIS_REVERSE},
};

static bool read_code(const char *word, Colour *colour)
{
    const size_t length = strlen(word);
    if (word[0] == '#' && length == 7 && strspn(word + 1, "0123456789abcdefABCDEF") == 6) {
        *colour = (Colour){COLOUR_RGB, (uint32_t)strtoul(word + 1, NULL, 16)};
        return true;
    }
    if (!length || length > 3 || strspn(word, "0123456789") != length)
        return false;
    *colour = (Colour){COLOUR_INDEXED, (uint32_t)strtoul(word, NULL, 10)};
    return colour->value <= UINT8_MAX;
}

static bool is_called(Nearest *nearest, const char *name)
{
    nearest_offer(nearest, name);
    return text_same_name(nearest->typed, name);
}

static bool read_name(Nearest *nearest, const NamedColours *palette, Colour *colour)
{
    FOR_EACH (named, palette) {
        *colour = named->colour;
        if (is_called(nearest, named->name))
            return true;
    }
    for (uint32_t i = 0; i < COUNT_OF(colour_names); i++) {
        *colour = (Colour){COLOUR_INDEXED, i};
        if (is_called(nearest, colour_names[i]))
            return true;
    }
    *colour = (Colour){COLOUR_TERMINAL, 0};
    return is_called(nearest, "default");
}

static bool read_colour(Nearest *nearest, const Phrase *word, const NamedColours *palette,
                        Diagnostics *diagnostics, Colour *colour)
{
    if (read_code(word->text, colour) || read_name(nearest, palette, colour))
        return true;
    const char *advice = nearest->best ? "" : "; write a name, a number up to 255, or \"#rrggbb\"";
    diagnostic_suggest(diagnostics,
                       diagnose_error(diagnostics, word, "no colour \"%s\"%s", word->text, advice),
                       nearest->best);
    return false;
}

bool colour_read(const Phrase *word, const NamedColours *palette, Diagnostics *diagnostics,
                 Colour *colour)
{
    return read_colour(&(Nearest){.typed = word->text}, word, palette, diagnostics, colour);
}

static bool read_emphasis(Nearest *nearest, Look *look)
{
    for (size_t i = 0; i < COUNT_OF(emphases); i++)
        if (is_called(nearest, emphases[i].name)) {
            look->emphasis |= emphases[i].emphasis;
            return true;
        }
    return false;
}

bool look_read(const Phrase *words, const NamedColours *palette, Diagnostics *diagnostics,
               Look *look)
{
    *look = (Look){0};
    Colour *colour = &look->foreground;
    for (size_t end = 0, start;
         (start = end + strspn(words->text + end, " \t\n")) < words->length;) {
        end = start + MAX(1, strcspn(words->text + start, " \t\n"));
        const Phrase *word = phrase_part(diagnostics->arena, words, (Span){start, end});
        Nearest nearest = {.typed = word->text};
        if (is_called(&nearest, "on")) {
            colour = &look->background;
        } else if (!read_emphasis(&nearest, look)) {
            const bool is_second = colour->kind != COLOUR_INHERITED;
            if (!read_colour(&nearest, word, palette, diagnostics, colour))
                return false;
            if (is_second) {
                diagnose_error(diagnostics, word,
                               "one colour too many; a background follows \"on\"");
                return false;
            }
        }
    }
    if (colour == &look->background && colour->kind == COLOUR_INHERITED) {
        diagnose_error(diagnostics, words, "\"on\" needs a colour after it");
        return false;
    }
    return true;
}
