#include "tests/fuzz/fuzzing.h"

#include "core/base/display.h"
#include "core/value/zone.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

static const char shop[] =
    "CREATE TABLE t (id INTEGER PRIMARY KEY, n REAL, s TEXT COLLATE NOCASE, d TEXT, x, \"a b\");"
    "CREATE INDEX t_d ON t (d);"
    "CREATE INDEX t_x ON t (x);"
    "INSERT INTO t VALUES (1, 1.5, 'a', '2025-03-30', 7, 'é'), (2, NULL, NULL, NULL, NULL, NULL),"
    "  (3, -2, '10', '2025-03-29T23:30:00-02:00', '7', x'00'), (4, 1e308, '', 'soon', 1743300000, "
    "0),"
    "  (5, 0, 'B ', '2024-02-29 12:00:00.5', 20250330, '2025-03-30 03:00');"
    "CREATE TABLE u (k TEXT PRIMARY KEY, id INT, m NUMERIC) WITHOUT ROWID;"
    "INSERT INTO u VALUES ('a', 1, 5), ('b', 9, NULL);"
    "CREATE VIEW v AS SELECT id, d, n + 1 AS m FROM t";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool has_started;
    if (!has_started)
        display_init();
    has_started = true;

    /* On the heap, where the sanitizer sees a read past the end. */
    char *text = HEAP_ARRAY(char, size + 1);
    memcpy(text, data, size);
    Arena *arena = arena_new();
    fuzz_one(arena, &(Source){"input", text, size});
    arena_free(arena);
    free(text);
    return 0;
}

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}

uint64_t fuzz_hash(const Source *input)
{
    return XXH3_64bits(input->text, input->length);
}

const char *fuzz_line(Arena *arena, const char **text)
{
    const char *start = *text, *end = strchrnul(start, '\n');
    *text = *end ? end + 1 : end;
    return arena_copy(arena, start, (size_t)(end - start));
}

void require_within(Span span, size_t length)
{
    REQUIRE(span.start <= span.end && span.end <= length);
}

void require_sound_diagnostics(const Diagnostics *diagnostics)
{
    FOR_EACH (diagnostic, diagnostics) {
        const Phrase *phrase = diagnostic->phrase;
        REQUIRE(*diagnostic->message);
        REQUIRE(phrase || !diagnostic->fix.text);
        if (!phrase)
            continue;
        require_within(diagnostic->span, phrase->length);
        require_within(diagnostic->fix.span, phrase->length);
        const Span place = phrase_source_span(phrase, diagnostic->span);
        require_within(place, phrase->source->length);
        require_within(source_line(phrase->source, place.start), phrase->source->length);
        REQUIRE(source_position(phrase->source, place.start).column > 0);
    }
}

const char *text_replaced(Arena *arena, const char *text, Span span, const char *replacement)
{
    return arena_printf(arena, "%.*s%s%s", (int)span.start, text, replacement, text + span.end);
}

Connection *fuzz_connection(void)
{
    static Connection *connection;
    if (connection)
        return connection;

    char path[] = P_tmpdir "/dqmon-fuzz-XXXXXX";
    REQUIRE(close(mkstemp(path)) == 0);
    sqlite3 *writer;
    REQUIRE(sqlite3_open(path, &writer) == SQLITE_OK);
    REQUIRE(sqlite3_exec(writer, shop, NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(writer);

    Arena *arena = arena_new();
    const char *error;
    connection = connection_open(arena, &(Database){.path = path},
                                 (ConnectionOptions){.zone = fuzz_scope(arena).zone}, &error);
    arena_free(arena);
    unlink(path);
    REQUIRE(connection);
    return connection;
}

Scope fuzz_scope(Arena *arena)
{
    static const struct {
        const char *name, *value;
        VariableType type;
    } variables[] = {
        {"S", "it's", VARIABLE_STRING},      {"N", "-2", VARIABLE_NUMBER},
        {"D", "{{{today}}}", VARIABLE_DATE}, {"B", "true", VARIABLE_BOOLEAN},
        {"EMPTY", "", VARIABLE_STRING},
    };
    Scope scope = {.trigger = INT64_C(1743298200) * INSTANT_SECOND,
                   .zone = zone_find("Europe/Berlin")};
    Diagnostics diagnostics = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        Binding binding = {.name = variables[i].name, .type = variables[i].type};
        REQUIRE(binding_assign(arena, &binding, phrase_new(arena, "default", variables[i].value),
                               true, &scope, &diagnostics));
        scope_declare(arena, &scope, binding);
    }
    return scope;
}
