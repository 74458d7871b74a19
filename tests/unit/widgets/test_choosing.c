#include "tests/support/drawing.h"

#include "tui/widgets/chooser.h"
#include "tui/widgets/completion_popup.h"
#include "tui/widgets/dialog.h"

static Chooser *metrics(ChooserOptions options)
{
    static const ChooserItem items[] = {
        {"duplicate_count", "repeated values", NULL, false},
        {"missing_count", "NULLs", NULL, false},
        {"min_length", "shortest", NULL, false},
        {"min", "smallest", "^M", false},
        {"row_count", NULL, NULL, false},
    };
    Chooser *chooser = chooser_new(options);
    for (size_t i = 0; i < COUNT_OF(items); i++)
        chooser_add(chooser, items[i]);
    return chooser;
}

static const char *selected_label(Chooser *chooser)
{
    size_t index;
    return chooser_selected(chooser, &index) ? chooser_item(chooser, index)->label : "nothing";
}

static void the_likeliest_match_comes_first(void **state)
{
    static const char *const cases[][2] = {
        {"", "duplicate_count"},    {"min", "min"},        {"MC", "missing_count"},
        {"row c", "row_count"},     {"len", "min_length"}, {"small", "min"},
        {"nulls", "missing_count"}, {"zz", "nothing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Chooser *chooser = metrics((ChooserOptions){0});
        chooser_paste(chooser, cases[i][0]);
        assert_string_equal(selected_label(chooser), cases[i][1]);
        assert_int_equal(chooser_key(chooser, KEY_ENTER),
                         text_equal(cases[i][1], "nothing") ? CHOOSER_HANDLED : CHOOSER_ACCEPTED);
        chooser_free(chooser);
    }
}

static void a_chooser_shows_details_and_ticks(void **state)
{
    Chooser *chooser = metrics((ChooserOptions){.ticks = true});
    chooser_paste(chooser, "min");
    chooser_key(chooser, KEY_DOWN);
    chooser_key(chooser, ' ');
    Canvas *canvas = test_canvas(40, 5);
    chooser_draw_inside(chooser, canvas, canvas->area);
    assert_drawn(canvas, " > min                              3/5\n"
                         "────────────────────────────────────────\n"
                         " [ ] min              smallest       ^M\n"
                         "▸[x] min_length       shortest\n"
                         " [ ] missing_count    NULLs\n");
    chooser_key(chooser, KEY_CTRL('A'));
    assert_true(chooser_item(chooser, 1)->ticked);
    assert_false(chooser_item(chooser, 0)->ticked);
    chooser_free(chooser);
}

static void a_list_scrolls_no_more_than_it_must(void **state)
{
    static const struct {
        Key key;
        size_t selected, top;
    } steps[] = {{KEY_UP, 0, 0},   {KEY_PAGE_DOWN, 3, 0}, {'j', 4, 1},     {KEY_END, 9, 6},
                 {KEY_DOWN, 9, 6}, {'k', 8, 6},           {KEY_HOME, 0, 0}};
    ListView list = {0};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        list_layout(&list, 10, 4);
        assert_true(list_key(&list, steps[i].key));
        list_layout(&list, 10, 4);
        assert_int_equal(list.selected, steps[i].selected);
        assert_int_equal(list.top, steps[i].top);
    }
    list.selected = 9;
    list_layout(&list, 2, 4);
    assert_true(list.selected == 1 && list.top == 0 && list_end(&list) == 2);
}

static const PopupItem columns[] = {{"amount", "REAL", ROLE_TEXT}, {"age", NULL, ROLE_TEXT}};

static void enter_takes_a_completion_only_after_the_arrows(void **state)
{
    CompletionPopup popup = {0};
    assert_int_equal(completion_popup_key(&popup, KEY_TAB), POPUP_IGNORED);
    completion_popup_show(&popup, columns, COUNT_OF(columns));
    assert_int_equal(completion_popup_key(&popup, KEY_ENTER), POPUP_IGNORED);
    assert_int_equal(completion_popup_key(&popup, KEY_TAB), POPUP_TAKEN);
    completion_popup_key(&popup, KEY_DOWN);
    assert_int_equal(completion_popup_key(&popup, KEY_ENTER), POPUP_TAKEN);
    assert_int_equal(popup.list.selected, 0);
    completion_popup_key(&popup, KEY_ESCAPE);
    assert_false(completion_popup_is_open(&popup));
}

static void completions_stay_within_their_bounds(void **state)
{
    CompletionPopup popup;
    completion_popup_show(&popup, columns, COUNT_OF(columns));
    Canvas *canvas = test_canvas(20, 7);
    completion_popup_draw(&popup, canvas, (Rect){15, 4, 1, 1}, (Rect){0, 0, 18, 6});
    assert_drawn(canvas, "  ┌──────────────┐\n"
                         "  │▸amount  REAL │\n"
                         "  │ age          │\n"
                         "  └──────────────┘\n\n\n\n");
}

static void a_dialog_keeps_its_answers_in_sight(void **state)
{
    static const DialogChoice choices[] = {{'s', "Save"}, {'d', "Discard"}};
    Dialog dialog = {"Quit", "There are changes that have not been saved.", choices, 2, 0};
    Canvas *canvas = test_canvas(24, 5);
    assert_int_equal(dialog_key(&dialog, KEY_TAB), DIALOG_OPEN);
    dialog_draw(&dialog, canvas, canvas->area);
    assert_drawn(canvas, "┌─ Quit ───────────────┐\n"
                         "│  There are changes…  │\n"
                         "│   s  Save            │\n"
                         "│  ▸d  Discard         │\n"
                         "└──────────────────────┘\n");
    assert_int_equal(dialog_key(&dialog, 'S'), DIALOG_ANSWERED);
    assert_int_equal(dialog.selected, 0);
    assert_int_equal(dialog_key(&dialog, KEY_ESCAPE), DIALOG_CANCELLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_likeliest_match_comes_first),
        TEST(a_chooser_shows_details_and_ticks),
        TEST(a_list_scrolls_no_more_than_it_must),
        TEST(enter_takes_a_completion_only_after_the_arrows),
        TEST(completions_stay_within_their_bounds),
        TEST(a_dialog_keeps_its_answers_in_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
