#include "tui/term/input.h"

/* Only a lone Esc can be a whole key, so anything else is given time to cross a bad link. */
enum { KEY_PATIENCE = 1000, PASTE_PATIENCE = 10000 };

void input_done(Input *input)
{
    buffer_done(&input->bytes);
    buffer_done(&input->paste);
}

void input_add(Input *input, const char *bytes, size_t length)
{
    if (input->taken == input->bytes.length) {
        buffer_truncate(&input->bytes, 0);
        input->taken = 0;
    }
    buffer_add_bytes(&input->bytes, bytes, length);
}

static void add_to_paste(Input *input, Key key)
{
    if (key == KEY_ENTER || (key == '\n' && !input->after_return))
        buffer_add_char(&input->paste, '\n');
    else if (key == KEY_TAB || key_is_text(key))
        utf8_append(&input->paste, key);
    input->after_return = key == KEY_ENTER;
}

static bool end_paste(Input *input, TermEvent *event)
{
    input->pasting = input->after_return = false;
    *event = (TermEvent){.type = TERM_PASTE, .text = buffer_text(&input->paste)};
    return true;
}

bool input_next(Input *input, bool overdue, TermEvent *event)
{
    while (input->taken < input->bytes.length) {
        Key key;
        const size_t size = key_decode(input->bytes.bytes + input->taken,
                                       input->bytes.length - input->taken, !overdue, &key);
        if (!size)
            return false;
        input->taken += size;
        if (input->pasting && key == KEY_PASTE_END)
            return end_paste(input, event);
        if (input->pasting) {
            add_to_paste(input, key);
        } else if (key == KEY_PASTE_START) {
            input->pasting = true;
            buffer_truncate(&input->paste, 0);
        } else if (key != KEY_NONE && key != KEY_PASTE_END) {
            *event = (TermEvent){.type = TERM_KEY, .key = key};
            return true;
        }
    }
    return input->pasting && overdue && end_paste(input, event);
}

int input_patience(const Input *input, int escape_delay)
{
    const size_t waiting = input->bytes.length - input->taken;
    if (input->pasting)
        return PASTE_PATIENCE;
    if (!waiting)
        return TERM_FOREVER;
    return waiting == 1 && input->bytes.bytes[input->taken] == KEY_ESCAPE ? escape_delay
                                                                          : KEY_PATIENCE;
}
