// clgauge-peers: runs clgauge and its peers alternately on one device, and prints each ratio beside its
// target.
#include "peers.hpp"

#include <boost/compute/system.hpp>
#include <cmath>
#include <gio/gio.h>
#include <glib/gi18n.h>

extern "C" {
#include "driver/calm.h"
}

namespace compute = boost::compute;

namespace
{

const char usage[] = "[sort | fft | peaks | quick | info | sort:KEYS | fft:LENGTH:BATCH]…";

struct Target {
    Work work;
    double ratio; // 0 for none
};

struct Contest {
    compute::device device;
    size_t platform_index = 0, device_index = 0;
    int rounds = 3;
    std::vector<std::string> options; // for clgauge-cli
    int misses = 0;
    ClgCalm calm = clg_calm_expect(nullptr, TRUE);

    bool on_gpu() const
    {
        return (device.type() & CL_DEVICE_TYPE_GPU) != 0;
    }
};

// Each side starts its turn with the processors under one cache if they can be, as clgauge's own rounds do.
void await_calm(Contest &contest)
{
    double yardstick = 0;

    contest.calm.waited = 0;
    while (!contest.on_gpu() && clg_calm_wait(&contest.calm, &yardstick))
        continue;
}

std::vector<Target> usual_targets(const Contest &contest, const std::string &test)
{
    auto sort = [](int bits, double ratio) { return Target{{"sort", size_t{1} << bits, 0}, ratio}; };
    auto fft = [&](int bits, double on_cpu, double on_gpu) {
        return Target{{"fft", size_t{1} << bits, size_t{1} << ((contest.on_gpu() ? 27 : 22) - bits)},
                      contest.on_gpu() ? on_gpu : on_cpu};
    };

    if (test == "fft")
        return {fft(8, 3, 0.97), fft(10, 3, 0.97), fft(12, 3, 0.97), fft(15, 3, 1.25), fft(20, 2, 1.1)};
    if (contest.on_gpu())
        return {sort(16, 20), sort(20, 15), sort(24, 4), sort(26, 2.5)};
    return {sort(16, 10), sort(20, 10), sort(22, 10)};
}

void print_row(Contest &contest, const std::string &what, double ours, const std::string &peer, double theirs,
               double ratio, double target)
{
    printf("%-26s %10.4g  %-14s %10.4g %7.3f", what.c_str(), ours, peer.c_str(), theirs, ratio);
    if (target > 0)
        printf(" %7.2f  %s", target, ratio >= target ? "met" : "MISSED");
    printf("\n");
    fflush(stdout);
    contest.misses += ratio < target;
}

// Both sides are scored as clgauge scores itself: by the median of their fastest round.
void race(Contest &contest, const Target &target)
{
    const Work &work = target.work;
    compute::context context(contest.device); // Intel's runtime does not let a queue keep it alive
    compute::command_queue queue(context, contest.device);
    std::vector<Peer> peers = work.test == "sort" ? sort_peers(queue, work) : fft_peers(queue, work);
    std::vector<std::string> arguments = contest.options;
    std::string what = work.test + " " + std::to_string(work.size), winner = "none";
    double ours = HUGE_VAL, theirs = HUGE_VAL;

    arguments.insert(arguments.end(),
                     {"--rounds", "1", "--test", work.test, "--size", std::to_string(work.size)});
    if (work.batch) {
        arguments.insert(arguments.end(), {"--batch", std::to_string(work.batch)});
        what += " x " + std::to_string(work.batch);
    }
    for (int round = 0; round < contest.rounds; round++) {
        await_calm(contest);
        ours = std::min(ours, run_clgauge(contest.device.name(), arguments).seconds.at(work.test));
        for (auto peer = peers.begin(); peer != peers.end();) {
            try {
                await_calm(contest);
                double seconds = peer->time_round();
                winner = seconds < theirs ? peer->name : winner;
                theirs = std::min(theirs, seconds);
                ++peer;
            } catch (const std::exception &failure) {
                printf("%-26s %s is left out: %s\n", what.c_str(), peer->name.c_str(), failure.what());
                peer = peers.erase(peer);
            }
        }
    }
    print_row(contest, what + ", ms", 1e3 * ours, winner, 1e3 * theirs, peers.empty() ? 0 : theirs / ours,
              target.ratio);
}

// A virtual machine reads a quarter faster while its processors are apart, so each side's fastest turn may be
// from another machine. Only neighbouring turns are compared, and the middle pair counts.
void race_memory(Contest &contest)
{
    const std::string test = "memory-read";
    std::map<double, std::pair<double, double>> pairs; // by ratio

    for (int round = 0; round < contest.rounds; round++) {
        await_calm(contest);
        double theirs =
            run_clpeak(contest.platform_index, contest.device_index, {"--global-bandwidth"}).values.at(test);
        double ours = run_clgauge(contest.device.name(), {"--rounds", "1", "--test", test}).values.at(test);
        pairs[ours / theirs] = {ours, theirs};
    }
    auto [ratio, middle] = *std::next(pairs.begin(), (pairs.size() - 1) / 2);
    print_row(contest, test + ", GB/s", middle.first, "clpeak", middle.second, ratio,
              contest.on_gpu() ? 0.98 : 1);
}

void race_clpeak(Contest &contest)
{
    run_clgauge(contest.device.name(), {"--test", "all", "--rounds", "1"}); // fills the driver's caches
    await_calm(contest);
    Figures theirs = run_clpeak(contest.platform_index, contest.device_index);
    Figures ours = run_clgauge(contest.device.name(), {"--test", "all"});
    auto row = [&](const std::string &test, const char *unit, double target) {
        if (ours.values.count(test) && theirs.values.count(test))
            print_row(contest, test + ", " + unit, ours.values[test], "clpeak", theirs.values[test],
                      ours.values[test] / theirs.values[test], target);
    };

    row("fp32", "GFLOPS", contest.on_gpu() ? 1 : 4);
    row("fp64", "GFLOPS", contest.on_gpu() ? 1 : 0);
    row("int32", "GIOPS", 0);
    race_memory(contest);
    print_row(contest, "every test, s", ours.duration, "clpeak", theirs.duration,
              theirs.duration / ours.duration, 2);
}

void time_quick_set(Contest &contest)
{
    EmptyCaches caches;

    for (auto [what, limit] : {std::pair{"quick set, no caches, s", 40.0}, std::pair{"quick set, s", 10.0}}) {
        double duration = run_clgauge(contest.device.name(), {}, caches.environment).duration;
        print_row(contest, what, duration, "the limit", limit, limit / duration, 1);
    }
}

// Both ask every registered driver. The figures are medians of turns taken in alternation.
void race_clinfo(Contest &contest, bool warm)
{
    const std::vector<std::string> commands[] = {{"clgauge-cli", "info"}, {"clinfo"}};
    const int turns = contest.rounds * (warm ? 10 : 1);
    std::vector<double> seconds[2];

    await_calm(contest);
    for (int turn = 0; turn < turns; turn++)
        for (int side = 0; side < 2; side++)
            seconds[side].push_back(warm ? time_program(commands[side], {})
                                         : time_program(commands[side], EmptyCaches().environment));
    double ours = median(seconds[0]), theirs = median(seconds[1]);
    print_row(contest, warm ? "info, ms" : "info, no caches, ms", 1e3 * ours, "clinfo", 1e3 * theirs,
              theirs / ours, warm ? 1.3 : 10);
}

void run_part(Contest &contest, const std::string &part)
{
    g_auto(GStrv) fields = g_strsplit(part.c_str(), ":", 3);

    if (part == "peaks")
        race_clpeak(contest);
    else if (part == "quick")
        time_quick_set(contest);
    else if (part == "info")
        for (bool warm : {true, false})
            race_clinfo(contest, warm);
    else if (part == "sort" || part == "fft")
        for (const Target &target : usual_targets(contest, part))
            race(contest, target);
    else if (g_str_has_prefix(part.c_str(), "sort:") && !fields[2])
        race(contest, {{"sort", std::stoul(fields[1]), 0}, 0});
    else if (g_str_has_prefix(part.c_str(), "fft:") && fields[2])
        race(contest, {{"fft", std::stoul(fields[1]), std::stoul(fields[2])}, 0});
    else
        throw std::runtime_error("\"" + part + "\" is none of " + usage);
}

void find_device(Contest &contest, const char *text)
{
    g_autofree char *wanted = g_ascii_strdown(text ? text : "", -1);

    for (const auto &platform : compute::system::platforms()) {
        for (contest.device_index = 0; contest.device_index < platform.device_count();
             contest.device_index++) {
            contest.device = platform.devices()[contest.device_index];
            g_autofree char *name = g_ascii_strdown(contest.device.name().c_str(), -1);
            if (strstr(name, wanted))
                return;
        }
        contest.platform_index++;
    }
    throw std::runtime_error("no device matches");
}

} // namespace

