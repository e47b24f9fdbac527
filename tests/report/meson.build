report_fixture = static_library('report-fixture', 'fixture.c', dependencies: support)

foreach name : ['terminal', 'formats', 'safety', 'subjects']
  test('report-' + name,
    executable('test-report-' + name, 'test-' + name + '.c', link_with: report_fixture, dependencies: support),
    env: test_env, depends: [worker], suite: 'report', timeout: 600)
endforeach
