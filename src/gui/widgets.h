/* Small helpers that the window's widgets share. */
#pragma once

#include "model/diagnosis.h"
#include "report/document.h"

#include <gtk/gtk.h>

#define CLG_UI(name) "/org/clgauge/Clgauge/" name

void clg_copy_text(GtkWidget *widget, const char *text);
void clg_widget_set_class(GtkWidget *widget, const char *name, gboolean on);
void clg_container_clear(gpointer container);

/* `text` cleaned for showing and cut to `limit` characters: Pango would take seconds over a megabyte. */
char *clg_text_for_display(const char *text, glong limit);
/* Shows the label with `text` cut to a few screens, or hides it if there is none. */
void clg_label_show_text(GtkLabel *label, const char *text);
/* Markup for a cell: `title`, and below it a small, dim `detail` unless that is NULL or empty. */
char *clg_markup_two_lines(const char *title, const char *detail, gboolean bold);

ClgTone clg_severity_to_tone(ClgSeverity severity);
const char *clg_tone_get_icon(ClgTone tone);
/* The tone's icon in the tone's colour, named for screen readers. */
void clg_image_set_tone(GtkImage *image, ClgTone tone);
