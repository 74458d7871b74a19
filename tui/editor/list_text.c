#include "tui/editor/list_text.h"

#include "core/base/text.h"

#include <string.h>

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\n';
}

/* Reads the quoted text at `start`. Gives where it ends, or 0 if it is not closed. */
static size_t read_quoted(const char *line, size_t start, Buffer *text)
{
    for (size_t at = start + 1; line[at]; at++) {
        if (line[at] == line[start] && line[++at] != line[start])
            return at;
        buffer_add_char(text, line[at]);
    }
    return 0;
}

static size_t find_separator(const char *line, size_t at, const char *separators)
{
    for (size_t depth = 0; line[at] && (depth || !strchr(separators, line[at])); at++) {
        if (strchr("([{", line[at]))
            depth++;
        else if (depth && strchr(")]}", line[at]))
            depth--;
    }
    return at;
}

/* Reads one piece, and leaves `*at` on its separator. */
static ListPiece read_piece(Arena *arena, const char *line, size_t *at, const char *separators)
{
    size_t start = *at;
    while (is_space(line[start]))
        start++;
    Buffer quoted = {0};
    size_t closed =
        line[start] == '"' || line[start] == '\'' ? read_quoted(line, start, &quoted) : 0;
    size_t end = *at = find_separator(line, closed ? closed : start, separators);
    while (end > start && is_space(line[end - 1]))
        end--;
    if (closed && closed == end)
        return (ListPiece){{start, end}, buffer_finish(&quoted, arena), true};
    buffer_done(&quoted);
    return (ListPiece){{start, end}, arena_copy(arena, line + start, end - start), false};
}

ListPieces list_text_pieces(Arena *arena, const char *line, bool pairs)
{
    ListPieces pieces = {0};
    size_t at = 0;
    do {
        bool is_name = pairs && pieces.count % 2 == 0;
        LIST_PUSH(arena, &pieces, read_piece(arena, line, &at, is_name ? ":," : ","));
        if (is_name && line[at] != ':')
            LIST_PUSH(arena, &pieces, (ListPiece){{at, at}, "", false});
    } while (line[at++]);
    return pieces;
}

ListPieces list_text_values(Arena *arena, const char *line, bool pairs)
{
    ListPieces pieces = list_text_pieces(arena, line, pairs), values = {0};
    size_t step = pairs ? 2 : 1;
    for (size_t i = 0; i < pieces.count; i += step)
        for (size_t j = 0; j < step && pieces.items[i].span.end > pieces.items[i].span.start; j++)
            LIST_PUSH(arena, &values, pieces.items[i + j]);
    return values;
}

const char *list_text_spell(Arena *arena, const char *value, bool is_name)
{
    size_t at = 0;
    const char *followed = arena_printf(arena, "%s, more", value);
    if (*value && *value != '"' && *value != '\'' &&
        text_equal(read_piece(arena, followed, &at, is_name ? ":," : ",").text, value))
        return value;
    Buffer quoted = {0};
    buffer_add_quoted(&quoted, value, '"');
    return buffer_finish(&quoted, arena);
}

const char *list_text_join(Arena *arena, const Strings *values, bool pairs)
{
    Buffer line = {0};
    for (size_t i = 0; i < values->count; i++) {
        bool is_name = pairs && i % 2 == 0;
        if (i)
            buffer_add(&line, pairs && !is_name ? ": " : ", ");
        buffer_add(&line, list_text_spell(arena, values->items[i], is_name));
    }
    return buffer_finish(&line, arena);
}
