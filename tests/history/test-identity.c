#include "history/series.h"
#include "runs.h"

#define POCL "Portable Computing Language"

typedef struct {
    const char *platform, *device, *version, *pci, *uuid;
    guint ordinal;
} Seen;

static ClgRun *add_seen(GPtrArray *runs, const char *type, Seen seen)
{
    ClgRun *run = add_run(runs, seen.device, seen.version, 0.004);

    set_text(&run->identity.type, type);
    set_text(&run->identity.platform, seen.platform);
    set_text(&run->identity.pci, seen.pci);
    set_text(&run->identity.uuid, seen.uuid);
    run->identity.ordinal = seen.ordinal;
    return run;
}

static ClgKnownDevice *device_of(const ClgHistory *history, guint index)
{
    return history->devices->pdata[index];
}

static void test_pairs(void)
{
    static const struct {
        ClgMatch match;
        const char *type;
        Seen a, b;
    } cases[] = {
        {CLG_MATCH_SURE,
         "cpu",
         {POCL, "pthread-haswell-AMD EPYC", "3.1"},
         {POCL, "cpu-znver3-AMD EPYC", "7.1"}},
        {CLG_MATCH_SURE, "cpu", {POCL, "pthread-cortex-a55", "3.1"}, {POCL, "cpu-cortex-a55", "5.0"}},
        {CLG_MATCH_SURE,
         "cpu",
         {"rusticl", "llvmpipe (LLVM 15.0.6, 256 bits)", "22"},
         {"rusticl", "llvmpipe (LLVM 19.1.7, 256 bits)", "25"}},
        {CLG_MATCH_NONE,
         "cpu",
         {POCL, "cpu-haswell-AMD EPYC", "7.1"},
         {"Intel(R) OpenCL", "AMD EPYC", "2026"}},
        {CLG_MATCH_NONE, "cpu", {POCL, "pthread-haswell-X", "3.1"}, {POCL, "cpu-minimal-haswell-X", "7.1"}},
        {CLG_MATCH_NONE, "cpu", {POCL, "cpu-x-X", "7.1"}, {POCL, "cpu-x-X", "7.1", .ordinal = 1}},
        {CLG_MATCH_NONE, "cpu", {POCL, "cpu-x-Old", "7.1"}, {POCL, "cpu-x-New", "7.1"}},
        {CLG_MATCH_SURE,
         "gpu",
         {"NVIDIA CUDA", "GeForce 940M", "460"},
         {"NVIDIA CUDA", "NVIDIA GeForce 940M", "470", "1", "u"}},
        {CLG_MATCH_SURE,
         "gpu",
         {"NVIDIA CUDA", "H100", "570", "1", "u"},
         {"NVIDIA CUDA", "H100", "580", "2", "u", 1}},
        {CLG_MATCH_NONE,
         "gpu",
         {"NVIDIA CUDA", "H100", "570", "1", "u"},
         {"NVIDIA CUDA", "H100", "580", "1", "v"}},
        {CLG_MATCH_NONE,
         "gpu",
         {"Intel(R) OpenCL", "Arc", "22", "1", "u"},
         {"Intel(R) OpenCL", "Arc", "23", "2", "u"}},
        {CLG_MATCH_SURE,
         "gpu",
         {"AMD APP", "gfx1012", "3400", "1"},
         {"AMD APP", "gfx1012:xnack-", "3500", "1", .ordinal = 1}},
        {CLG_MATCH_SURE,
         "gpu",
         {"Clover", "RX 580 (LLVM 15)", "22"},
         {"rusticl", "RX 580 (radeonsi, LLVM 19)", "25", "1"}},
        {CLG_MATCH_GUESS, "gpu", {"AMD APP", "gfx1012", "3500", "1"}, {"rusticl", "RX 5500 XT", "25", "1"}},
        {CLG_MATCH_GUESS,
         "gpu",
         {"Intel(R) OpenCL HD Graphics", "Graphics [0x56a0]", "22"},
         {"Intel(R) OpenCL Graphics", "Arc A770", "23"}},
        {CLG_MATCH_NONE, "gpu", {"AMD APP", "gfx1012", "3500", "1"}, {"AMD APP", "gfx1100", "3500", "1"}},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) runs = clg_run_array_new();
        ClgRun *a = add_seen(runs, cases[i].type, cases[i].a);
        g_autoptr(ClgHistory) first = clg_history_new(runs, NULL);
        ClgRun *b = add_seen(runs, cases[i].type, cases[i].b);
        g_autoptr(ClgHistory) both = clg_history_new(runs, NULL);

        g_test_message("%s and %s", cases[i].a.device, cases[i].b.device);
        g_assert_cmpint(clg_history_match(first, &a->identity, &b->identity), ==, cases[i].match);
        g_assert_cmpint(clg_history_match(both, &b->identity, &a->identity), ==, cases[i].match);
        g_assert_cmpuint(both->devices->len, ==, cases[i].match ? 1 : 2);
        g_assert_cmpint(device_of(both, 0)->guess != NULL, ==, cases[i].match == CLG_MATCH_GUESS);
        if (!cases[i].match)
            g_assert_cmpstr(device_of(both, 0)->name, !=, device_of(both, 1)->name);
    }
}

