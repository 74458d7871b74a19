/* The editor's state, shared by its panes and its actions. Nothing is changed but through the
 * document's text: every change is analysed afresh, and the panes draw from that analysis. */
#pragma once

#include "tui/editor/completions.h"
#include "tui/editor/document.h"
#include "tui/editor/entry.h"
#include "tui/editor/live.h"
#include "tui/editor/outline.h"
#include "tui/screens/action.h"
#include "tui/screens/editor/forecasting.h"
#include "tui/widgets/completion_popup.h"
#include "tui/widgets/rows_view.h"

/* When the list of completions shows. */
typedef enum Listing {
    LISTING_NEVER,
    LISTING_AT_NEW_WORD, /* just after one was taken */
    LISTING_IF_APT,      /* while typing */
    LISTING_ALWAYS,
} Listing;

/* All zero while no field is open. */
typedef struct Typing {
    Entry *entry;
    const char *refusal; /* why what is typed cannot go into the file */
    bool is_guided;      /* in a new item, where Enter leads to the next field that it needs */
    bool is_pending;     /* in a new item that is not in the text yet */

    Listing listing;
    bool awaits_values; /* the completions would be better with a peek that is being taken */
    Arena *arena;       /* of the completions */
    Completion completion;
    CompletionPopup popup;
} Typing;

/* A field to come back to, after declaring a variable that it uses. */
typedef struct Bookmark {
    Address address;
    const Field *field; /* NULL if there is none */
    size_t cursor;
} Bookmark;

typedef struct Drafting {
    double due;        /* on monotonic_seconds(); 0 while the draft is up to date */
    bool is_ours;      /* the draft on disk, if any, holds nothing that the user has not seen */
    bool is_undecided; /* it was offered, and neither restored nor discarded */
    bool has_failed;   /* and the user has been told */
} Drafting;

typedef struct Editor {
    Screen screen;
    Document document;
    Trial trial;
    Connections connections;
    Drafting drafting;
    ScreenStep *after_saving;

    Analysis *analysis; /* of the text, with what is being typed */
    Outline outline;
    bool is_stale; /* the two above are behind */
    bool needs_count, needs_values;
    bool measures_stand_in; /* the values are of a stand-in for an assertion that lacks its
                               condition */
    bool has_retried;       /* to open a database that was locked */
    Live live;
    Forecasting forecasting;
    bool has_old_data; /* the filter matches nothing, and there is nothing after `newest` */
    Instant newest;

    Address selected;
    size_t table; /* which of the selection's tables the preview shows */
    Typing typing;
    Bookmark bookmark;
    bool in_preview;
    ListView list;
    size_t form_top; /* the first field in sight */
    RowsView rows;
    Rect form_area; /* as last drawn */
} Editor;

extern const ScreenOps editor_ops;

/* Catches up with the text. After it, nothing from the earlier analysis may be used. */
void editor_sync(Editor *editor);

/* Takes over an analysis, and lays out its outline. */
void editor_adopt(Editor *editor, Analysis *analysis);

/* Says that the text has changed. */
void editor_touch(Editor *editor);

/* Says that the data may have changed, and moves "now" on. A ScreenStep. */
void editor_count_again(Screen *screen);

/* Makes an edit one step of undo, or says why it was refused. `change` completes "Undid ...". */
bool editor_apply(Editor *editor, Edited edited, const char *change);

void editor_select(Editor *editor, Address address);

/* NULL while the selection is an item that is yet to be made. */
const Item *editor_item(const Editor *editor);

/* The tables that the selection bears on; and the one in the preview, with the selected rule. */
Targets editor_targets(Arena *arena, const Editor *editor);
PreviewSubject editor_subject(const Editor *editor);

/* The problem in the open field, or else the selection's first. NULL if there is none, or the
 * completions are about to mend it. */
const Problem *editor_problem(const Editor *editor);

/* While a rule is being edited whose metric still lacks the key that it needs: the field to go on
 * to. Otherwise NULL. */
const Field *editor_lacking_field(const Editor *editor);

/* While a rule is being edited that is whole, but has neither a condition nor a threshold. */
bool editor_lacks_thresholds(const Editor *editor);

bool editor_is_saved(const Editor *editor);

/* What has the keyboard. Each is a ScreenTest. */
bool editor_in_outline(const Screen *screen);
bool editor_in_field(const Screen *screen); /* or in the file's whole text */
bool editor_in_preview(const Screen *screen);

/* Whether the selection is a rule whose failed rows can be listed. A ScreenTest. */
bool editor_has_failed_rows(const Screen *screen);

/* Whether the file shows as text: it is being typed, or has to be. */
bool editor_shows_source(const Editor *editor);

/* Where the current problem, or else the selection, is in the file. */
size_t editor_source_offset(const Editor *editor);
