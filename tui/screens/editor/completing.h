/* The list of completions at the cursor. */
#pragma once

#include "tui/screens/editor/editor.h"

/* Works out the list for the open field, if one is open. The analysis must be current. */
void completing_refresh(Editor *editor);

void completing_close(Typing *typing);

/* Refreshes the list once the values that it waits for have come. True if they have. */
bool completing_settle(Editor *editor);

/* Whether the problem is just the unfinished word for which completions are listed. */
bool completing_answers(const Editor *editor, const Problem *problem);

/* False if the key is not the list's. */
bool completing_key(Editor *editor, Key key);
