/* Which rows a filter matches. */
#include "tests/support/filters.h"

#include "core/value/zone.h"

static const char PARTS[] = "CREATE TABLE t(name TEXT, kind TEXT COLLATE NOCASE, stock INTEGER, "
                            "maker INTEGER, \"order\" INT);"
                            "INSERT INTO t VALUES ('bolt','Metal',40,1,1), "
                            "('nut','metal',600,2,2), ('seal','Rubber',7,3,3),"
                            " ('10%_mix',NULL,NULL,NULL,4);"
                            "CREATE TABLE makers(id INTEGER PRIMARY KEY, land TEXT); INSERT INTO "
                            "makers VALUES (1,'SE'), (3,'DE')";

static void reads_the_standard_predicates(void **state)
{
    static const RowsCase cases[] = {
        {"stock > 30", "1,2"},
        {"stock == 7 OR stock != 600 AND maker = 1", "1,3"},
        {"(stock = 7 OR stock <> 600) AND maker = 1", "1"},
        {"stock NOT BETWEEN 7 AND 40", "2"},
        {"kind IN ('METAL', 'wood')", "1,2"},
        {"stock NOT IN ()", "1,2,3,4"},
        {"name NOT LIKE '%#%#_%' ESCAPE '#'", "1,2,3"},
        {"kind ISNULL OR stock IS NOT DISTINCT FROM 7", "3,4"},
        {"(stock > 30) IS UNKNOWN", "4"},
        {"(stock > 30) IS NOT TRUE", "3,4"},
        {"NOT NOT stock - (10 - 3) = 0", "3"},
        {"- -stock = 7 AND 1 / 3 = 0 AND 0x10 = 1.6e1", "3"},
        {"maker NOT IN (SELECT id FROM makers)", "2"},
        {"EXISTS (SELECT * FROM makers m WHERE m.id = t.maker AND land = 'DE')", "3"},
        {"(kind, stock) IN (('metal', 40), ('rubber', 8))", "1"},
        {"(maker, stock) > (2, 100)", "2,3"},
        {"(maker, stock) IS NULL", "4"},
        {"NOT (name, stock) IS NOT NULL AND NOT (name, stock) IS NULL", "4"},
        {"CAST('2025-06-15 10:00' AS TIMESTAMP WITH TIME ZONE) > '2025-06-15'", "1,2,3,4"},
        {"(maker, name) = (SELECT 3, 'seal')", "3"},
        {"CASE maker WHEN 1 THEN 'a' ELSE 'b' END || name = 'bnut'", "2"},
        {"CAST(stock AS VARCHAR(5)) LIKE '_0%'", "1,2"},
        {"SUBSTRING(name FROM 2) = 'ut' OR POSITION('al' IN name) = 3", "2,3"},
        {"TRIM(TRAILING 't' FROM name) = 'bol' OR TRIM('n' FROM name) = 'ut'", "1,2"},
        {"CHARACTER_LENGTH(name) = 3", "2"},
        {"\"order\" + [order] + `order` = 6 /* six */ -- it's two", "2"},
        {"main.t.stock\xC2\xA0=\xC2\xA0"
         "7",
         "3"},
        {"name = 'NUT' COLLATE NOCASE", "2"},
        {"name = N'nut' AND N'it''s' = 'it''s' AND N'' = ''", "2"},
        {"name=nut/kind='METAL'", "2"},
        {"query: name RLIKE '^.[uo]' AND name NOT GLOB 'b*'", "2"},
    };
    ASSERT_ROWS(bench_new(PARTS), cases);
}

static void a_choice_among_numbers_is_a_number(void **state)
{
    static const RowsCase cases[] = {
        {"n > CASE WHEN rowid = 1 THEN 30 WHEN 0 THEN NULL ELSE 40 END", "2"},
        {"n > coalesce(NULL, 30) AND n > iif(n, 30, 40) AND n > max(30, 4)", "2"},
        {"n > power(2, 5)", "2"},
        {"n = CASE rowid WHEN 1 THEN 4 ELSE 'n/a' END", "1,3"},
        {"n = coalesce(n, 0)", "1,2,3"},
    };
    ASSERT_ROWS(bench_new("CREATE TABLE t(n TEXT); INSERT INTO t VALUES (4), (100), ('n/a')"),
                cases);
}

