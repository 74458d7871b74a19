#include "tui/widgets/text_field.h"

#include "core/base/display.h"
#include "tui/widgets/text_layout.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void forget(TextChanges *changes)
{
    for (size_t i = 0; i < changes->count; i++)
        free(changes->items[i].removed);
    free(changes->items);
    *changes = (TextChanges){0};
}

void text_field_done(TextField *field)
{
    buffer_done(&field->text);
    buffer_done(&field->killed);
    forget(&field->undo);
    forget(&field->redo);
    *field = (TextField){.multiline = field->multiline};
}

void text_field_set(TextField *field, const char *text)
{
    TextField fresh = {.multiline = field->multiline, .cursor = strlen(text)};
    buffer_add(&fresh.text, text);
    text_field_done(field);
    *field = fresh;
}

const char *text_field_text(const TextField *field)
{
    return buffer_text(&field->text);
}

void text_field_move_to(TextField *field, size_t offset)
{
    field->cursor = MIN(offset, field->text.length);
    field->typing = false;
    field->goal_column = 0;
}

/* Makes the change, and gives the one that takes it back. */
static TextChange splice(TextField *field, Span span, const char *text)
{
    const char *old = text_field_text(field);
    const TextChange change = {span.start, strlen(text), field->cursor,
                               HEAP_ARRAY(char, span.end - span.start + 1)};
    memcpy(change.removed, old + span.start, span.end - span.start);
    Buffer changed = {0};
    buffer_add_bytes(&changed, old, span.start);
    buffer_add(&changed, text);
    buffer_add(&changed, old + span.end);
    buffer_done(&field->text);
    field->text = changed;
    text_field_move_to(field, span.start + change.added);
    return change;
}

static void remember(TextChanges *changes, TextChange change)
{
    changes->items = heap_resize(changes->items, changes->count + 1, sizeof change);
    changes->items[changes->count++] = change;
}

void text_field_replace(TextField *field, Span span, const char *text)
{
    span.end = MIN(span.end, field->text.length);
    span.start = MIN(span.start, span.end);
    remember(&field->undo, splice(field, span, text));
    forget(&field->redo);
}

static void insert(TextField *field, const char *text)
{
    text_field_replace(field, (Span){field->cursor, field->cursor}, text);
}

void text_field_paste(TextField *field, const char *text)
{
    char *copy = heap_strdup(text);
    if (!field->multiline) {
        /* Copying a whole line also copies its end. */
        for (size_t end = strlen(copy); end && copy[end - 1] == '\n';)
            copy[--end] = '\0';
        for (char *at = copy; (at = strpbrk(at, "\n\t"));)
            *at = ' ';
    }
    if (*copy)
        insert(field, copy);
    free(copy);
}

/* A word that is typed is undone whole. */
static TextResult type(TextField *field, Key key)
{
    const bool joins = field->typing;
    Buffer character = {0};
    utf8_append(&character, key);
    insert(field, character.bytes);
    if (joins) {
        free(field->undo.items[--field->undo.count].removed);
        field->undo.items[field->undo.count - 1].added += character.length;
    }
    field->typing = key != ' ' && key != '\n';
    buffer_done(&character);
    return TEXT_CHANGED;
}

static TextResult take_back(TextField *field, TextChanges *from, TextChanges *to)
{
    if (!from->count)
        return TEXT_MOVED;
    const TextChange change = from->items[--from->count];
    remember(to, splice(field, (Span){change.start, change.start + change.added}, change.removed));
    text_field_move_to(field, change.cursor);
    free(change.removed);
    return TEXT_CHANGED;
}

static size_t character_before(const TextField *field)
{
    return layout_previous(text_field_text(field), field->cursor);
}

static size_t character_after(const TextField *field)
{
    return layout_next(text_field_text(field), field->text.length, field->cursor);
}

static bool is_word(char byte)
{
    return byte & 0x80 || byte == '_' || isalnum((unsigned char)byte);
}

static bool is_not_space(char byte)
{
    return !strchr(" \t\n", byte);
}

static size_t start_of_run(const TextField *field, bool (*belongs)(char))
{
    size_t at = field->cursor;
    while (at && !belongs(field->text.bytes[at - 1]))
        at--;
    while (at && belongs(field->text.bytes[at - 1]))
        at--;
    return at;
}

static size_t word_before(const TextField *field)
{
    return start_of_run(field, is_word);
}

static size_t space_before(const TextField *field)
{
    return start_of_run(field, is_not_space);
}

