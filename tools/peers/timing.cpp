#include "peers.hpp"

#include <gio/gio.h>
#include <glib/gi18n.h>

extern "C" {
#include "worker/bench/sampling.h"
}

double median_seconds(boost::compute::command_queue &queue, const std::function<void()> &restore,
                      const std::function<void()> &execute)
{
    std::exception_ptr failure; // which must not unwind through C
    std::function<double()> once = [&] {
        try {
            restore();
            queue.finish();
            return seconds_of([&] {
                execute();
                queue.finish();
            });
        } catch (...) {
            failure = std::current_exception();
            return 0.0;
        }
    };
    auto call = [](gpointer data, double *seconds, GError **) -> gboolean {
        *seconds = (*static_cast<decltype(once) *>(data))();
        return *seconds > 0;
    };
    const ClgSampler sampler = {call, nullptr, &once};
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));

    for (int warm_ups = 0; warm_ups < 2 && !failure; warm_ups++)
        once();
    if (failure || !clg_sample_fastest_stretch(&sampler, samples, nullptr))
        std::rethrow_exception(failure);
    return clg_median(&g_array_index(samples, double, 0), samples->len);
}
