/* Adding, copying, moving, disabling and deleting items, and undoing any change. */
#pragma once

#include "tui/screens/screen.h"

void items_add_dataset(Screen *screen);