static void reads_whole_queries_inside(void **state)
{
    static const RowsCase cases[] = {
        {"stock IN (WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 9) "
         "SELECT i FROM n)",
         "3"},
        {"name IN (SELECT name FROM (SELECT *, rank() OVER (PARTITION BY kind ORDER BY stock DESC "
         "NULLS LAST"
         " ROWS BETWEEN UNBOUNDED PRECEDING AND 1 FOLLOWING) r FROM t) WHERE r > 1)",
         "1"},
        {"kind IN (SELECT kind FROM t GROUP BY 1 HAVING count(*) FILTER (WHERE stock > 0) > 1)",
         "1,2"},
        {"name IN (SELECT p.name FROM t p LEFT OUTER JOIN makers AS m ON m.id = p.maker WHERE m.id "
         "IS NULL)",
         "2,4"},
        {"maker IN (SELECT id FROM makers EXCEPT SELECT 3 ORDER BY id LIMIT 5 OFFSET 0)", "1"},
        {"stock IN (SELECT value FROM json_each('[7, 40]') WHERE value > 10)", "1"},
        {"maker IN (SELECT id * 1 AS twice FROM makers WHERE twice > 1)", "3"},
        {"maker IN ((SELECT id FROM makers))", "1,3"},
        {"maker IN ((SELECT max(id) FROM makers) - 1, 1)", "1,2"},
        {"maker IN ((SELECT id FROM makers ORDER BY id LIMIT 1) UNION (SELECT 2))", "1,2"},
        {"EXISTS ((SELECT 1 FROM makers WHERE id = maker))", "1,3"},
        {"maker >= ALL ((SELECT id FROM makers))", "3"},
        {"stock IN (SELECT v.n FROM (VALUES ('7'), ('600')) AS v(n) WHERE n > 100)", "2"},
        {"kind IN (SELECT land FROM (SELECT land COLLATE NOCASE FROM makers))", ""},
        {"query: maker IN (SELECT m.'id' 'n' FROM 'makers' 'm')", "1,3"},
        {"EXISTS (SELECT 1 FROM makers RIGHT JOIN (SELECT '20' id) USING (id) WHERE id > 10)",
         "1,2,3,4"},
    };
    ASSERT_ROWS(bench_new(PARTS), cases);
}

static void quantifies_in_three_valued_logic(void **state)
{
    static const RowsCase cases[] = {
        {"stock >= ALL (SELECT stock FROM t)", ""},
        {"NOT stock >= ALL (SELECT stock FROM t)", "1,3"},
        {"stock < ALL (SELECT id FROM makers WHERE 0)", "1,2,3,4"},
        {"(stock < ANY (SELECT stock FROM t)) IS NULL", "2,4"},
        {"maker = SOME (SELECT id FROM makers)", "1,3"},
        {"maker <> ALL (SELECT id FROM makers)", "2"},
        {"kind = ALL (SELECT kind FROM t WHERE stock > 30)", "1,2"},
        {"stock >= ALL (SELECT stock FROM t other WHERE other.kind = own.kind)", "2,3,4"},
        {"kind IN (SELECT kind FROM t GROUP BY kind HAVING count(*) >= ALL (SELECT count(*) FROM t "
         "GROUP BY kind))",
         "1,2"},
        {"stock > ALL (SELECT stock FROM t WHERE stock < ANY (SELECT stock FROM t WHERE maker > "
         "ALL (SELECT 1)))",
         "2"},
    };
    Bench *bench = bench_new(PARTS);
    bench->place.alias = "own";
    ASSERT_ROWS(bench, cases);
}

static void compares_numbers_as_numbers(void **state)
{
    static const RowsCase cases[] = {
        {"text > 50", "2,3"},
        {"50 < int", "2,3"},
        {"NOT int > 50", "1"},
        {"(int <> 9) IS NULL", "4,5"},
        {"text IN (9, 'n/a', 1e2)", "1,2,4"},
        {"text NOT IN (9, 100)", "3"},
        {"text BETWEEN 5 AND '500'", "2,3"},
        {"text > 25 * 2", "2,3"},
        {"text > (SELECT avg(int) FROM t WHERE int < 200)", "2,3"},
        {"text < other", "1,5"},
        {"text > ALL (SELECT other FROM t WHERE rowid < 3)", "2,3,4"},
        {"text = '100'", ""},
        {"query: text > 50", "1,4"},
        {"rowid IN (SELECT n FROM (SELECT rowid AS n, text AS v FROM t) WHERE v > 50)", "2,3"},
    };
    ASSERT_ROWS(
        bench_new(
            "CREATE TABLE t(text TEXT, int INTEGER, other TEXT); INSERT INTO t VALUES"
            " ('9',9,'10'), ('100.0',100,'20'), (' 300 ',300,'8'), ('n/a','n/a','1'), ('','','0')"),
        cases);
}

