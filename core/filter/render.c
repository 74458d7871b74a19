/* Writing the tree as SQL. SQLite's parser has a small stack, so no parenthesis is needless. */
#include "core/filter/bind_parts.h"

#include "core/base/text.h"
#include "core/db/sql.h"

/* SQLite counts each AND or OR in a run as one level of depth. */
enum { LONGEST_RUN = 100 };

void put(Binder *binder, const char *text)
{
    buffer_add(&binder->out, text);
}

void group_open(Binder *binder, Precedence precedence, Enclosure enclosure)
{
    if (precedence < enclosure.least)
        put(binder, "(");
}

void group_close(Binder *binder, Precedence precedence, Enclosure enclosure)
{
    if (precedence < enclosure.least)
        put(binder, ")");
}

/* SQLite compares each constant that it compiles with all those before it, which takes minutes for
 * a long chain of tests. It does not take a subquery for a constant, and still runs it only once.
 */
bool constant_open(Binder *binder)
{
    enum { MOST_BARE_CONSTANTS = 1000 };
    const bool is_hidden = ++binder->constants > MOST_BARE_CONSTANTS;
    put(binder, is_hidden ? "(SELECT " : "");
    return is_hidden;
}

/* How many nested runs of a chain start at an operand. */
static size_t runs_starting_at(const Chain *chain, size_t index)
{
    size_t runs = 0;
    for (size_t size = LONGEST_RUN; size < chain->count && index % size == 0; size *= LONGEST_RUN)
        runs++;
    return runs;
}

Enclosure chain_next(Binder *binder, Chain *chain)
{
    if (chain->count == 1)
        return chain->around;
    const size_t runs = runs_starting_at(chain, chain->written);
    if (chain->written++) {
        buffer_repeat(&binder->out, ")", runs);
        put(binder, chain->precedence == PRECEDENCE_AND ? " AND " : " OR ");
    } else {
        group_open(binder, chain->precedence, chain->around);
    }
    buffer_repeat(&binder->out, "(", runs);
    return (Enclosure){chain->precedence, chain->around.only_truth};
}

void chain_end(Binder *binder, const Chain *chain)
{
    if (chain->count == 1)
        return;
    buffer_repeat(&binder->out, ")", runs_starting_at(chain, 0));
    group_close(binder, chain->precedence, chain->around);
}

static void render_pieces(Binder *binder, const Node *node, Enclosure enclosure)
{
    group_open(binder, node->precedence, enclosure);
    FOR_EACH (piece, &node->pieces) {
        put(binder, piece->text);
        if (piece->node)
            render(binder, piece->node, piece->enclosure);
    }
    group_close(binder, node->precedence, enclosure);
}

static void render_number(Binder *binder, const Node *node, Enclosure enclosure)
{
    group_open(binder, node->precedence, enclosure);
    put(binder, node->text);
    group_close(binder, node->precedence, enclosure);
}

static void render_string(Binder *binder, const Node *node, Enclosure enclosure)
{
    (void)enclosure;
    buffer_add_quoted(&binder->out, node->text, '\'');
}

static void put_name(Binder *binder, const char *before, const char *name, const char *after)
{
    put(binder, before);
    put(binder, sql_name_as_typed(binder->arena, name));
    put(binder, after);
}

static void render_column(Binder *binder, const Node *node, Enclosure enclosure)
{
    (void)enclosure;
    const ColumnName *column = node->column;
    const Resolution *resolution = resolve(binder, column);
    const bool is_own = resolution->item && resolution->item->is_own;
    if (column->schema &&
        (!is_own || (binder->filter->kind != FILTER_QUERY && !binder->place->alias)))
        put_name(binder, "", column->schema, ".");
    if (column->table)
        put_name(binder, "", is_own ? item_name(binder, resolution->item) : column->table, ".");
    if (column->is_truth && !column->table)
        put(binder, column->name);
    else
        put_name(binder, "", column->name, "");
}

static void render_rows(Binder *binder, const Node *node, Enclosure enclosure)
{
    const FilterPlace *place = binder->place;
    if (place->rows_sql)
        buffer_printf(&binder->out, "(%s)", place->rows_sql);
    else
        put(binder, place->table->sql);
    if (node->pieces.count)
        render_pieces(binder, node, enclosure);
    else
        put_name(binder, " AS ", item_name(binder, &(FromItem){.is_own = true}), "");
}

static void render_result(Binder *binder, const Node *node, Enclosure enclosure)
{
    const size_t start = binder->out.length;
    render_pieces(binder, node, enclosure);
    if (!text_equal(buffer_text(&binder->out) + start, node->text))
        put_name(binder, " AS ", node->text, "");
}

static void render_and(Binder *binder, const Node *node, Enclosure enclosure)
{
    Nodes terms = {0};
    node_flatten(binder->arena, node, NODE_AND, &terms);
    render_conjunction(binder, &terms, enclosure);
}

static void render_or(Binder *binder, const Node *node, Enclosure enclosure)
{
    Nodes terms = {0};
    node_flatten(binder->arena, node, NODE_OR, &terms);
    Chain chain = {.precedence = PRECEDENCE_OR, .count = terms.count, .around = enclosure};
    FOR_EACH (term, &terms)
        render(binder, *term, chain_next(binder, &chain));
    chain_end(binder, &chain);
}

void render(Binder *binder, const Node *node, Enclosure enclosure)
{
    static void (*const renderers[])(Binder *, const Node *, Enclosure) = {
        [NODE_NUMBER] = render_number,
        [NODE_STRING] = render_string,
        [NODE_DATE] = render_string,
        [NODE_COLUMN] = render_column,
        [NODE_ROWS] = render_rows,
        [NODE_RESULT] = render_result,
        [NODE_AND] = render_and,
        [NODE_OR] = render_or,
        [NODE_COMPARE] = render_comparison,
        [NODE_BETWEEN] = render_between,
        [NODE_IN] = render_in,
        [NODE_ALL] = render_all,
    };
    binder->is_too_long |= binder->out.length > (size_t)LONGEST_SQL_MIB << 20;
    if (!binder->is_too_long)
        (renderers[node->kind] ? renderers[node->kind] : render_pieces)(binder, node, enclosure);
}

const char *render_text(Binder *binder, const Node *node, Enclosure enclosure)
{
    const size_t start = binder->out.length;
    render(binder, node, enclosure);
    const char *sql = arena_strdup(binder->arena, buffer_text(&binder->out) + start);
    buffer_truncate(&binder->out, start);
    return sql;
}
