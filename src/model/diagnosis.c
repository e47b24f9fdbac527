#include "model/diagnosis.h"

const ClgName clg_severities[CLG_N_SEVERITIES] = {
    [CLG_SEVERITY_ERROR] = {"error", N_("Error")},
    [CLG_SEVERITY_WARNING] = {"warning", N_("Warning")},
    [CLG_SEVERITY_INFO] = {"info", N_("Note")},
};

static void finding_free(gpointer data)
{
    ClgFinding *finding = data;
    g_free(finding->id);
    g_free(finding->summary);
    g_free(finding->evidence);
    g_free(finding->fix);
    g_free(finding->command);
    g_free(finding->library);
    g_free(finding->gpu);
    g_free(finding);
}

static void gpu_free(gpointer data)
{
    ClgGpu *gpu = data;
    g_free(gpu->name);
    g_free(gpu->address);
    g_free(gpu->kernel_driver);
    g_free(gpu);
}

static void verdict_clear(gpointer data)
{
    g_free(((ClgVerdict *)data)->sentence);
}

ClgDiagnosis *clg_diagnosis_new(void)
{
    ClgDiagnosis *diagnosis = g_atomic_rc_box_new0(ClgDiagnosis);
    diagnosis->device_verdicts = g_array_new(FALSE, TRUE, sizeof(ClgVerdict));
    g_array_set_clear_func(diagnosis->device_verdicts, verdict_clear);
    diagnosis->findings = g_ptr_array_new_with_free_func(finding_free);
    diagnosis->gpus = g_ptr_array_new_with_free_func(gpu_free);
    return diagnosis;
}

ClgDiagnosis *clg_diagnosis_ref(ClgDiagnosis *diagnosis)
{
    return g_atomic_rc_box_acquire(diagnosis);
}

static void diagnosis_clear(gpointer data)
{
    ClgDiagnosis *diagnosis = data;
    verdict_clear(&diagnosis->verdict);
    g_array_unref(diagnosis->device_verdicts);
    g_ptr_array_unref(diagnosis->findings);
    g_ptr_array_unref(diagnosis->gpus);
}

void clg_diagnosis_unref(ClgDiagnosis *diagnosis)
{
    g_atomic_rc_box_release_full(diagnosis, diagnosis_clear);
}

ClgFinding *clg_diagnosis_add_finding(ClgDiagnosis *diagnosis)
{
    ClgFinding *finding = g_new0(ClgFinding, 1);
    g_ptr_array_add(diagnosis->findings, finding);
    return finding;
}

ClgGpu *clg_diagnosis_add_gpu(ClgDiagnosis *diagnosis)
{
    ClgGpu *gpu = g_new0(ClgGpu, 1);
    g_ptr_array_add(diagnosis->gpus, gpu);
    return gpu;
}

gboolean clg_diagnosis_has_error(const ClgDiagnosis *diagnosis)
{
    CLG_EACH (const ClgFinding, finding, diagnosis->findings)
        if (finding->severity == CLG_SEVERITY_ERROR)
            return TRUE;
    return FALSE;
}
