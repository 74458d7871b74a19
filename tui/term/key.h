/* Keys: their codes, their names, and reading them from the bytes that a terminal sends. */
#pragma once

#include "core/base/text.h"

/* A Unicode character, a KEY_CTRL, or one of the names below. */
typedef uint32_t Key;

/* KEY_CTRL('S'). Ctrl-H, Ctrl-I and Ctrl-M arrive as Backspace, Tab and Enter. */
#define KEY_CTRL(capital) ((Key)(capital)&0x1F)

/* Only b, d, f and Backspace, the shell's word keys. Any other arrives as Esc and then itself. */
#define KEY_ALT(key) ((Key)(key) | 0x1000000)

enum {
    KEY_NONE = 0,
    KEY_TAB = 9,
    KEY_ENTER = 13,
    KEY_ESCAPE = 27,
    KEY_BACKSPACE = 127,
    KEY_UP = 0x110000,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_CTRL_UP,
    KEY_CTRL_DOWN,
    KEY_CTRL_RIGHT,
    KEY_CTRL_LEFT,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_DELETE,
    KEY_SHIFT_TAB,
    KEY_F1,
    KEY_F2,
    KEY_PASTE_START, /* these two never leave term_wait */
    KEY_PASTE_END,
};

/* Whether the key types a character. */
bool key_is_text(Key key);

/* For help and the manual: "Ctrl-S", "Enter", "Up", "a". */
const char *key_name(Arena *arena, Key key);

/* For the footer: "^S", "Enter", "↑", "a". */
const char *key_short_name(Arena *arena, Key key);

/* Reads the first key of `length` > 0 bytes, and gives how many it took. What means nothing to
 * dqmon is taken whole, as KEY_NONE. Gives 0 if the bytes stop within a key and `more` may come. */
size_t key_decode(const char *bytes, size_t length, bool more, Key *key);
