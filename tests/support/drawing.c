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

const char *canvas_text(Arena *arena, const Canvas *canvas)
{
    Buffer text = {0};
    for (int y = 0; y < canvas->area.height; y++) {
        for (int x = 0; x < canvas->area.width; x++) {
            const uint32_t *characters = canvas_cell(canvas, x, y)->characters;
            for (size_t i = 0; i < CELL_CHARACTERS && characters[i]; i++)
                utf8_append(&text, characters[i]);
        }
        while (text.length && text.bytes[text.length - 1] == ' ')
            buffer_truncate(&text, text.length - 1);
        buffer_add_char(&text, '\n');
    }
    return buffer_finish(&text, arena);
}
