<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/clgauge/advice">
    <file>packages.ini</file>
  </gresource>
</gresources>
