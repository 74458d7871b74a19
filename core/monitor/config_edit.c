#include "core/monitor/config_edit.h"

#include "core/base/file.h"
#include "core/monitor/config.h"
#include "core/monitor/save.h"
#include "core/yaml/change.h"
#include "core/yaml/parse.h"
#include "core/yaml/splice.h"

#include <string.h>

const char *config_set(Arena *arena, const char *key, const char *value)
{
    const char *path = config_read(arena, &(Diagnostics){.arena = arena})->path;
    if (!path)
        return "there is no home directory to keep settings in";
    Diagnostics diagnostics = {.arena = arena};
    MonitorFile file;
    if (!monitor_file_open(arena, path, &file, &diagnostics))
        return diagnostics_first_error(&diagnostics, 0);
    const YamlNode *root =
        yaml_parse(arena, phrase_new(arena, path, file.text)->source, &diagnostics);
    if (!root || (root->kind != YAML_MAPPING && root->kind != YAML_NULL))
        return arena_printf(arena, "%s has errors", path);

    const YamlPath *place = yaml_path_key(arena, NULL, key);
    const Edited edited =
        yaml_splice(arena, root, yaml_set(arena, root, place, yaml_new_text(arena, value)));
    if (!edited.text)
        return edited.refusal;
    const int failure = file_make_folders(path);
    if (failure)
        return arena_printf(arena, "cannot write %s: %s", path, strerror(failure));
    const char *problem = NULL;
    return monitor_file_save(arena, &file, edited.text, false, &problem) == SAVE_DONE ? NULL
                                                                                      : problem;
}
