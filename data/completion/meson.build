completions = files('clgauge-cli')
if get_option('gui')
  completions += files('clgauge')
endif
install_data(completions, install_dir: get_option('datadir') / 'bash-completion/completions',
  install_mode: 'rw-r--r--')
