/* Adding, copying, moving, disabling and deleting items, and undoing any change. */
#pragma once

#include "tui/screens/action.h"

/* What can be done to the selected item. */
extern const ActionGroup item_actions;

void items_add_dataset(Screen *screen);
