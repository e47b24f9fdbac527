// clFFT and VkFFT, on the input and under the check that clgauge's own FFT gets.
#include "peers.hpp"

#define VKFFT_BACKEND 3
#include <clFFT.h>
#include <glib.h>
#include <vkFFT.h>

extern "C" {
#include "worker/bench/fft-data.h"
}

namespace compute = boost::compute;

namespace
{

void require(int code)
{
    if (code != 0)
        throw std::runtime_error("error " + std::to_string(code));
}

class Transforms
{
  public:
    Transforms(compute::command_queue &on, const Work &work)
        : queue(on), length(work.size), batch(work.batch), bytes(8 * length * batch),
          host(2 * length * batch), input(on.get_context(), bytes), working(on.get_context(), bytes)
    {
        clg_fft_data_init(&data, __builtin_ctzll(length), g_random_int());
        clg_fft_data_fill(&data, host.data(), 0, length * batch);
        queue.enqueue_write_buffer(input, 0, bytes, host.data());
    }

    ~Transforms()
    {
        if (vkfft_ready)
            deleteVkFFT(&vkfft);
        if (clfft_plan) {
            clfftDestroyPlan(&clfft_plan);
            clfftTeardown();
        }
        clg_fft_data_clear(&data);
    }

    double time_clfft()
    {
        if (!clfft_plan) {
            clfftSetupData setup;
            require(clfftInitSetupData(&setup));
            require(clfftSetup(&setup));
            require(clfftCreateDefaultPlan(&clfft_plan, context, CLFFT_1D, &length));
            require(clfftSetPlanBatchSize(clfft_plan, batch));
            require(clfftBakePlan(clfft_plan, 1, &queue.get(), nullptr, nullptr));
        }
        return time([&] {
            require(clfftEnqueueTransform(clfft_plan, CLFFT_FORWARD, 1, &queue.get(), 0, nullptr, nullptr,
                                          &working.get(), nullptr, nullptr));
        });
    }

    double time_vkfft()
    {
        VkFFTLaunchParams launch = {};

        if (!vkfft_ready) {
            VkFFTConfiguration configuration = {};
            configuration.FFTdim = 1;
            configuration.size[0] = length;
            configuration.numberBatches = batch;
            configuration.makeForwardPlanOnly = 1;
            configuration.platform = &platform;
            configuration.device = &device;
            configuration.context = &context;
            configuration.buffer = &working.get();
            configuration.bufferSize = &bytes;
            require(initializeVkFFT(&vkfft, configuration));
            vkfft_ready = true;
        }
        launch.commandQueue = &queue.get();
        return time([&] { require(VkFFTAppend(&vkfft, -1, &launch)); });
    }

  private:
    double time(const std::function<void()> &transform)
    {
        double seconds = median_seconds(
            queue, [&] { queue.enqueue_copy_buffer(input, working, 0, 0, bytes); }, transform);
        queue.enqueue_read_buffer(working, 0, bytes, host.data());
        if (!clg_fft_data_check(&data, host.data(), 0, length * batch, nullptr))
            throw std::runtime_error("wrong result");
        return seconds;
    }

    compute::command_queue queue;
    cl_context context = queue.get_context().get();
    cl_device_id device = queue.get_device().id();
    cl_platform_id platform = queue.get_device().platform().id();
    size_t length, batch;
    uint64_t bytes;
    std::vector<float> host;
    compute::buffer input, working;
    ClgFftData data = {};
    clfftPlanHandle clfft_plan = 0;
    VkFFTApplication vkfft = {};
    bool vkfft_ready = false;
};

} // namespace

std::vector<Peer> fft_peers(compute::command_queue &queue, const Work &work)
{
    auto transforms = std::make_shared<Transforms>(queue, work);
    return {{"clFFT", [=] { return transforms->time_clfft(); }},
            {"VkFFT", [=] { return transforms->time_vkfft(); }}};
}
