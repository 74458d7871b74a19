/* `x > ALL (s)`, which SQLite lacks, as
 *
 *     x > (the greatest of s) AND (1, or NULL if s holds a NULL) OR NOT EXISTS (s)
 *
 * which is exact in three-valued logic. SQLite runs each part once unless s is correlated. */
#include "core/filter/bind_parts.h"

#include "core/base/text.h"

typedef struct Quantified {
    const Node *subject, *query;
    Comparator comparator;
    Mode mode;
    const char *value;     /* a member of s, read as the mode says */
    const char *key;       /* the same, in the order that the comparison sees */
    const char *collation; /* " COLLATE name", or "" */
} Quantified;

static void open_set(Binder *binder, const Quantified *all)
{
    put(binder, "(WITH dq_set(v) AS (");
    render(binder, all->query, (Enclosure){0});
    put(binder, ") SELECT ");
}

static const char *extreme(Comparator comparator)
{
    return comparator & COMPARE_GREATER ? "max" : "min";
}

/* Against the extreme of the members as they are read. */
static void compare_read(Binder *binder, const Quantified *all, Mode mode, const char *function)
{
    render_read(binder, all->subject, mode, PRECEDENCE_BITS);
    put(binder, comparator_text(all->comparator));
    open_set(binder, all);
    buffer_printf(&binder->out, "%s(%s(v)) FROM dq_set)", function,
                  mode == MODE_DATE ? "dq_instant" : "dq_number");
}

/* Against the member whose key is the extreme, which unlike max(v) keeps its affinity. */
static void compare_member(Binder *binder, const Quantified *all, const char *function,
                           const char *where)
{
    render_read(binder, all->subject, MODE_PLAIN, PRECEDENCE_BITS);
    put(binder, comparator_text(all->comparator));
    open_set(binder, all);
    buffer_printf(&binder->out, "v FROM (SELECT v, %s(%s%s) FROM dq_set%s))%s", function, all->key,
                  all->collation, where, all->collation);
}

/* A number meets the numbers of s as a number and the rest plainly; anything else meets all of s
 * plainly. */
static void compare_pairs(Binder *binder, const Quantified *all, const char *function)
{
    put(binder, "CASE ");
    compare_read(binder, all, MODE_NUMBER, function);
    put(binder, " WHEN 0 THEN 0 WHEN 1 THEN coalesce(");
    compare_member(binder, all, function, " WHERE dq_number(v) IS NULL");
    put(binder, ", 1) ELSE ");
    compare_member(binder, all, function, "");
    put(binder, " END");
}

static void compare_extreme(Binder *binder, const Quantified *all, const char *function)
{
    if (all->mode == MODE_PAIR)
        compare_pairs(binder, all, function);
    else if (all->mode == MODE_PLAIN)
        compare_member(binder, all, function, "");
    else
        compare_read(binder, all, all->mode, function);
    put(binder, " AND ");
}

/* A member after the conversion that SQLite makes when it compares it with the subject. */
static const char *member_key(const Traits *subject, const Traits *member)
{
    if (has_numeric_affinity(subject) && !member->is_number && !is_numeric_column(member))
        return "coalesce(dq_number(v), v)";
    if (subject->has_affinity && subject->affinity == AFFINITY_TEXT && !member->has_affinity &&
        member->sort != SORT_COLUMN)
        return "iif(v < x'', CAST(v AS TEXT), v)";
    return "v";
}

static const char *comparison_collation(Binder *binder, const Traits *subject, const Traits *member)
{
    const char *name = subject->collation ? subject->collation : member->collation;
    if (!name ||
        (text_equal(name, "BINARY") && (!member->collation || text_equal(member->collation, name))))
        return "";
    return arena_printf(binder->arena, " COLLATE %s", name);
}

static Quantified describe(Binder *binder, const Node *node)
{
    Quantified all = {.subject = node_operand(node, 0),
                      .query = node_operand(node, 1),
                      .comparator = node->comparator};
    const Traits subject = traits_of(binder, all.subject);
    const Traits member = result_traits(binder, all.query->query, 0);
    all.mode = comparison_mode(binder, &subject, all.comparator, &member);
    all.value = all.mode == MODE_DATE     ? "dq_instant(v)"
                : all.mode == MODE_NUMBER ? "dq_number(v)"
                                          : "v";
    all.key = member_key(&subject, &member);
    all.collation = comparison_collation(binder, &subject, &member);
    return all;
}

void render_all(Binder *binder, const Node *node, Enclosure enclosure)
{
    const Quantified all = describe(binder, node);
    group_open(binder, PRECEDENCE_OR, enclosure);
    compare_extreme(binder, &all, extreme(all.comparator));
    if (all.comparator == COMPARE_EQUAL)
        compare_extreme(binder, &all, "max");
    open_set(binder, &all);
    buffer_printf(&binder->out,
                  "CASE count(%s) WHEN count(*) THEN 1 END FROM dq_set) OR NOT EXISTS (",
                  all.value);
    render(binder, all.query, (Enclosure){0});
    put(binder, ")");
    group_close(binder, PRECEDENCE_OR, enclosure);
}
