#include "tui/widgets/chooser.h"

#include "tui/widgets/fuzzy.h"
#include "tui/widgets/list.h"
#include "tui/widgets/text_field.h"
#include "tui/widgets/text_layout.h"

#include <stdlib.h>
#include <string.h>

enum { NARROWEST = 40, WIDEST = 100, TALLEST = 20 };
enum { QUERY_ROWS = 2, GAP = 2, TICK_WIDTH = 4, COUNTER_WIDTH = 10 };

typedef struct Match {
    size_t index;
    int score;
} Match;

struct Chooser {
    Arena *arena;
    ChooserOptions options;
    LIST(ChooserItem) items;
    LIST(Match) matches;
    bool stale; /* items were added since the matches were found */
    int label_width, detail_width, note_width;
    TextField query;
    ListView list;
};

static const char *copy(Arena *arena, const char *text)
{
    return text ? arena_strdup(arena, text) : NULL;
}

Chooser *chooser_new(ChooserOptions options)
{
    Arena *arena = arena_new();
    Chooser *chooser = ARENA_NEW(arena, Chooser);
    chooser->arena = arena;
    chooser->options = options;
    chooser->options.title = copy(arena, options.title);
    const char *usual = options.ticks ? "type to search; Space ticks" : "type to search";
    chooser->options.prompt = copy(arena, options.prompt ? options.prompt : usual);
    return chooser;
}

void chooser_free(Chooser *chooser)
{
    if (!chooser)
        return;
    text_field_done(&chooser->query);
    arena_free(chooser->arena);
}

static const char *keep(Chooser *chooser, const char *text, int *widest)
{
    const int width = text ? text_columns(text) : 0;
    *widest = MAX(*widest, width);
    return copy(chooser->arena, text);
}

void chooser_add(Chooser *chooser, ChooserItem item)
{
    item.label = keep(chooser, item.label, &chooser->label_width);
    item.detail = keep(chooser, item.detail, &chooser->detail_width);
    item.note = keep(chooser, item.note, &chooser->note_width);
    LIST_PUSH(chooser->arena, &chooser->items, item);
    chooser->stale = true;
}

size_t chooser_count(const Chooser *chooser)
{
    return chooser->items.count;
}

const ChooserItem *chooser_item(const Chooser *chooser, size_t index)
{
    return &chooser->items.items[index];
}

const char *chooser_query(const Chooser *chooser)
{
    return text_field_text(&chooser->query);
}

static int compare_matches(const void *left, const void *right)
{
    const Match *a = left, *b = right;
    return a->score != b->score ? b->score - a->score : a->index < b->index ? -1 : 1;
}

/* A sentence holds almost any letters in order, so a detail must hold the query whole. */
static int score_of(const ChooserItem *item, const char *query)
{
    const int score = fuzzy_score(query, item->label, NULL);
    return score ? score + 1 : item->detail && strcasestr(item->detail, query);
}

static void find_matches(Chooser *chooser)
{
    chooser->matches.count = 0;
    for (size_t i = 0; i < chooser->items.count; i++) {
        const Match match = {i, score_of(chooser_item(chooser, i), chooser_query(chooser))};
        if (match.score)
            LIST_PUSH(chooser->arena, &chooser->matches, match);
    }
    if (chooser->matches.count)
        qsort(chooser->matches.items, chooser->matches.count, sizeof(Match), compare_matches);
    list_layout(&chooser->list, chooser->matches.count, MAX(chooser->list.height, TALLEST));
    chooser->stale = false;
}

static void freshen(Chooser *chooser)
{
    if (chooser->stale)
        find_matches(chooser);
}

void chooser_select(Chooser *chooser, size_t index)
{
    freshen(chooser);
    for (size_t i = 0; i < chooser->matches.count; i++)
        if (chooser->matches.items[i].index == index)
            chooser->list.selected = i;
}

bool chooser_selected(Chooser *chooser, size_t *index)
{
    freshen(chooser);
    if (chooser->matches.count)
        *index = chooser->matches.items[chooser->list.selected].index;
    return chooser->matches.count > 0;
}

static void search_again(Chooser *chooser)
{
    chooser->list.selected = 0;
    find_matches(chooser);
}

void chooser_paste(Chooser *chooser, const char *text)
{
    text_field_paste(&chooser->query, text);
    search_again(chooser);
}

static void tick_all(Chooser *chooser)
{
    bool all_ticked = true;
    FOR_EACH (match, &chooser->matches)
        all_ticked = all_ticked && chooser->items.items[match->index].ticked;
    FOR_EACH (match, &chooser->matches)
        chooser->items.items[match->index].ticked = !all_ticked;
}

static bool list_takes(Chooser *chooser, Key key)
{
    key = key == KEY_TAB || key == KEY_CTRL('N') ? KEY_DOWN : key == KEY_SHIFT_TAB ? KEY_UP : key;
    const bool is_typing =
        key_is_text(key) || (chooser->query.text.length && (key == KEY_HOME || key == KEY_END));
    return !is_typing && list_key(&chooser->list, key);
}

