/* SQL-92's dates, which are worked out here, so that SQLite sees only constants. */
#include "core/filter/parser.h"

#include "core/base/text.h"

#include <string.h>

typedef struct IntervalUnit {
    const char *name, *plural;
    int64_t length, months;
} IntervalUnit;

static const IntervalUnit units[] = {
    {"SECOND", "SECONDS", INSTANT_SECOND, 0},
    {"MINUTE", "MINUTES", INSTANT_MINUTE, 0},
    {"HOUR", "HOURS", INSTANT_HOUR, 0},
    {"DAY", "DAYS", INSTANT_DAY, 0},
    {"WEEK", "WEEKS", 7 * INSTANT_DAY, 0},
    {"MONTH", "MONTHS", 0, 1},
    {"YEAR", "YEARS", 0, 12},
};

static bool is_constant(const Token *token)
{
    return token->kind == TOKEN_STRING || token->kind == TOKEN_PLACEHOLDER;
}

static const IntervalUnit *unit_at(const Parser *parser, size_t ahead)
{
    const Token *token = parser_peek(parser, ahead);
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (token_is(parser->text, token, units[i].name) ||
            token_is(parser->text, token, units[i].plural))
            return &units[i];
    return NULL;
}

/* With no unit after it, `interval - 7` is arithmetic on a column. */
static bool at_interval(const Parser *parser, size_t ahead)
{
    static const char *const signs[] = {"-", "+", NULL};
    if (!token_is(parser->text, parser_peek(parser, ahead), "INTERVAL"))
        return false;
    const bool is_signed = token_is_any(parser->text, parser_peek(parser, ahead + 1), signs);
    const Token *count = parser_peek(parser, ahead + 1 + is_signed);
    return (is_constant(count) || count->kind == TOKEN_NUMBER) &&
           (!is_signed || unit_at(parser, ahead + 3));
}

static Node *date_node(Parser *parser, Date date, size_t start)
{
    Node *node = node_new(parser, NODE_DATE, PRECEDENCE_PRIMARY, start);
    Date *kept = ARENA_NEW(parser->arena, Date);
    *kept = date;
    node->date = kept;
    Buffer text = {0};
    moment_write(&text, &date.moment, ' ');
    node->text = buffer_finish(&text, parser->arena);
    return node_finish(parser, node);
}

static Date date_on_wall(const Parser *parser, Moment moment)
{
    return (Date){moment, moment_instant(&moment, parser->scope->zone)};
}

static Date date_at(const Parser *parser, Instant instant)
{
    return (Date){{.wall = zone_to_wall(parser->scope->zone, instant), .has_time = true}, instant};
}

static Node *parse_literal(Parser *parser)
{
    const bool is_day = parser_at(parser, "DATE");
    const Span keyword = parser_take(parser)->span;
    const Node *constant = parse_constant(parser);
    const char *text = constant->text ? constant->text : "";
    Moment moment = {0};
    if (constant->kind == NODE_DATE)
        moment = constant->date->moment;
    else if (!moment_parse_iso(text, strlen(text), &moment))
        parser_refuse(parser, constant->span, "'%s' is not a real %s", text,
                      is_day ? "date, written yyyy-mm-dd" : "time, written yyyy-mm-dd hh:mm:ss");
    if (is_day && moment.has_time)
        parser_refuse(parser, constant->span, "a DATE has no time of day; write TIMESTAMP")->fix =
            (Fix){keyword, "TIMESTAMP"};
    moment.has_time = !is_day;
    return date_node(parser, date_on_wall(parser, moment), keyword.start);
}