static void test_two_machines(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    add_run(runs, "Device", "1.0", 1);
    set_text(&add_run(runs, "Device", "1.0", 1)->identity.machine, "fedcba9876543210");
    g_autoptr(ClgHistory) history = clg_history_new(runs, NULL);
    g_assert_cmpuint(history->devices->len, ==, 2);
    g_assert_cmpstr(device_of(history, 0)->name, ==, "Device (machine fedcba9)");
}

static void test_vague_run_does_not_bridge_twins(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    add_seen(runs, "gpu", (Seen){"rusticl", "Card", "22"});
    ClgRun *a = add_seen(runs, "gpu", (Seen){"rusticl", "Card", "23", "1"});
    ClgRun *b = add_seen(runs, "gpu", (Seen){"rusticl", "Card", "24", "2"});
    g_autoptr(ClgHistory) history = clg_history_new(runs, NULL);
    g_assert_cmpint(clg_history_match(history, &a->identity, &b->identity), ==, CLG_MATCH_NONE);
}

static void test_guess_does_not_displace(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();
    ClgRun *old = add_seen(runs, "gpu", (Seen){"rusticl", "Small (LLVM 15)", "22"});
    ClgRun *other = add_seen(runs, "gpu", (Seen){"rusticl", "Large (LLVM 19)", "25"});
    ClgRun *renamed = add_seen(runs, "gpu", (Seen){"rusticl", "Small (LLVM 19)", "25"});
    g_autoptr(ClgHistory) history = clg_history_new(runs, NULL);

    g_assert_cmpint(clg_history_match(history, &old->identity, &renamed->identity), ==, CLG_MATCH_SURE);
    g_assert_cmpint(clg_history_match(history, &old->identity, &other->identity), ==, CLG_MATCH_NONE);
}

static void test_corrections(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();
    ClgRun *old = add_run(runs, "Old name", "1.0", 1);

    add_run(runs, "New name", "2.0", 1);
    empty_store();
    save_all(runs);
    g_autoptr(ClgHistory) guessed = clg_store_load();
    const ClgRun *doubtful = device_of(guessed, 0)->guessed;
    assert_holds(device_of(guessed, 0)->guess, "“New name” under driver 2.0");

    g_assert_true(clg_store_set_device(doubtful, NULL, NULL));
    add_run(runs, "New name", "3.0", 1);
    save_all(runs);
    g_autoptr(ClgHistory) parted = clg_store_load();
    g_assert_cmpuint(parted->devices->len, ==, 2);
    g_assert_cmpuint(device_of(parted, 0)->runs->len, ==, 2);

    g_assert_true(clg_store_set_device(doubtful, clg_history_find_device(parted, &old->identity), NULL));
    g_autoptr(ClgHistory) joined = clg_store_load();
    g_assert_cmpuint(joined->devices->len, ==, 1);
    g_assert_null(device_of(joined, 0)->guess);
}

