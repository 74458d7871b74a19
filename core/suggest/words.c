#include "core/suggest/words.h"

#include "core/base/buffer.h"
#include "core/value/ascii.h"

#include <string.h>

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
