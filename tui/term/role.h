/* What a piece of the screen means. A theme gives each role its colours. */
#pragma once

typedef enum Role {
    ROLE_TEXT,
    ROLE_MUTED,   /* hints, placeholders, NULL, what is stale or disabled */
    ROLE_STRONG,  /* figures and names that should catch the eye */
    ROLE_HEADING, /* of sections and of a grid's columns */
    ROLE_LABEL,   /* of a form's field */
    ROLE_ACCENT,  /* the pointer, matched letters, bars and charts */
    ROLE_KEY,     /* the name of a key */
    ROLE_BORDER,
    ROLE_FOCUS, /* the border and title of what has the keyboard */

    ROLE_PASS,
    ROLE_WARNING,
    ROLE_ERROR, /* also a failed rule */
    ROLE_SKIP,

    ROLE_KEYWORD,
    ROLE_FUNCTION,
    ROLE_STRING,
    ROLE_NUMBER,
    ROLE_VARIABLE, /* and time expressions */
    ROLE_COMMENT,

    /* Backdrops, for canvas_fill and canvas_tint. */
    ROLE_BAR,       /* the title bar and the footer */
    ROLE_POPUP,     /* dialogs and menus */
    ROLE_FIELD,     /* a text field that is being edited */
    ROLE_SELECTION, /* the selected row of what has the keyboard */
    ROLE_INACTIVE,  /* the selected row elsewhere */

    ROLE_COUNT,
} Role;