static void test_machines_can_be_joined(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    add_run(runs, "Device (LLVM 15)", "1.0", 1);
    ClgRun *reinstalled = add_run(runs, "Device (LLVM 16)", "2.0", 1);
    set_text(&reinstalled->identity.machine, "fedcba9876543210");
    empty_store();
    save_all(runs);
    g_autoptr(ClgHistory) apart = clg_store_load();
    g_assert_true(clg_store_set_device(reinstalled, device_of(apart, 1), NULL));
    set_text(&add_run(runs, "Device (LLVM 17)", "3.0", 1)->identity.machine, "fedcba9876543210");
    save_all(runs);
    g_autoptr(ClgHistory) joined = clg_store_load();
    g_assert_cmpuint(joined->devices->len, ==, 1);
}

static void test_signature_never_changes(void)
{
    g_autofree char *signature = clg_identity_sign(&(ClgIdentity){"m", "u", NULL, "gpu", 1, 2, "d", "p"});
    g_assert_cmpstr(signature, ==, "5166faddd8ebab8287a1a54963dc6b73");
}

static void test_series(void)
{
    static const char *const versions[] = {"10.1", "9.10",       "10.1-rc1", "9.9",
                                           "9.10", "535.104.05", "535.54.03"};
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    for (gsize i = 0; i < G_N_ELEMENTS(versions); i++)
        add_run(runs, "Device", versions[i], 1);
    set_text(&((ClgRun *)runs->pdata[1])->identity.build_id, "bbbbbbbbbb");
    set_text(&((ClgRun *)runs->pdata[4])->identity.build_id, "aaaaaaaaaa");
    for (guint i = 1; i <= 2; i++) {
        ClgResult *failed = result_of(runs->pdata[0], i);
        failed->status = CLG_STATUS_CRASHED;
        failed->size = failed->batch = 0;
    }
    ClgHistory *history = clg_history_new(runs, NULL);
    g_autoptr(GPtrArray) list = clg_series_list(device_of(history, 0));
    clg_history_unref(history);

    ClgSeries *fft = list->pdata[2];
    g_assert_cmpuint(list->len, ==, 4);
    g_assert_cmpstr(fft->name, ==, "FFT, 32768 points × 64");
    g_ptr_array_add(fft->builds, NULL);
    g_autofree char *order = g_strjoinv(", ", (char **)fft->builds->pdata);
    g_assert_cmpstr(order, ==,
                    "9.9, 9.10 (build bbbbbbb), 9.10 (build aaaaaaa), 10.1-rc1, 10.1, 535.54.03, 535.104.05");
    g_assert_cmpuint(fft->points->len, ==, 7);
    g_assert_cmpint(g_array_index(fft->points, ClgPoint, 4).result->status, ==, CLG_STATUS_CRASHED);
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/identity/renames-match-and-twins-do-not", test_pairs);
    g_test_add_func("/identity/two-machines-stay-apart", test_two_machines);
    g_test_add_func("/identity/a-vague-run-does-not-bridge-twins", test_vague_run_does_not_bridge_twins);
    g_test_add_func("/identity/a-guess-does-not-displace-a-sure-match", test_guess_does_not_displace);
    g_test_add_func("/identity/a-guess-can-be-corrected", test_corrections);
    g_test_add_func("/identity/a-reinstalled-machine-can-be-joined", test_machines_can_be_joined);
    g_test_add_func("/identity/the-signature-never-changes", test_signature_never_changes);
    g_test_add_func("/series/builds-in-natural-order-with-failures", test_series);
    return g_test_run();
}
