/* What is known of each benchmark without running it. The descriptors are in tests.def. */
#pragma once

#include "model/base.h"

/* Each set includes those before it. */
typedef enum {
    CLG_SET_QUICK,
    CLG_SET_FULL,
    CLG_SET_NAMED, /* runs only when named */
} ClgSet;

typedef enum {
    CLG_SIZE_HIDDEN, /* an amount of work that means nothing to a reader */
    CLG_SIZE_BYTES,
    CLG_SIZE_KEYS,   /* the user may choose it */
    CLG_SIZE_LENGTH, /* the user may choose it, and a batch */
} ClgSizeKind;

typedef enum {
    CLG_SHAPE_AUTO,
    CLG_SHAPE_GPU,
    CLG_SHAPE_CPU,
    CLG_N_SHAPES
} ClgShape;
extern const ClgName clg_shapes[CLG_N_SHAPES];

enum {
    CLG_MAX_RUNGS = 6,
    CLG_MAX_SWEPT_BUFFER = 1 << 29 /* a test that moves more bytes than this sweeps its buffer again */
};

typedef struct {
    const char *name;
    guint revision;
    ClgSet set;
    const char *unit;
    const char *title;   /* untranslated */
    const char *meaning; /* untranslated */
    ClgSizeKind size_kind;
    gboolean low_on_gpus;              /* only a processor climbs its ladder */
    guint64 ladder[CLG_MAX_RUNGS + 1]; /* default amounts of work (size times batch), rising, ended by 0 */
    guint64 lengths[3];                /* the default sizes of a batched test, ended by 0 */
    gboolean caches_off;               /* it would fill the driver's cache of compiled kernels */
    gboolean exposed; /* it can wait for memory or a scheduler that the whole machine shares */
    gboolean by_case; /* compared by its wrong cases; says nothing of a device's health */
} ClgTest;

extern const ClgTest clg_tests[];
extern const guint clg_n_tests;

/* NULL for a name that this version does not know. */
const ClgTest *clg_test_find(const char *name);
/* The ClgTest pointers of a set, in the table's order. */
GPtrArray *clg_tests_in_set(ClgSet set);
/* Reads "sort,fft" or "all"; an unknown name is CLG_ERROR_USAGE. */
GPtrArray *clg_tests_parse(const char *names, GError **error);
/* The largest buffer that `amount` of work (size times batch) needs. */
guint64 clg_test_buffer_bytes(const ClgTest *test, guint64 amount);
/* Whether this size and batch, with 0 for one not chosen, leave the amount of work to the ladder. */
gboolean clg_test_needs_rung(const ClgTest *test, guint64 size, guint64 batch);
