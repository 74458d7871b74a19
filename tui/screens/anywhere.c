/* The actions of every screen. */
#include "tui/screens/action.h"
#include "tui/screens/key_help.h"
#include "tui/screens/palette.h"
#include "tui/screens/theme_picker.h"

static void cancel(Screen *screen)
{
    Worker *worker = app_worker(screen->app);
    if (worker_is_busy(worker))
        worker_cancel(worker);
    else
        app_notify(screen->app, ROLE_TEXT, "Nothing is running. Ctrl-Q quits.");
}

static void suspend(Screen *screen)
{
    app_pause(screen->app);
    term_suspend(app_term(screen->app));
    app_resume(screen->app);
}

static void repaint(Screen *screen)
{
    term_repaint(app_term(screen->app));
}

static bool is_no_popup(const Screen *screen)
{
    return !screen->ops->is_popup;
}

static const Action actions[] = {
    {{KEY_CTRL('P')}, "Find a command by name", "commands", palette_open, is_no_popup},
    {{KEY_F1}, "Help", "help", help_open, NULL},
    {{KEY_CTRL('Q')}, "Quit", NULL, screen_quit, NULL},
    {{KEY_CTRL('C')}, "Cancel what is running", NULL, cancel, NULL},
    {{KEY_CTRL('Z')}, "Suspend", NULL, suspend, NULL},
    {{KEY_CTRL('L')}, "Repaint the screen", NULL, repaint, NULL},
    {{KEY_CTRL('T')}, "Choose a theme", NULL, theme_picker_open, is_no_popup},
};

const ActionGroup anywhere_actions = {"Anywhere", ACTIONS(actions), .pinned = true};
