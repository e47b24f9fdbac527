foreach name : ['dumps', 'records', 'runs']
  executable('fuzz-' + name, name + '.c', 'fuzz.c', dependencies: core, link_args: '-fsanitize=fuzzer')
endforeach
executable('fuzz-seeds', 'seeds.c', dependencies: support)
