#include "core/metric/unread.h"

#include "core/base/text.h"

#include <string.h>

static void offer_example(Unread *unread, const char *bytes, size_t length)
{
    length = utf8_fit(bytes, length, UNREAD_EXAMPLE_BYTES);
    if (strncmp(bytes, unread->example, length) > 0)
        *(char *)mempcpy(unread->example, bytes, length) = '\0';
}

void unread_add(Unread *unread, const Value *value)
{
    Digits digits;
    const Value text = value_as_text(value, &digits);
    unread->count++;
    if (text.type == VALUE_TEXT)
        offer_example(unread, text.bytes, text.length);
}

void unread_merge(Unread *into, const Unread *from)
{
    into->count += from->count;
    offer_example(into, from->example, strlen(from->example));
}

bool unread_report(const Unread *unread, const char *kind, const char *advice,
                   const Readout *readout, Measurement *measurement)
{
    Arena *arena = readout->arena;
    const char *column = readout->tally->gauge->column_name;
    if (readout->tally->count == 0) {
        measurement->error = arena_printf(arena, "%s has no values", column);
    } else if (unread->count == readout->tally->count) {
        measurement->error = arena_printf(arena, "no value of %s reads as a %s, such as '%s'%s",
                                          column, kind, unread->example, advice);
    } else if (unread->count) {
        LIST_PUSH(arena, &measurement->notes,
                  arena_printf(arena, "left out %s that %s no %s, such as '%s'",
                               text_counted(arena, unread->count, "value"),
                               unread->count == 1 ? "is" : "are", kind, unread->example));
    }
    return !measurement->error;
}
