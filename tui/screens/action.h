/* The action table. It alone yields the keys, the footer, the help, the palette and the manual's
 * list of keys. */
#pragma once

#include "tui/screens/screen.h"

enum { ACTION_KEYS = 4 };

typedef bool ScreenTest(const Screen *screen);

typedef struct Action {
    Key keys[ACTION_KEYS]; /* with none, it is found in the palette alone */
    const char *name;      /* "Add a rule" */
    const char *hint;      /* "add rule", for the footer; NULL to leave it out */
    ScreenStep *run;       /* NULL for keys that the screen's `key` takes, which are just listed */
    ScreenTest *applies;   /* NULL for always */
} Action;

typedef struct ActionGroup {
    const char *title;       /* neighbours in the table that have the same one are listed as one */
    const ScreenOps *screen; /* what its functions are given; NULL for whichever is on top */
    const Action *actions;   /* in the order of the footer */
    size_t count;
    ScreenTest *applies; /* NULL for always */
    bool reaches_up;     /* it also works while other screens are on top of its own */
    bool pinned;         /* the footer drops its hints last, and the manual lists it first */
} ActionGroup;

/* For an ActionGroup's initializer. */
#define ACTIONS(array) .actions = (array), .count = COUNT_OF(array)

/* Every group; ends in NULL. Of two actions that apply and share a key, the earlier has it. */
extern const ActionGroup *const action_table[];

/* An action that applies now, with the screen that it would act on. */
typedef struct Offer {
    const ActionGroup *group;
    const Action *action;
    Screen *screen;
} Offer;

typedef LIST(Offer) Offers;

/* What can be done while `top` has the keyboard, in the order of the table. */
Offers actions_offered(Arena *arena, Screen *top);

void offer_run(const Offer *offer);

/* Runs the action of `key`, or else hands the key to the screen. */
void actions_dispatch(Screen *top, Key key);

void actions_draw_footer(Screen *top, Canvas *canvas, Rect area);

/* "Ctrl-S, F2"; "" if it has none. */
const char *action_key_names(Arena *arena, const Action *action);
