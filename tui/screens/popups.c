#include "tui/screens/popups.h"

#include "tui/screens/action.h"
#include "tui/widgets/dialog.h"

#include <stdlib.h>

typedef struct QuestionPopup {
    Screen screen;
    Screen *asker;
    Arena *arena;
    Dialog dialog;
    ScreenStep **steps; /* one for each choice */
} QuestionPopup;

static void draw_question(Screen *screen, Canvas *canvas, Rect area)
{
    dialog_draw(&((QuestionPopup *)screen)->dialog, canvas, area);
}

static void question_key(Screen *screen, Key key)
{
    QuestionPopup *question = (QuestionPopup *)screen;
    DialogResult result = dialog_key(&question->dialog, key);
    if (result == DIALOG_OPEN)
        return;
    screen_close(screen);
    ScreenStep *step = question->steps[question->dialog.selected];
    if (result == DIALOG_ANSWERED && step)
        step(question->asker);
}

static void free_question(Screen *screen)
{
    arena_free(((QuestionPopup *)screen)->arena);
}

static const ScreenOps question_ops = {
    .is_popup = true, .draw = draw_question, .key = question_key, .free = free_question};

void popup_ask(Screen *asker, const char *title, const char *message, const Reply *replies,
               size_t count)
{
    Arena *arena = arena_new();
    DialogChoice *choices = ARENA_ARRAY(arena, DialogChoice, count);
    QuestionPopup *question = ARENA_NEW(arena, QuestionPopup);
    *question = (QuestionPopup){
        .screen = {.ops = &question_ops, .app = asker->app},
        .asker = asker,
        .arena = arena,
        .dialog = {arena_strdup(arena, title), arena_strdup(arena, message), choices, count, 0},
        .steps = ARENA_ARRAY(arena, ScreenStep *, count),
    };
    for (size_t i = 0; i < count; i++) {
        choices[i] = (DialogChoice){replies[i].key, arena_strdup(arena, replies[i].label)};
        question->steps[i] = replies[i].run;
    }
    screen_open(&question->screen);
}

void popup_tell(Screen *asker, const char *title, const char *message)
{
    popup_ask(asker, title, message, &(Reply){'o', "OK", NULL}, 1);
}

static const Action question_rows[] = {
    {{KEY_ENTER}, "Give the marked answer", "answer", NULL, NULL},
    {{KEY_LEFT, KEY_RIGHT}, "Mark another answer", "choose", NULL, NULL},
    {{KEY_ESCAPE}, "Close with no answer", "cancel", NULL, NULL},
};

const ActionGroup question_actions = {"Questions", &question_ops, ACTIONS(question_rows)};

typedef struct Menu {
    Screen screen;
    Screen *asker;
    Chooser *chooser;
    Chosen *chosen;
} Menu;

static void draw_menu(Screen *screen, Canvas *canvas, Rect area)
{
    chooser_draw(((Menu *)screen)->chooser, canvas, area);
}

static void menu_key(Screen *screen, Key key)
{
    Menu *menu = (Menu *)screen;
    ChooserResult result = chooser_key(menu->chooser, key);
    if (result == CHOOSER_ACCEPTED || result == CHOOSER_CANCELLED)
        screen_close(screen);
    size_t index;
    if (result == CHOOSER_ACCEPTED)
        menu->chosen(menu->asker, menu->chooser,
                     chooser_selected(menu->chooser, &index) ? index : SIZE_MAX);
}

static void menu_paste(Screen *screen, const char *text)
{
    chooser_paste(((Menu *)screen)->chooser, text);
}

static void free_menu(Screen *screen)
{
    chooser_free(((Menu *)screen)->chooser);
    free(screen);
}

static const ScreenOps menu_ops = {
    .is_popup = true, .draw = draw_menu, .key = menu_key, .paste = menu_paste, .free = free_menu};

void popup_choose(Screen *asker, Chooser *chooser, Chosen *chosen)
{
    Menu *menu = HEAP_NEW(Menu);
    *menu = (Menu){{.ops = &menu_ops, .app = asker->app}, asker, chooser, chosen};
    screen_open(&menu->screen);
}

static const Action chooser_rows[] = {
    {{KEY_ENTER}, "Take the selected item", "choose", NULL, NULL},
    {{KEY_UP, KEY_DOWN}, "Select another; typing narrows the list", "move", NULL, NULL},
    {{KEY_ESCAPE}, "Close the list", "cancel", NULL, NULL},
};

const ActionGroup chooser_actions = {"Lists", &menu_ops, ACTIONS(chooser_rows)};
