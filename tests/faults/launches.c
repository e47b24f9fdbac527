/* Queues, and the work that goes through them. */
#include "fault-driver.h"

#include <locale.h>
#include <stdlib.h>
#include <time.h>

static double slowdown = 1;
static double busy_since; /* the first enqueue since the queue was last waited for, or 0 */

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void begin_work(void)
{
    if (busy_since == 0)
        busy_since = now();
}

/* Spins, since a sleep would overshoot by more than a short execution takes. */
static cl_int end_work(cl_int code, bool waited)
{
    if (!waited || busy_since == 0)
        return code;

    double until = busy_since + (now() - busy_since) * slowdown;
    while (now() < until)
        continue;
    busy_since = 0;
    return code;
}

static cl_int finish(cl_command_queue queue)
{
    return end_work(real.clFinish(queue), true);
}

static bool refuses_work_group(cl_uint dimensions, const size_t *local)
{
    size_t items = 1;

    for (cl_uint i = 0; local && i < dimensions; i++)
        items *= local[i];
    return fault("work-group") && items > strtoul(fault("work-group"), NULL, 10);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                     const size_t *global, const size_t *local, cl_uint waits, const cl_event *wait_for,
                     cl_event *event)
{
    begin_work();
    reach_stage("launch");
    if (refuses_work_group(dimensions, local))
        return CL_INVALID_WORK_GROUP_SIZE;

    cl_int code = fault("drop-launches") ? real.clEnqueueMarkerWithWaitList(queue, waits, wait_for, event)
                                         : real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset,
                                                                       global, local, waits, wait_for, event);
    if (event && code == CL_SUCCESS)
        adopt(*event);
    return code;
}

/* Flips a high bit of one element, whether elements are 1, 2, 4 or 8 bytes wide. */
static void corrupt(void *data, size_t bytes)
{
    if (data && bytes > 0 && fault("corrupt"))
        ((unsigned char *)data)[bytes < 16 ? bytes - 1 : bytes / 16 * 8 + 7] ^= 0x40;
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                          size_t bytes, void *data, cl_uint waits, const cl_event *wait_for, cl_event *event)
{
    begin_work();
    cl_int code = real.clEnqueueReadBuffer(queue, buffer, blocking || fault("corrupt"), offset, bytes, data,
                                           waits, wait_for, event);
    corrupt(data, bytes);
    return end_work(code, blocking);
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                        size_t offset, size_t bytes, cl_uint waits, const cl_event *wait_for, cl_event *event,
                        cl_int *code)
{
    void *data =
        real.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, bytes, waits, wait_for, event, code);

    if (blocking && flags == CL_MAP_READ)
        corrupt(data, bytes);
    end_work(CL_SUCCESS, blocking);
    return data;
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t bytes, const void *data, cl_uint waits, const cl_event *wait_for,
                           cl_event *event)
{
    begin_work();
    return end_work(
        real.clEnqueueWriteBuffer(queue, buffer, blocking, offset, bytes, data, waits, wait_for, event),
        blocking);
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                          size_t to_offset, size_t bytes, cl_uint waits, const cl_event *wait_for,
                          cl_event *event)
{
    begin_work();
    return real.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, bytes, waits, wait_for, event);
}

static cl_int get_profiling_info(cl_event event, cl_profiling_info name, size_t size, void *value,
                                 size_t *size_out)
{
    if (fault("false-clock"))
        return answer(&(cl_ulong){name - CL_PROFILING_COMMAND_QUEUED}, sizeof(cl_ulong), size, value,
                      size_out);
    return real.clGetEventProfilingInfo(event, name, size, value, size_out);
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int *code)
{
    return adopt(real.clCreateCommandQueue(context, real_device, properties, code));
}

static cl_command_queue create_queue_with_properties(cl_context context, cl_device_id device,
                                                     const cl_queue_properties *properties, cl_int *code)
{
    return adopt(real.clCreateCommandQueueWithProperties(context, real_device, properties, code));
}

static cl_int release_queue(cl_command_queue queue)
{
    reach_stage("exit");
    return real.clReleaseCommandQueue(queue);
}

void patch_launches(void)
{
    /* strtod() would follow the locale of the program that loaded us. */
    if (fault("slow"))
        slowdown = strtod_l(fault("slow"), NULL, newlocale(LC_ALL_MASK, "C", NULL));
    patched.clCreateCommandQueue = create_queue;
    patched.clCreateCommandQueueWithProperties = create_queue_with_properties;
    patched.clReleaseCommandQueue = release_queue;
    patched.clEnqueueNDRangeKernel = launch;
    patched.clEnqueueReadBuffer = read_buffer;
    patched.clEnqueueWriteBuffer = write_buffer;
    patched.clEnqueueCopyBuffer = copy_buffer;
    patched.clEnqueueMapBuffer = map_buffer;
    patched.clFinish = finish;
    patched.clGetEventProfilingInfo = get_profiling_info;
}