ChooserResult chooser_key(Chooser *chooser, Key key)
{
    size_t index;
    const bool has_selection = chooser_selected(chooser, &index);
    if (key == KEY_ESCAPE)
        return CHOOSER_CANCELLED;
    if (key == KEY_ENTER) {
        const bool has_text = chooser->options.free_text && !text_is_blank(chooser_query(chooser));
        return has_selection || has_text || chooser->options.ticks ? CHOOSER_ACCEPTED
                                                                   : CHOOSER_HANDLED;
    }
    if (chooser->options.ticks && key == ' ') {
        if (has_selection)
            chooser->items.items[index].ticked = !chooser->items.items[index].ticked;
    } else if (chooser->options.ticks && key == KEY_CTRL('A')) {
        tick_all(chooser);
    } else if (!list_takes(chooser, key)) {
        const TextResult result = text_field_key(&chooser->query, key);
        if (result == TEXT_IGNORED)
            return CHOOSER_IGNORED;
        if (result == TEXT_CHANGED)
            search_again(chooser);
    }
    return CHOOSER_HANDLED;
}

static void draw_label(const Chooser *chooser, Pen pen, const char *label)
{
    const size_t length = strlen(label);
    bool *matched = ARENA_ARRAY(pen.canvas->arena, bool, length + 1);
    fuzzy_score(chooser_query(chooser), label, matched);
    for (size_t at = 0, next; at < length && pen.room.width; at = next) {
        next = pen.room.width > 1 ? layout_next(label, length, at) : length;
        pen.underlined = matched[at];
        pen_bytes(&pen, matched[at] ? ROLE_ACCENT : ROLE_TEXT, label + at, next - at);
    }
}

static void draw_item(const Chooser *chooser, Pen pen, const ChooserItem *item)
{
    rect_cut_right(&pen.room, 1);
    if (chooser->options.ticks)
        pen_column(&pen, item->ticked ? ROLE_PASS : ROLE_MUTED, item->ticked ? "[x]" : "[ ]",
                   TICK_WIDTH);
    if (chooser->note_width) {
        Pen note = {pen.canvas, rect_cut_right(&pen.room, chooser->note_width + GAP), false};
        pen_right(&note, ROLE_KEY, item->note ? item->note : "");
    }
    const int label_limit =
        MAX(pen.room.width * 3 / 5, pen.room.width - chooser->detail_width - GAP);
    const int label_width = item->detail ? MIN(chooser->label_width, label_limit) : pen.room.width;
    draw_label(chooser, (Pen){pen.canvas, rect_cut_left(&pen.room, label_width), false},
               item->label);
    pen_skip(&pen, GAP);
    pen_text(&pen, ROLE_MUTED, item->detail ? item->detail : "");
}

static void draw_query(Chooser *chooser, Canvas *canvas, Rect area)
{
    Pen pen = pen_at(canvas, rect_inset(area, 1, 0), 0);
    if (chooser->items.count)
        pen_right(
            &pen, ROLE_MUTED,
            arena_printf(canvas->arena, " %zu/%zu", chooser->matches.count, chooser->items.count));
    pen_text(&pen, ROLE_ACCENT, "> ");
    const TextStyle style = {.placeholder = chooser->options.prompt, .focused = true};
    text_field_draw(&chooser->query, canvas, pen.room, &style);
    pen = pen_at(canvas, area, 1);
    pen_repeat(&pen, ROLE_BORDER, GLYPH_RULE, area.width);
}

void chooser_draw_inside(Chooser *chooser, Canvas *canvas, Rect area)
{
    freshen(chooser);
    draw_query(chooser, canvas, rect_cut_top(&area, QUERY_ROWS));
    ListView *list = &chooser->list;
    list_layout(list, chooser->matches.count, area.height);
    for (size_t i = list->top; i < list_end(list); i++)
        draw_item(chooser, list_row(list, canvas, area, i, true),
                  chooser_item(chooser, chooser->matches.items[i].index));
    if (!list->count) {
        const bool usable = chooser->options.free_text && !text_is_blank(chooser_query(chooser));
        Pen pen = pen_at(canvas, rect_inset(area, 1, 0), 0);
        pen_text(&pen, ROLE_MUTED,
                 usable                 ? "Enter uses it as typed"
                 : chooser->items.count ? "Nothing matches"
                                        : "");
    }
    scrollbar_draw(canvas, area, list->top, list->count);
}

void chooser_draw(Chooser *chooser, Canvas *canvas, Rect screen)
{
    /* Sized for all the items, so that the box stays still while the list narrows. */
    const int rows = (int)MIN(MAX(chooser->items.count, 1), TALLEST);
    const int title = chooser->options.title ? text_columns(chooser->options.title) + 2 : 0;
    const int prompt = text_columns(chooser->options.prompt) + COUNTER_WIDTH;
    const int content = chooser->label_width + chooser->detail_width + chooser->note_width +
                        2 * GAP + (chooser->options.ticks ? TICK_WIDTH : 0);
    const int width = MIN(MAX(MAX(MAX(content, prompt), title) + 4, NARROWEST), WIDEST);
    const Rect bounds = rect_inset(screen, screen.width > NARROWEST ? 2 : 0, screen.height > 12);
    Rect area = rect_centre(bounds, width, rows + QUERY_ROWS + 2);
    chooser_draw_inside(chooser, canvas, canvas_popup(canvas, area, chooser->options.title));
    /* Joins the line under the query to the border. */
    canvas_box(canvas, rect_cut_top(&area, QUERY_ROWS + 1), ROLE_FOCUS, NULL);
}
