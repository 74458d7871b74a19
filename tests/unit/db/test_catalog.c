#include "tests/support/connections.h"
#include "tests/support/testing.h"

#include "core/db/catalog.h"

static Connection *connection;

static Catalog *catalog_of(const char *sql)
{
    run_sql("a.db", "%s", sql);
    run_sql("b.db", "CREATE TABLE t(other); CREATE TABLE staged(x)");
    Attachment attachment = {"Staging", "b.db"};
    connection = connection_to(&(Database){"a.db", {&attachment, 1, 1}},
                               (ConnectionOptions){.impatient = true});
    return connection_catalog(connection);
}

/* Each column's name, with its affinity, any collation, and * if it is indexed. */
static const char *described(const Table *table)
{
    static const char *const affinities[] = {"none", "text", "numeric", "integer", "real"};
    static const char *const collations[] = {"", " nocase", " rtrim", " other"};
    assert_non_null(table);
    assert_string_equal(table->error ? table->error : "", "");
    Strings columns = {0};
    FOR_EACH (column, &table->columns)
        LIST_PUSH(test_arena, &columns,
                  arena_printf(test_arena, "%s %s%s%s", column->name, affinities[column->affinity],
                               collations[column->collation], column->indexed ? "*" : ""));
    return text_join(test_arena, &columns, ", ");
}

static void columns_have_their_affinity_collation_and_index(void **state)
{
    Catalog *catalog = catalog_of(
        "CREATE TABLE t(id INTEGER PRIMARY KEY, a VARCHAR(9) COLLATE nocase UNIQUE, b DATE NOT "
        "NULL DEFAULT 0,"
        " c DOUBLE, d, e POINT AS (d + 1)); CREATE INDEX two ON t(b, c); CREATE INDEX part ON t(c) "
        "WHERE c > 0;"
        "CREATE INDEX folded ON t(d COLLATE NOCASE); CREATE INDEX sum ON t(e + 1);"
        "CREATE TABLE keyed(a ANY, b TEXT, PRIMARY KEY (b, a)) STRICT, WITHOUT ROWID;"
        "CREATE TABLE \"odd \"\"one\"(rowid TEXT PRIMARY KEY, a ANY);"
        "CREATE VIEW v AS SELECT a, a || '' AS plain, d COLLATE RTRIM AS trimmed FROM t");
    const Table *table = catalog_find(catalog, NULL, "T");
    assert_string_equal(described(table),
                        "id integer*, a text nocase*, b numeric*, c real, d none, e integer");
    assert_true(table_column(table, "B")->not_null && table_column(table, "b")->has_default);
    assert_true(table_column(table, "e")->generated);
    assert_string_equal(table->rowid, "rowid");

    table = catalog_find(catalog, NULL, "keyed");
    assert_string_equal(described(table), "a none, b text*");
    assert_int_equal(table->kind, TABLE_WITHOUT_ROWID);
    assert_int_equal(table_column(table, "a")->key_position, 2);
    assert_null(table->rowid);

    table = catalog_find(catalog, "MAIN", "odd \"one");
    assert_string_equal(described(table), "rowid text*, a numeric");
    assert_string_equal(table->sql, "\"main\".\"odd \"\"one\"");
    assert_string_equal(table->rowid, "_rowid_");

    assert_string_equal(described(catalog_find(catalog, NULL, "v")),
                        "a text nocase, plain none, trimmed none rtrim");
}

static void tables_are_found_where_sqlite_finds_them(void **state)
{
    Catalog *catalog = catalog_of("CREATE TABLE t(amount INTEGER PRIMARY KEY AUTOINCREMENT); "
                                  "CREATE VIRTUAL TABLE Notes USING fts5(a)");
    Strings names = {0};
    FOR_EACH (table, catalog_tables(catalog))
        LIST_PUSH(test_arena, &names,
                  arena_printf(test_arena, "%s.%s", table->schema, table->name));
    assert_string_equal(text_join(test_arena, &names, " "),
                        "main.Notes main.t Staging.staged Staging.t");
    assert_ptr_equal(catalog_find(catalog, NULL, "t"), catalog_find(catalog, "main", "T"));
    assert_string_equal(described(catalog_find(catalog, "staging", "t")), "other none");
    assert_string_equal(catalog_find(catalog, NULL, "staged")->schema, "Staging");
    assert_int_equal(catalog_find(catalog, NULL, "notes")->kind, TABLE_VIRTUAL);
    assert_true(table_column(catalog_find(catalog, NULL, "notes"), "rank")->hidden);
    assert_non_null(table_column(catalog_find(catalog, NULL, "sqlite_schema"), "sql"));
    assert_null(catalog_find(catalog, "main", "staged"));
    assert_null(catalog_find(catalog, "nowhere", "t"));
    assert_null(catalog_find(catalog, NULL, "stagde"));
    assert_string_equal(catalog_nearest_table(catalog, "stagde"), "staged");
    assert_string_equal(table_nearest_column(catalog_find(catalog, NULL, "t"), "amout"), "amount");
    assert_contains(text_join(test_arena, catalog_functions(catalog), " "), " date_add ");
}

