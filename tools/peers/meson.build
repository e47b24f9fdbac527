add_languages('cpp', native: false)

peers = executable('clgauge-peers', 'main.cpp', 'fft.cpp', 'programs.cpp', 'sort.cpp', 'timing.cpp',
  '../../src/worker/bench/fft-data.c', '../../src/worker/bench/fft-reference.c', '../../src/worker/cl-error.c',
  '../../src/worker/bench/sampling.c', '../../src/driver/calm.c', '../../src/driver/yardstick.c',
  cpp_args: ['-DCL_TARGET_OPENCL_VERSION=120', '-DCL_USE_DEPRECATED_OPENCL_1_1_APIS'],
  dependencies: [model, json_glib, opencl, dependency('clFFT'), dependency('threads')],
  override_options: ['cpp_std=c++17', 'optimization=2'])
