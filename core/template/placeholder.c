#include "core/template/placeholder.h"

#include "core/base/text.h"
#include "core/template/time_reader.h"
#include "core/value/ascii.h"

#include <string.h>

static const struct {
    const char *open, *close;
} BRACKETS[] = {
    [PLACEHOLDER_VARIABLE] = {"${", "}"},
    [PLACEHOLDER_OFFSET] = {"$[", "]"},
    [PLACEHOLDER_MACRO] = {"{{{", "}}}"},
};

static bool is_at(const char *text, size_t length, size_t at, const char *word)
{
    return length - at >= strlen(word) && memcmp(text + at, word, strlen(word)) == 0;
}

/* The length of a quoted word in a date pattern, such as 'T', or 0. */
static size_t quoted_word_length(const char *text, size_t length, size_t at)
{
    size_t end = at + 1;
    while (end < length && is_letter(text[end]))
        end++;
    return text[at] == '\'' && end > at + 1 && is_at(text, length, end, "'") ? end + 1 - at : 0;
}

/* The inside stops at anything that cannot be in it, so that a bracket left open takes no more than
 * the string that it is in. */
static size_t inside_end(const char *text, size_t length, size_t at, PlaceholderKind kind)
{
    while (at < length) {
        const size_t quoted =
            kind == PLACEHOLDER_VARIABLE ? 0 : quoted_word_length(text, length, at);
        if (!quoted && strchr("${}[]'\"`", text[at]))
            break;
        at += MAX(quoted, 1);
    }
    return at;
}

bool placeholder_at(const char *text, size_t length, size_t at, Placeholder *placeholder)
{
    if (at >= length || (text[at] != '$' && text[at] != '{') || (at && text[at - 1] == '\\'))
        return false;
    PlaceholderKind kind = PLACEHOLDER_VARIABLE;
    while (!is_at(text, length, at, BRACKETS[kind].open))
        if (kind++ == PLACEHOLDER_MACRO)
            return false;
    const size_t start = at + strlen(BRACKETS[kind].open);
    if (kind == PLACEHOLDER_OFFSET && (start == length || !is_letter(text[start])))
        return false;

    size_t end = inside_end(text, length, start, kind);
    const bool closed = is_at(text, length, end, BRACKETS[kind].close);
    if (!closed && kind == PLACEHOLDER_VARIABLE)
        for (end = start;
             end < length && (is_letter(text[end]) || is_digit(text[end]) || text[end] == '_');)
            end++;
    /* Closing brackets that are too few, or of the wrong shape, belong to it too. */
    size_t after = end;
    while (after < MIN(length, end + strlen(BRACKETS[kind].close)) &&
           (text[after] == '}' || text[after] == ']'))
        after++;
    *placeholder = (Placeholder){kind, {at, after}, {start, end}, closed};
    return true;
}

static void report_unclosed(const Phrase *phrase, const Placeholder *placeholder,
                            Diagnostics *diagnostics)
{
    const char *close = BRACKETS[placeholder->kind].close;
    Diagnostic *error = diagnose(diagnostics, LEVEL_ERROR, phrase, placeholder->span,
                                 "%s is not closed by %s", BRACKETS[placeholder->kind].open, close);
    error->fix = (Fix){{placeholder->inside.end, placeholder->span.end}, close};
    error->unfinished = placeholder->span.end == phrase->length;
}

/* Other tools write ${yyyymmdd} or ${bizdate} for the day before the trigger time. Gives what that
 * is here, or NULL if `name` is nothing of the kind. */
static const char *as_time_expression(Arena *arena, const char *name)
{
    if (text_same_name(name, "bizdate"))
        return "$[yyyymmdd-1]";
    const Phrase *phrase = phrase_new(arena, "", name);
    Diagnostics ignored = {.arena = arena};
    Offset offset;
    if (!offset_expression_parse(arena, phrase, phrase_whole(phrase), &offset, &ignored) ||
        !(date_pattern_fields(offset.pattern) & DATE_FIELDS_OF_DAY))
        return NULL;
    return arena_printf(arena, "$[%s-1]", name);
}

