/* Splitting comparisons, BETWEEN and IN into tests whose operands are all read in one way. */
#include "core/filter/bind_parts.h"

static void render_pair(Binder *binder, const Node *left, Comparator comparator, const Node *right,
                        Enclosure enclosure);

/* A column that may be a join's key keeps SQLite's equality with other tables' values, and with
 * that its index. */
static bool may_be_join_key(const Traits *column, const Node *other, Comparator comparator)
{
    return !comparator_orders(comparator) && (other->contents & HOLDS_COLUMN) && column->block &&
           !is_numeric_column(column) && (column->block->outer || column->block->from.count > 1);
}

Mode pair_mode(Binder *binder, const Node *left, Comparator comparator, const Node *right)
{
    const Traits a = traits_of(binder, left), b = traits_of(binder, right);
    const Mode mode = comparison_mode(binder, &a, comparator, &b);
    if (mode == MODE_NUMBER &&
        (may_be_join_key(&a, right, comparator) || may_be_join_key(&b, left, comparator)))
        return MODE_PLAIN;
    return mode;
}

static bool is_plain_row_pair(Binder *binder, const Node *left, Comparator comparator,
                              const Node *right)
{
    if (row_width(left) != row_width(right))
        return true;
    for (size_t i = 0; i < row_width(left); i++)
        if (pair_mode(binder, node_operand(left, i), comparator, node_operand(right, i)) !=
            MODE_PLAIN)
            return false;
    return true;
}

/* Writes `row`, with each value read as it is when compared with its like in `other`. */
static void render_row_against(Binder *binder, const Node *row, const Node *other)
{
    for (size_t i = 0; i < row_width(row); i++) {
        const Node *value = node_operand(row, i);
        put(binder, i ? ", " : "(");
        render_read(binder, value, pair_mode(binder, value, COMPARE_EQUAL, node_operand(other, i)),
                    PRECEDENCE_ANY);
    }
    put(binder, ")");
}

static void render_rows(Binder *binder, const Node *left, Comparator comparator, const Node *right,
                        Enclosure enclosure)
{
    if (comparator_orders(comparator)) {
        group_open(binder, PRECEDENCE_ORDER, enclosure);
        render_row_against(binder, left, right);
        put(binder, comparator_text(comparator));
        render_row_against(binder, right, left);
        group_close(binder, PRECEDENCE_ORDER, enclosure);
        return;
    }
    Chain chain = {.precedence = comparator == COMPARE_EQUAL ? PRECEDENCE_AND : PRECEDENCE_OR,
                   .count = row_width(left),
                   .around = enclosure};
    for (size_t i = 0; i < chain.count; i++)
        render_pair(binder, node_operand(left, i), comparator, node_operand(right, i),
                    chain_next(binder, &chain));
    chain_end(binder, &chain);
}

static bool is_yardstick(Binder *binder, const Node *node, Mode mode)
{
    const Sort sort = traits_of(binder, node).sort;
    return (mode == MODE_NUMBER && sort == SORT_NUMBER) || (mode == MODE_DATE && sort == SORT_DATE);
}

Test pair_test(Binder *binder, const Node *const *left, Comparator comparator,
               const Node *const *right)
{
    const Mode mode = pair_mode(binder, *left, comparator, *right);
    const bool is_mirrored =
        is_yardstick(binder, *left, mode) && !is_yardstick(binder, *right, mode);
    return (Test){
        .kind = NODE_COMPARE,
        .mode = mode,
        .comparator = is_mirrored ? comparator_mirrored(comparator) : comparator,
        .subject = is_mirrored ? *right : *left,
        .operands = is_mirrored ? left : right,
        .count = 1,
    };
}

static void render_pair(Binder *binder, const Node *left, Comparator comparator, const Node *right,
                        Enclosure enclosure)
{
    if (!is_plain_row_pair(binder, left, comparator, right)) {
        render_rows(binder, left, comparator, right, enclosure);
        return;
    }
    const Test test = pair_test(binder, &left, comparator, &right);
    render_test(binder, &test, enclosure);
}

void render_comparison(Binder *binder, const Node *node, Enclosure enclosure)
{
    const Node *left = node_operand(node, 0), *right = node_operand(node, 1);
    if (left->kind == NODE_ROW) {
        render_pair(binder, left, node->comparator, right, enclosure);
        return;
    }
    Test test = pair_test(binder, &left, node->comparator, &right);
    test.whole = node;
    render_test(binder, &test, enclosure);
}

