// The peers' side of a comparison. Each figure is the seconds of one execution, by the host's clock, with the
// data on the device and the result checked; a wrong result or a refusal throws.
#pragma once

#include <boost/compute/core.hpp>
#include <chrono>
#include <functional>
#include <map>
#include <memory>

struct Peer {
    std::string name;
    std::function<double()> time_round; // warms up, and gives the median of some executions
};

struct Work {
    std::string test;
    size_t size;
    size_t batch;
};

std::vector<Peer> sort_peers(boost::compute::command_queue &queue, const Work &work);
std::vector<Peer> fft_peers(boost::compute::command_queue &queue, const Work &work);

// The figures of one clgauge-cli or clpeak process, by test, and how long the process took.
struct Figures {
    std::map<std::string, double> seconds;
    std::map<std::string, double> values;
    double duration;
};

Figures run_clgauge(const std::string &device, std::vector<std::string> arguments,
                    const std::vector<std::string> &environment = {});
Figures run_clpeak(size_t platform, size_t device, std::vector<std::string> arguments = {});
// How long a program takes; `words` begin with its name.
double time_program(std::vector<std::string> words, const std::vector<std::string> &environment);

// Drivers keep their caches here under `environment`. The folder is new, and goes with this object.
struct EmptyCaches {
    std::string folder;
    std::vector<std::string> environment;

    EmptyCaches();
    ~EmptyCaches();
};

template <typename Function> double seconds_of(Function function)
{
    auto start = std::chrono::steady_clock::now();
    function();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> numbers)
{
    std::sort(numbers.begin(), numbers.end());
    return numbers[numbers.size() / 2];
}

// Samples as clgauge samples its own sort and FFT. The peers work in place, so `restore` puts the input back
// before each execution, outside the timing.
double median_seconds(boost::compute::command_queue &queue, const std::function<void()> &restore,
                      const std::function<void()> &execute);
