#include "model/privacy.h"
#include "runs.h"

static void assert_redacts(const char *text, const char *expected)
{
    g_autofree char *once = clg_redact(text);
    g_autofree char *twice = clg_redact(once);
    g_assert_cmpstr(once, ==, expected);
    g_assert_cmpstr(twice, ==, expected);
}

/* Names are read once, so each user gets a process. */
static gboolean become(const char *user, const char *host, const char *home)
{
    if (g_test_subprocess())
        return TRUE;
    g_setenv("USER", user, TRUE);
    g_setenv("HOSTNAME", host, TRUE);
    g_setenv("HOME", home, TRUE);
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
    return FALSE;
}

static void test_names_go(void)
{
    if (!become("alice", "wonder", "/srv/people/alice/"))
        return;
    assert_redacts("/srv/people/alice/lib/libx.so: cannot open", "~/lib/libx.so: cannot open");
    assert_redacts("-I/srv/people/alice/inc PATH=/bin:/srv/people/alice", "-I~/inc PATH=/bin:~");
    assert_redacts("“/srv/people/alice” or file:///srv/people/alice/x", "“~” or file://~/x");
    assert_redacts("/mnt/root/srv/people/alice/x ~alice/y", "/mnt/root/~/x ~/y");
    assert_redacts("in /home/bob.smith/a and “/home/zoë” and /Users/cy.",
                   "in /home/<user>/a and “/home/<user>” and /Users/<user>.");
    assert_redacts("C:\\Users\\Jo Doe\\k.cl", "C:\\Users\\<user>\\k.cl");
    assert_redacts("/run/media/alice/disk /scratch/alice", "/run/media/<user>/disk /scratch/<user>");
    assert_redacts("by alice@far.example.org, bob@wonder.", "by <user>@<host>, <user>@<host>.");
    assert_redacts("bob@box:~$ clinfo\n[cy@pc src]$ ls", "<user>@<host>:~$ clinfo\n[<user>@<host> src]$ ls");
    assert_redacts("USER=bob LOGNAME='bob' HOSTNAME=pc.lan", "USER=<user> LOGNAME='<user>' HOSTNAME=<host>");
    assert_redacts("Linux wonder 6.1.0 [wonder:123] 10:00:01 wonder kernel: x",
                   "Linux <host> 6.1.0 [<host>:123] 10:00:01 <host> kernel: x");
    assert_redacts("GPU-2210110f-a000-0332-faff-fdfb8b170000 GPU-0123456789abcdef", "GPU-<uuid> GPU-<uuid>");
    assert_redacts("Serial Number: 1320420012345", "Serial Number: <serial>");
    assert_redacts("a\xff", "a\uFFFD");
    g_assert_null(clg_redact(NULL));
}

static void assert_stays_whole(void)
{
    static const char *const texts[] = {
        "The root cause: run as root, see /opt/root/lib, /proc/1/root/usr, /rootfs and /root.old/x",
        "/opt/amd/lib64/libamdocl64.so amd amdgpu cl_amd_fp64 AMD Radeon support@amd.com",
        "memcpy@GLIBC_2.14 gpu@fb000000 Core(TM) i5 CPU @ 1.60GHz -DUSER=1 HOST=x86_64-linux-gnu",
        "sudo usermod -aG render \"$USER\"; USER=\"$USER\"",
        "0000:01:00.0 3fa9c1d03fa9c1d03fa9c1d03fa9c1d0 Debian GNU/Linux 12",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_redacts(texts[i], texts[i]);
}

static void test_user_root(void)
{
    if (!become("root", "gpu", "/root"))
        return;
    assert_stays_whole();
    assert_redacts("root@gpu built /root/root/k.cl", "<user>@<host> built ~/root/k.cl");
}

static void test_user_amd(void)
{
    if (!become("amd", "amd", "/home/amd"))
        return;
    assert_stays_whole();
    assert_redacts("amd@amd: /home/amd/amd/libamd.so", "<user>@<host>: ~/amd/libamd.so");
}

static void test_home_is_the_root_folder(void)
{
    if (become("nobody", "box", "/"))
        assert_redacts("/usr/lib / x", "/usr/lib / x");
}

static void test_long_text(void)
{
    static const char *const pieces[] = {"/home/a ", "a", "a.", "a@", "\\Users\\a b", "/home/é"};

    for (gsize i = 0; i < G_N_ELEMENTS(pieces); i++) {
        g_autoptr(GString) text = g_string_new("/home/");
        while (text->len < 1 << 20)
            g_string_append(text, pieces[i]);
        g_autofree char *redacted = clg_redact(g_string_append(text, " a@b-c = end")->str);
        g_assert_true(g_str_has_suffix(redacted, " end"));
        g_assert_null(strstr(redacted, "/home/a"));
    }
}

static void test_hash_never_changes(void)
{
    g_autofree char *hash = clg_keyed_hash("example");
    g_assert_cmpstr(hash, ==, "1559519d816630e7");
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/privacy/names-go-where-they-stand-as-names", test_names_go);
    g_test_add_func("/privacy/text-stays-whole-for-root", test_user_root);
    g_test_add_func("/privacy/text-stays-whole-for-amd", test_user_amd);
    g_test_add_func("/privacy/a-home-of-slash-hides-nothing", test_home_is_the_root_folder);
    g_test_add_func("/privacy/long-text-is-redacted-to-its-end", test_long_text);
    g_test_add_func("/privacy/the-keyed-hash-never-changes", test_hash_never_changes);
    return g_test_run();
}
