#include "tui/screens/browse/home.h"

#include "core/db/database_file.h"
#include "tui/screens/action.h"
#include "tui/screens/browse/database.h"
#include "tui/screens/browse/folder_view.h"
#include "tui/screens/browse/start.h"
#include "tui/screens/key_help.h"
#include "tui/screens/paths.h"
#include "tui/screens/popups.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct Home {
    Screen screen;
    char *directory;
    Folder folder;
    ListView list;
} Home;

static const FolderEntry *selected(const Home *home)
{
    const Folder *folder = &home->folder;
    return home->list.selected < folder->entries.count ? &folder->entries.items[home->list.selected]
                                                       : NULL;
}

static void draw_title(Screen *screen, Pen *pen)
{
    pen_text(pen, ROLE_STRONG, path_as_shown(pen->canvas->arena, ((Home *)screen)->directory));
}

static void draw(Screen *screen, Canvas *canvas, Rect area)
{
    Home *home = (Home *)screen;
    folder_draw(&home->folder, &home->list, canvas, area);
}

static void take_key(Screen *screen, Key key)
{
    list_key(&((Home *)screen)->list, key);
}

static void reload(Screen *screen)
{
    Home *home = (Home *)screen;
    const FolderEntry *before = selected(home);
    const Folder fresh = folder_read(app_worker(screen->app), home->directory,
                                     app_options(screen->app)->inputs.database);
    home->list.count = fresh.entries.count;
    for (size_t i = fresh.entries.count; before && i--;)
        if (text_equal(fresh.entries.items[i].label, before->label))
            home->list.selected = i;
    folder_done(&home->folder);
    home->folder = fresh;
}

static void free_home(Screen *screen)
{
    Home *home = (Home *)screen;
    folder_done(&home->folder);
    free(home->directory);
    free(home);
}

static const ScreenOps ops = {
    .title = draw_title, .draw = draw, .key = take_key, .resume = reload, .free = free_home};

void home_open(App *app, const char *directory)
{
    Home *home = HEAP_NEW(Home);
    *home = (Home){.screen = {.ops = &ops, .app = app}, .directory = heap_strdup(directory)};
    reload(&home->screen);
    screen_open(&home->screen);
}

static void open_path(Home *home, const char *path)
{
    Arena *arena = arena_new();
    const char *error = start_open(arena, home->screen.app, path, home->folder.prefix);
    if (error)
        popup_tell(&home->screen, "Cannot open it", error);
    arena_free(arena);
}

static void open_selected(Screen *screen)
{
    Home *home = (Home *)screen;
    const FolderEntry *entry = selected(home);
    if (entry->kind == ENTRY_DATABASE)
        database_open(screen->app, entry->path, home->folder.prefix);
    else
        open_path(home, entry->path);
}

static const char *typed_path(Home *home, const Chooser *chooser)
{
    return path_as_typed(home->folder.arena, home->folder.prefix, chooser_query(chooser));
}

static void open_typed(Screen *screen, Chooser *chooser, size_t index)
{
    (void)index;
    Home *home = (Home *)screen;
    const char *path = typed_path(home, chooser);
    if (access(path, F_OK) == 0)
        open_path(home, path);
    else
        app_notify(screen->app, ROLE_ERROR, "There is no %s", path);
}

static void ask_for_path(Screen *screen)
{
    const ChooserOptions options = {
        .title = "Open", .prompt = "the path of a monitor, database or folder", .free_text = true};
    popup_choose(screen, chooser_new(options), open_typed);
}

static size_t first_database(const Folder *folder)
{
    size_t index = 0;
    while (index < folder->entries.count && folder->entries.items[index].kind == ENTRY_MONITOR)
        index++;
    return index;
}

static void browse_chosen(Screen *screen, Chooser *chooser, size_t index)
{
    Home *home = (Home *)screen;
    const Folder *folder = &home->folder;
    const char *path = typed_path(home, chooser);
    if (index != SIZE_MAX && !file_is_database(path))
        path = folder->entries.items[first_database(folder) + index].path;
    database_open(screen->app, path, folder->prefix);
}

static void new_monitor(Screen *screen)
{
    Chooser *chooser = chooser_new((ChooserOptions){.title = "New monitor: for which database?",
                                                    .prompt = "type the path of an SQLite file",
                                                    .free_text = true});
    FOR_EACH (entry, &((Home *)screen)->folder.entries)
        if (entry->kind == ENTRY_DATABASE)
            chooser_add(chooser, (ChooserItem){.label = entry->label, .detail = entry->note});
    popup_choose(screen, chooser, browse_chosen);
}

static void go_to_entry(Screen *screen, Chooser *chooser, size_t index)
{
    (void)chooser;
    ((Home *)screen)->list.selected = index;
}

static void search(Screen *screen)
{
    Chooser *chooser = chooser_new((ChooserOptions){.title = "Find"});
    FOR_EACH (entry, &((Home *)screen)->folder.entries)
        chooser_add(chooser, (ChooserItem){.label = entry->label});
    popup_choose(screen, chooser, go_to_entry);
}

static bool has_entry(const Screen *screen)
{
    return selected((const Home *)screen) != NULL;
}

static const Action actions[] = {
    {{KEY_ENTER}, "Open the selected item", "open", open_selected, has_entry},
    {{'n'}, "Start a new monitor", "new monitor", new_monitor, NULL},
    {{'/'}, "Find by name", "find", search, has_entry},
    {{'o'}, "Open a path", "open path", ask_for_path, NULL},
    {{'r'}, "Read the folder again", NULL, reload, NULL},
};

const ActionGroup home_actions = {"Monitors in a folder", &ops, ACTIONS(actions)};

static const Action ways_out[] = {
    {{KEY_ESCAPE}, "Go back", "back", screen_close, screen_has_below},
    {{'q'}, "Quit", "quit", screen_quit, NULL},
    {{'?'}, "Help", "help", help_open, NULL},
};

const ActionGroup home_exits = {"Monitors in a folder", &ops, ACTIONS(ways_out), .pinned = true};
