/* The rules that a table suggests, as a list to tick. */
#pragma once

#include "tui/screens/screen.h"

/* Starts on the selected table, if `screen` is the editor and has one. */
void suggestions_offer(Screen *screen);
