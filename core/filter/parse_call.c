/* Calls of functions, and SQL-92's forms that SQLite has as functions of another name. */
#include "core/filter/parser.h"

#include "core/base/text.h"
#include "core/db/functions.h"
#include "core/db/sql.h"
#include "core/filter/builtins.h"

#include <string.h>

/* A call's first piece is its name and "("; each argument is one piece after that. */
static void name_call(Parser *parser, Node *call, const char *name)
{
    call->text = name;
    call->pieces.items[0].text = arena_printf(parser->arena, "%s(", name);
}

static void add_argument(Parser *parser, Node *call, const Node *argument)
{
    node_add(parser, call, call->pieces.count > 1 ? ", " : "", argument, PRECEDENCE_ANY);
}

static void parse_more_arguments(Parser *parser, Node *call)
{
    if (parser_accept(parser, ","))
        parse_list(parser, call, ", ");
}

static const char *parse_type(Parser *parser)
{
    Strings words = {0};
    do
        LIST_PUSH(parser->arena, &words,
                  sql_name_as_typed(parser->arena, parse_name(parser, "a type")));
    while (token_is_name(parser->text, parser_peek(parser, 0)));
    /* SQLite ignores a length or a precision. */
    if (parser_accept(parser, "(")) {
        do {
            if (parser_peek(parser, 0)->kind != TOKEN_NUMBER)
                parser_expected(parser, "a number");
            parser_take(parser);
        } while (parser_accept(parser, ","));
        parser_expect(parser, ")");
    }
    return text_join(parser->arena, &words, " ");
}

/* SQLite has no type for dates, and would cast '2025-06-15' to the number 2025. */
static void parse_cast(Parser *parser, Node *call)
{
    add_argument(parser, call, parse_expression(parser));
    parser_expect(parser, "AS");
    const size_t start = parser_start(parser);
    const bool is_time = parser_at(parser, "TIME") || parser_at(parser, "TIMETZ");
    const char *type = parse_type(parser);
    const bool is_standard = !parser->filter->is_native;
    if (is_standard && is_time)
        parser_refuse(parser, (Span){start, parser_end(parser)},
                      "SQLite has no type for a time of day; date_format(value, 'HH:mm:ss') gives "
                      "that of a date as text, to compare with one such as '08:30:00'");
    if (is_standard && text_same_name(type, "DATE")) {
        name_call(parser, call, "to_date");
    } else if (is_standard && (strcasestr(type, "TIMESTAMP") || text_same_name(type, "DATETIME"))) {
        name_call(parser, call, "to_timestamp");
    } else {
        name_call(parser, call, "CAST");
        call->kind = NODE_CAST;
        call->text = type;
        node_add_text(parser, call, arena_printf(parser->arena, " AS %s", type));
    }
}

static void parse_extract(Parser *parser, Node *call)
{
    static const char *const fields[][2] = {{"YEAR", "yyyy"}, {"MONTH", "MM"},  {"DAY", "dd"},
                                            {"HOUR", "HH"},   {"MINUTE", "mm"}, {"SECOND", "ss"}};
    size_t field = 0;
    while (field < COUNT_OF(fields) && !parser_accept(parser, fields[field][0]))
        field++;
    if (field == COUNT_OF(fields)) {
        parser_expected(parser, "YEAR, MONTH, DAY, HOUR, MINUTE or SECOND");
        return;
    }
    parser_expect(parser, "FROM");
    name_call(parser, call, "CAST");
    call->kind = NODE_CAST;
    call->text = "INTEGER";
    call->is_extract = true;
    node_add(parser, call, "date_format(", parse_expression(parser), PRECEDENCE_ANY);
    node_add_text(parser, call,
                  arena_printf(parser->arena, ", '%s') AS INTEGER", fields[field][1]));
}

