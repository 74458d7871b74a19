/* The tree of parsed SQL. It does not change once it is built, so it can be bound many times.
 *
 * Most of SQL reaches SQLite as it is, so most nodes are just pieces of text around their children.
 * Only what dqmon has to understand (constants, names, comparisons) has a kind of its own. */
#pragma once

#include "core/filter/filter.h"
#include "core/value/moment.h"

/* How tightly an operator binds in SQLite. */
typedef enum Precedence {
    PRECEDENCE_ANY,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_NOT,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_ORDER,
    PRECEDENCE_BITS,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_CONCATENATION,
    PRECEDENCE_COLLATE,
    PRECEDENCE_UNARY,
    PRECEDENCE_PRIMARY,
} Precedence;

/* The set of orderings for which a comparison is true. */
typedef enum Comparator {
    COMPARE_LESS = 1,
    COMPARE_EQUAL = 2,
    COMPARE_GREATER = 4,
    COMPARE_AT_MOST = COMPARE_LESS | COMPARE_EQUAL,
    COMPARE_AT_LEAST = COMPARE_GREATER | COMPARE_EQUAL,
    COMPARE_UNEQUAL = COMPARE_LESS | COMPARE_GREATER,
} Comparator;

typedef enum NodeKind {
    NODE_PIECES, /* anything that is no more than its pieces, as are the five below */
    NODE_ROW,
    NODE_CALL,     /* text: the function */
    NODE_CAST,     /* text: the type */
    NODE_COLLATE,  /* text: the collation */
    NODE_SUBQUERY, /* a SELECT, without parentheses unless it is a value */
    NODE_NULL,
    NODE_NUMBER, /* text: its SQL */
    NODE_STRING, /* text: its value */
    NODE_DATE,   /* the same */
    NODE_COLUMN,
    NODE_ROWS,   /* ${table} */
    NODE_RESULT, /* a result with no alias; text: its name */
    NODE_AND,
    NODE_OR,
    NODE_COMPARE, /* operands: left, right */
    NODE_BETWEEN, /* subject, low, high */
    NODE_IN,      /* subject, then the list */
    NODE_ALL,     /* subject, subquery */
} NodeKind;

/* What a node is or holds at any depth. */
typedef enum NodeContent {
    HOLDS_COLUMN = 1 << 0,
    HOLDS_SUBQUERY = 1 << 1,
    HOLDS_CHANCE = 1 << 2, /* random(), the clock */
} NodeContent;

typedef enum Yield {
    YIELD_ANYTHING,
    YIELD_NUMBER,
    YIELD_TRUTH, /* 1 or 0, which is not meant as a number */
} Yield;

/* What the SQL around a node asks of it. */
typedef struct Enclosure {
    Precedence least; /* one that binds less tightly needs parentheses */
    bool only_truth;  /* false and NULL come to the same, as after WHERE */
} Enclosure;

typedef struct Node Node;
typedef struct SelectBlock SelectBlock;
typedef LIST(const Node *) Nodes;

typedef struct Piece {
    const char *text;
    const Node *node; /* after the text; or NULL */
    Enclosure enclosure;
} Piece;

typedef struct Date {
    Moment moment;
    Instant instant;
} Date;

typedef struct ColumnName {
    const char *schema, *table, *name; /* the first two may be NULL */
    Span span, table_span;
    bool may_be_text; /* it stands where quotes around a string are often forgotten */
    bool is_truth;    /* a bare TRUE or FALSE, which is a value unless a column has that name */
    const SelectBlock *block;
    size_t index; /* in the filter's names */
} ColumnName;

/* A whole SELECT. Its first block names its columns. */
typedef struct Query {
    const SelectBlock *first;
    bool is_compound;
    LIST(Nodes) rows; /* the results of each SELECT, up to any star, and each row of VALUES */
} Query;

struct Node {
    NodeKind kind;
    Precedence precedence;
    Yield yield;
    unsigned contents, depth;
    Comparator comparator;
    bool negated;    /* NOT BETWEEN, NOT IN */
    bool is_extract; /* a cast that stands for EXTRACT */
    Span span;       /* with any parentheses around it */
    const char *text;
    LIST(Piece) pieces;
    Nodes choices; /* of a CASE or the like of coalesce(): the values of which it gives one */
    union {
        const Date *date;
        ColumnName *column;
        const Query *query;
    };
};

typedef struct CommonTable {
    const char *name;
    Strings columns; /* if it lists them */
    const Query *query;
} CommonTable;

typedef struct With With;
struct With {
    const With *outer;
    LIST(CommonTable) tables;
};

/* One thing after FROM. */
typedef struct FromItem {
    const char *schema, *name, *alias; /* each may be NULL */
    Span span;                         /* of the name */
    const Query *query;                /* of a subquery */
    const With *with;                  /* the common tables that it can see */
    bool is_own;                       /* the filter's table, or ${table} */
    bool is_function;
} FromItem;

typedef struct ResultColumn {
    const Node *value; /* NULL for a star */
    const char *name;  /* for a star, its table or NULL */
    bool is_alias;
} ResultColumn;

/* One SELECT ... FROM, or the filter's own table: a place where names are looked up. */
struct SelectBlock {
    SelectBlock *outer;
    LIST(const FromItem *) from;
    LIST(ResultColumn) results;
    size_t results_end;  /* names further on in the text can see the aliases */
    bool has_right_join; /* so a column that two tables share may have the values of either */
    bool is_opaque;      /* only SQLite can tell what names it has */
};

/* What is shown in place of a part of the text. */
typedef struct Substitution {
    Span span;
    const char *text;
} Substitution;

struct Filter {
    const Phrase *phrase;
    FilterKind kind;
    bool is_native, is_path;
    const Zone *zone;
    const Node *root;
    const SelectBlock *own_block; /* NULL for a query */
    const char *text;
    Uses uses;
    LIST(Substitution) substitutions; /* in order */
    LIST(const ColumnName *) names;
    LIST(const FromItem *) tables;
    Nodes calls;
};

/* The name that ${table} goes by as a table or a qualifier. */
#define ROWS_NAME "${table}"

/* The common table that stands in for a subquery whose columns are named after its alias. */
#define RENAMED_TABLE "dq_renamed"

static inline const Node *node_operand(const Node *node, size_t index)
{
    return node->pieces.items[index].node;
}

/* 0 unless it is a row of values. */
static inline size_t row_width(const Node *node)
{
    return node->kind == NODE_ROW ? node->pieces.count - 1 : 0;
}

/* Adds the operands of a chain of one kind, whatever its parentheses; or else the node itself. */
void node_flatten(Arena *arena, const Node *node, NodeKind kind, Nodes *operands);

/* A part of the text as typed, and the same with placeholders filled in. */
const char *filter_typed_part(Arena *arena, const Filter *filter, Span part);
const char *filter_filled_part(Arena *arena, const Filter *filter, Span part);

/* Whether it starts in the shape of yyyy-mm-dd, be that a real date or not. */
bool looks_like_date(const char *text);

/* With a space on each side. */
const char *comparator_text(Comparator comparator);
Precedence comparator_precedence(Comparator comparator);
bool comparator_orders(Comparator comparator);

/* For the operands swapped, and for the answer negated. */
Comparator comparator_mirrored(Comparator comparator);
Comparator comparator_negated(Comparator comparator);
