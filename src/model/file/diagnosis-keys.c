/* The groups that hold a snapshot's findings. */
#include "model/file/keys.h"

static const ClgField verdict_fields[] = {
    {"sentence", CLG_FIELD_TEXT, offsetof(ClgVerdict, sentence), TRUE},
    {"good", CLG_FIELD_BOOLEAN, offsetof(ClgVerdict, good), TRUE},
    {NULL},
};

static const ClgField finding_fields[] = {
    {"id", CLG_FIELD_TEXT, offsetof(ClgFinding, id), TRUE},
    {"severity", CLG_FIELD_WORD, offsetof(ClgFinding, severity), TRUE, clg_severities, CLG_N_SEVERITIES},
    {"summary", CLG_FIELD_TEXT, offsetof(ClgFinding, summary), TRUE},
    {"evidence", CLG_FIELD_TEXT, offsetof(ClgFinding, evidence)},
    {"fix", CLG_FIELD_TEXT, offsetof(ClgFinding, fix)},
    {"command", CLG_FIELD_TEXT, offsetof(ClgFinding, command)},
    {"library", CLG_FIELD_TEXT, offsetof(ClgFinding, library)},
    {"gpu", CLG_FIELD_TEXT, offsetof(ClgFinding, gpu)},
    {"device", CLG_FIELD_UINT, offsetof(ClgFinding, device)},
    {NULL},
};

static const ClgField gpu_fields[] = {
    {"name", CLG_FIELD_TEXT, offsetof(ClgGpu, name), TRUE},
    {"address", CLG_FIELD_TEXT, offsetof(ClgGpu, address)},
    {"kernel-driver", CLG_FIELD_TEXT, offsetof(ClgGpu, kernel_driver)},
    {"device", CLG_FIELD_UINT, offsetof(ClgGpu, device)},
    {NULL},
};

static void write_items(ClgKeys *keys, const char *stem, const ClgField *fields, GPtrArray *items)
{
    for (guint i = 0; i < items->len; i++) {
        clg_keys_enter(keys, "%s %u", stem, i + 1);
        clg_keys_write_fields(keys, fields, items->pdata[i]);
    }
}

void clg_keys_write_diagnosis(ClgKeys *keys, const ClgDiagnosis *diagnosis)
{
    clg_keys_enter(keys, "verdict");
    clg_keys_write_fields(keys, verdict_fields, &diagnosis->verdict);
    for (guint i = 0; i < diagnosis->device_verdicts->len; i++) {
        clg_keys_enter(keys, "verdict %u", i + 1);
        clg_keys_write_fields(keys, verdict_fields,
                              &g_array_index(diagnosis->device_verdicts, ClgVerdict, i));
    }
    write_items(keys, "finding", finding_fields, diagnosis->findings);
    write_items(keys, "gpu", gpu_fields, diagnosis->gpus);
}

static void check_device(ClgKeys *keys, guint index, const ClgInventory *inventory)
{
    if (index > inventory->devices->len)
        clg_keys_refuse(keys, "device");
}

ClgDiagnosis *clg_keys_read_diagnosis(ClgKeys *keys, const ClgInventory *inventory)
{
    if (!clg_keys_enter(keys, "verdict"))
        return NULL;
    ClgDiagnosis *diagnosis = clg_diagnosis_new();

    clg_keys_read_fields(keys, verdict_fields, &diagnosis->verdict);
    for (guint i = 1; i <= inventory->devices->len && clg_keys_enter(keys, "verdict %u", i); i++) {
        ClgVerdict verdict = {0};
        clg_keys_read_fields(keys, verdict_fields, &verdict);
        g_array_append_val(diagnosis->device_verdicts, verdict);
    }
    for (guint i = 1; clg_keys_enter(keys, "finding %u", i); i++) {
        ClgFinding *finding = clg_diagnosis_add_finding(diagnosis);
        clg_keys_read_fields(keys, finding_fields, finding);
        check_device(keys, finding->device, inventory);
    }
    for (guint i = 1; clg_keys_enter(keys, "gpu %u", i); i++) {
        ClgGpu *gpu = clg_diagnosis_add_gpu(diagnosis);
        clg_keys_read_fields(keys, gpu_fields, gpu);
        check_device(keys, gpu->device, inventory);
    }
    return diagnosis;
}
