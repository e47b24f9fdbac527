/* Drivers, their platforms and their devices. Once a probe or a reader has built them, they do not change,
 * so threads may share them. A driver owns its platforms, and a platform its devices. */
#pragma once

#include "model/record.h"
#include "model/values.h"

typedef enum {
    CLG_DRIVER_OK,
    CLG_DRIVER_EMPTY, /* it answered, with no device */
    CLG_DRIVER_FAILED,
    CLG_DRIVER_CRASHED,
    CLG_DRIVER_HUNG,
    CLG_N_DRIVER_STATUSES
} ClgDriverStatus;
extern const ClgName clg_driver_statuses[CLG_N_DRIVER_STATUSES];

typedef struct {
    char *source;   /* the .icd file or the variable that named it, or NULL */
    char *library;  /* as named there; NULL for the one stand-in driver of an imported dump */
    char *path;     /* the library's real path, or NULL if it was not found */
    char *build_id; /* tells two builds with one version string apart, or NULL */
    char *loader;   /* that it was probed behind, as a run's conditions name it; not stored */
    ClgDriverStatus status;
    ClgStage stage;   /* where it failed, crashed or hung */
    int signal;       /* that killed it, or 0 */
    char *message;    /* a sentence that names the cause, or NULL */
    char *load_error; /* dlerror()'s own words, or NULL */
    char *output;     /* what it printed, cut to a limit, or NULL */
    GPtrArray *platforms;
} ClgDriver;

typedef struct {
    ClgDriver *driver;
    guint position; /* among its driver's platforms, from 0 */
    ClgValues *properties;
    GPtrArray *devices;
} ClgPlatform;

typedef struct {
    ClgPlatform *platform;
    guint position; /* among its platform's devices, from 0 */
    ClgValues *properties;
} ClgDevice;

typedef struct {
    GPtrArray *drivers;
    GPtrArray *platforms;  /* of all drivers, borrowed */
    GPtrArray *devices;    /* of all platforms, borrowed; a device's index is its place here plus 1 */
    ClgValues *conditions; /* the machine: see clg_conditions */
    GPtrArray *notes;      /* char *: a dump's driver messages, and what its reader has to say */
    gboolean no_loader;    /* the worker could not start for want of libOpenCL.so.1 */
    GPtrArray *pending;    /* char *: in a probe's progress, the libraries that have not answered yet */
} ClgInventory;

/* The conditions that people are shown, all strings. A missing one is unknown. */
enum {
    CLG_N_CONDITIONS = 9
};
extern const ClgName clg_conditions[CLG_N_CONDITIONS];

ClgDriver *clg_driver_new(const char *source, const char *library);
ClgDriver *clg_driver_ref(ClgDriver *driver);
void clg_driver_unref(ClgDriver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgDriver, clg_driver_unref)
ClgPlatform *clg_driver_add_platform(ClgDriver *driver);
ClgDevice *clg_platform_add_device(ClgPlatform *platform);

/* These never give NULL. */
const char *clg_platform_get_name(const ClgPlatform *platform);
const char *clg_device_get_name(const ClgDevice *device);
const char *clg_device_get_driver_version(const ClgDevice *device);
gboolean clg_device_is_gpu(const ClgDevice *device);

/* `text` is a CL_DEVICE_VERSION or CL_PLATFORM_VERSION, or NULL. The number is "3.0" of "OpenCL 3.0 CUDA",
 * and NULL where the driver garbles it; such a driver is trusted with no version. */
char *clg_opencl_number(const char *text);
gboolean clg_opencl_is_at_least(const char *text, const char *least);

ClgInventory *clg_inventory_new(void);
/* An inventory of this one device, with its platform and driver. */
ClgInventory *clg_inventory_new_for_device(const ClgDevice *device);
ClgInventory *clg_inventory_ref(ClgInventory *inventory);
void clg_inventory_unref(ClgInventory *inventory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgInventory, clg_inventory_unref)

/* Takes a reference to a driver that has all its platforms and devices. */
void clg_inventory_add_driver(ClgInventory *inventory, ClgDriver *driver);
/* Counted from 1; 0 if the device is not there. */
guint clg_inventory_index_of(const ClgInventory *inventory, const ClgDevice *device);
/* The borrowed devices that `text` names: an index, or else part of a name; NULL names all.
 * No match is CLG_ERROR_NO_DEVICE. */
GPtrArray *clg_inventory_select(const ClgInventory *inventory, const char *text, GError **error);
/* The first GPU of `devices`, or else the first; NULL if there is none. */
ClgDevice *clg_devices_prefer_gpu(const GPtrArray *devices);
