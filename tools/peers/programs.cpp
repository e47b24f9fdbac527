// Runs clgauge-cli, clpeak and clinfo, and reads their figures.
#include "peers.hpp"

#include <filesystem>
#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <sstream>

extern "C" {
#include "model/base.h"
}

namespace
{

// Beside this program in a bundle; at the top of the build folder; or on the path.
std::string find_program(const std::string &name)
{
    for (const std::string &relative : {name, "../../" + name}) {
        g_autofree char *path = clg_path_from_program(relative.c_str());
        if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return path;
    }
    return name;
}

std::string capture(std::vector<std::string> words, const std::vector<std::string> &environment,
                    double &duration)
{
    g_auto(GStrv) variables = g_get_environ();
    std::vector<char *> argv(words.size() + 1);
    g_autofree char *output = nullptr;
    g_autofree char *errors = nullptr;
    int status = -1;

    for (const std::string &setting : environment) {
        size_t equals = setting.find('=');
        variables =
            g_environ_setenv(variables, setting.substr(0, equals).c_str(), &setting[equals + 1], TRUE);
    }
    words[0] = find_program(words[0]);
    std::transform(words.begin(), words.end(), argv.begin(),
                   [](auto &word) { return const_cast<char *>(word.c_str()); });
    duration = seconds_of([&] {
        g_spawn_sync(nullptr, argv.data(), variables,
                     GSpawnFlags(G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN), nullptr, nullptr,
                     &output, &errors, &status, nullptr);
    });
    if (status != 0)
        throw std::runtime_error(std::string("a program failed: ") + (errors ? errors : "") +
                                 (output ? output : ""));
    return output;
}

} // namespace

EmptyCaches::EmptyCaches()
{
    g_autofree char *made = g_dir_make_tmp("clgauge-peers-XXXXXX", nullptr);

    folder = made;
    for (const char *name : {"XDG_CACHE_HOME=", "POCL_CACHE_DIR=", "CUDA_CACHE_PATH="})
        environment.push_back(name + folder);
}

EmptyCaches::~EmptyCaches()
{
    std::filesystem::remove_all(folder);
}

double time_program(std::vector<std::string> words, const std::vector<std::string> &environment)
{
    double duration;
    capture(std::move(words), environment, duration);
    return duration;
}

Figures run_clgauge(const std::string &device, std::vector<std::string> arguments,
                    const std::vector<std::string> &environment)
{
    Figures figures;

    arguments.insert(arguments.begin(), {"clgauge-cli", "bench", "--json", "--no-save", "--device", device});
    g_autoptr(JsonNode) root =
        json_from_string(capture(arguments, environment, figures.duration).c_str(), nullptr);
    JsonArray *runs = json_object_get_array_member(json_node_get_object(root), "runs");
    JsonArray *results = json_object_get_array_member(json_array_get_object_element(runs, 0), "results");

    for (guint i = 0; i < json_array_get_length(results); i++) {
        JsonObject *result = json_array_get_object_element(results, i);
        if (g_str_equal(json_object_get_string_member(result, "status"), "ok")) {
            const char *test = json_object_get_string_member(result, "test");
            figures.seconds[test] = json_object_get_double_member(result, "seconds");
            figures.values[test] = json_object_get_double_member(result, "value");
        }
    }
    return figures;
}

// Under each heading clpeak gives a figure for each vector width; the best counts.
Figures run_clpeak(size_t platform, size_t device, std::vector<std::string> arguments)
{
    const std::map<std::string, std::string> headings = {{"Global memory", "memory-read"},
                                                         {"Single-precision", "fp32"},
                                                         {"Double-precision", "fp64"},
                                                         {"Integer compute (", "int32"}};
    Figures figures;

    arguments.insert(arguments.begin(),
                     {"clpeak", "-p", std::to_string(platform), "-d", std::to_string(device)});
    std::istringstream lines(capture(arguments, {}, figures.duration));
    std::string test;

    for (std::string line; std::getline(lines, line);) {
        size_t colon = line.find(':');
        if (colon != std::string::npos && !test.empty())
            figures.values[test] =
                std::max(figures.values[test], g_ascii_strtod(line.c_str() + colon + 1, nullptr));
        if (colon != std::string::npos)
            continue;
        test.clear();
        for (const auto &[heading, name] : headings)
            if (line.find(heading) != std::string::npos)
                test = name;
    }
    return figures;
}
