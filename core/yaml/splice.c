#include "core/yaml/splice.h"

#include "core/base/text.h"
#include "core/yaml/change.h"
#include "core/yaml/parse.h"
#include "core/yaml/scalar.h"
#include "core/yaml/splicer.h"

#include <string.h>

/* What a block scalar holds depends on the text around it, so the way that changes least may
 * not read back. These are tried in turn, and nearly always the first is right. */
typedef struct Attempt {
    bool patch_scalars, rewrite_last_scalar, add_final_newline, avoid_block_scalars;
} Attempt;

static const Attempt attempts[] = {
    {.patch_scalars = true},
    {0},
    {.rewrite_last_scalar = true},
    {.rewrite_last_scalar = true, .add_final_newline = true},
    {.rewrite_last_scalar = true, .add_final_newline = true, .avoid_block_scalars = true},
};

/* Takes the steps of indentation from the first example of each. */
static void learn_steps(const char *text, const YamlNode *node, YamlWriter *writer, bool *seen)
{
    if (node->style != YAML_BLOCK || node->is_alias)
        return;
    FOR_EACH (entry, &node->written) {
        const YamlNode *value = entry->value;
        if (entry->key && value->style == YAML_BLOCK && !value->is_alias && !seen[value->kind]) {
            seen[value->kind] = true;
            const size_t outer = column_of(text, node->span.start);
            const size_t inner = column_of(text, value->span.start);
            if (value->kind == YAML_LIST ? inner >= outer : inner > outer)
                *(value->kind == YAML_LIST ? &writer->list_step : &writer->mapping_step) =
                    inner - outer;
        }
        learn_steps(text, value, writer, seen);
    }
}

static YamlWriter writer_like(Arena *arena, const YamlNode *root, Buffer *out)
{
    const char *text = root->phrase->source->text;
    const YamlEntry *first = root->written.count ? root->written.items : NULL;
    YamlWriter writer = writer_default(out);
    if (text[line_end(text, 0)] == '\r')
        writer.newline = "\r\n";
    writer.json = root->kind == YAML_MAPPING && root->style == YAML_FLOW &&
                  (!first || first->key->style == YAML_DOUBLE_QUOTED);
    if (first && first->key && root->style == YAML_FLOW &&
        starts_line(text, first->key->span.start))
        writer.flow_step = margin_of(arena, text, first->key->span.start);
    bool seen[YAML_MAPPING + 1] = {0};
    learn_steps(text, root, &writer, seen);
    return writer;
}

/* A block scalar that ends the file without a line end would gain one from whatever follows. */
static const char *unended_scalar(YamlRewriter *rewriter, const Phrase *phrase)
{
    (void)rewriter;
    const bool ends_file =
        phrase->offsets && phrase->offsets[phrase->length] == phrase->source->length;
    return ends_file ? phrase->text : NULL;
}

static const char *attempt_splice(Arena *arena, const YamlNode *parsed, const YamlNode *wanted,
                                  const Attempt *attempt, const YamlNode **anchored)
{
    const Source *source = parsed->phrase->source;
    const bool is_unended =
        source->length > mark_length(source) && source->text[source->length - 1] != '\n';
    Buffer out = {0};
    Splicer splicer = {arena, source->text, .writer = writer_like(arena, parsed, &out),
                       .patch_scalars = attempt->patch_scalars};
    splicer.writer.avoid_block_scalars = attempt->avoid_block_scalars;
    if (is_unended)
        splicer.text = arena_printf(arena, "%s%s", source->text, splicer.writer.newline);
    if (attempt->rewrite_last_scalar)
        wanted = yaml_rewrite(arena, wanted, &(YamlRewriter){unended_scalar});
    splice_root(&splicer, parsed, wanted);
    copy_until(&splicer, strlen(splicer.text));
    if (is_unended && !attempt->add_final_newline && out.length &&
        out.bytes[out.length - 1] == '\n')
        buffer_truncate(&out,
                        out.length - (out.length > 1 && out.bytes[out.length - 2] == '\r' ? 2 : 1));
    *anchored = splicer.anchored;
    return buffer_finish(&out, arena);
}

/* Whether `text` holds `wanted`. If it does not even parse, `error` says why. */
static bool reads_back(Arena *arena, const char *text, const YamlNode *wanted, const char **error)
{
    Arena *scratch = arena_new();
    Diagnostics diagnostics = {.arena = scratch};
    const Source source = {"the file", text, strlen(text)};
    const YamlNode *root = yaml_parse(scratch, &source, &diagnostics);
    const bool same = root && yaml_equal(root, wanted);
    *error = root ? NULL : arena_strdup(arena, diagnostics.items[diagnostics.count - 1].message);
    arena_free(scratch);
    return same;
}

static const char *refusal(Arena *arena, const YamlNode *anchored, const char *error)
{
    if (anchored)
        return arena_printf(arena,
                            "this would also affect what uses &%s (line %zu); change it in the "
                            "file's text",
                            anchored->anchor,
                            source_position(anchored->phrase->source, anchored->span.start).line);
    if (error)
        return arena_printf(arena, "the result could not be read back: %s", error);
    return "this cannot be done without changing other values; change it in the file's text";
}

Edited yaml_splice(Arena *arena, const YamlNode *parsed, const YamlNode *wanted)
{
    if (wanted == parsed)
        return (Edited){.text = arena_strdup(arena, parsed->phrase->source->text)};
    Arena *scratch = arena_new();
    const YamlNode *anchored = NULL;
    const char *tried = NULL, *error = NULL;
    Edited edited = {0};
    for (size_t i = 0; i < COUNT_OF(attempts) && !edited.text; i++) {
        const char *text = attempt_splice(scratch, parsed, wanted, &attempts[i], &anchored);
        if ((!tried || !text_equal(text, tried)) && reads_back(scratch, text, wanted, &error))
            edited.text = arena_strdup(arena, text);
        tried = text;
    }
    if (!edited.text)
        edited.refusal = refusal(arena, anchored, error);
    arena_free(scratch);
    return edited;
}
