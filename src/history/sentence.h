/* Private to this folder: a comparison in words. */
#pragma once

#include "history/compare.h"

/* Sets the names, the sentence, the advice, the doubt, the caveat, and each result's `change`. */
void clg_comparison_put_in_words(ClgComparison *comparison, ClgMatch match);
