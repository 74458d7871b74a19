#include "core/report/csv.h"

#include "core/db/sql.h"
#include "core/report/figure.h"
#include "core/report/page.h"

#include <string.h>

static bool starts_formula(const char *text, size_t length)
{
    const char first = text[strspn(text, " \t\r\n")];
    Number number;
    return first && strchr("=+-@", first) && !number_parse(text, length, &number);
}

static void add_text(Buffer *out, const char *bytes, size_t length)
{
    Buffer field = {0};
    buffer_add_printable(&field, bytes, length);
    if (starts_formula(buffer_text(&field), field.length)) {
        buffer_truncate(&field, 0);
        buffer_add_char(&field, '\'');
        buffer_add_printable(&field, bytes, length);
    }
    /* Some spreadsheets also split at semicolons and tabs. */
    if (!length || strpbrk(buffer_text(&field), ",;\t\"\r\n"))
        buffer_add_quoted(out, buffer_text(&field), '"');
    else
        buffer_add(out, buffer_text(&field));
    buffer_done(&field);
}

static void add_value(Buffer *out, const Value *value)
{
    Number number;
    if (value->type == VALUE_TEXT) {
        add_text(out, value->bytes, value->length);
    } else if (value->type == VALUE_BLOB) {
        sql_add_value(out, value);
    } else if (value_as_number(value, &number)) {
        buffer_add_number(out, number);
    }
}

void csv_add_heading(Buffer *out, const Strings *columns)
{
    for (size_t i = 0; i < columns->count; i++) {
        buffer_add(out, i ? "," : "");
        add_text(out, columns->items[i], strlen(columns->items[i]));
    }
    buffer_add_char(out, '\n');
}

void csv_add_row(Buffer *out, const Value *row, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_add(out, i ? "," : "");
        add_value(out, &row[i]);
    }
    buffer_add_char(out, '\n');
}
