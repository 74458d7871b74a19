#include "core/yaml/encoding.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/yaml/mistake.h"
#include "core/yaml/parse.h"
#include "core/yaml/scalar.h"

#include <errno.h>
#include <sqlite3.h>
#include <string.h>

#define UTF8_MARK "\xEF\xBB\xBF"

/* SQLite's code for the encoding that the file's mark announces. */
static unsigned char encoding_of(const Source *stored)
{
    return text_starts_with(stored->text, "\xFF\xFE")   ? SQLITE_UTF16LE
           : text_starts_with(stored->text, "\xFE\xFF") ? SQLITE_UTF16BE
                                                        : SQLITE_UTF8;
}

/* By SQLite, because iconv loads modules that a static program cannot count on. The text starts
 * with its mark, which SQLite takes off UTF-16. What is not valid comes out as something else. */
static Source convert(Arena *arena, Source text, unsigned char from, unsigned char to)
{
    static const char *const pragmas[] = {[SQLITE_UTF8] = "PRAGMA encoding = utf8",
                                          [SQLITE_UTF16LE] = "PRAGMA encoding = utf16le",
                                          [SQLITE_UTF16BE] = "PRAGMA encoding = utf16be"};
    sqlite3 *handle;
    sqlite3_stmt *cast = NULL;
    sqlite3_open(":memory:", &handle);
    sqlite3_exec(handle, pragmas[to], NULL, NULL, NULL);
    sqlite3_prepare_v2(handle, "SELECT CAST(? || ? AS BLOB)", -1, &cast, NULL);
    sqlite3_bind_text(cast, 1, to == SQLITE_UTF8 ? UTF8_MARK : "", -1, SQLITE_STATIC);
    sqlite3_bind_text64(cast, 2, text.text, text.length, SQLITE_STATIC, from);
    sqlite3_step(cast);
    text.length = (size_t)sqlite3_column_bytes(cast, 0);
    text.text = arena_copy(arena, text.length ? sqlite3_column_blob(cast, 0) : "", text.length);
    sqlite3_finalize(cast);
    sqlite3_close(handle);
    return text;
}

/* Leaves in `text` as much as could be converted, and says whether that was all. */
static bool convert_valid(Arena *arena, Source *text, unsigned char from, unsigned char to)
{
    const Source converted = convert(arena, *text, from, to);
    const Source back = convert(arena, converted, to, from);
    size_t valid = 0;
    while (valid < MIN(text->length, back.length) && text->text[valid] == back.text[valid])
        valid++;
    if (valid == text->length) {
        *text = converted;
        return true;
    }
    text->length = valid; /* which may still end within a character */
    convert_valid(arena, text, from, to);
    return false;
}

int yaml_read_stored(Arena *arena, const char *path, Source *stored)
{
    return file_read(arena, path, YAML_MAX_BYTES, stored);
}

void yaml_explain_unread(const Source *stored, int error, Diagnostics *diagnostics)
{
    if (error == EFBIG)
        explain_too_large(stored, diagnostics);
    else
        diagnose_error(diagnostics, NULL, "cannot read %s: %s", stored->name, strerror(error));
}

const Source *yaml_decode(Arena *arena, const Source *stored, Diagnostics *diagnostics)
{
    Source *source = ARENA_NEW(arena, Source);
    *source = *stored;
    const unsigned char encoding = encoding_of(stored);
    if (encoding == SQLITE_UTF8 || convert_valid(arena, source, encoding, SQLITE_UTF8))
        return source;
    mistake_at(diagnostics, source, source->length,
               "this is not valid UTF-16; save the file as UTF-8");
    return NULL;
}

bool yaml_encode(Arena *arena, const char *text, const Source *stored, Source *encoded)
{
    *encoded = (Source){stored->name, text, strlen(text)};
    const unsigned char encoding = encoding_of(stored);
    if (encoding == SQLITE_UTF8)
        return true;
    if (!mark_length(encoded)) {
        encoded->text = arena_printf(arena, UTF8_MARK "%s", text);
        encoded->length = strlen(encoded->text);
    }
    return convert_valid(arena, encoded, SQLITE_UTF8, encoding);
}

const Source *yaml_read(Arena *arena, const char *path, Diagnostics *diagnostics)
{
    Source stored;
    const int error = yaml_read_stored(arena, path, &stored);
    if (error)
        yaml_explain_unread(&stored, error, diagnostics);
    return error ? NULL : yaml_decode(arena, &stored, diagnostics);
}

const YamlNode *yaml_load(Arena *arena, const char *path, Diagnostics *diagnostics)
{
    const Source *source = yaml_read(arena, path, diagnostics);
    return source ? yaml_parse(arena, source, diagnostics) : NULL;
}
