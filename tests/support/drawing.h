/* Drawing in memory, for the tests of widgets. */
#pragma once

#include "tests/support/testing.h"
#include "tui/term/canvas.h"

/* A blank canvas in test_arena, for a user whose locale is UTF-8. */
Canvas *test_canvas(int width, int height);

/* The rows as text, without trailing spaces, each ended by a line feed. */
const char *canvas_text(Arena *arena, const Canvas *canvas);

#define assert_drawn(canvas, text) assert_string_equal(canvas_text(test_arena, canvas), text)
