/* What the doctor concluded about a machine. It does not change once built. */
#pragma once

#include "model/base.h"

typedef enum {
    CLG_SEVERITY_ERROR,
    CLG_SEVERITY_WARNING,
    CLG_SEVERITY_INFO,
    CLG_N_SEVERITIES
} ClgSeverity;
extern const ClgName clg_severities[CLG_N_SEVERITIES];

typedef struct {
    char *id;
    ClgSeverity severity;
    char *summary;
    char *evidence;
    char *fix;     /* what to do, in words; NULL if there is nothing to do */
    char *command; /* shell lines to copy, safely quoted, or NULL */
    /* What it is about; all empty for the whole machine. */
    char *library; /* a ClgDriver's library */
    char *gpu;     /* a ClgGpu's address */
    guint device;  /* an index in the inventory */
} ClgFinding;

typedef struct {
    char *name;    /* as marketed */
    char *address; /* on PCI, or the name of its node on a board */
    char *kernel_driver;
    guint device; /* the index of a device that offers it, or 0 */
} ClgGpu;

/* The one sentence about a machine, a device or a GPU. */
typedef struct {
    char *sentence;
    gboolean good;
} ClgVerdict;

typedef struct {
    ClgVerdict verdict;
    GArray *device_verdicts; /* ClgVerdict, in the order of the inventory's devices; may be shorter */
    GPtrArray *findings;     /* root cause first */
    GPtrArray *gpus;
} ClgDiagnosis;

ClgDiagnosis *clg_diagnosis_new(void);
ClgDiagnosis *clg_diagnosis_ref(ClgDiagnosis *diagnosis);
void clg_diagnosis_unref(ClgDiagnosis *diagnosis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgDiagnosis, clg_diagnosis_unref)

/* Each appends a zeroed item for the caller to fill. */
ClgFinding *clg_diagnosis_add_finding(ClgDiagnosis *diagnosis);
ClgGpu *clg_diagnosis_add_gpu(ClgDiagnosis *diagnosis);
gboolean clg_diagnosis_has_error(const ClgDiagnosis *diagnosis);