int main(int argc, char **argv)
try {
    Contest contest;
    g_autofree char *device = nullptr;
    g_autofree char *limit = nullptr;
    const GOptionEntry entries[] = {
        {"device", 0, 0, G_OPTION_ARG_STRING, &device, "Part of the device's name", "TEXT"},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &contest.rounds, "Turns that each side takes (3)", "N"},
        {"max-work-group", 0, 0, G_OPTION_ARG_STRING, &limit,
         "Limit clgauge's sort and FFT, but not the peers", "N"},
        {}};
    g_autoptr(GOptionContext) options = g_option_context_new(usage);
    g_autoptr(GError) error = nullptr;

    g_option_context_add_main_entries(options, entries, nullptr);
    if (!g_option_context_parse(options, &argc, &argv, &error))
        throw std::runtime_error(error->message);
    if (contest.rounds < 1)
        throw std::runtime_error("--rounds needs 1 or more");
    if (limit)
        contest.options = {"--max-work-group", limit};
    g_setenv("POCL_AFFINITY", "1", FALSE); // as clgauge does for itself
    find_device(contest, device);
    printf("%s, driver %s\n%-26s %10s  %-14s %10s %7s %7s\n", contest.device.name().c_str(),
           contest.device.driver_version().c_str(), "", "clgauge", "faster peer", "", "ratio", "target");
    for (const auto &part : argc > 1 ? std::vector<std::string>(argv + 1, argv + argc)
                                     : std::vector<std::string>{"sort", "fft", "peaks", "quick", "info"})
        run_part(contest, part);
    return contest.misses ? 1 : 0;
} catch (const std::exception &failure) {
    fprintf(stderr, "clgauge-peers: %s\n", failure.what());
    return 2;
}
