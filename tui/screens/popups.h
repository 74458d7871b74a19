/* Questions and lists that float over a screen. Each copies its text, and is closed before the
 * answer is given to `asker`. Esc closes it with no answer. */
#pragma once

#include "tui/screens/screen.h"
#include "tui/widgets/chooser.h"

typedef struct Reply {
    Key key; /* a lower-case letter */
    const char *label;
    ScreenStep *run; /* may be NULL */
} Reply;

/* Enter gives the first of the replies, so that one must lose nothing. */
void popup_ask(Screen *asker, const char *title, const char *message, const Reply *replies,
               size_t count);

/* For what must not be missed, such as a save that failed. */
void popup_tell(Screen *asker, const char *title, const char *message);

/* `index` is that of the item, or SIZE_MAX for free text. */
typedef void Chosen(Screen *asker, Chooser *chooser, size_t index);

/* Takes over the chooser. */
void popup_choose(Screen *asker, Chooser *chooser, Chosen *chosen);
