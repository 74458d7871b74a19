#include "core/suggest/words.h"

#include "core/base/buffer.h"
#include "core/value/ascii.h"

#include <string.h>
#include <strings.h>

static const char *const STAND_INS[] = {
    "",
    "?",
    "??",
    "???",
    "-",
    "--",
    "---",
    ".",
    "n/a",
    "n.a.",
    "#n/a",
    "nan",
    "null",
    "(null)",
    "<null>",
    "\\N",
    "undefined",
    "0000-00-00",
    "0000-00-00 00:00:00",
};

typedef enum Class { CLASS_OTHER, CLASS_DIGIT, CLASS_CAPITAL, CLASS_SMALL } Class;

static Class class_of(char byte)
{
    if (byte >= 'A' && byte <= 'Z')
        return CLASS_CAPITAL;
    if (is_letter(byte) || byte & 0x80)
        return CLASS_SMALL;
    return is_digit(byte) ? CLASS_DIGIT : CLASS_OTHER;
}

const char *name_words(Arena *arena, const char *name)
{
    Buffer words = {0};
    Class before = CLASS_OTHER;
    for (; *name; before = class_of(*name++)) {
        const Class class = class_of(*name);
        if (class == CLASS_OTHER)
            continue;
        if (words.length && class != before && !(before == CLASS_CAPITAL && class == CLASS_SMALL))
            buffer_add_char(&words, ' ');
        buffer_add_char(&words, (char)(class == CLASS_CAPITAL ? *name - 'A' + 'a' : *name));
    }
    return buffer_finish(&words, arena);
}

static const char *next_word(const char *word)
{
    word += strcspn(word, " ");
    return word + (*word == ' ');
}

static bool is_among(const char *word, const char *wanted)
{
    const size_t length = strcspn(word, " ");
    for (; *wanted; wanted = next_word(wanted))
        if (strcspn(wanted, " ") == length && memcmp(wanted, word, length) == 0)
            return true;
    return false;
}

bool words_include(const char *words, const char *wanted)
{
    for (; *words; words = next_word(words))
        if (is_among(words, wanted))
            return true;
    return false;
}

bool words_end_in(const char *words, const char *wanted)
{
    const char *space = strrchr(words, ' ');
    return is_among(space ? space + 1 : words, wanted);
}

typedef struct Trimmed {
    const char *bytes;
    size_t length;
} Trimmed;

static Trimmed trimmed(const char *bytes, size_t length)
{
    for (; length && *bytes == ' '; length--)
        bytes++;
    while (length && bytes[length - 1] == ' ')
        length--;
    return (Trimmed){bytes, length};
}

static bool is_like(Trimmed one, const char *text)
{
    const Trimmed other = trimmed(text, strlen(text));
    return one.length == other.length && strncasecmp(one.bytes, other.bytes, one.length) == 0;
}

bool text_is_stand_in(const char *bytes, size_t length)
{
    const Trimmed text = trimmed(bytes, length);
    for (size_t i = 0; i < COUNT_OF(STAND_INS); i++)
        if (is_like(text, STAND_INS[i]))
            return true;
    return false;
}

bool texts_look_alike(const char *one, const char *other)
{
    return is_like(trimmed(one, strlen(one)), other);
}
