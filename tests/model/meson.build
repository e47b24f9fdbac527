test('model-property',
  executable('test-model-property', 'test-property.c', dependencies: support),
  env: test_env, suite: 'model')
test('model-answers',
  executable('test-model-answers', 'test-answers.c', '../../src/worker/query/decode.c',
    dependencies: [support, opencl.partial_dependency(compile_args: true)]),
  env: test_env, suite: 'model')
