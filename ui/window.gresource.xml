<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/clgauge/Clgauge">
    <file>style.css</file>
    <file>capabilities-page.ui</file>
    <file>device-chooser.ui</file>
    <file>fact-list.ui</file>
    <file>finding-card.ui</file>
    <file>overview-page.ui</file>
    <file>property-table.ui</file>
    <file>shortcuts.ui</file>
    <file>sidebar.ui</file>
    <file>status-view.ui</file>
    <file>window.ui</file>
    <file alias="icons/scalable/apps/org.clgauge.Clgauge.svg">icons/org.clgauge.Clgauge.svg</file>
  </gresource>
</gresources>
