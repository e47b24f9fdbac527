<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.clgauge.Clgauge" path="/org/clgauge/Clgauge/">
    <key name="window-width" type="i">
      <default>1000</default>
      <summary>The width of the window when it is not maximized</summary>
    </key>
    <key name="window-height" type="i">
      <default>680</default>
      <summary>The height of the window when it is not maximized</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="page" type="s">
      <choices>
        <choice value="overview"/>
        <choice value="capabilities"/>
        <choice value="benchmarks"/>
        <choice value="history"/>
      </choices>
      <default>'overview'</default>
      <summary>The page that the window showed last</summary>
    </key>
  </schema>
</schemalist>
