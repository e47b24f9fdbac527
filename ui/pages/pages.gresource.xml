<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/clgauge/Clgauge/pages">
    <file>ab-offer.ui</file>
    <file>benchmarks-page.ui</file>
    <file>chart-list.ui</file>
    <file>chart-view.ui</file>
    <file>comparison-view.ui</file>
    <file>guess-bar.ui</file>
    <file>history-page.ui</file>
    <file>kernel-panel.ui</file>
    <file>options-button.ui</file>
    <file>result-row.ui</file>
    <file>run-list.ui</file>
    <file>run-view.ui</file>
    <file>runs-panel.ui</file>
    <file>runs-view.ui</file>
    <file>suite-panel.ui</file>
    <file>table-view.ui</file>
    <file>test-picker.ui</file>
    <file>text-pane.ui</file>
    <file>verdict-panel.ui</file>
  </gresource>
</gresources>
