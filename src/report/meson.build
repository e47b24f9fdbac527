subdir('chart')
