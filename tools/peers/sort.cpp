// Boost.Compute's sort, and the textbook bitonic sort with one launch for each step.
#include "peers.hpp"

#include <boost/compute/algorithm/sort.hpp>
#include <numeric>
#include <random>

namespace compute = boost::compute;

namespace
{

const char textbook_source[] = R"(
__kernel void exchange(__global uint *keys, uint distance, uint block)
{
    uint pair = get_global_id(0), low = pair + (pair & ~(distance - 1)), a = keys[low], b = keys[low + distance];
    bool descends = low & block;
    keys[low] = descends ? max(a, b) : min(a, b);
    keys[low + distance] = descends ? min(a, b) : max(a, b);
})";

uint64_t fingerprint(const std::vector<cl_uint> &keys)
{
    return std::accumulate(keys.begin(), keys.end(), uint64_t{0},
                           [](uint64_t sum, uint64_t key) { return sum + key * key * key + key; });
}

struct Keys {
    compute::command_queue queue;
    std::vector<cl_uint> host;
    compute::buffer input, working;
    uint64_t expected;

    Keys(compute::command_queue &on, size_t count)
        : queue(on), host(count), input(on.get_context(), 4 * count), working(on.get_context(), 4 * count)
    {
        std::generate(host.begin(), host.end(), std::mt19937(std::random_device()()));
        expected = fingerprint(host);
        queue.enqueue_write_buffer(input, 0, input.size(), host.data());
    }

    double time(const std::function<void()> &sort)
    {
        double seconds = median_seconds(
            queue, [&] { queue.enqueue_copy_buffer(input, working, 0, 0, input.size()); }, sort);
        queue.enqueue_read_buffer(working, 0, working.size(), host.data());
        if (!std::is_sorted(host.begin(), host.end()) || fingerprint(host) != expected)
            throw std::runtime_error("wrong result");
        return seconds;
    }
};

void sort_by_textbook(Keys &keys, compute::kernel &kernel)
{
    for (size_t block = 2; block <= keys.host.size(); block *= 2) {
        for (size_t distance = block / 2; distance > 0; distance /= 2) {
            kernel.set_args(keys.working, cl_uint(distance), cl_uint(block));
            keys.queue.enqueue_1d_range_kernel(kernel, 0, keys.host.size() / 2, 0);
        }
    }
}

} // namespace

std::vector<Peer> sort_peers(compute::command_queue &queue, const Work &work)
{
    auto keys = std::make_shared<Keys>(queue, work.size);
    auto kernel = compute::kernel::create_with_source(textbook_source, "exchange", queue.get_context());
    auto by_boost = [keys] {
        auto first = compute::make_buffer_iterator<cl_uint>(keys->working, 0);
        compute::sort(first, first + static_cast<ptrdiff_t>(keys->host.size()), keys->queue);
    };
    std::vector<Peer> peers = {{"Boost.Compute", [=] { return keys->time(by_boost); }}};

    if ((work.size & (work.size - 1)) == 0)
        peers.push_back(
            {"textbook", [=]() mutable { return keys->time([&] { sort_by_textbook(*keys, kernel); }); }});
    return peers;
}
