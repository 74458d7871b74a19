#include "core/value/value.h"

#include <sqlite3.h>
#include <string.h>

/* By hand, because rules on length and shape do this for every row. */
static Value integer_as_text(int64_t integer, Digits *digits)
{
    char *const end = digits->text + sizeof digits->text - 1, *start = end;
    *end = '\0';
    uint64_t rest = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    do
        *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (integer < 0)
        *--start = '-';
    return (Value){VALUE_TEXT, (uint32_t)(end - start), .bytes = start};
}

Value value_as_text(const Value *value, Digits *digits)
{
    if (value->type == VALUE_INTEGER)
        return integer_as_text(value->integer, digits);
    if (value->type != VALUE_REAL)
        return *value;
    sqlite3_snprintf(sizeof digits->text, digits->text, "%!.15g", value->real);
    return (Value){VALUE_TEXT, (uint32_t)strlen(digits->text), .bytes = digits->text};
}

Value value_copy(Arena *arena, const Value *value)
{
    Value copy = *value;
    if (value->type == VALUE_TEXT || value->type == VALUE_BLOB)
        copy.bytes = arena_copy(arena, value->bytes, value->length);
    return copy;
}
