/* What the parts of binding share: looking names up, and writing SQL for SQLite. */
#pragma once

#include "core/base/map.h"
#include "core/filter/reading.h"

enum {
    LONGEST_SQL_MIB = 32, /* a subquery under ALL is repeated, and they can be nested */
    MOST_GUARDS = 32,     /* each is a score of ranges to plan, and a few narrow a scan enough */
};

/* What an operand is, as far as that decides how it is compared. */
typedef enum Sort {
    SORT_OTHER,
    SORT_NULL,
    SORT_ROW,
    SORT_TEXT,   /* a string that is no date */
    SORT_NUMBER, /* a literal, a variable or the result of arithmetic */
    SORT_DATE,   /* a constant */
    SORT_COLUMN,
} Sort;

/* Whether all that an operand can give, NULL aside, is dates. */
typedef enum Dating {
    DATING_NONE,
    DATING_WEAK, /* so it is, but it counts only beside a date: NULL, a date function of a column */
    DATING_SURE,
} Dating;

typedef struct Traits {
    Sort sort;
    Dating dating;
    bool is_number;    /* it is never text or a blob */
    bool has_affinity; /* SQLite converts by `affinity`; other expressions have none */
    Affinity affinity;
    const char *collation; /* of a column or a COLLATE; else NULL */
    Instant instant;       /* of a date */
    const Table *table;    /* where a column's values are stored, if that is known */
    const Column *column;
    const SelectBlock *block; /* whose FROM has a column */
} Traits;

typedef enum Presence { NAME_UNSOUGHT, NAME_ABSENT, NAME_UNSURE, NAME_FOUND } Presence;

typedef struct Resolution {
    Presence presence;
    Traits traits;
    const FromItem *item; /* that has the column, or that its qualifier names */
} Resolution;

/* How the operands of a comparison are read. */
typedef enum Mode {
    MODE_PLAIN,
    MODE_NUMBER,
    MODE_DATE,
    MODE_PAIR, /* as numbers where both are, and else plainly */
    MODE_COUNT,
} Mode;

typedef struct Binder {
    Arena *arena;
    const Filter *filter;
    const FilterPlace *place;
    Diagnostics *diagnostics;
    BoundFilter *bound;
    Resolution *resolutions; /* one for each of the filter's names */
    unsigned resolving;      /* how many are being worked out, one for the sake of another */
    Map computed_dates;      /* from SQL to an index in `dates` */
    LIST(Traits) dates;

    Buffer out;
    bool guards_own_table; /* whether the SQL being written helps SQLite to that table's indexes */
    size_t guards, constants; /* written so far */
    bool is_too_long;
} Binder;

/* names.c */

const Resolution *resolve(Binder *binder, const ColumnName *name);

/* The closest name that would have been found instead, or NULL. */
const char *nearest_column(Binder *binder, const ColumnName *name);

/* NULL unless the item is a table or view of the database. */
const Table *item_table(const Binder *binder, const FromItem *item);

/* What the rendered SQL calls it; NULL if nothing. */
const char *item_name(const Binder *binder, const FromItem *item);

/* traits.c */

Traits traits_of(Binder *binder, const Node *node);

/* Of a query's result, seen from outside it. */
Traits result_traits(Binder *binder, const Query *query, size_t index);

bool has_numeric_affinity(const Traits *traits);

/* A column whose affinity SQLite applied when its values were stored. */
bool is_stored_column(const Traits *traits);

/* Such a column that holds no text that reads as a number. */
bool is_numeric_column(const Traits *traits);

Mode comparison_mode(const Binder *binder, const Traits *left, Comparator comparator,
                     const Traits *right);

/* render.c */

void put(Binder *binder, const char *text);
void render(Binder *binder, const Node *node, Enclosure enclosure);

/* The SQL of a node on its own. It can be called while other SQL is being written. */
const char *render_text(Binder *binder, const Node *node, Enclosure enclosure);

/* Around what binds with `precedence`. */
void group_open(Binder *binder, Precedence precedence, Enclosure enclosure);
void group_close(Binder *binder, Precedence precedence, Enclosure enclosure);

/* Before a constant that is compared. True if it needs a ")" after it. */
bool constant_open(Binder *binder);

/* Operands joined by AND or OR. Write each between chain_next and the next call. */
typedef struct Chain {
    Precedence precedence;
    size_t count, written;
    Enclosure around;
} Chain;

/* Gives the setting of the next operand. */
Enclosure chain_next(Binder *binder, Chain *chain);
void chain_end(Binder *binder, const Chain *chain);

/* comparisons.c */

void render_comparison(Binder *binder, const Node *node, Enclosure enclosure);
void render_between(Binder *binder, const Node *node, Enclosure enclosure);
void render_in(Binder *binder, const Node *node, Enclosure enclosure);

/* A comparison, BETWEEN or IN whose operands are all read in one way. */
typedef struct Test {
    NodeKind kind;
    Mode mode;
    Comparator comparator;
    bool negated;
    const Node *subject;
    const Node *const *operands;
    size_t count;
    const Node *whole; /* the predicate, if this is all of it */
} Test;

Mode pair_mode(Binder *binder, const Node *left, Comparator comparator, const Node *right);

/* A number or a date becomes the operand, whichever side it is on. Borrows the two pointers. */
Test pair_test(Binder *binder, const Node *const *left, Comparator comparator,
               const Node *const *right);

/* render_test.c */

void render_test(Binder *binder, const Test *test, Enclosure enclosure);

/* The test as it stands, with nothing for an index. */
void write_test(Binder *binder, const Test *test, Mode mode, Enclosure enclosure);

/* A value as a mode reads it. */
void render_read(Binder *binder, const Node *node, Mode mode, Precedence least);

/* quantified.c */

void render_all(Binder *binder, const Node *node, Enclosure enclosure);

/* periods.c */

/* A test that a value is an instant from `from` to `to`. */
typedef struct PeriodTest {
    const Node *subject;
    Instant from, to;
    const Test *list; /* an IN of several dates, which is stricter than that; or NULL */
} PeriodTest;

/* False if the test is not of that kind. */
bool test_period(Binder *binder, const Test *test, PeriodTest *period);

void put_instant(Binder *binder, Instant instant);
void render_period(Binder *binder, const PeriodTest *period, Enclosure enclosure);
void render_conjunction(Binder *binder, const Nodes *terms, Enclosure enclosure);

/* The SQL of the value that the term only demands a period of; NULL for any other term. */
const char *period_subject(Binder *binder, const Node *term);
void add_windows(Binder *binder, const Nodes *terms);

/* Whether an index could serve a test of this column here. */
bool wants_guard(const Binder *binder, const Traits *subject, Enclosure enclosure);

/* readings.c */

/* Notes what filter_probe should look at. */
void note_readings(Binder *binder, const Test *test);

/* bind_errors.c */

void report_unknown_names(Binder *binder);

/* For SQL that SQLite has just refused. */
void report_refusal(Binder *binder);
