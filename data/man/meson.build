man_pages = files('clgauge-cli.1')
if get_option('gui')
  man_pages += files('clgauge.1')
endif
install_man(man_pages)
