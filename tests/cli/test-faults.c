/* Each fault of tests/faults, in a driver that is registered beside PoCL. Its device comes first. */
#include "session.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>

#define SHORT "bench --test sort --size 4096 --rounds 1 --no-save --json"
#define LIBRARY "libfault-driver.so"
/* Long enough for PoCL's own stages on a busy machine, once its cache is warm. */
#define DEADLINE "--timeout 5"

enum {
    PATIENCE_MS = 120000
};

static void register_fault_driver(void)
{
    g_autofree char *icd = g_build_filename(g_getenv("OCL_ICD_VENDORS"), "a-fault.icd", NULL);
    g_assert_true(g_file_set_contents(icd, g_getenv("CLGAUGE_FAULT_DRIVER"), -1, NULL));

    g_autoptr(ClgTestCli) healthy = clg_test_cli(SHORT);
    assert_json(healthy, "$.runs[*].results[*].status", "ok,ok");
}

static void assert_names(const char *message, const char *stage)
{
    assert_holds(message, LIBRARY);
    assert_holds(message, stage);
}

static void test_a_crash_in_the_probe_names_driver_stage_and_signal(void)
{
    static const char *const stages[] = {"load", "query"};

    for (gsize i = 0; i < G_N_ELEMENTS(stages); i++) {
        g_autoptr(ClgTestCli) json = clg_test_cli("CLGAUGE_FAULT=crash=%s list --json", stages[i]);
        g_autoptr(ClgTestCli) text = clg_test_cli("CLGAUGE_FAULT=crash=%s list", stages[i]);
        g_autoptr(ClgTestCli) bench = clg_test_cli("CLGAUGE_FAULT=crash=%s " SHORT, stages[i]);

        g_assert_cmpint(json->status, ==, 0);
        assert_json(json, "$.drivers[*].status", "crashed,ok");
        assert_json(json, "$.drivers[0].stage", stages[i]);
        assert_names(text->out, "SIGSEGV");
        g_assert_cmpint(bench->status, ==, 0);
        assert_json(bench, "$.runs[*].results[*].status", "ok");
        assert_names(bench->err, "SIGSEGV");
    }
}

static void test_what_a_driver_said_before_it_died_is_kept(void)
{
    g_autoptr(ClgTestCli) info = clg_test_cli("CLGAUGE_FAULT=crash=query,name=Doomed info --json");
    assert_json(info, "$.platforms[0].devices[0].properties.CL_DEVICE_NAME", "Doomed");
}

static void test_a_hang_in_the_probe_ends_at_its_deadline(void)
{
    static const char *const faults[][2] = {{"hang", "load"}, {"hang", "query"}, {"flood", "query"}};

    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(ClgTestCli) list =
            clg_test_cli("CLGAUGE_FAULT=%s=%s list --json " DEADLINE, faults[i][0], faults[i][1]);

        g_assert_cmpint(list->status, ==, 0);
        assert_json(list, "$.drivers[*].status", "hung,ok");
        assert_json(list, "$.drivers[0].stage", faults[i][1]);
        g_assert_cmpuint(strlen(list->out), <, 1 << 20);
    }
}

static void test_the_other_devices_are_named_while_a_driver_hangs(void)
{
    g_autoptr(GSubprocess) process = clg_test_start("hang=load", "list --json --timeout 300");
    g_autofree char *notes = clg_test_await_note(process, "Still waiting");

    assert_holds(notes, "Found: ");
    g_subprocess_send_signal(process, SIGINT);
    g_autoptr(ClgTestCli) list = clg_test_collect(process);
    g_assert_cmpint(list->status, ==, 128 + SIGINT);
}

static void test_a_fault_in_a_benchmark_costs_only_that_device_its_score(void)
{
    static const struct {
        const char *fault, *statuses, *stage;
    } cases[] = {
        {"crash=context", "crashed,ok", "context"}, {"crash=build", "crashed,ok", "build"},
        {"crash=launch", "crashed,ok", "launch"},   {"hang=build", "hung,ok", "build"},
        {"hang=launch", "hung,ok", "launch"},       {"flood=launch", "hung,ok", "launch"},
        {"refuse-build", "failed,ok", NULL},        {"drop-launches", "wrong,ok", NULL},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        /* The probe's query of image formats makes a context too, so the device is named. */
        g_autoptr(ClgTestCli) bench =
            clg_test_cli("CLGAUGE_FAULT=%s " SHORT " --device '' " DEADLINE, cases[i].fault);

        g_assert_cmpint(bench->status, ==, 1);
        assert_json(bench, "$.runs[*].results[*].status", cases[i].statuses);
        assert_json(bench, "$.runs[0].results[0].seconds", "null");
        assert_json(bench, "$.runs[0].results[0].value", "null");
        if (cases[i].stage)
            assert_names(clg_test_get(bench, "$.runs[0].results[0].message"), cases[i].stage);
        if (g_str_has_prefix(cases[i].fault, "crash"))
            assert_holds(clg_test_get(bench, "$.runs[0].results[0].message"), "SIGSEGV");
    }
}

