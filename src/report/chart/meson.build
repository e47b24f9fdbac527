core_sources += files('canvas.c', 'chart.c', 'content.c', 'draw-ratio.c', 'draw-series.c')
