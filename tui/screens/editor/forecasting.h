/* The preview of the Refresh section: keeping its figures in step with the text. It only reads. */
#pragma once

#include "tui/tasks/refresh_task.h"

typedef struct Editor Editor;

/* Starts zeroed. */
typedef struct Forecasting {
    Task *asking, *answered;
    const char *asked_key, *answered_key; /* each in its task's arena */
    ForecastQuestion question;            /* the last that was asked */
    bool is_current;                      /* `answered` is for the text as it is */
    bool was_cancelled;
    bool shows_other; /* of the two kinds of rows, in the outline */
} Forecasting;

void forecasting_done(Forecasting *forecasting);

/* Whether the preview is that of the Refresh section. */
bool forecasting_is_shown(const Editor *editor);

/* As figures_settle, and before it. */
bool forecasting_settle(Editor *editor);

/* Whether it is about the rows to read, rather than those to delete. */
bool forecasting_shows_read(const Editor *editor);

/* Whether the part that it is about is there, and has no errors. */
bool forecasting_has_subject(const Editor *editor);

/* The best that is known, which may be for an earlier text; or NULL. Lent until the next call. */
const Forecast *forecasting_latest(const Editor *editor, bool *is_current);

Sample forecasting_rows(const Editor *editor);
