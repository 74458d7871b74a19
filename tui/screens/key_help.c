#include "tui/screens/key_help.h"

#include "core/base/map.h"
#include "tui/screens/action.h"
#include "tui/widgets/list.h"

enum { HELP_WIDTH = 76, KEYS_WIDTH = 22 };

typedef struct Help {
    Screen screen;
    Arena *arena;
    HelpLines lines;
    size_t top;
    int height;
} Help;

static void add_section(Arena *arena, HelpLines *lines, Map *titles, const char *title)
{
    size_t next = titles->count;
    if (map_intern(arena, titles, title, next) != next)
        return;
    LIST_PUSH(arena, lines, (HelpLine){NULL, title});
    for (const ActionGroup *const *row = action_table; *row; row++) {
        for (size_t i = 0; text_equal((*row)->title, title) && i < (*row)->count; i++) {
            const Action *action = &(*row)->actions[i];
            LIST_PUSH(arena, lines, (HelpLine){action_key_names(arena, action), action->name});
        }
    }
}

HelpLines help_lines(Arena *arena, Screen *top)
{
    HelpLines lines = {0};
    Map titles = {0};
    Offers offers = top ? actions_offered(arena, top) : (Offers){0};
    FOR_EACH (offer, &offers)
        add_section(arena, &lines, &titles, offer->group->title);
    for (const ActionGroup *const *row = action_table; *row; row++)
        if ((*row)->pinned)
            add_section(arena, &lines, &titles, (*row)->title);
    for (const ActionGroup *const *row = action_table; *row; row++)
        add_section(arena, &lines, &titles, (*row)->title);
    return lines;
}

static void draw(Screen *screen, Canvas *canvas, Rect area)
{
    Help *help = (Help *)screen;
    Rect frame = rect_centre(area, HELP_WIDTH, (int)help->lines.count + 2);
    Rect inside = canvas_popup(canvas, frame, "Keys");
    canvas_box_note(canvas, rect_row(frame, frame.height - 1), ROLE_MUTED,
                    "more in man dqmon, dqmon-monitor and dqmon-filter");
    help->height = inside.height;
    help->top = MIN(help->top, help->lines.count - (size_t)inside.height);
    for (int row = 0; row < inside.height; row++) {
        const HelpLine *line = &help->lines.items[help->top + (size_t)row];
        Pen pen = pen_at(canvas, rect_inset(inside, 1, 0), row);
        if (line->keys) {
            pen_skip(&pen, 2);
            pen_column(&pen, *line->keys ? ROLE_KEY : ROLE_MUTED,
                       *line->keys ? line->keys : "by name (Ctrl-P)", KEYS_WIDTH);
        }
        pen_text(&pen, line->keys ? ROLE_TEXT : ROLE_HEADING, line->text);
    }
    scrollbar_draw(canvas, inside, help->top, help->lines.count);
}

static void scroll(Screen *screen, Key key)
{
    Help *help = (Help *)screen;
    scroll_key(&help->top, help->lines.count, help->height, key);
}

static void free_help(Screen *screen)
{
    arena_free(((Help *)screen)->arena);
}

static const ScreenOps ops = {.is_popup = true, .draw = draw, .key = scroll, .free = free_help};

void help_open(Screen *screen)
{
    Arena *arena = arena_new();
    Help *help = ARENA_NEW(arena, Help);
    *help = (Help){.screen = {.ops = &ops, .app = screen->app},
                   .arena = arena,
                   .lines = help_lines(arena, screen)};
    screen_open(&help->screen);
}

static const Action actions[] = {
    {{KEY_UP, KEY_DOWN, KEY_PAGE_UP, KEY_PAGE_DOWN}, "Scroll", "scroll", NULL, NULL},
    {{KEY_ESCAPE, 'q', '?', KEY_F1}, "Close the help", "close", screen_close, NULL},
};

const ActionGroup help_actions = {"Help", &ops, ACTIONS(actions)};
