#include "tui/term/theme.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/report/diagnostics.h"
#include "core/yaml/parse.h"
#include "tui/term/look.h"
#include "tui/term/shipped.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SUFFIX ".yaml"

enum { PALETTE_LIMIT = 256 };

static const char *const role_names[ROLE_COUNT] = {
    [ROLE_TEXT] = "text",
    [ROLE_MUTED] = "muted",
    [ROLE_STRONG] = "strong",
    [ROLE_HEADING] = "heading",
    [ROLE_LABEL] = "label",
    [ROLE_ACCENT] = "accent",
    [ROLE_KEY] = "key",
    [ROLE_BORDER] = "border",
    [ROLE_FOCUS] = "focus",
    [ROLE_PASS] = "pass",
    [ROLE_WARNING] = "warning",
    [ROLE_ERROR] = "error",
    [ROLE_SKIP] = "skip",
    [ROLE_KEYWORD] = "keyword",
    [ROLE_FUNCTION] = "function",
    [ROLE_STRING] = "string",
    [ROLE_NUMBER] = "number",
    [ROLE_VARIABLE] = "variable",
    [ROLE_COMMENT] = "comment",
    [ROLE_BAR] = "bar",
    [ROLE_POPUP] = "popup",
    [ROLE_FIELD] = "field",
    [ROLE_SELECTION] = "selection",
    [ROLE_INACTIVE] = "inactive",
};

static const char *const top_keys[] = {"version", "description", "extends", "palette", "roles"};

static Strings shipped_names(Arena *arena)
{
    Strings names = {0};
    for (const ShippedTheme *shipped = shipped_themes; shipped->name; shipped++)
        LIST_PUSH(arena, &names, shipped->name);
    return names;
}

/* The place of `key` among `names`; `count`, after an error, if it has none. */
static size_t find_key(const Phrase *key, const char *const *names, size_t count, const char *noun,
                       Diagnostics *diagnostics)
{
    Nearest nearest = {.typed = key->text};
    for (size_t i = 0; i < count; i++) {
        if (text_same_name(key->text, names[i]))
            return i;
        nearest_offer(&nearest, names[i]);
    }
    diagnostic_suggest(diagnostics,
                       diagnose_error(diagnostics, key, "unknown %s \"%s\"", noun, key->text),
                       nearest.best);
    return count;
}

/* YAML reads an unquoted #rrggbb as a comment, which would silently drop the colour. */
static bool lost_a_colour(const YamlNode *value)
{
    if (!value->before_comment)
        return false;
    const char *comment = strchr(value->phrase->source->text + value->span.end, '#');
    return comment && strspn(comment + 1, "0123456789abcdefABCDEF") == 6;
}

/* NULL after an error. */
static const Phrase *colour_text(const YamlEntry *entry, Diagnostics *diagnostics)
{
    const Phrase *key = entry->key->phrase;
    if (lost_a_colour(entry->value))
        diagnose_error(diagnostics, key, "# starts a comment here; put the value in quotes");
    else if (entry->value->kind != YAML_TEXT)
        diagnose_error(diagnostics, key, "\"%s\" needs a colour, not %s", key->text,
                       yaml_kind_name(entry->value->kind));
    else
        return entry->value->phrase;
    return NULL;
}

static YamlEntries section(const YamlNode *root, const char *key, Diagnostics *diagnostics)
{
    const YamlEntry *entry = yaml_find(root, key);
    if (!entry || yaml_is_null(entry->value))
        return (YamlEntries){0};
    if (entry->value->kind != YAML_MAPPING)
        diagnose_error(diagnostics, entry->key->phrase,
                       "\"%s\" needs lines of name: colour, not %s", key,
                       yaml_kind_name(entry->value->kind));
    else if (entry->value->entries.count > PALETTE_LIMIT)
        diagnose_error(diagnostics, entry->key->phrase, "\"%s\" has more than %d names", key,
                       PALETTE_LIMIT);
    else
        return entry->value->entries;
    return (YamlEntries){0};
}

static void read_looks(Arena *arena, const YamlNode *root, Theme *theme, Diagnostics *diagnostics)
{
    NamedColours palette = {0};
    const YamlEntries colours = section(root, "palette", diagnostics);
    FOR_EACH (entry, &colours) {
        NamedColour named = {.name = yaml_text(entry->key)};
        const Phrase *text = colour_text(entry, diagnostics);
        if (text)
            colour_read(text, &palette, diagnostics, &named.colour);
        LIST_PUSH(arena, &palette, named);
    }
    const YamlEntries roles = section(root, "roles", diagnostics);
    FOR_EACH (entry, &roles) {
        const size_t role =
            find_key(entry->key->phrase, role_names, ROLE_COUNT, "role", diagnostics);
        const Phrase *text = colour_text(entry, diagnostics);
        if (role < ROLE_COUNT && text)
            look_read(text, &palette, diagnostics, &theme->looks[role]);
    }
}

