#include "core/db/sql.h"

#include "core/base/text.h"
#include "core/value/ascii.h"

#include <float.h>
#include <math.h>
#include <sqlite3.h>
#include <string.h>

static const char *quoted(Arena *arena, const char *text, char quote)
{
    Buffer out = {0};
    buffer_add_quoted(&out, text, quote);
    return buffer_finish(&out, arena);
}

const char *sql_name(Arena *arena, const char *name)
{
    return quoted(arena, name, '"');
}

const char *sql_string(Arena *arena, const char *text)
{
    return quoted(arena, text, '\'');
}

const char *sql_name_as_typed(Arena *arena, const char *name)
{
    int length = 0;
    while (is_letter(name[length]) || name[length] == '_' || (length && is_digit(name[length])))
        length++;
    const bool is_plain = length && !name[length] && !sqlite3_keyword_check(name, length) &&
                          !text_same_name(name, "true") && !text_same_name(name, "false");
    return is_plain ? arena_strdup(arena, name) : sql_name(arena, name);
}

static const char *real_literal(Arena *arena, double real)
{
    enum { SAFE_DECIMALS = 4 };
    if (isinf(real))
        return real < 0 ? "-9e999" : "9e999";
    /* SQLite rounds twice as it reads, which can put a longer fraction one bit off. */
    const char *text = number_text(arena, number_real(real)), *point = strchr(text, '.');
    if (strchr(text, 'e') || (point && strlen(point + 1) > SAFE_DECIMALS))
        text = number_text_to(arena, real, DBL_DECIMAL_DIG);
    return strpbrk(text, ".e") ? text : arena_printf(arena, "%s.0", text);
}

/* A NUL would end the statement, so text that has one is put together from pieces. */
static void add_text(Buffer *out, Arena *arena, const Value *value)
{
    const char *piece = value_copy(arena, value).bytes, *end = piece + value->length;
    const bool has_nul = strlen(piece) < value->length;
    buffer_repeat(out, "(", has_nul);
    buffer_add_quoted(out, piece, '\'');
    while ((piece += strlen(piece) + 1) <= end) {
        buffer_add(out, "||char(0)||");
        buffer_add_quoted(out, piece, '\'');
    }
    buffer_repeat(out, ")", has_nul);
}

void sql_add_value(Buffer *out, const Value *value)
{
    Arena *arena = arena_new();
    Number number;
    if (value->type == VALUE_TEXT) {
        add_text(out, arena, value);
    } else if (value->type == VALUE_BLOB) {
        buffer_add(out, "x'");
        buffer_add_hex(out, value->bytes, value->length);
        buffer_add_char(out, '\'');
    } else if (!value_as_number(value, &number) || isnan(number_as_double(number))) {
        buffer_add(out, "NULL");
    } else {
        const char *text =
            number.is_real ? real_literal(arena, number.real) : number_text(arena, number);
        /* After a minus sign, another would start a comment. */
        buffer_printf(out, *text == '-' ? "(%s)" : "%s", text);
    }
    arena_free(arena);
}
