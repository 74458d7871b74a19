/* From a dataSource to the files that it means. */
#include "core/bind/binder.h"

#include "core/base/file.h"
#include "core/base/text.h"

static void refuse_unknown_source(JobBinder *binder, const Phrase *name)
{
    const Config *config = binder->config;
    Nearest nearest = {.typed = name->text};
    FOR_EACH (source, &config->sources)
        nearest_offer(&nearest, source->name);
    diagnostic_suggest(
        binder->diagnostics,
        diagnose_error(binder->diagnostics, name, "no source \"%s\" in %s%s", name->text,
                       config->path ? config->path : "config.yaml",
                       nearest.best ? "" : "; add it under \"sources\", or pass --db"),
        nearest.best);
}

/* `environment` may be NULL, which will do for a source that has only one. */
static const char *look_up(JobBinder *binder, const Phrase *name, const Phrase *environment)
{
    if (!binder->config)
        binder->config = config_read(binder->arena, binder->diagnostics);
    Strings offered = {0};
    const char *last = NULL;
    FOR_EACH (source, &binder->config->sources) {
        if (!text_same_name(source->name, name->text))
            continue;
        if (!source->environment ||
            (environment && text_same_name(source->environment, environment->text)))
            return source->path;
        LIST_PUSH(binder->arena, &offered, source->environment);
        last = source->path;
    }
    if (offered.count == 1 && !environment)
        return last;
    if (offered.count)
        diagnose_error(binder->diagnostics, environment ? environment : name,
                       "the source \"%s\" needs an \"envType\", one of %s", name->text,
                       text_join(binder->arena, &offered, ", "));
    else
        refuse_unknown_source(binder, name);
    return NULL;
}

static const char *beside_monitor(const JobBinder *binder, const Phrase *path)
{
    return path_beside(binder->arena, binder->job->monitor->path, path->text);
}

Database bind_source(JobBinder *binder, const DataSource *source, const char *instead)
{
    const size_t errors = binder->diagnostics->errors;
    const Phrase *path = bind_phrase(binder, source->path, NULL);
    const Phrase *name = bind_phrase(binder, source->name, NULL);
    const Phrase *environment = bind_phrase(binder, source->environment, NULL);
    Database database = {0};
    FOR_EACH (pair, &source->attach) {
        const Phrase *file = bind_phrase(binder, pair->value, NULL);
        if (file)
            LIST_PUSH(binder->arena, &database.attachments,
                      (Attachment){pair->name->text, beside_monitor(binder, file)});
    }
    if (binder->diagnostics->errors > errors)
        return (Database){0};
    if (instead || path)
        database.path = instead ? instead : beside_monitor(binder, path);
    else if (name)
        database.path = look_up(binder, name, environment);
    return database;
}
