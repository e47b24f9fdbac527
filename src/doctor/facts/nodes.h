/* Device nodes, and why one cannot be opened. */
#pragma once

#include "doctor/facts/facts.h"

/* NULL if the files do not show /dev at all. */
ClgNode *clg_node_read(ClgFacts *facts, const char *root, const char *path);

/* Opens a node that seems in order, to learn whether its kernel driver still answers. */
void clg_node_open(ClgNode *node, const char *root);
