/* The user's own settings, in $XDG_CONFIG_HOME/dqmon/config.yaml. */
#pragma once

#include "core/base/diagnostic.h"

typedef struct NamedSource {
    const char *name;
    const char *environment; /* NULL for a source that has just one path */
    const char *path;        /* ready to open */
} NamedSource;

typedef struct Config {
    const char *path; /* of the file, which need not exist; NULL if the user has no home */
    LIST(NamedSource) sources;
    const Phrase *theme; /* or NULL */
} Config;

/* Always gives a config, with as much in it as could be read. */
const Config *config_read(Arena *arena, Diagnostics *diagnostics);
