#include "tui/term/key.h"

#include "tui/term/glyph.h"

#include <string.h>

enum { LONGEST_SEQUENCE = 64, NUMBER_LIMIT = 1000000, CONTROL_MASK = 0x1F, ALT = KEY_ALT(0) };

/* The bits of a sequence's second number, less 1. */
enum { WITH_ALT = 2, WITH_CTRL = 4 };

static const struct {
    Key key;
    const char *name, *short_name;
} names[] = {
    {KEY_NONE, "", NULL},
    {KEY_TAB, "Tab", NULL},
    {KEY_ENTER, "Enter", NULL},
    {KEY_ESCAPE, "Esc", NULL},
    {' ', "Space", NULL},
    {KEY_BACKSPACE, "Backspace", "Bksp"},
    {KEY_UP, "Up", GLYPH_UP},
    {KEY_DOWN, "Down", GLYPH_DOWN},
    {KEY_RIGHT, "Right", GLYPH_RIGHT},
    {KEY_LEFT, "Left", GLYPH_LEFT},
    {KEY_CTRL_UP, "Ctrl-Up", NULL},
    {KEY_CTRL_DOWN, "Ctrl-Down", NULL},
    {KEY_CTRL_RIGHT, "Ctrl-Right", NULL},
    {KEY_CTRL_LEFT, "Ctrl-Left", NULL},
    {KEY_HOME, "Home", NULL},
    {KEY_END, "End", NULL},
    {KEY_PAGE_UP, "PgUp", NULL},
    {KEY_PAGE_DOWN, "PgDn", NULL},
    {KEY_DELETE, "Delete", "Del"},
    {KEY_SHIFT_TAB, "Shift-Tab", "S-Tab"},
    {KEY_F1, "F1", NULL},
    {KEY_F2, "F2", NULL},
};

/* What follows "Esc [" or "Esc O", in all the dialects at once: over SSH, $TERM often names another
 * terminal than the one that sends the keys. A number of 0 stands for any. */
static const struct {
    char final;
    uint32_t number;
    Key key;
} sequences[] = {
    {'A', 0, KEY_UP},          {'B', 0, KEY_DOWN},          {'C', 0, KEY_RIGHT},
    {'D', 0, KEY_LEFT},        {'a', 0, KEY_CTRL_UP},       {'b', 0, KEY_CTRL_DOWN},
    {'c', 0, KEY_CTRL_RIGHT},  {'d', 0, KEY_CTRL_LEFT},     {'H', 0, KEY_HOME},
    {'F', 0, KEY_END},         {'M', 0, KEY_ENTER},         {'P', 0, KEY_F1},
    {'Q', 0, KEY_F2},          {'Z', 0, KEY_SHIFT_TAB},     {'~', 1, KEY_HOME},
    {'~', 3, KEY_DELETE},      {'~', 4, KEY_END},           {'~', 5, KEY_PAGE_UP},
    {'~', 6, KEY_PAGE_DOWN},   {'~', 7, KEY_HOME},          {'~', 8, KEY_END},
    {'~', 11, KEY_F1},         {'~', 12, KEY_F2},           {'u', KEY_ESCAPE, KEY_ESCAPE},
    {'~', 201, KEY_PASTE_END}, {'~', 200, KEY_PASTE_START},
};

bool key_is_text(Key key)
{
    return (key >= ' ' && key < KEY_BACKSPACE) || (key >= 0xA0 && key < KEY_UP);
}

static const char *name_of(Arena *arena, Key key, bool brief)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].key == key)
            return brief && names[i].short_name ? names[i].short_name : names[i].name;
    if (key <= CONTROL_MASK)
        return arena_printf(arena, "%s%c", brief ? "^" : "Ctrl-", (int)key + '@');
    Buffer name = {0};
    if (key & ALT)
        buffer_printf(&name, "Alt-%s", name_of(arena, key ^ ALT, brief));
    else
        utf8_append(&name, key);
    return buffer_finish(&name, arena);
}

const char *key_name(Arena *arena, Key key)
{
    return name_of(arena, key, false);
}

const char *key_short_name(Arena *arena, Key key)
{
    return name_of(arena, key, true);
}

static Key sequence_key(char final, uint32_t number, uint32_t modifiers)
{
    Key key = KEY_NONE;
    for (size_t i = 0; i < COUNT_OF(sequences); i++)
        if (sequences[i].final == final && (!sequences[i].number || sequences[i].number == number))
            key = sequences[i].key;
    const bool by_word = modifiers && ((modifiers - 1) & (WITH_ALT | WITH_CTRL));
    return by_word && key >= KEY_UP && key <= KEY_LEFT ? key + (KEY_CTRL_UP - KEY_UP) : key;
}

/* Each of these gives 0 if the bytes stop too soon. */
static size_t decode_sequence(const char *bytes, size_t length, Key *key)
{
    uint32_t numbers[2] = {0};
    size_t at = 2, which = 0;
    /* rxvt ends its shifted keys with '$', which by the standard would not end a sequence. */
    for (; at < length && bytes[at] >= ' ' && bytes[at] < '@' && bytes[at] != '$'; at++) {
        if (at == LONGEST_SEQUENCE)
            return at;
        if (bytes[at] == ';')
            which = 1;
        else if (bytes[at] >= '0' && bytes[at] <= '9' && numbers[which] < NUMBER_LIMIT)
            numbers[which] = numbers[which] * 10 + (uint32_t)(bytes[at] - '0');
    }
    if (at == length)
        return 0;
    if (bytes[at] < ' ' || bytes[at] >= KEY_BACKSPACE)
        return at;
    *key = sequence_key(bytes[at], numbers[0], numbers[1]);
    return at + 1;
}

static size_t decode_escape(const char *bytes, size_t length, Key *key)
{
    if (length == 1)
        return 0;
    /* The Linux console's function keys. */
    if (length > 2 && bytes[1] == '[' && bytes[2] == '[') {
        if (length == 3)
            return 0;
        *key = bytes[3] == 'A' ? KEY_F1 : bytes[3] == 'B' ? KEY_F2 : KEY_NONE;
        return 4;
    }
    if (bytes[1] == '[' || bytes[1] == 'O')
        return decode_sequence(bytes, length, key);
    /* A slow link delivers Esc and the next key together, so few pairs are taken for Alt. */
    const bool is_alt = bytes[1] && strchr("bdf\177", bytes[1]);
    *key = is_alt ? KEY_ALT(bytes[1]) : KEY_ESCAPE;
    return is_alt ? 2 : 1;
}

static size_t decode_character(const char *bytes, size_t length, Key *key)
{
    const uint8_t lead = (uint8_t)bytes[0];
    const size_t wanted = lead > 0xF4 || lead < 0xC2 ? 1 : lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    size_t present = 1;
    while (present < MIN(length, wanted) && (bytes[present] & 0xC0) == 0x80)
        present++;
    if (present == length && length < wanted)
        return 0;
    const size_t size = utf8_decode(bytes, length, key);
    if (lead >= 0x80 && (size == 1 || !key_is_text(*key)))
        *key = KEY_NONE;
    if (*key == KEY_CTRL('H'))
        *key = KEY_BACKSPACE;
    return size;
}

size_t key_decode(const char *bytes, size_t length, bool more, Key *key)
{
    *key = KEY_NONE;
    const bool escape = bytes[0] == KEY_ESCAPE;
    const size_t size = (escape ? decode_escape : decode_character)(bytes, length, key);
    if (size || more)
        return size;
    if (!escape || length > 2)
        return length;
    *key = KEY_ESCAPE;
    return 1;
}
