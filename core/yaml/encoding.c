#include "core/yaml/encoding.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/yaml/mistake.h"
#include "core/yaml/parse.h"
#include "core/yaml/scalar.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

/* iconv's name for the kind of UTF-16 that the file's mark announces, or NULL. */
static const char *wide_encoding(const Source *stored)
{
    return text_starts_with(stored->text, "\xFF\xFE")   ? "UTF-16LE"
           : text_starts_with(stored->text, "\xFE\xFF") ? "UTF-16BE"
                                                        : NULL;
}

/* Leaves in `text` as much as could be converted, and says whether that was all. */
static bool convert(Arena *arena, Source *text, const char *from, const char *to)
{
    char *in = (char *)text->text;
    size_t unread = text->length, room = 2 * text->length;
    char *out = ARENA_ARRAY(arena, char, room + 1);
    text->text = out;
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter != -1) {
        iconv(converter, &in, &unread, &out, &room);
        iconv_close(converter);
    }
    text->length = (size_t)(out - text->text);
    return unread == 0;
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
    const char *encoding = wide_encoding(stored);
    if (!encoding || convert(arena, source, encoding, "UTF-8"))
        return source;
    mistake_at(diagnostics, source, source->length,
               "this is not valid UTF-16; save the file as UTF-8");
    return NULL;
}

bool yaml_encode(Arena *arena, const char *text, const Source *stored, Source *encoded)
{
    *encoded = (Source){stored->name, text, strlen(text)};
    const char *encoding = wide_encoding(stored);
    if (!encoding)
        return true;
    if (!mark_length(encoded)) {
        encoded->text = arena_printf(arena, "\xEF\xBB\xBF%s", text);
        encoded->length = strlen(encoded->text);
    }
    return convert(arena, encoded, "UTF-8", encoding);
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