void render_between(Binder *binder, const Node *node, Enclosure enclosure)
{
    const Node *subject = node_operand(node, 0);
    const Node *const bounds[] = {node_operand(node, 1), node_operand(node, 2)};
    const Mode mode = pair_mode(binder, subject, COMPARE_AT_LEAST, bounds[0]);
    if (mode == pair_mode(binder, subject, COMPARE_AT_MOST, bounds[1]) && mode != MODE_PAIR &&
        subject->kind != NODE_ROW && !is_yardstick(binder, subject, mode)) {
        const Test test = {NODE_BETWEEN, mode, COMPARE_EQUAL, node->negated, subject,
                           bounds,       2,    node};
        render_test(binder, &test, enclosure);
        return;
    }
    Chain chain = {.precedence = node->negated ? PRECEDENCE_OR : PRECEDENCE_AND,
                   .count = 2,
                   .around = enclosure};
    render_pair(binder, subject, node->negated ? COMPARE_LESS : COMPARE_AT_LEAST, bounds[0],
                chain_next(binder, &chain));
    render_pair(binder, subject, node->negated ? COMPARE_GREATER : COMPARE_AT_MOST, bounds[1],
                chain_next(binder, &chain));
    chain_end(binder, &chain);
}

/* Whether every row of the list asks for the subject to be read as the first does. */
static bool rows_agree(Binder *binder, const Node *in)
{
    const Node *subject = node_operand(in, 0), *first = node_operand(in, 1);
    for (size_t item = 1; item < in->pieces.count; item++) {
        const Node *row = node_operand(in, item);
        if (row_width(row) != row_width(subject))
            return false;
        for (size_t i = 0; i < row_width(row); i++)
            if (pair_mode(binder, node_operand(subject, i), COMPARE_EQUAL, node_operand(row, i)) !=
                pair_mode(binder, node_operand(subject, i), COMPARE_EQUAL, node_operand(first, i)))
                return false;
    }
    return true;
}

static void render_row_in(Binder *binder, const Node *in, Enclosure enclosure)
{
    const Node *subject = node_operand(in, 0);
    if (rows_agree(binder, in)) {
        group_open(binder, PRECEDENCE_EQUALITY, enclosure);
        render_row_against(binder, subject, node_operand(in, 1));
        put(binder, in->negated ? " NOT IN (VALUES " : " IN (VALUES ");
        for (size_t i = 1; i < in->pieces.count; i++) {
            put(binder, i > 1 ? ", " : "");
            render_row_against(binder, node_operand(in, i), subject);
        }
        put(binder, ")");
        group_close(binder, PRECEDENCE_EQUALITY, enclosure);
        return;
    }
    Chain chain = {.precedence = in->negated ? PRECEDENCE_AND : PRECEDENCE_OR,
                   .count = in->pieces.count - 1,
                   .around = enclosure};
    for (size_t i = 1; i < in->pieces.count; i++)
        render_pair(binder, subject, in->negated ? COMPARE_UNEQUAL : COMPARE_EQUAL,
                    node_operand(in, i), chain_next(binder, &chain));
    chain_end(binder, &chain);
}

void render_in(Binder *binder, const Node *node, Enclosure enclosure)
{
    const Node *subject = node_operand(node, 0);
    if (subject->kind == NODE_ROW && node->pieces.count > 1) {
        render_row_in(binder, node, enclosure);
        return;
    }
    Nodes lists[MODE_COUNT] = {0};
    Chain chain = {.precedence = node->negated ? PRECEDENCE_AND : PRECEDENCE_OR,
                   .around = enclosure};
    for (size_t i = 1; i < node->pieces.count; i++) {
        Nodes *list = &lists[pair_mode(binder, subject, COMPARE_EQUAL, node_operand(node, i))];
        chain.count += !list->count;
        LIST_PUSH(binder->arena, list, node_operand(node, i));
    }
    Test test = {
        .kind = NODE_IN, .comparator = COMPARE_EQUAL, .negated = node->negated, .subject = subject};
    if (!chain.count) {
        render_test(binder, &test, enclosure);
        return;
    }
    for (test.mode = MODE_PLAIN; test.mode < MODE_COUNT; test.mode++) {
        test.operands = lists[test.mode].items;
        test.count = lists[test.mode].count;
        if (test.count)
            render_test(binder, &test, chain_next(binder, &chain));
    }
    chain_end(binder, &chain);
}
