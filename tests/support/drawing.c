#include "tests/support/drawing.h"

#include "core/base/display.h"

#include <stdlib.h>

Canvas *test_canvas(int width, int height)
{
    if (!display_has_unicode()) {
        setenv("LC_ALL", "C.UTF-8", 1);
        display_init();
    }
    return canvas_new(test_arena, width, height);
}
