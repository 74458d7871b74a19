#include "tui/widgets/dialog.h"

#include "tui/widgets/list.h"
#include "tui/widgets/paragraph.h"

enum { NARROWEST = 36, WIDEST = 66, MARGIN = 2, KEY_WIDTH = 4 };

DialogResult dialog_key(Dialog *dialog, Key key)
{
    const Key letter = key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
    for (size_t i = 0; i < dialog->count; i++)
        if (dialog->choices[i].key == letter) {
            dialog->selected = i;
            return DIALOG_ANSWERED;
        }
    if (key == KEY_ENTER)
        return DIALOG_ANSWERED;
    if (key == KEY_ESCAPE)
        return DIALOG_CANCELLED;
    if (key == KEY_DOWN || key == KEY_RIGHT || key == KEY_TAB || key == 'j')
        dialog->selected = dialog->selected + 1 < dialog->count ? dialog->selected + 1 : 0;
    if (key == KEY_UP || key == KEY_LEFT || key == KEY_SHIFT_TAB || key == 'k')
        dialog->selected = (dialog->selected ? dialog->selected : dialog->count) - 1;
    return DIALOG_OPEN;
}

static int content_width(const Dialog *dialog)
{
    int width = MAX(NARROWEST, text_columns(dialog->message));
    if (dialog->title)
        width = MAX(width, text_columns(dialog->title));
    for (size_t i = 0; i < dialog->count; i++)
        width = MAX(width, KEY_WIDTH + text_columns(dialog->choices[i].label));
    return MIN(width, WIDEST);
}

void dialog_draw(const Dialog *dialog, Canvas *canvas, Rect screen)
{
    const int frame = 2 * (MARGIN + 1), width = MIN(content_width(dialog), screen.width - frame);
    const int height = paragraph_height(dialog->message, width) + (int)dialog->count + 5;
    Rect inside = canvas_popup(canvas, rect_centre(screen, width + frame, height), dialog->title);
    inside = rect_inset(inside, MARGIN, height <= screen.height);

    /* The answers come first: a message can be cut short, but they must be seen. */
    const Rect answers = rect_cut_bottom(&inside, (int)dialog->count);
    paragraph_draw(canvas, &inside, ROLE_TEXT, dialog->message);
    ListView list = {.selected = dialog->selected};
    list_layout(&list, dialog->count, answers.height);
    for (size_t i = list.top; i < list_end(&list); i++) {
        Pen pen = list_row(&list, canvas, answers, i, true);
        pen_column(&pen, ROLE_KEY, key_short_name(canvas->arena, dialog->choices[i].key),
                   KEY_WIDTH - 1);
        pen_text(&pen, ROLE_TEXT, dialog->choices[i].label);
    }
}
