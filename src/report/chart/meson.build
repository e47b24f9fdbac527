core_sources += files('chart.c')
export_sources += files('canvas.c', 'content.c', 'draw-ratio.c', 'draw-series.c', 'draw.c')
