core_sources += files(
  'doctor.c',
  'dump.c',
  'facts/catalogue.c',
  'facts/experiments.c',
  'facts/facts.c',
  'facts/gaps.c',
  'facts/hardware.c',
  'facts/libraries.c',
  'facts/nodes.c',
  'facts/pattern.c',
  'facts/root.c',
  'facts/software.c',
  'rules/advice.c',
  'rules/claim.c',
  'rules/failures.c',
  'rules/judge.c',
  'rules/kernel.c',
  'rules/loader.c',
  'rules/registration.c',
  'rules/support.c',
  'rules/verdict.c')

advice_folder = meson.project_source_root() / 'data' / 'advice'
core_sources += gnome.compile_resources('advice-resources', advice_folder / 'advice.gresource.xml',
  source_dir: advice_folder, c_name: 'clg_advice')