static size_t word_after(const TextField *field)
{
    const char *text = text_field_text(field);
    size_t at = field->cursor;
    while (text[at] && !is_word(text[at]))
        at++;
    while (is_word(text[at]))
        at++;
    return at;
}

static size_t line_start(const TextField *field)
{
    const char *text = text_field_text(field);
    const char *feed = field->multiline ? memrchr(text, '\n', field->cursor) : NULL;
    return feed ? (size_t)(feed - text) + 1 : 0;
}

static size_t line_end(const TextField *field)
{
    return field->cursor +
           strcspn(text_field_text(field) + field->cursor, field->multiline ? "\n" : "");
}

/* At the end of a line, its line feed. */
static size_t rest_of_line(const TextField *field)
{
    return MAX(line_end(field), character_after(field));
}

static size_t text_start(const TextField *field)
{
    (void)field;
    return 0;
}

typedef enum Verb { MOVE, ERASE, KILL } Verb;

static const struct {
    Key key;
    Verb verb;
    size_t (*target)(const TextField *field);
} motions[] = {
    {KEY_LEFT, MOVE, character_before},
    {KEY_CTRL('B'), MOVE, character_before},
    {KEY_RIGHT, MOVE, character_after},
    {KEY_CTRL('F'), MOVE, character_after},
    {KEY_CTRL_LEFT, MOVE, word_before},
    {KEY_ALT('b'), MOVE, word_before},
    {KEY_CTRL_RIGHT, MOVE, word_after},
    {KEY_ALT('f'), MOVE, word_after},
    {KEY_HOME, MOVE, line_start},
    {KEY_CTRL('A'), MOVE, line_start},
    {KEY_END, MOVE, line_end},
    {KEY_CTRL('E'), MOVE, line_end},
    {KEY_BACKSPACE, ERASE, character_before},
    {KEY_DELETE, ERASE, character_after},
    {KEY_CTRL('D'), ERASE, character_after},
    {KEY_CTRL('W'), KILL, space_before},
    {KEY_ALT(KEY_BACKSPACE), KILL, word_before},
    {KEY_ALT('d'), KILL, word_after},
    {KEY_CTRL('U'), KILL, text_start},
    {KEY_CTRL('K'), KILL, rest_of_line},
};

static TextResult apply(TextField *field, Verb verb, size_t target)
{
    const Span span = {MIN(field->cursor, target), MAX(field->cursor, target)};
    if (verb == MOVE || span.start == span.end) {
        text_field_move_to(field, target);
        return TEXT_MOVED;
    }
    if (verb == KILL) {
        buffer_truncate(&field->killed, 0);
        buffer_add_bytes(&field->killed, field->text.bytes + span.start, span.end - span.start);
    }
    text_field_replace(field, span, "");
    return TEXT_CHANGED;
}

static TextResult change_row(TextField *field, bool down)
{
    if (!field->multiline)
        return TEXT_IGNORED;
    Arena *arena = arena_new();
    const char *text = text_field_text(field);
    const TextRows rows =
        layout_rows(arena, text, field->text.length, field->width ? field->width : INT_MAX);
    const size_t from = layout_row_of(&rows, field->cursor), to = down ? from + 1 : from - 1;
    const bool exists = to < rows.count;
    if (exists) {
        const int goal = field->goal_column
                             ? field->goal_column - 1
                             : layout_columns(text, rows.items[from].start, field->cursor);
        const Span row = rows.items[to];
        const size_t last = to + 1 < rows.count ? layout_previous(text, row.end) : row.end;
        const size_t room = last > row.start ? last - row.start : 0;
        text_field_move_to(field, row.start + display_fit(text + row.start, room, (size_t)goal));
        field->goal_column = goal + 1;
    }
    arena_free(arena);
    return exists ? TEXT_MOVED : TEXT_IGNORED;
}

TextResult text_field_key(TextField *field, Key key)
{
    if (key_is_text(key) || (key == KEY_CTRL('J') && field->multiline))
        return type(field, key);
    for (size_t i = 0; i < COUNT_OF(motions); i++)
        if (motions[i].key == key)
            return apply(field, motions[i].verb, motions[i].target(field));
    switch (key) {
    case KEY_UP:
    case KEY_DOWN:
        return change_row(field, key == KEY_DOWN);
    case KEY_CTRL('Y'):
        text_field_paste(field, buffer_text(&field->killed));
        return field->killed.length ? TEXT_CHANGED : TEXT_MOVED;
    case KEY_CTRL('_'):
        return take_back(field, &field->undo, &field->redo);
    case KEY_CTRL('^'):
        return take_back(field, &field->redo, &field->undo);
    default:
        return TEXT_IGNORED;
    }
}
