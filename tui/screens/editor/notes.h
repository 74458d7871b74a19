/* What the editor has to say under a form: problems, values, the resolved text, help. */
#pragma once

#include "tui/screens/editor/editor.h"

typedef struct Note {
    Role role;
    const char *mark; /* what the text hangs from; or NULL */
    const char *text;
    int most_rows; /* 0 for no limit */
} Note;

typedef LIST(Note) Notes;

/* The most important first. */
Notes notes_of(Arena *arena, const Editor *editor);

int notes_height(const Notes *notes, int width);
void notes_draw(const Notes *notes, Canvas *canvas, Rect area);

/* Whether the problem only comes of the text being half typed, and so gets no alarm. */
bool problem_is_calm(const Editor *editor, const Problem *problem);

Role problem_role(const Problem *problem);
