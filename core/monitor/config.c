#include "core/monitor/config.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/yaml/parse.h"

#include <errno.h>
#include <unistd.h>

/* Whether the node holds keys. Anything else but null is an error. */
static bool has_keys(const YamlNode *node, const char *example, Diagnostics *diagnostics)
{
    if (node->kind != YAML_MAPPING && node->kind != YAML_NULL)
        diagnose_error(diagnostics, node->phrase, "expected keys, as in %s", example);
    return node->kind == YAML_MAPPING;
}

static void add_source(Arena *arena, Config *config, NamedSource source, const YamlEntry *entry,
                       Diagnostics *diagnostics)
{
    const char *path = yaml_text(entry->value);
    if (text_is_blank(path)) {
        diagnose_error(diagnostics, entry->key->phrase, "\"%s\" needs the path of a database",
                       entry->key->phrase->text);
        return;
    }
    source.path = path_beside(arena, config->path, path);
    LIST_PUSH(arena, &config->sources, source);
}

static void read_sources(Arena *arena, Config *config, const YamlNode *node,
                         Diagnostics *diagnostics)
{
    if (!has_keys(node, "sources: {shop: shop.db}", diagnostics))
        return;
    FOR_EACH (entry, &node->entries) {
        NamedSource source = {.name = entry->key->phrase->text};
        if (entry->value->kind != YAML_MAPPING) {
            add_source(arena, config, source, entry, diagnostics);
            continue;
        }
        FOR_EACH (environment, &entry->value->entries) {
            source.environment = environment->key->phrase->text;
            add_source(arena, config, source, environment, diagnostics);
        }
    }
}

static void read_entry(Arena *arena, Config *config, const YamlEntry *entry,
                       Diagnostics *diagnostics)
{
    const Phrase *key = entry->key->phrase;
    if (text_same_name(key->text, "sources")) {
        read_sources(arena, config, entry->value, diagnostics);
    } else if (!text_same_name(key->text, "theme")) {
        Nearest nearest = {.typed = key->text};
        nearest_offer(&nearest, "sources");
        nearest_offer(&nearest, "theme");
        diagnostic_suggest(diagnostics,
                           diagnose_error(diagnostics, key, "unknown key \"%s\"", key->text),
                           nearest.best);
    } else if (entry->value->kind == YAML_TEXT) {
        config->theme = entry->value->phrase;
    } else if (entry->value->kind != YAML_NULL) {
        diagnose_error(diagnostics, key, "\"theme\" takes the name of a theme");
    }
}

const Config *config_read(Arena *arena, Diagnostics *diagnostics)
{
    Config *config = ARENA_NEW(arena, Config);
    config->path = path_in_config(arena, "config.yaml");
    if (!config->path || (access(config->path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR)))
        return config;
    const YamlNode *root = yaml_load(arena, config->path, diagnostics);
    if (root && has_keys(root, "theme: dark", diagnostics))
        FOR_EACH (entry, &root->entries)
            read_entry(arena, config, entry, diagnostics);
    return config;
}