static const char TIMES[] = "CREATE TABLE t(at); CREATE INDEX by_time ON t(at); INSERT INTO t "
                            "VALUES ('2025-06-14 23:59:59.5'),"
                            " (20250615), ('2025-06-15T09:00:00+02:00'), (1749988800), "
                            "('2025/06/16'), ('20250631'), (NULL)";

static void compares_dates_as_instants(void **state)
{
    static const RowsCase cases[] = {
        {"at >= '2025-06-15' AND at < '2025-06-16'", "2,3,4"},
        {"NOT (at >= '2025-06-15' AND at < '2025-06-16')", "1,5"},
        {"at > '2025-06-16' AND at < '2025-06-15'", ""},
        {"at = '$[yyyymmdd]'", "2"},
        {"at = '20250615'", ""},
        {"at <> {{{today}}}", "1,3,4,5"},
        {"at IN ('2025-06-16', '2025-06-15 07:00')", "3,5"},
        {"at NOT BETWEEN DATE '2025-06-15' AND CURRENT_TIMESTAMP", "1,4,5"},
        {"CURRENT_DATE + INTERVAL '1' DAY - INTERVAL 12 HOURS <= at", "4,5"},
        {"at < TIMESTAMP '2025-03-31 00:00' + INTERVAL '3' MONTH - INTERVAL '15' DAY", "1"},
        {"at >= date_add(CURRENT_DATE, 1)", "5"},
        {"at = DATE '2025-06-22' + INTERVAL -7 DAY", "2"},
        {"at = CURRENT_DATE - INTERVAL -2 DAYS - INTERVAL +1 DAY", "5"},
        {"at IN (SELECT at FROM (SELECT 8 AS interval) WHERE 1 + interval - 7 = t.rowid)", "2"},
        {"at > CURRENT_TIMESTAMP(0) AND at > CURRENT_TIMESTAMP()", "4,5"},
        {"at = N'2025-06-15' OR at = n'{{{tomorrow}}}'", "2,5"},
        {"CAST(at AS DATE) = CURRENT_DATE AND EXTRACT(HOUR FROM at) > 0", "3,4"},
        {"'2025-06-15' > ALL (SELECT at FROM t x WHERE x.rowid = t.rowid)", "1"},
        {"query: at >= '{{{today}}}'", "2,3,4,5"},
        {"query: at >= '2025-06-15'", "3,5,6"},
    };
    ASSERT_ROWS(bench_new(TIMES), cases);
}

static void a_date_may_arrive_indirectly(void **state)
{
    static const RowsCase cases[] = {
        {"at >= (SELECT '${SINCE}')", "2,3,4,5"},
        {"at >= coalesce(NULL, '{{{today}}}') AND at < '2025-06-16'", "2,3,4"},
        {"iif(rowid < 3, '$[yyyymmdd]', NULL) > at", "1"},
        {"at = CASE rowid WHEN 2 THEN CURRENT_DATE ELSE '2025-06-16' END", "2,5"},
        {"at BETWEEN (SELECT CURRENT_DATE) AND '2025-06-15 08:00'", "2,3"},
        {"at IN ('2025-06-16', nullif('${SINCE}', ''))", "2,5"},
        {"rowid IN (WITH p AS (SELECT DATE '2025-06-15' AS since) "
         "SELECT t.rowid FROM t, p WHERE at > since)",
         "3,4,5"},
        {"EXISTS (SELECT 1 FROM (SELECT * FROM (SELECT CURRENT_DATE d)) WHERE at >= date_add(d, "
         "1))",
         "5"},
        {"EXISTS (WITH p(d) AS (VALUES ('2025-06-15'), (NULL), ('2025-06-16')) "
         "SELECT 1 FROM p WHERE at = d)",
         "2,5"},
        {"EXISTS (WITH RECURSIVE p AS (SELECT CURRENT_DATE d UNION ALL SELECT date_add(d, 1) FROM "
         "p "
         "LIMIT 3) SELECT 1 FROM p WHERE at = d)",
         "2,5"},
        {"at >= ALL (SELECT '2025-06-01' UNION SELECT '2025-06-15')", "2,3,4,5"},
        {"at >= (SELECT to_date(max(at)) FROM t WHERE rowid = 2)", "2,3,4,5"},
        {"at = iif(rowid = 2, '2025-06-15', '20250631')", "6"},
        {"EXISTS (SELECT 1 FROM (SELECT CURRENT_DATE d UNION SELECT '20250631') WHERE at = d)",
         "6"},
        {"(SELECT CURRENT_DATE) > '2025-06' AND rowid = 1", "1"},
        {"at = to_date(at)", ""},
    };
    Bench *bench = bench_new(TIMES);
    bench_declare(bench, "SINCE", VARIABLE_STRING, "2025-06-15");
    ASSERT_ROWS(bench, cases);
}

