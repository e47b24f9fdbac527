/* The rules that recognise a device, and a driver, from one run to the next. */
#pragma once

#include "model/run.h"

typedef enum {
    CLG_MATCH_NONE,
    CLG_MATCH_GUESS,
    CLG_MATCH_SURE,
} ClgMatch;

/* Whether the two belong in one history. `one_driver` is whether some driver build has given both
 * descriptions, which makes a difference between them real and no renaming. */
ClgMatch clg_identity_match(const ClgIdentity *a, const ClgIdentity *b, gboolean one_driver);
/* Also true of PoCL, rusticl and Intel's runtime on one processor, whose histories are apart. */
gboolean clg_identity_same_hardware(const ClgIdentity *a, const ClgIdentity *b);
/* A hash of all that the identity says of the device, but not of the driver's version. Corrections are
 * stored under it, so it can never change. */
char *clg_identity_sign(const ClgIdentity *identity);

/* Whether the drivers are the same product, in any version. */
gboolean clg_identity_same_family(const ClgIdentity *a, const ClgIdentity *b);
gboolean clg_identity_same_driver(const ClgIdentity *a, const ClgIdentity *b);
/* Equal exactly when clg_identity_same_driver() holds. */
char *clg_identity_driver_key(const ClgIdentity *identity);

/* Natural order: 9.9, 10.1-rc1, 10.1. */
int clg_version_compare(const char *a, const char *b);
