#include "worker/channel.h"

#include <stdio.h>
#include <unistd.h>

void clg_send(GVariant *record)
{
    static FILE *pipe;
    g_autoptr(GBytes) bytes = clg_record_encode(record);

    if (!pipe)
        pipe = fdopen(CLG_RECORD_FD, "w");
    /* With nobody listening there is nothing left to do. */
    if (!pipe || fwrite(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 1, pipe) != 1 ||
        fflush(pipe) != 0)
        _exit(1);
}

void clg_enter(ClgStage stage)
{
    clg_send(clg_record_new("stage", "stage", g_variant_new_uint64(stage), NULL));
}
