/* Opening, typing in, accepting and reverting a field. */
#pragma once

#include "tui/screens/editor/editor.h"

/* Opens a field of the selected item. If that is yet to be made, the first key makes it. */
void typing_open(Editor *editor, const Field *field);

/* Starts a new item at `address`, and leads through the fields that it needs. */
void typing_open_new(Editor *editor, Address address);

/* Opens the whole file as text, with the cursor at `offset` of it. */
void typing_open_source(Editor *editor, size_t offset);

/* Shows the completions now, as is helpful in an empty field. */
void typing_prompt(Editor *editor);

/* Closes the field, if one is open, making its text one step of undo. False, and it stays open, if
 * the text cannot go into the file. */
bool typing_accept(Editor *editor);

void typing_key(Editor *editor, Key key);
void typing_paste(Editor *editor, const char *text);

void typing_done(Typing *typing);
