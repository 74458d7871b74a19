#include "tui/screens/action.h"

#include "tui/widgets/footer.h"

static Screen *screen_of(const ActionGroup *group, Screen *top)
{
    if (!group->screen)
        return top;
    for (Screen *screen = top; screen; screen = group->reaches_up ? screen->below : NULL)
        if (screen->ops == group->screen)
            return screen;
    return NULL;
}

Offers actions_offered(Arena *arena, Screen *top)
{
    Offers offers = {0};
    for (const ActionGroup *const *row = action_table; *row; row++) {
        const ActionGroup *group = *row;
        Screen *screen = screen_of(group, top);
        if (!screen || (group->applies && !group->applies(screen)))
            continue;
        for (const Action *action = group->actions; action < group->actions + group->count;
             action++)
            if (!action->applies || action->applies(screen))
                LIST_PUSH(arena, &offers, (Offer){group, action, screen});
    }
    return offers;
}

static void hand_over(Screen *screen, Key key)
{
    if (screen->ops->key)
        screen->ops->key(screen, key);
}

void offer_run(const Offer *offer)
{
    if (offer->group->reaches_up)
        app_close_popups(offer->screen->app);
    if (offer->action->run)
        offer->action->run(offer->screen);
    else
        hand_over(offer->screen, offer->action->keys[0]);
}

static const Offer *offer_of_key(const Offers *offers, Key key)
{
    FOR_EACH (offer, offers)
        for (size_t i = 0; key != KEY_NONE && i < ACTION_KEYS; i++)
            if (offer->action->keys[i] == key)
                return offer;
    return NULL;
}

void actions_dispatch(Screen *top, Key key)
{
    if (top->ops->before_key)
        top->ops->before_key(top, key);
    Arena *arena = arena_new();
    Offers offers = actions_offered(arena, top);
    const Offer *offer = offer_of_key(&offers, key);
    if (offer && offer->action->run)
        offer_run(offer);
    else
        hand_over(top, key);
    arena_free(arena);
}

static bool is_arrow(Key key)
{
    return key == KEY_UP || key == KEY_DOWN || key == KEY_LEFT || key == KEY_RIGHT;
}

/* The first key, or a pair of arrows. */
static const char *footer_key(Arena *arena, const Action *action)
{
    const char *first = key_short_name(arena, action->keys[0]);
    if (!is_arrow(action->keys[0]) || !is_arrow(action->keys[1]))
        return first;
    return arena_printf(arena, "%s%s", first, key_short_name(arena, action->keys[1]));
}

/* Of two that do the same, the later is the more particular. */
static bool is_hinted(const Offers *offers, const Offer *offer)
{
    const Action *action = offer->action;
    for (const Offer *later = offer + 1; later < offers->items + offers->count; later++)
        if (action->run && later->action->run == action->run && later->action->hint)
            return false;
    return action->hint && offer_of_key(offers, action->keys[0]) == offer;
}

void actions_draw_footer(Screen *top, Canvas *canvas, Rect area)
{
    Arena *arena = canvas->arena;
    Offers offers = actions_offered(arena, top);
    LIST(KeyHint) hints = {0};
    FOR_EACH (offer, &offers) {
        const Action *action = offer->action;
        if (is_hinted(&offers, offer))
            LIST_PUSH(arena, &hints,
                      (KeyHint){footer_key(arena, action), action->hint, offer->group->pinned});
    }
    footer_draw(canvas, area, hints.items, hints.count);
}

const char *action_key_names(Arena *arena, const Action *action)
{
    Strings names = {0};
    for (size_t i = 0; i < ACTION_KEYS && action->keys[i] != KEY_NONE; i++)
        LIST_PUSH(arena, &names, key_name(arena, action->keys[i]));
    return text_join(arena, &names, ", ");
}
