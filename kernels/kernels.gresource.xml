<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/clgauge/kernels">
    <file>trial.cl</file>
  </gresource>
</gresources>