static void reads_dates_on_the_monitors_clock(void **state)
{
    static const RowsCase cases[] = {
        {"at < CURRENT_DATE", "1"},
        {"at > CURRENT_TIMESTAMP", "4,5"},
        {"at = '2025-06-15 03:00'", "3"},
        {"CURRENT_TIMESTAMP || CURRENT_TIME LIKE '2025-06-15 04:00:0004:00:00' AND rowid = 1", "1"},
        {"TIMESTAMP '2025-03-08 12:00' + INTERVAL '24' HOUR = '2025-03-09 13:00' AND rowid = 1",
         "1"},
        {"TIMESTAMP '2025-03-08 12:00' + INTERVAL '1' DAY = '2025-03-09 12:00' AND rowid = 1", "1"},
    };
    Bench *bench = bench_new(TIMES);
    bench->scope.zone = zone_find("America/New_York");
    connection_set_zone(bench->place.connection, bench->scope.zone);
    ASSERT_ROWS(bench, cases);
}

static void fills_in_variables_as_values_or_names(void **state)
{
    static const RowsCase cases[] = {
        {"stock -${LESS} = 10", "3"},
        {"'${LESS}' < stock - 30", "1,2"},
        {"(stock > 100) = ${YES} AND '${YES}' = 'true'", "2"},
        {"\"${COLUMN}\" = 'nut' OR t.${COLUMN} = 'seal' OR ${COLUMN} = 'bolt'", "2,3"},
        {"maker IN (SELECT id FROM ${TABLE} JOIN main.${TABLE} m USING (id))", "1,3"},
        {"'\\${NONE}' LIKE '_$_NONE_' AND rowid = 1 -- ${NONE}", "1"},
    };
    Bench *bench = bench_new(PARTS);
    bench_declare(bench, "LESS", VARIABLE_NUMBER, "-3");
    bench_declare(bench, "YES", VARIABLE_BOOLEAN, "yes");
    bench_declare(bench, "COLUMN", VARIABLE_STRING, "name");
    bench_declare(bench, "TABLE", VARIABLE_STRING, "makers");
    ASSERT_ROWS(bench, cases);
}

static void a_column_named_true_does_not_capture_a_variable(void **state)
{
    static const RowsCase cases[] = {
        {"flag = ${YES}", "1"}, {"true > 5", "2"}, {"flag = false", "2"}};
    Bench *bench =
        bench_new("CREATE TABLE t(flag, \"true\" TEXT); INSERT INTO t VALUES (1, '0'), (0, '10')");
    bench_declare(bench, "YES", VARIABLE_BOOLEAN, "on");
    ASSERT_ROWS(bench, cases);
}

static void a_view_may_mix_affinities(void **state)
{
    static const RowsCase cases[] = {{"n > 50", "2,4"}, {"n = 9", "1,3"}, {"NOT n < 50", "2,4"}};
    ASSERT_ROWS(
        bench_new("CREATE TABLE a(id, n INTEGER); INSERT INTO a VALUES (1,9), (2,100), (5,'x');"
                  "CREATE TABLE b(id, n TEXT); INSERT INTO b VALUES (3,'9.0'), (4,'100');"
                  "CREATE VIEW t AS SELECT * FROM a UNION ALL SELECT * FROM b"),
        cases);
}

static void a_view_may_mix_the_storage_of_dates(void **state)
{
    static const RowsCase cases[] = {{"day = '2025-06-15'", "1,2"}};
    ASSERT_ROWS(
        bench_new("CREATE TABLE a(id, day TEXT UNIQUE); INSERT INTO a VALUES (1, '2025-06-15');"
                  "CREATE TABLE b(id, day UNIQUE); INSERT INTO b VALUES (2, 20250615);"
                  "CREATE VIEW t AS SELECT * FROM a UNION ALL SELECT * FROM b"),
        cases);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(reads_the_standard_predicates),
        TEST(a_choice_among_numbers_is_a_number),
        TEST(reads_whole_queries_inside),
        TEST(quantifies_in_three_valued_logic),
        TEST(compares_numbers_as_numbers),
        TEST(compares_dates_as_instants),
        TEST(a_date_may_arrive_indirectly),
        TEST(reads_dates_on_the_monitors_clock),
        TEST(fills_in_variables_as_values_or_names),
        TEST(a_column_named_true_does_not_capture_a_variable),
        TEST(a_view_may_mix_affinities),
        TEST(a_view_may_mix_the_storage_of_dates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
