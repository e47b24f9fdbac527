/* A titled card of labels and their values. */
#pragma once

#include "gui/widgets.h"

#define CLG_TYPE_FACT_LIST clg_fact_list_get_type()
G_DECLARE_FINAL_TYPE(ClgFactList, clg_fact_list, CLG, FACT_LIST, GtkBox)

/* It stays hidden until it has a fact. */
ClgFactList *clg_fact_list_new(const char *title);
/* Adds nothing for a value that is NULL or empty. A NULL label gives the value the whole width. */
void clg_fact_list_add(ClgFactList *self, const char *label, const char *value);
/* The same, and frees `value`. */
void clg_fact_list_take(ClgFactList *self, const char *label, char *value);
