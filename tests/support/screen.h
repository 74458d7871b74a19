/* The real program ($DQMON) on a pseudo-terminal, seen as a terminal would show it:
 *
 *     screen_start("orders.yaml");
 *     screen_wait("Dataset orders");
 *     screen_press("f Ctrl-U");
 *     screen_type("amount > 5");
 *     screen_wait("2 of 3 rows");
 *
 * One runs at a time, in a TEST, whose end kills it. A wait that fails prints the screen. */
#pragma once

#include "tests/support/testing.h"

#include <sys/types.h>

typedef struct ScreenOptions {
    const char *arguments;   /* as for the shell */
    int width, height;       /* 80 by 24 unless given */
    const char *environment; /* as for env(1), over TERM=xterm-256color and LANG=C.UTF-8 */
    bool job_control;        /* runs under a shell that continues it when Enter is pressed */
} ScreenOptions;

void screen_start(const char *arguments);
void screen_start_with(ScreenOptions options);

/* Sends the bytes as they are. */
void screen_type(const char *text);

/* Keys by their names in the help, between spaces: "Down Down Enter Ctrl-S Esc a Space". */
void screen_press(const char *keys);

void screen_paste(const char *text);
void screen_resize(int width, int height);
void screen_signal(int signal);

/* Closes the terminal, as a dropped connection does. */
void screen_hang_up(void);

/* Each waits until the screen is so. In the text, a run of spaces stands for any run of spaces. */
#define screen_wait(text) screen_wait_for(text, true, __FILE__, __LINE__)
#define screen_wait_gone(text) screen_wait_for(text, false, __FILE__, __LINE__)
void screen_wait_for(const char *text, bool present, const char *file, int line);

/* Waits until the cursor is shown, just after `text`. */
#define screen_wait_cursor_after(text) screen_wait_for_cursor(text, __FILE__, __LINE__)
void screen_wait_for_cursor(const char *text, const char *file, int line);

/* Waits until these bytes have been received. */
#define screen_wait_output(bytes) screen_wait_for_output(bytes, __FILE__, __LINE__)
void screen_wait_for_output(const char *bytes, const char *file, int line);

/* Waits until the file exists and holds `text`, and gives all of it. */
#define screen_wait_file(path, text) screen_wait_for_file(path, text, __FILE__, __LINE__)
const char *screen_wait_for_file(const char *path, const char *text, const char *file, int line);

/* Waits until all input has been read and every thread of the program sleeps. */
#define screen_wait_idle() screen_wait_for_idle(false, __FILE__, __LINE__)
bool screen_wait_for_idle(bool may_end, const char *file, int line);

/* The same, but gives false if the program ends instead. */
#define screen_wait_idle_or_exit() screen_wait_for_idle(true, __FILE__, __LINE__)

/* Waits for the program to end. Gives its exit status, or 128 plus the signal that ended it. */
#define screen_wait_exit() screen_wait_for_exit(__FILE__, __LINE__)
int screen_wait_for_exit(const char *file, int line);

/* The screen as of the last wait, without trailing spaces. A negative row counts from the end. */
const char *screen_text(void);
const char *screen_row(int row);

enum { SCREEN_DEFAULT_COLOUR = -1, SCREEN_RGB = 1 << 24 };

typedef struct ScreenCell {
    int x, y;
    bool bold, underline, reverse;
    int foreground, background; /* an index, SCREEN_RGB plus 0xRRGGBB, or SCREEN_DEFAULT_COLOUR */
} ScreenCell;

ScreenCell screen_cell(int x, int y);

/* The cell where `text` first starts. Fails the test if it is not on the screen. */
ScreenCell screen_find(const char *text);

ScreenCell screen_cursor(void);

/* Everything received since the start. */
const Buffer *screen_output(void);

/* Whether the terminal is as a shell needs it: line mode, echo, main screen, cursor shown. */
bool screen_is_restored(void);

pid_t screen_pid(void);

/* What a sanitizer has written, which is longer than the screen; or "". */
const char *screen_report(void);