/* The trigger time; but the clock in a native filter, which is SQLite's to read. */
static Node *current_time(Parser *parser, const char *word, size_t start)
{
    if (parser->filter->is_native) {
        Node *node = node_new(parser, NODE_PIECES, PRECEDENCE_PRIMARY, start);
        node->contents = HOLDS_CHANCE;
        node_add_text(parser, node, word);
        return node_finish(parser, node);
    }
    if (parser_accept(parser, "(")) {
        /* Any precision gives the same, as the time is in whole seconds. */
        if (parser_peek(parser, 0)->kind == TOKEN_NUMBER)
            parser_take(parser);
        parser_expect(parser, ")");
    }
    parser->filter->uses.trigger = true;
    Date now = date_at(parser, parser->scope->trigger);
    now.moment.wall = floor_divide(now.moment.wall, INSTANT_SECOND) * INSTANT_SECOND;
    if (text_equal(word, "CURRENT_DATE"))
        now = date_on_wall(parser, (Moment){.wall = wall_midnight(now.moment.wall)});
    Node *node = date_node(parser, now, start);
    if (text_equal(word, "CURRENT_TIME")) {
        node->kind = NODE_STRING;
        node->text += strlen("yyyy-mm-dd ");
    }
    return node;
}

Node *try_date(Parser *parser)
{
    static const char *const clocks[] = {"CURRENT_DATE", "CURRENT_TIMESTAMP", "CURRENT_TIME", NULL};
    const size_t start = parser_start(parser);
    const char *clock = parser_accept_any(parser, clocks);
    if (clock)
        return current_time(parser, clock, start);
    if ((parser_at(parser, "DATE") || parser_at(parser, "TIMESTAMP")) &&
        is_constant(parser_peek(parser, 1)))
        return parse_literal(parser);
    if (at_interval(parser, 0))
        parser_fail(parser, parser_peek(parser, 0)->span,
                    "an INTERVAL follows a date and + or -, as in CURRENT_DATE - INTERVAL '1' DAY; "
                    "date_add() and date_sub() take a plain number of days");
    return NULL;
}

static int64_t parse_count(Parser *parser)
{
    const Node *constant = parse_constant(parser);
    Number count;
    if (constant->text && number_parse(constant->text, strlen(constant->text), &count) &&
        !count.is_real)
        return MAX(MIN(count.integer, INT64_MAX / 12), -(INT64_MAX / 12));
    if (!parser->has_gap)
        parser_fail(parser, constant->span,
                    "an INTERVAL is a whole number and then its unit, as in INTERVAL '1' DAY");
    return 0;
}

static const IntervalUnit *parse_unit(Parser *parser)
{
    const IntervalUnit *unit = unit_at(parser, 0);
    if (unit) {
        parser_take(parser);
        return unit;
    }
    parser_expected(parser, "YEAR, MONTH, WEEK, DAY, HOUR, MINUTE or SECOND");
    return &units[0];
}

/* Days and longer units follow the wall clock; shorter ones are time that has passed. */
static bool shift(const Parser *parser, Date *date, int64_t count, const IntervalUnit *unit)
{
    const bool is_short = !unit->months && unit->length < INSTANT_DAY;
    if (is_short && !date->moment.has_zone) {
        if (!wall_add(&date->instant, count, unit->length))
            return false;
        *date = date_at(parser, date->instant);
        return wall_is_in_range(date->moment.wall);
    }
    Moment moment = date->moment;
    moment.has_time |= is_short;
    if (unit->months ? !wall_add_months(&moment.wall, count * unit->months)
                     : !wall_add(&moment.wall, count, unit->length))
        return false;
    *date = date_on_wall(parser, moment);
    return true;
}

Node *try_interval(Parser *parser, const Node *date)
{
    const bool is_back = parser_at(parser, "-");
    if ((!is_back && !parser_at(parser, "+")) || !at_interval(parser, 1))
        return NULL;
    parser->next += 2;
    const bool is_negative = !parser_accept(parser, "+") && parser_accept(parser, "-");
    const int64_t count = parse_count(parser);
    const IntervalUnit *unit = parse_unit(parser);
    const Span span = {date->span.start, parser_end(parser)};
    Date shifted = date->kind == NODE_DATE ? *date->date : (Date){0};
    if (date->kind != NODE_DATE)
        parser_refuse(parser, span,
                      "an INTERVAL can only shift a fixed date, such as CURRENT_DATE; shift the "
                      "other side of the comparison, or use date_add() or date_sub()");
    else if (!shift(parser, &shifted, is_back != is_negative ? -count : count, unit)) {
        parser_refuse(parser, span, "this date is outside the years 0000 to 9999");
        shifted = *date->date;
    }
    return date_node(parser, shifted, span.start);
}