static void parse_substring(Parser *parser, Node *call)
{
    name_call(parser, call, "substr");
    add_argument(parser, call, parse_expression(parser));
    if (!parser_accept(parser, "FROM")) {
        parse_more_arguments(parser, call);
        return;
    }
    add_argument(parser, call, parse_expression(parser));
    if (parser_accept(parser, "FOR"))
        add_argument(parser, call, parse_expression(parser));
}

static void parse_position(Parser *parser, Node *call)
{
    name_call(parser, call, "instr");
    const Node *part = parse_operand(parser, PRECEDENCE_BITS);
    parser_expect(parser, "IN");
    add_argument(parser, call, parse_expression(parser));
    add_argument(parser, call, part);
}

static void parse_trim(Parser *parser, Node *call)
{
    static const char *const sides[] = {"LEADING", "TRAILING", "BOTH", NULL};
    const Token *second = parser_peek(parser, 1);
    const bool is_column =
        token_is(parser->text, second, ")") || token_is(parser->text, second, ",");
    const char *side = is_column ? NULL : parser_accept_any(parser, sides);
    name_call(parser, call, side == sides[0] ? "ltrim" : side == sides[1] ? "rtrim" : "trim");
    const Node *first = parser_at(parser, "FROM") ? NULL : parse_expression(parser);
    if (side || parser_at(parser, "FROM")) {
        parser_expect(parser, "FROM");
        add_argument(parser, call, parse_expression(parser));
    }
    if (first)
        add_argument(parser, call, first);
    parse_more_arguments(parser, call);
}

static void parse_length(Parser *parser, Node *call)
{
    name_call(parser, call, "length");
    add_argument(parser, call, parse_expression(parser));
}

static void parse_arguments(Parser *parser, Node *call)
{
    if (parser_accept(parser, "*")) {
        node_add_text(parser, call, "*");
        call->contents |= HOLDS_COLUMN;
    } else if (!parser_at(parser, ")")) {
        parser_accept(parser, "ALL");
        parse_list(parser, call, parser_accept(parser, "DISTINCT") ? "DISTINCT " : "");
        parse_order(parser, call);
    }
}

static const struct {
    const char *name;
    void (*parse)(Parser *parser, Node *call);
} special_forms[] = {
    {"CAST", parse_cast},
    {"EXTRACT", parse_extract},
    {"SUBSTRING", parse_substring},
    {"POSITION", parse_position},
    {"TRIM", parse_trim},
    {"CHAR_LENGTH", parse_length},
    {"CHARACTER_LENGTH", parse_length},
};

static void parse_inside(Parser *parser, Node *call)
{
    for (size_t i = 0; i < COUNT_OF(special_forms); i++) {
        if (text_same_name(call->text, special_forms[i].name)) {
            special_forms[i].parse(parser, call);
            return;
        }
    }
    parse_arguments(parser, call);
}

void parse_window(Parser *parser, Node *node)
{
    static const char *const frames[] = {"ROWS", "RANGE", "GROUPS", NULL};
    static const char *const frame_words[] = {
        "ROWS", "RANGE",   "GROUPS",  "BETWEEN", "AND",    "UNBOUNDED", "PRECEDING", "FOLLOWING",
        "ROW",  "CURRENT", "EXCLUDE", "NO",      "OTHERS", "GROUP",     "TIES",      NULL};
    parser_expect(parser, "(");
    node_add_text(parser, node, "(");
    const Token *first = parser_peek(parser, 0);
    if (token_is_name(parser->text, first) && !parser_at(parser, "PARTITION") &&
        !token_is_any(parser->text, first, frames))
        copy_name(parser, node, "", "a window");
    if (parser_accept(parser, "PARTITION")) {
        parser_expect(parser, "BY");
        parse_list(parser, node, " PARTITION BY ");
    }
    parse_order(parser, node);
    const bool has_frame = token_is_any(parser->text, parser_peek(parser, 0), frames);
    while (has_frame && !parser_at(parser, ")") && parser_peek(parser, 0)->kind != TOKEN_END) {
        const char *word = parser_accept_any(parser, frame_words);
        if (word)
            node_add_text(parser, node, arena_printf(parser->arena, " %s", word));
        else
            node_add(parser, node, " ", parse_operand(parser, PRECEDENCE_BITS), PRECEDENCE_BITS);
    }
    parser_expect(parser, ")");
    node_add_text(parser, node, ")");
}

