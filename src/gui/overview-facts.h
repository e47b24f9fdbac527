/* The Overview's cards of facts. */
#pragma once

#include "gui/selection.h"

#include <gtk/gtk.h>

/* `latest` is the newest run of the row's device, or NULL. */
void clg_overview_add_facts(GtkContainer *box, const ClgSelection *row, const ClgRun *latest);
