/* A test driver that offers PoCL's device through a patched copy of PoCL's dispatch table. The real PoCL is
 * untouched, even in the same process, so the two can be registered side by side.
 *
 * Tests find the library in $CLGAUGE_FAULT_DRIVER (meson: `depends: fault_driver`) and name it with --driver
 * or in an .icd file. $CLGAUGE_FAULT holds a comma-separated list of faults; with none it is healthy.
 *
 *   crash=STAGE     die of SIGSEGV at load, query, context, build, launch or exit
 *   hang=STAGE      never return from that stage
 *   flood=STAGE     never return from it, printing to standard output and error all the while
 *   chatter=STAGE   print 32 MiB to each of the two, once, and go on
 *   witness=FIFO    write a byte to this FIFO once it hangs, or has flooded 128 MiB to each; the FIFO stays
 *                   open until the process ends
 *   drop-launches   accept kernels and run none
 *   corrupt         change one element of all that is read back
 *   misprint        print %lu as 32 bits
 *   false-clock     give every event the same timestamps
 *   false-sizes     say that every answer to a device query is 0 bytes long
 *   false-memory    advertise far more memory than there is
 *   bad-names       put markup, terminal escapes and invalid UTF-8 in the names
 *   work-group=N    refuse work-groups above N, though they are advertised
 *   refuse-build    fail every build, with a log
 *   slow=FACTOR     make all work take FACTOR times as long, such as 1.10
 *   version=TEXT    report this driver version
 *   name=TEXT       report this device name
 *   vendor=N        report this PCI vendor id, such as 0x10de
 *   gpu             report the device as a GPU
 *   devices=N       offer the device N times, from 0 to 64
 */
#pragma once

#include <CL/cl_icd.h>
#include <stdbool.h>

/* PoCL's own table, and the one that our objects carry. */
extern cl_icd_dispatch real, patched;

/* What follows "name=" in $CLGAUGE_FAULT, "" for a bare name, or NULL if the fault is not chosen. */
const char *fault(const char *name);
/* Crashes, hangs or prints if a fault says so for `stage`. */
void reach_stage(const char *stage);

/* Makes calls on an object of PoCL's go through the patched table. */
void *adopt(void *object);
/* Answers a clGet*Info call. */
cl_int answer(const void *data, size_t length, size_t size, void *value, size_t *size_out);

/* The device of PoCL's that all of ours stand for. */
extern cl_device_id real_device;

/* Gives our platform, which stands for PoCL's. */
cl_platform_id patch_queries(cl_platform_id platform);
void patch_builds(void);
void patch_launches(void);
