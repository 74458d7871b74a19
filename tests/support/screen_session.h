/* What the two halves of the screen tests' harness share: driving the program, and watching it. */
#pragma once

#include "tests/support/screen.h"

#include <vterm.h>

/* Only a failing test ever waits this long. */
enum { PATIENCE_SECONDS = 20, POLL_MILLISECONDS = 2 };

typedef struct Session {
    pid_t pid;
    int master, slave; /* the second tells of unread input and of the modes */
    int width, height;
    VTerm *terminal;
    VTermScreen *screen;
    Buffer output;
    size_t shown; /* how much of it the emulator has had */
    bool cursor_shown, second_screen, ended;
    int status;
} Session;

extern Session session;

/* Shows the emulator what the program has written, after waiting briefly if there is nothing.
 * Says whether there was anything. */
bool session_update(void);