/* NULL after an error. */
static const Theme *read_parent(Arena *arena, const YamlNode *root, Diagnostics *diagnostics)
{
    const YamlNode *extends = yaml_get(root, "extends");
    if (yaml_is_null(extends))
        return theme_shipped(arena, "default");
    const Theme *parent = theme_shipped(arena, extends->phrase->text);
    if (parent)
        return parent;
    const Strings names = shipped_names(arena);
    diagnose_error(diagnostics, extends->phrase, "a theme can extend only one of %s",
                   text_join(arena, &names, ", "));
    return NULL;
}

static bool has_known_shape(const YamlNode *root, Diagnostics *diagnostics)
{
    if (root->kind != YAML_MAPPING) {
        diagnose_error(diagnostics, root->phrase, "a theme needs \"roles:\", with their colours");
        return false;
    }
    const YamlNode *version = yaml_get(root, "version");
    if (!yaml_is_null(version) && !text_equal(version->phrase->text, "1")) {
        diagnose_error(diagnostics, version->phrase, "this dqmon reads only version 1 of themes");
        return false;
    }
    FOR_EACH (entry, &root->entries)
        find_key(entry->key->phrase, top_keys, COUNT_OF(top_keys), "key", diagnostics);
    return true;
}

static Theme *theme_new(Arena *arena, const char *name, const YamlNode *root)
{
    const char *description = yaml_text(yaml_get(root, "description"));
    Theme *theme = ARENA_NEW(arena, Theme);
    theme->name = arena_strdup(arena, name);
    theme->description = description ? description : "";
    return theme;
}

const Theme *theme_shipped(Arena *arena, const char *name)
{
    for (const ShippedTheme *shipped = shipped_themes; shipped->name; shipped++) {
        if (!text_same_name(shipped->name, name))
            continue;
        Diagnostics diagnostics = {.arena = arena};
        const Source *source = phrase_new(arena, shipped->name, shipped->text)->source;
        const YamlNode *root = yaml_parse(arena, source, &diagnostics);
        Theme *theme = theme_new(arena, shipped->name, root);
        read_looks(arena, root, theme, &diagnostics);
        return theme;
    }
    return NULL;
}

static const Theme *load_file(Arena *arena, const char *name, const char *path,
                              Diagnostics *diagnostics)
{
    const size_t errors = diagnostics->errors;
    const YamlNode *root = yaml_load(arena, path, diagnostics);
    if (!root || !has_known_shape(root, diagnostics))
        return NULL;
    Theme *theme = theme_new(arena, name, root);
    const Theme *parent = read_parent(arena, root, diagnostics);
    if (parent)
        memcpy(theme->looks, parent->looks, sizeof theme->looks);
    read_looks(arena, root, theme, diagnostics);
    return diagnostics->errors == errors ? theme : NULL;
}

const Theme *theme_load(Arena *arena, const char *name, Diagnostics *diagnostics)
{
    const char *path = path_in_config(arena, arena_printf(arena, "themes/%s" SUFFIX, name));
    if (path && access(path, F_OK) == 0)
        return load_file(arena, name, path, diagnostics);
    const Theme *theme = theme_shipped(arena, name);
    if (!theme) {
        const Strings names = theme_names(arena);
        diagnose_error(diagnostics, NULL, "no theme \"%s\"; there are %s", name,
                       text_join(arena, &names, ", "));
    }
    return theme;
}

const char *theme_error(Arena *arena, const Diagnostics *diagnostics)
{
    const Located first = diagnostics_locate(arena, diagnostics, 0).items[0];
    if (!first.source)
        return first.diagnostic->message;
    return arena_printf(arena, "%s:%zu:%zu: %s", first.source->name, first.position.line,
                        first.position.column, first.diagnostic->message);
}

static int is_theme_file(const struct dirent *entry)
{
    const char *suffix = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && suffix && text_equal(suffix, SUFFIX);
}

static bool is_shipped(const char *name)
{
    const ShippedTheme *shipped = shipped_themes;
    while (shipped->name && !text_equal(shipped->name, name))
        shipped++;
    return shipped->name != NULL;
}

Strings theme_names(Arena *arena)
{
    Strings names = shipped_names(arena);
    const char *folder = path_in_config(arena, "themes");
    struct dirent **entries = NULL;
    const int count = folder ? scandir(folder, &entries, is_theme_file, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        const char *name = arena_copy(arena, file, strlen(file) - strlen(SUFFIX));
        if (!is_shipped(name))
            LIST_PUSH(arena, &names, name);
        free(entries[i]);
    }
    free(entries);
    return names;
}