static void report_undeclared(const Phrase *phrase, const Placeholder *placeholder,
                              const char *name, const Scope *scope, Diagnostics *diagnostics)
{
    const char *nearest = scope_nearest(scope, name);
    Diagnostic *error = diagnose(diagnostics, LEVEL_ERROR, phrase, placeholder->span,
                                 "the variable \"%s\" is not declared", name);
    const char *expression = nearest ? NULL : as_time_expression(diagnostics->arena, name);
    diagnostic_suggest(diagnostics, error, nearest);
    error->fix.span = placeholder->inside;
    if (expression) {
        error->message =
            arena_printf(diagnostics->arena, "%s; for the day before the trigger time, write %s",
                         error->message, expression);
        error->fix = (Fix){placeholder->span, expression};
    }
}

static bool evaluate_variable(Arena *arena, const Phrase *phrase, const Placeholder *placeholder,
                              const Scope *scope, Filling *filling, Uses *uses,
                              Diagnostics *diagnostics)
{
    const char *name = phrase_part(arena, phrase, span_trimmed(phrase, placeholder->inside))->text;
    const Binding *binding = scope_find(scope, name);
    if (!binding) {
        if (*name)
            report_undeclared(phrase, placeholder, name, scope, diagnostics);
        else
            diagnose(diagnostics, LEVEL_ERROR, phrase, placeholder->span,
                     "${} needs the name of a variable");
        return false;
    }
    if (uses)
        uses_merge(arena, uses, &(Uses){binding->follows_trigger, {&name, 1, 1}});
    if (!binding->text) {
        diagnose(diagnostics, LEVEL_ERROR, phrase, placeholder->span,
                 "the variable \"%s\" has no value", name);
        return false;
    }
    *filling =
        (Filling){binding->text, binding, binding->type == VARIABLE_DATE || binding->is_date};
    return true;
}

bool placeholder_evaluate(Arena *arena, const Phrase *phrase, const Placeholder *placeholder,
                          const Scope *scope, Filling *filling, Uses *uses,
                          Diagnostics *diagnostics)
{
    if (!placeholder->closed) {
        report_unclosed(phrase, placeholder, diagnostics);
        return false;
    }
    if (placeholder->kind == PLACEHOLDER_VARIABLE)
        return evaluate_variable(arena, phrase, placeholder, scope, filling, uses, diagnostics);
    if (uses)
        uses->trigger = true;
    return (placeholder->kind == PLACEHOLDER_OFFSET ? offset_expression_evaluate
                                                    : macro_expression_evaluate)(
        arena, phrase, placeholder->inside, scope, filling, diagnostics);
}

static bool fill(Arena *arena, const Phrase *phrase, const Scope *scope, bool is_value,
                 Filling *whole, Uses *uses, Diagnostics *diagnostics)
{
    const size_t errors = diagnostics->errors;
    Buffer text = {0};
    *whole = (Filling){0};
    for (size_t at = 0; at < phrase->length;) {
        Placeholder placeholder;
        Filling part;
        if (!placeholder_at(phrase->text, phrase->length, at, &placeholder)) {
            buffer_add_char(&text, phrase->text[at++]);
            continue;
        }
        if (is_value && placeholder.kind == PLACEHOLDER_VARIABLE) {
            diagnose(diagnostics, LEVEL_ERROR, phrase, placeholder.span,
                     "a variable's value can hold time expressions, but no other variable");
        } else if (placeholder_evaluate(arena, phrase, &placeholder, scope, &part, uses,
                                        diagnostics)) {
            buffer_add(&text, part.text);
            whole->is_date = part.is_date && at == 0 && placeholder.span.end == phrase->length;
        }
        at = placeholder.span.end;
    }
    whole->text = buffer_finish(&text, arena);
    return diagnostics->errors == errors;
}

const char *placeholders_fill(Arena *arena, const Phrase *phrase, const Scope *scope, Uses *uses,
                              Diagnostics *diagnostics)
{
    Filling filling;
    return fill(arena, phrase, scope, false, &filling, uses, diagnostics) ? filling.text : NULL;
}

bool placeholders_fill_value(Arena *arena, const Phrase *phrase, const Scope *scope,
                             Filling *filling, Uses *uses, Diagnostics *diagnostics)
{
    return fill(arena, phrase, scope, true, filling, uses, diagnostics);
}
