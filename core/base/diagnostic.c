#include "core/base/diagnostic.h"

Diagnostic *diagnostics_add(Diagnostics *list, const Diagnostic *diagnostic)
{
    LIST_PUSH(list->arena, list, *diagnostic);
    list->errors += diagnostic->level == LEVEL_ERROR;
    return &list->items[list->count - 1];
}

Diagnostic *diagnose(Diagnostics *list, Level level, const Phrase *phrase, Span span,
                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(list->arena, format, arguments);
    va_end(arguments);
    return diagnostics_add(
        list, &(Diagnostic){.level = level, .message = message, .phrase = phrase, .span = span});
}

Diagnostic *diagnose_error(Diagnostics *list, const Phrase *phrase, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(list->arena, format, arguments);
    va_end(arguments);
    return diagnostics_add(list, &(Diagnostic){.level = LEVEL_ERROR,
                                               .message = message,
                                               .phrase = phrase,
                                               .span = {0, phrase ? phrase->length : 0}});
}

void diagnostic_suggest(Diagnostics *list, Diagnostic *diagnostic, const char *word)
{
    if (!word)
        return;
    diagnostic->message =
        arena_printf(list->arena, "%s; did you mean \"%s\"?", diagnostic->message, word);
    diagnostic->fix = (Fix){diagnostic->span, arena_strdup(list->arena, word)};
}

const char *diagnostics_first_error(const Diagnostics *list, size_t from)
{
    for (size_t i = from; i < list->count; i++)
        if (list->items[i].level == LEVEL_ERROR)
            return list->items[i].message;
    return NULL;
}

const char *level_name(Level level)
{
    return level == LEVEL_ERROR ? "error" : "warning";
}
