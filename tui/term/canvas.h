/* A frame, drawn in memory. Screens draw all of it each time; the terminal is sent only what
 * changed. Everything is clipped, and any bytes may be drawn: none becomes a control code. */
#pragma once

#include "core/base/text.h"
#include "tui/term/glyph.h"
#include "tui/term/rect.h"
#include "tui/term/role.h"

enum { CELL_CHARACTERS = 4 };

typedef struct CanvasCell {
    /* A character and the marks that combine with it; all 0 in the right half of a wide one. */
    uint32_t characters[CELL_CHARACTERS];
    Role role, backdrop;
    bool underlined;
    uint8_t arms; /* of a border, so that the next one can join it */
    bool caption; /* of a box, so other borders pass behind it */
} CanvasCell;

typedef struct Canvas {
    Arena *arena; /* for text that is needed until the frame is shown */
    Rect area;    /* all of it */
    CanvasCell *cells;
    bool ascii; /* glyphs are drawn as their ASCII */
    bool cursor_shown;
    int cursor_x, cursor_y;
} Canvas;

/* A blank canvas, with the cursor hidden. Screens get theirs from term_begin_frame. */
Canvas *canvas_new(Arena *arena, int width, int height);

/* NULL outside the canvas. */
CanvasCell *canvas_cell(const Canvas *canvas, int x, int y);

/* Puts a character 1 or 2 columns wide on the backdrop that is there. NULL if it does not fit. */
CanvasCell *canvas_put(Canvas *canvas, int x, int y, uint32_t character, int width, Role role);

/* Blanks the area. What is drawn there afterwards keeps the backdrop. */
void canvas_fill(Canvas *canvas, Rect area, Role backdrop);

/* Puts a backdrop behind what is there. */
void canvas_tint(Canvas *canvas, Rect area, Role backdrop);

void canvas_show_cursor(Canvas *canvas, int x, int y);
void canvas_hide_cursor(Canvas *canvas);

/* Draws a border on the outermost cells of `area`, and gives what is inside. Boxes that share an
 * edge are joined (├ ┬ ┤), and keep each other's titles. `title` may be NULL. Draw the box with
 * ROLE_FOCUS last. */
Rect canvas_box(Canvas *canvas, Rect area, Role role, const char *title);

/* Text on the right of a box's top or bottom row, such as "3 of 40". It spares the title. */
void canvas_box_note(Canvas *canvas, Rect edge, Role role, const char *note);

/* Puts the box's edge back over what is left of a caption from that cell on, if one is there. */
void canvas_erase_caption(Canvas *canvas, int x, int y);

/* A box that floats over whatever is there, and hides the cursor. Gives what is inside. */
Rect canvas_popup(Canvas *canvas, Rect area, const char *title);

/* Writes along one row. Each call uses up some of `room`. */
typedef struct Pen {
    Canvas *canvas;
    Rect room;
    bool underlined;
} Pen;

/* A pen for a row of `area`, counting from 0. If there is none such it draws nothing. */
Pen pen_at(Canvas *canvas, Rect area, int row);

/* Text that does not fit ends in an ellipsis. */
void pen_text(Pen *pen, Role role, const char *text);
void pen_bytes(Pen *pen, Role role, const char *bytes, size_t length);
void pen_printf(Pen *pen, Role role, const char *format, ...) PRINTF_LIKE(3, 4);

/* At the right end of the room. Call it first, so that it is the left that gets clipped. */
void pen_right(Pen *pen, Role role, const char *text);

/* In the middle of the room, using all of it. */
void pen_centre(Pen *pen, Role role, const char *text);

/* Uses exactly `width` columns. */
void pen_column(Pen *pen, Role role, const char *text, int width);

void pen_repeat(Pen *pen, Role role, const char *glyph, int times);
void pen_skip(Pen *pen, int columns);

/* The columns that pen_text needs for `text`. */
int text_columns(const char *text);
