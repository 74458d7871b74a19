/* Conditions: the end of an assertion, and the values of warn, fail and pass. */
#include "core/base/text.h"
#include "core/monitor/cursor.h"

#include <string.h>
#include <strings.h>

typedef struct Operator {
    const char *text;
    Relation relation;
    const char *meant; /* for one that is not accepted */
} Operator;

/* The longer ones first. */
static const Operator OPERATORS[] = {
    {"==", .meant = "="},
    {"=>", .meant = ">="},
    {"=<", .meant = "<="},
    {"≥", .meant = ">="},
    {"≤", .meant = "<="},
    {"≠", .meant = "!="},
    {"!=", .relation = RELATION_NOT_EQUAL},
    {"<>", .relation = RELATION_NOT_EQUAL},
    {"<=", .relation = RELATION_AT_MOST},
    {">=", .relation = RELATION_AT_LEAST},
    {"=", .relation = RELATION_EQUAL},
    {"<", .relation = RELATION_LESS},
    {">", .relation = RELATION_GREATER},
};

const SchemaChangeName schema_change_names[] = {
    {"any changes",
     SCHEMA_COLUMN_ADD | SCHEMA_COLUMN_DELETE | SCHEMA_COLUMN_TYPE | SCHEMA_COLUMN_INDEX},
    {"column add", SCHEMA_COLUMN_ADD},
    {"column delete", SCHEMA_COLUMN_DELETE},
    {"column type change", SCHEMA_COLUMN_TYPE},
    {"column index change", SCHEMA_COLUMN_INDEX},
    {NULL, 0},
};

static bool read_operator(Cursor *cursor, const Operator *sign, Relation *relation)
{
    const Span span = {cursor->at, cursor->at + strlen(sign->text)};
    if (sign->meant) {
        diagnostic_suggest(cursor->diagnostics,
                           diagnose(cursor->diagnostics, LEVEL_ERROR, cursor->phrase, span,
                                    "no comparison \"%s\"", sign->text),
                           sign->meant);
        return false;
    }
    cursor_take(cursor, PART_OPERATOR, span);
    *relation = sign->relation;
    return true;
}

static bool read_relation(Cursor *cursor, Relation *relation)
{
    for (const Operator *sign = OPERATORS; sign < OPERATORS + COUNT_OF(OPERATORS); sign++)
        if (text_starts_with(cursor->phrase->text + cursor->at, sign->text))
            return read_operator(cursor, sign, relation);

    cursor_expect(cursor, EXPECTED_RELATION, cursor_word(cursor));
    const bool negated = cursor_take_keyword(cursor, "not");
    *relation = negated ? RELATION_NOT_BETWEEN : RELATION_BETWEEN;
    if (cursor_take_keyword(cursor, "between"))
        return true;
    if (negated)
        return cursor_refuse(cursor, "\"between\"", (const char *[]){"between", NULL});
    return cursor_refuse(cursor, "a comparison such as \"= 0\", \"< 5\" or \"between 1 and 9\"",
                         (const char *[]){"between", "not", "!=", NULL});
}

static bool ends_operand(const Cursor *cursor)
{
    return cursor_is_done(cursor) || cursor_sees(cursor, "and") || cursor_sees(cursor, "or");
}

/* Several words, for "5 %" and "1d 12h". */
static bool read_operand(Cursor *cursor, Span *operand)
{
    *operand = (Span){cursor->at, cursor->at};
    while (!ends_operand(cursor) && cursor->phrase->text[cursor->at]) {
        operand->end = cursor_until(cursor, " ").end;
        cursor_move(cursor, operand->end);
    }
    cursor_expect(cursor, EXPECTED_NUMBER, *operand);
    if (operand->end == operand->start)
        return cursor_refuse(cursor, "a number", NULL);
    cursor_take(cursor, PART_NUMBER, *operand);
    return true;
}

static bool read_operands(Cursor *cursor, Condition *condition)
{
    if (!read_operand(cursor, &condition->low))
        return false;
    if (condition->relation != RELATION_BETWEEN && condition->relation != RELATION_NOT_BETWEEN)
        return true;
    if (!cursor_take_keyword(cursor, "and"))
        return cursor_refuse(cursor, "\"and\" and the upper end", (const char *[]){"and", NULL});
    return read_operand(cursor, &condition->high);
}

bool cursor_read_condition(Cursor *cursor, Condition *condition)
{
    const size_t start = cursor->at;
    const bool read =
        read_relation(cursor, &condition->relation) && read_operands(cursor, condition);
    condition->span = (Span){start, MAX(start, cursor->end)};
    condition->is_sound = read && cursor_is_done(cursor);
    if (read && !condition->is_sound)
        diagnose(cursor->diagnostics, LEVEL_ERROR, cursor->phrase,
                 (Span){cursor->at, cursor->phrase->length},
                 "only one condition fits here; use \"between\", or a list under \"fail\"");
    return condition->is_sound;
}

/* The rest of the text, with one space between its words. */
static const char *read_words(Cursor *cursor)
{
    Strings words = {0};
    for (Span word; word = cursor_until(cursor, " "), word.end > word.start;) {
        cursor_take(cursor, PART_KEYWORD, word);
        LIST_PUSH(cursor->arena, &words, phrase_part(cursor->arena, cursor->phrase, word)->text);
    }
    return text_join(cursor->arena, &words, " ");
}

static void read_schema_change(Cursor *cursor, Condition *condition)
{
    const size_t start = cursor->at;
    Nearest nearest = {.typed = read_words(cursor)};
    condition->span = (Span){start, cursor->end};
    condition->relation = RELATION_SCHEMA_CHANGE;

    bool unfinished = false;
    Strings known = {0};
    for (const SchemaChangeName *name = schema_change_names; name->words; name++) {
        if (text_same_name(name->words, nearest.typed)) {
            condition->changes = name->changes;
            condition->is_sound = true;
            return;
        }
        unfinished |= strncasecmp(name->words, nearest.typed, strlen(nearest.typed)) == 0;
        nearest_offer(&nearest, name->words);
        LIST_PUSH(cursor->arena, &known, name->words);
    }
    Diagnostic *diagnostic =
        diagnose(cursor->diagnostics, LEVEL_ERROR, cursor->phrase, condition->span,
                 "expected one of: %s", text_join(cursor->arena, &known, ", "));
    diagnostic->unfinished = unfinished;
    diagnostic_suggest(cursor->diagnostics, diagnostic, nearest.best);
}

static void refuse_without_when(Cursor *cursor)
{
    const Span word = cursor_word(cursor);
    if (!cursor_is_done(cursor) &&
        (word.end == word.start || cursor_sees(cursor, "between") || cursor_sees(cursor, "not")))
        diagnose_error(cursor->diagnostics, cursor->phrase, "a threshold starts with \"when\"")
            ->fix = (Fix){{cursor->at, cursor->at}, "when "};
    else
        cursor_refuse(cursor, "\"when\" and a condition, as in \"when > 5\"",
                      (const char *[]){"when", NULL});
}

Condition threshold_parse(Arena *arena, const Phrase *phrase, Diagnostics *diagnostics)
{
    Cursor cursor = cursor_start(arena, phrase, diagnostics);
    Condition condition = {.phrase = phrase};
    if (!cursor_take_keyword(&cursor, "when"))
        refuse_without_when(&cursor);
    else if (cursor_sees(&cursor, "any") || cursor_sees(&cursor, "column"))
        read_schema_change(&cursor, &condition);
    else
        cursor_read_condition(&cursor, &condition);
    condition.parts = cursor.parts;
    return condition;
}
