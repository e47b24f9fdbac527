/* The choice of faults, and the entry point that the loader looks for. */
#include "fault-driver.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    MAX_FAULTS = 16
};

cl_icd_dispatch real, patched;

static char chosen[1024];
static const char *faults[MAX_FAULTS + 1];

__attribute__((constructor)) static void read_faults(void)
{
    const char *text = getenv("CLGAUGE_FAULT");
    char *rest = chosen;

    snprintf(chosen, sizeof chosen, "%s", text ? text : "");
    for (int i = 0; rest && i < MAX_FAULTS; i++)
        faults[i] = strsep(&rest, ",");
    reach_stage("load");
}

__attribute__((destructor)) static void leave(void)
{
    reach_stage("exit");
}

const char *fault(const char *name)
{
    size_t length = strlen(name);

    for (const char **item = faults; *item; item++) {
        if (strncmp(*item, name, length) != 0)
            continue;
        if ((*item)[length] == '\0')
            return "";
        if ((*item)[length] == '=')
            return *item + length + 1;
    }
    return NULL;
}

static bool strikes_at(const char *name, const char *stage)
{
    return fault(name) && strcmp(fault(name), stage) == 0;
}

static void print_a_mebibyte(void)
{
    for (int line = 0; line < (1 << 20) / 4096; line++) {
        printf("%-4095s\n", "fault driver: chatter");
        fprintf(stderr, "%-4095s\n", "fault driver: chatter");
    }
    fflush(stdout);
}

static void tell_witness(void)
{
    if (fault("witness") && write(open(fault("witness"), O_WRONLY), "!", 1) != 1)
        abort();
}

void reach_stage(const char *stage)
{
    static bool chattered;

    if (strikes_at("crash", stage)) {
        fprintf(stderr, "fault driver: about to crash\n");
        /* No core file, and no handler of LLVM's or a sanitizer's. */
        prctl(PR_SET_DUMPABLE, 0);
        signal(SIGSEGV, SIG_DFL);
        raise(SIGSEGV);
    }
    if (strikes_at("hang", stage)) {
        tell_witness();
        for (;;)
            pause();
    }
    for (unsigned printed = 0; strikes_at("flood", stage); printed++) {
        if (printed == 128)
            tell_witness();
        print_a_mebibyte();
    }
    if (strikes_at("chatter", stage) && !chattered) {
        chattered = true;
        for (int i = 0; i < 32; i++)
            print_a_mebibyte();
    }
}

void *adopt(void *object)
{
    if (object)
        *(cl_icd_dispatch **)object = &patched;
    return object;
}

cl_int answer(const void *data, size_t length, size_t size, void *value, size_t *size_out)
{
    if (value && size < length)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, data, length);
    if (size_out)
        *size_out = length;
    return CL_SUCCESS;
}

static cl_platform_id wrap_pocl(void)
{
    void *library = dlopen("libpocl.so.2", RTLD_NOW);
    if (!library)
        return NULL;

    cl_api_clGetExtensionFunctionAddress find = dlsym(library, "clGetExtensionFunctionAddress");
    cl_api_clGetPlatformIDs list = find("clIcdGetPlatformIDsKHR");
    cl_platform_id platform;
    if (list(1, &platform, NULL) != CL_SUCCESS)
        return NULL;

    patched = real = **(cl_icd_dispatch **)platform;
    patch_builds();
    patch_launches();
    return patch_queries(platform);
}

static cl_int get_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    static cl_platform_id platform;

    if (!platform)
        platform = wrap_pocl();
    if (!platform)
        return CL_PLATFORM_NOT_FOUND_KHR;
    if (platforms && room > 0)
        platforms[0] = platform;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

/* The loader asks for this before there is a table. */
static cl_int get_platform_info(cl_platform_id platform, cl_platform_info name, size_t size, void *value,
                                size_t *size_out)
{
    return patched.clGetPlatformInfo(platform, name, size, value, size_out);
}

__attribute__((visibility("default"))) void *clGetExtensionFunctionAddress(const char *name)
{
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return get_platforms;
    if (strcmp(name, "clGetPlatformInfo") == 0)
        return get_platform_info;
    return NULL;
}
