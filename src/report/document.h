/* What a report or a terminal shows, as a flat list of blocks that knows no format.
 *
 * Every string passes through clg_document_clean() on its way in, so a writer only has to escape it. */
#pragma once

#include "model/base.h"

typedef enum {
    CLG_TONE_PLAIN,
    CLG_TONE_QUIET,
    CLG_TONE_GOOD,
    CLG_TONE_WARNING,
    CLG_TONE_BAD,
    CLG_N_TONES
} ClgTone;

typedef struct {
    char *text; /* may hold several lines */
    ClgTone tone;
    gboolean spans; /* a title for the rows below, alone in its row */
} ClgCell;

/* `layout` has a letter for each column: l is set to the left, r to the right, and k holds labels. The last
 * may be a quiet one that gives way where room is short: n then moves below its row, and o is left out. */
typedef struct {
    char *layout;
    guint n_columns;
    gboolean has_header; /* the first row names the columns */
    GArray *cells;       /* ClgCell, row by row */
} ClgTable;

typedef struct ClgChart ClgChart;

typedef enum {
    CLG_BLOCK_VERDICT,
    CLG_BLOCK_HEADING,
    CLG_BLOCK_PARAGRAPH,
    CLG_BLOCK_CODE,
    CLG_BLOCK_TABLE,
    CLG_BLOCK_CHART,
} ClgBlockKind;

typedef struct {
    ClgBlockKind kind;
    ClgTone tone;    /* of the label where there is one, or else of the text */
    char *label;     /* a paragraph's opening words, or NULL */
    char *text;      /* empty in a table */
    guint level;     /* a heading's, from 1; for other blocks, 1 if it belongs to the paragraph before */
    gboolean folded; /* a heading whose section is detail: closed at first, and the first to be left out */
    ClgTable *table; /* for a chart, the same facts as a table */
    ClgChart *chart;
} ClgBlock;

typedef struct {
    char *title; /* NULL in a terminal */
    GPtrArray *blocks;
} ClgDocument;

ClgDocument *clg_document_new(const char *title);
void clg_document_free(ClgDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgDocument, clg_document_free)

/* `text` redacted, as valid UTF-8 whose only control character is the newline. Empty for NULL. */
char *clg_document_clean(const char *text);

/* Each gives the new block, which the document owns. */
ClgBlock *clg_document_add_verdict(ClgDocument *document, ClgTone tone, const char *sentence);
ClgBlock *clg_document_add_heading(ClgDocument *document, guint level, const char *text);
ClgBlock *clg_document_add_paragraph(ClgDocument *document, ClgTone tone, const char *label,
                                     const char *text);
/* Logs and commands: lines are kept as they are. */
ClgBlock *clg_document_add_code(ClgDocument *document, const char *text);

/* Takes the caller's reference. */
void clg_document_take_chart(ClgDocument *document, ClgChart *chart);

/* The index of the first block that is no longer under the heading at `heading`. */
guint clg_document_find_section_end(const ClgDocument *document, guint heading);

/* `header` has a name for each letter of `layout`, or is NULL. */
ClgTable *clg_document_add_table(ClgDocument *document, const char *layout, const char *const *header);
/* Appends a cell; rows fill from the left. */
void clg_table_add(ClgTable *table, ClgTone tone, const char *text);
/* The same, and frees `text`. */
void clg_table_take(ClgTable *table, ClgTone tone, char *text);
/* A row that is one title. */
void clg_table_add_title(ClgTable *table, ClgTone tone, const char *text);
/* A row of a "kl" table; nothing if `value` is NULL or empty. */
void clg_table_add_field(ClgTable *table, const char *label, const char *value);

/* Removes the columns, other than the first, in which no row has anything to say. */
void clg_table_drop_empty_columns(ClgTable *table);

/* Counts the header too. */
guint clg_table_count_rows(const ClgTable *table);
const ClgCell *clg_table_get(const ClgTable *table, guint row, guint column);
/* Narrows the widest of `count` columns until all together fit `room`. */
void clg_fit_columns(guint *widths, guint count, guint room);