static void parse_aggregate_clauses(Parser *parser, Node *call)
{
    if (parser_accept(parser, "FILTER (")) {
        parser_expect(parser, "WHERE");
        node_add_condition(parser, call, " FILTER (WHERE ", parse_expression(parser));
        parser_expect(parser, ")");
        node_add_text(parser, call, ")");
    }
    const Token *window = parser_peek(parser, 1);
    const bool is_named = token_is_name(parser->text, window);
    if (!(is_named || token_is(parser->text, window, "(")) || !parser_accept(parser, "OVER"))
        return;
    node_add_text(parser, call, " OVER ");
    if (is_named)
        copy_name(parser, call, "", "a window");
    else
        parse_window(parser, call);
}

/* SQLite's date functions read the clock if they are given 'now', or no time at all. */
static bool reads_clock(const Node *call)
{
    const size_t time = text_same_name(call->text, "strftime") ? 2 : 1;
    const Node *argument = time < call->pieces.count ? node_operand(call, time) : NULL;
    return !argument || (argument->kind == NODE_STRING && text_same_name(argument->text, "now"));
}

static void add_choices(Parser *parser, Node *call)
{
    const size_t most = text_same_name(call->text, "nullif") ? 1 : SIZE_MAX;
    for (size_t i = text_same_name(call->text, "iif") ? 2 : 1; i < call->pieces.count; i++)
        if (node_operand(call, i) && call->choices.count < most)
            LIST_PUSH(parser->arena, &call->choices, node_operand(call, i));
}

static bool chooses_among_numbers(const Node *call)
{
    FOR_EACH (choice, &call->choices)
        if (!gives_number(*choice))
            return false;
    return call->choices.count > 0;
}

static void describe_call(Parser *parser, Node *call)
{
    const Builtin *builtin = builtin_find(call->text);
    const unsigned traits = builtin ? builtin->traits : 0;
    if (traits & BUILTIN_CHOICE)
        add_choices(parser, call);
    if ((traits & BUILTIN_NUMBER) || chooses_among_numbers(call))
        call->yield = YIELD_NUMBER;
    if ((traits & BUILTIN_RANDOM) || ((traits & BUILTIN_CLOCK) && reads_clock(call)))
        call->contents |= HOLDS_CHANCE;
}

static bool may_aggregate(const char *name)
{
    const Builtin *builtin = builtin_find(name);
    if (builtin)
        return builtin->traits & BUILTIN_AGGREGATE;
    return !sql_function_find(name) && !text_same_name(name, "CAST");
}

Node *parse_call(Parser *parser)
{
    Node *call = node_new(parser, NODE_CALL, PRECEDENCE_PRIMARY, parser_start(parser));
    const bool is_quoted = parser_peek(parser, 0)->quote;
    const char *name = parse_name(parser, "a function");
    node_add_text(parser, call, "");
    name_call(parser, call, is_quoted ? sql_name_as_typed(parser->arena, name) : name);
    const bool is_aggregate = may_aggregate(name);
    parser->aggregates += is_aggregate;
    parser_expect(parser, "(");
    parse_inside(parser, call);
    parser_expect(parser, ")");
    node_finish(parser, call);
    if (call->kind == NODE_CALL) {
        describe_call(parser, call);
        check_patterns(parser, call);
        LIST_PUSH(parser->arena, &parser->filter->calls, call);
    }
    node_add_text(parser, call, ")");
    parse_aggregate_clauses(parser, call);
    parser->aggregates -= is_aggregate;
    return node_finish(parser, call);
}
