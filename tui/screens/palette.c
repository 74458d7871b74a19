#include "tui/screens/palette.h"

#include "core/base/map.h"
#include "tui/screens/action.h"
#include "tui/screens/popups.h"

/* By name, since what applies may have changed while the list was open. */
static void run_chosen(Screen *screen, Chooser *chooser, size_t index)
{
    Arena *arena = arena_new();
    Offers offers = actions_offered(arena, screen);
    FOR_EACH (offer, &offers) {
        if (text_equal(offer->action->name, chooser_item(chooser, index)->label)) {
            offer_run(offer);
            break;
        }
    }
    arena_free(arena);
}

void palette_open(Screen *screen)
{
    Arena *arena = arena_new();
    Chooser *chooser = chooser_new((ChooserOptions){.title = "Commands"});
    Offers offers = actions_offered(arena, screen);
    Map listed = {0};
    FOR_EACH (offer, &offers) {
        const Action *action = offer->action;
        size_t next = chooser_count(chooser);
        if (action->run && action->run != palette_open &&
            map_intern(arena, &listed, action->name, next) == next)
            chooser_add(chooser, (ChooserItem){.label = action->name,
                                               .note = action_key_names(arena, action)});
    }
    popup_choose(screen, chooser, run_chosen);
    arena_free(arena);
}