static void test_a_refused_build_shows_its_log(void)
{
    g_autoptr(ClgTestCli) bench =
        clg_test_cli("CLGAUGE_FAULT=refuse-build bench --test sort --device 1 --no-save");
    assert_holds(bench->out, "refuses to build <this> & that");
}

static void test_a_fault_that_leaves_the_answers_right_costs_no_score(void)
{
    static const char *const faults[] = {"crash=exit",  "hang=exit",    "chatter=launch", "false-clock",
                                         "false-sizes", "false-memory", "bad-names"};

    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(ClgTestCli) bench =
            clg_test_cli("CLGAUGE_FAULT=%s " SHORT " --device 1 " DEADLINE, faults[i]);

        assert_json(bench, "$.runs[0].results[*].status", "ok");
        /* The false clock says a nanosecond. */
        g_assert_cmpfloat(g_ascii_strtod(clg_test_get(bench, "$.runs[0].results[0].seconds"), NULL), >, 1e-7);
        g_assert_cmpuint(strlen(bench->out) + strlen(bench->err), <, 1 << 20);
    }
}

static void test_the_doctor_names_a_fault_at_exit(void)
{
    static const char *const faults[][2] = {{"crash", "driver-crash"}, {"hang", "driver-hang"}};

    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(ClgTestCli) doctor =
            clg_test_cli("CLGAUGE_FAULT=%s=exit doctor --json " DEADLINE, faults[i][0]);

        assert_json(doctor, "$.findings[0].id", faults[i][1]);
        assert_names(clg_test_get(doctor, "$.findings[0]"), "exit");
    }
}

static void assert_no_score(const char *fault, const char *tests)
{
    g_autoptr(ClgTestCli) bench =
        clg_test_cli("CLGAUGE_FAULT=%s bench --device 1 --rounds 1 --no-save --json --test %s", fault, tests);
    const char *statuses = clg_test_get(bench, "$.runs[0].results[*].status");

    g_assert_cmpint(bench->status, ==, 1);
    assert_holds(statuses, "wrong");
    g_assert_null(strstr(statuses, "ok"));
}

static void test_no_test_has_a_score_without_a_passed_check(void)
{
    static const char computed[] =
        "sort,fft,fp32,fp64,fp16,int32,int8-dot,memory-read,memory-write,memory-copy,"
        "local-memory,image-read,atomics,latency,compile";

    assert_no_score("drop-launches", computed);
    assert_no_score("drop-launches", "printf");
    assert_no_score("corrupt", computed);
    assert_no_score("corrupt", "upload,download,upload-pinned,download-pinned");
    assert_no_score("misprint", "printf");
}

static void test_plans_step_down_to_the_work_groups_that_are_accepted(void)
{
    g_autoptr(ClgTestCli) bench =
        clg_test_cli("CLGAUGE_FAULT=work-group=8 bench --test sort,fft --size 4096 --batch 2 "
                     "--shape gpu --device 1 --rounds 1 --no-save --json");

    assert_json(bench, "$.runs[0].results[*].status", "ok,ok");
    g_assert_cmpstr(clg_test_get(bench, "$.runs[0].results[0].message"), !=, "null");
}

static void test_names_stay_text(void)
{
    static const char *const commands[] = {"list", "info", "doctor", "diff device:1 device:2"};

    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(ClgTestCli) text = clg_test_cli("CLGAUGE_FAULT=bad-names %s", commands[i]);
        g_autoptr(ClgTestCli) json = clg_test_cli("CLGAUGE_FAULT=bad-names %s --json", commands[i]);

        assert_holds(text->out, "<b>Bad &");
        g_assert_true(g_utf8_validate(text->out, -1, NULL) && g_utf8_validate(json->out, -1, NULL));
        g_assert_null(strchr(text->out, '\033'));
        g_assert_null(strchr(json->out, '\033'));
    }
}

static void test_many_devices_are_all_listed(void)
{
    g_autoptr(ClgTestCli) list = clg_test_cli("CLGAUGE_FAULT=devices=64,version=9.9 list --json");

    assert_json(list, "$.platforms[0].devices[63].properties.CL_DRIVER_VERSION", "9.9");
    assert_json(list, "$.platforms[1].devices[*].index", "65");
}

/* The next byte, or EOF once no process holds the other end. */
static int read_witness(int witness)
{
    unsigned char byte;

    g_assert_cmpint(poll(&(struct pollfd){witness, POLLIN}, 1, PATIENCE_MS), ==, 1);
    return read(witness, &byte, 1) == 1 ? byte : EOF;
}

