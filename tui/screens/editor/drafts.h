/* Keeping unsaved work on disk, and offering it back. */
#pragma once

#include "tui/screens/editor/editor.h"

/* Asks whether to restore the file's draft. False if it has none. */
bool drafts_offer(Editor *editor);

void drafts_note_change(Editor *editor);

/* Writes the draft if it is due. True if there is news for the user. */
bool drafts_settle(Editor *editor);

/* The user has chosen to lose what is unsaved. */
void drafts_abandon(Editor *editor);

/* Writes the draft at once if it is behind, as after a hang-up. */
void drafts_flush(Screen *screen);