static void what_another_program_provided_is_named(void **state)
{
    Catalog *catalog = catalog_of(
        "CREATE TABLE t(a TEXT COLLATE NOCASE, b); CREATE INDEX i ON t(a); CREATE VIEW v AS SELECT "
        "* FROM t;"
        "CREATE VIEW broken AS SELECT * FROM gone; CREATE VIEW loose AS SELECT \"paid\" FROM t;"
        "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, 'NOCASE', "
        "'LOCALIZED');"
        "INSERT INTO sqlite_schema VALUES ('table', 'far', 'far', 0, 'CREATE VIRTUAL TABLE far "
        "USING absent(a)')");
    assert_int_equal(catalog_tables(catalog)->count, 7);
    assert_string_equal(described(catalog_find(catalog, NULL, "t")), "a text other, b none");
    assert_contains(connection_answer(connection, "SELECT a FROM t ORDER BY a"),
                    "LOCALIZED; it is defined by");
    assert_contains(catalog_find(catalog, NULL, "far")->error,
                    "no such module: absent; the table needs");
    assert_contains(catalog_find(catalog, NULL, "broken")->error, "gone");
    assert_contains(catalog_find(catalog, NULL, "loose")->error,
                    " single"); /* SQLite may say it itself */
    const Table *view = catalog_find(catalog, NULL, "v");
    assert_true(view->error || view->columns.items[0].collation == COLLATION_OTHER);
}

static void a_refresh_sees_changes_and_keeps_what_was_lent(void **state)
{
    Catalog *catalog = catalog_of("CREATE TABLE t(a); CREATE TABLE doomed(a)");
    const Table *before = catalog_find(catalog, NULL, "t");
    assert_null(catalog_find(catalog, NULL, "fresh"));
    assert_non_null(catalog_find(catalog, NULL, "doomed"));
    catalog_refresh(catalog);
    assert_ptr_equal(catalog_find(catalog, NULL, "t"), before);
    run_sql("a.db", "ALTER TABLE t ADD b; CREATE TABLE fresh(a); DROP TABLE doomed");
    catalog_refresh(catalog);
    assert_string_equal(catalog_tables(catalog)->items[0].name, "fresh");
    assert_string_equal(described(catalog_find(catalog, NULL, "t")), "a none, b none");
    assert_non_null(catalog_find(catalog, NULL, "fresh"));
    assert_null(catalog_find(catalog, NULL, "doomed"));
    assert_string_equal(described(before), "a none");
}

static void a_lock_is_not_remembered_as_a_fault_of_the_table(void **state)
{
    Catalog *catalog = catalog_of("CREATE TABLE t(a)");
    sqlite3 *writer;
    sqlite3_open("a.db", &writer);
    sqlite3_exec(writer, "BEGIN EXCLUSIVE", NULL, NULL, NULL);
    assert_contains(catalog_find(catalog, NULL, "t")->error, "locked");
    assert_int_equal(catalog_tables(catalog)->count, 0);
    sqlite3_close(writer);
    assert_string_equal(described(catalog_find(catalog, NULL, "t")), "a none");
    assert_int_equal(catalog_tables(catalog)->count, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(columns_have_their_affinity_collation_and_index),
        TEST(tables_are_found_where_sqlite_finds_them),
        TEST(what_another_program_provided_is_named),
        TEST(a_refresh_sees_changes_and_keeps_what_was_lent),
        TEST(a_lock_is_not_remembered_as_a_fault_of_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
