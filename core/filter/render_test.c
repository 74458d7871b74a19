/* The SQL for one test of a value that is read as a number or an instant, with what lets SQLite
 * keep using an index. */
#include "core/filter/bind_parts.h"

#include <float.h>
#include <string.h>

/* Every number is at most this, and no text or blob is. */
#define INFINITY_SQL "9e999"

static void render_at(Binder *binder, const Node *node, Precedence least)
{
    render(binder, node, (Enclosure){least, false});
}

static void render_between_texts(Binder *binder, const char *before, const Node *node,
                                 const char *after)
{
    put(binder, before);
    render_at(binder, node, PRECEDENCE_ANY);
    put(binder, after);
}

void render_read(Binder *binder, const Node *node, Mode mode, Precedence least)
{
    const Traits traits = mode == MODE_PLAIN ? (Traits){0} : traits_of(binder, node);
    if (mode == MODE_PLAIN || (mode == MODE_NUMBER && traits.is_number)) {
        render_at(binder, node, least);
    } else if (mode == MODE_DATE && traits.sort == SORT_DATE) {
        put_instant(binder, traits.instant);
    } else if (mode == MODE_DATE) {
        render_between_texts(binder, "dq_instant(", node, ")");
    } else if (is_numeric_column(&traits)) {
        render_between_texts(binder, "CASE WHEN ", node, " <= " INFINITY_SQL);
        render_between_texts(binder, " THEN ", node, " END");
    } else {
        render_between_texts(binder, "dq_number(", node, ")");
    }
}

/* SQLite compares two reals much more quickly than a real and an integer. */
static bool is_better_as_real(Binder *binder, const Test *test, const Node *operand)
{
    const size_t digits = operand->kind == NODE_NUMBER ? strspn(operand->text, "0123456789") : 0;
    if (!digits || digits > DBL_DIG || operand->text[digits])
        return false;
    const Traits subject = traits_of(binder, test->subject);
    return is_numeric_column(&subject) && subject.affinity == AFFINITY_REAL;
}

static void write_compared(Binder *binder, const Test *test, const Node *operand, Mode mode,
                           Precedence least)
{
    const bool is_constant =
        operand->kind == NODE_NUMBER || operand->kind == NODE_STRING || operand->kind == NODE_DATE;
    const bool is_hidden = is_constant && constant_open(binder);
    if (is_better_as_real(binder, test, operand))
        buffer_printf(&binder->out, "%s.0", operand->text);
    else
        render_read(binder, operand, mode, least);
    put(binder, is_hidden ? ")" : "");
}

void write_test(Binder *binder, const Test *test, Mode mode, Enclosure enclosure)
{
    const Precedence precedence = comparator_precedence(test->comparator);
    const bool is_list = test->kind == NODE_IN;
    group_open(binder, precedence, enclosure);
    render_read(binder, test->subject, mode, precedence);
    put(binder, test->negated ? " NOT" : "");
    put(binder, is_list                      ? " IN ("
                : test->kind == NODE_BETWEEN ? " BETWEEN "
                                             : comparator_text(test->comparator));
    for (size_t i = 0; i < test->count; i++) {
        put(binder, !i ? "" : is_list ? ", " : " AND ");
        if (is_list)
            render_read(binder, test->operands[i], mode, PRECEDENCE_ANY);
        else
            write_compared(binder, test, test->operands[i], mode, precedence + 1);
    }
    put(binder, is_list ? ")" : "");
    group_close(binder, precedence, enclosure);
}

static bool are_numbers(Binder *binder, const Test *test)
{
    for (size_t i = 0; i < test->count; i++)
        if (!traits_of(binder, test->operands[i]).is_number)
            return false;
    return true;
}

static bool are_literals(const Test *test)
{
    for (size_t i = 0; i < test->count; i++)
        if (test->operands[i]->kind != NODE_NUMBER)
            return false;
    return true;
}

/* What text there is in a numeric column is greater than any number, so the plain test is right
 * unless that makes it true. The "+" keeps SQLite from using the guard as a bound of an index. */
static void render_numeric_column_test(Binder *binder, const Test *test, Enclosure enclosure)
{
    const bool admits_text = test->negated || (test->comparator & COMPARE_GREATER);
    Chain chain = {
        .precedence = PRECEDENCE_AND, .count = 1 + (size_t)admits_text, .around = enclosure};
    write_test(binder, test, MODE_PLAIN, chain_next(binder, &chain));
    if (admits_text) {
        chain_next(binder, &chain);
        render_between_texts(binder, "+", test->subject, " <= " INFINITY_SQL);
    }
    chain_end(binder, &chain);
}

/* Where numbers may also be stored as text, an index can skip the other numbers. */
static void render_narrowed_test(Binder *binder, const Test *test, Enclosure enclosure)
{
    group_open(binder, PRECEDENCE_AND, enclosure);
    put(binder, "(");
    write_test(binder, test, MODE_PLAIN, (Enclosure){PRECEDENCE_OR, true});
    render_between_texts(binder, " OR ", test->subject, " >= ''");
    render_between_texts(binder, " AND ", test->subject, " < x'') AND ");
    write_test(binder, test, MODE_NUMBER, (Enclosure){PRECEDENCE_AND, true});
    group_close(binder, PRECEDENCE_AND, enclosure);
}

static void render_number_test(Binder *binder, const Test *test, Enclosure enclosure)
{
    const Traits subject = traits_of(binder, test->subject);
    if (enclosure.only_truth && is_numeric_column(&subject) && are_numbers(binder, test))
        render_numeric_column_test(binder, test, enclosure);
    else if (wants_guard(binder, &subject, enclosure) && subject.affinity != AFFINITY_TEXT &&
             !test->negated && test->comparator != COMPARE_UNEQUAL && are_literals(test))
        render_narrowed_test(binder, test, enclosure);
    else
        write_test(binder, test, MODE_NUMBER, enclosure);
}

static void render_date_test(Binder *binder, const Test *test, Enclosure enclosure)
{
    PeriodTest period;
    if (!test_period(binder, test, &period))
        write_test(binder, test, MODE_DATE, enclosure);
    else
        render_period(binder, &period, enclosure);
}

void render_test(Binder *binder, const Test *test, Enclosure enclosure)
{
    note_readings(binder, test);
    if (test->mode == MODE_NUMBER) {
        render_number_test(binder, test, enclosure);
    } else if (test->mode == MODE_DATE) {
        render_date_test(binder, test, enclosure);
    } else if (test->mode == MODE_PAIR) {
        put(binder, "coalesce(");
        write_test(binder, test, MODE_NUMBER, (Enclosure){0});
        put(binder, ", ");
        write_test(binder, test, MODE_PLAIN, (Enclosure){0});
        put(binder, ")");
    } else {
        write_test(binder, test, MODE_PLAIN, enclosure);
    }
}