/* Starts the command, and returns once its worker is stuck. */
static GSubprocess *start_stuck(const char *fault, const char *arguments, int *witness)
{
    g_autofree char *folder = clg_test_folder();
    g_autofree char *fifo = g_build_filename(folder, "witness", NULL);
    g_autofree char *faults = g_strconcat(fault, ",witness=", fifo, NULL);

    g_assert_no_errno(mkfifo(fifo, 0600));
    *witness = open(fifo, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    GSubprocess *process = clg_test_start(faults, arguments);
    g_assert_cmpint(read_witness(*witness), ==, '!');
    return process;
}

static void test_no_worker_outlives_its_parent(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    static const char *const faults[] = {"hang=load", "hang=launch"};

    for (gsize i = 0; i < G_N_ELEMENTS(signals) * G_N_ELEMENTS(faults); i++) {
        int witness;
        g_autoptr(GSubprocess) process = start_stuck(faults[i % 2], SHORT " --timeout 300", &witness);

        g_subprocess_send_signal(process, signals[i / 2]);
        g_assert_cmpint(read_witness(witness), ==, EOF);
        g_assert_true(g_subprocess_wait(process, NULL, NULL));
        close(witness);
    }
}

static void test_ctrl_c_keeps_what_had_finished(void)
{
    int witness;
    g_autoptr(GSubprocess) process =
        start_stuck("hang=launch", "bench --test upload,sort --device 1 --json --timeout 300", &witness);

    g_subprocess_send_signal(process, SIGINT);
    g_autoptr(ClgTestCli) bench = clg_test_collect(process);
    g_autoptr(ClgTestCli) history = clg_test_cli("history --json");
    g_assert_cmpint(bench->status, ==, 128 + SIGINT);
    assert_json(bench, "$.runs[0].results[*].test", "upload");
    assert_json(history, "$.runs[0].results[*].status", "ok");
    close(witness);
}

static void test_a_flood_of_output_is_not_held_in_memory(void)
{
    int witness;
    g_autoptr(GSubprocess) process = start_stuck("flood=launch", SHORT " --timeout 300", &witness);
    g_autofree char *path = g_strdup_printf("/proc/%s/status", g_subprocess_get_identifier(process));
    g_autofree char *status = NULL;

    g_assert_true(g_file_get_contents(path, &status, NULL, NULL));
    g_subprocess_send_signal(process, SIGINT);
    g_autoptr(ClgTestCli) bench = clg_test_collect(process);
    g_assert_cmpint(bench->status, ==, 128 + SIGINT);
    g_assert_cmpuint(g_ascii_strtoull(strstr(status, "VmRSS:") + strlen("VmRSS:"), NULL, 10), <, 100 << 10);
    close(witness);
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    register_fault_driver();
    g_test_add_func("/faults/a-crash-in-the-probe-names-driver-stage-and-signal",
                    test_a_crash_in_the_probe_names_driver_stage_and_signal);
    g_test_add_func("/faults/what-a-driver-said-before-it-died-is-kept",
                    test_what_a_driver_said_before_it_died_is_kept);
    g_test_add_func("/faults/a-hang-in-the-probe-ends-at-its-deadline",
                    test_a_hang_in_the_probe_ends_at_its_deadline);
    g_test_add_func("/faults/the-other-devices-are-named-while-a-driver-hangs",
                    test_the_other_devices_are_named_while_a_driver_hangs);
    g_test_add_func("/faults/a-fault-in-a-benchmark-costs-only-that-device-its-score",
                    test_a_fault_in_a_benchmark_costs_only_that_device_its_score);
    g_test_add_func("/faults/a-refused-build-shows-its-log", test_a_refused_build_shows_its_log);
    g_test_add_func("/faults/a-fault-that-leaves-the-answers-right-costs-no-score",
                    test_a_fault_that_leaves_the_answers_right_costs_no_score);
    g_test_add_func("/faults/the-doctor-names-a-fault-at-exit", test_the_doctor_names_a_fault_at_exit);
    g_test_add_func("/faults/no-test-has-a-score-without-a-passed-check",
                    test_no_test_has_a_score_without_a_passed_check);
    g_test_add_func("/faults/plans-step-down-to-the-work-groups-that-are-accepted",
                    test_plans_step_down_to_the_work_groups_that_are_accepted);
    g_test_add_func("/faults/names-stay-text", test_names_stay_text);
    g_test_add_func("/faults/many-devices-are-all-listed", test_many_devices_are_all_listed);
    g_test_add_func("/faults/no-worker-outlives-its-parent", test_no_worker_outlives_its_parent);
    g_test_add_func("/faults/ctrl-c-keeps-what-had-finished", test_ctrl_c_keeps_what_had_finished);
    g_test_add_func("/faults/a-flood-of-output-is-not-held-in-memory",
                    test_a_flood_of_output_is_not_held_in_memory);
    return g_test_run();
}
