<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/clgauge/kernels">
    <file>arithmetic.cl</file>
    <file>atomics.cl</file>
    <file>common.cl</file>
    <file>compile.cl</file>
    <file>fft-cpu.cl</file>
    <file>fft-gpu.cl</file>
    <file>fft-passes.cl</file>
    <file>fft.cl</file>
    <file>image-read.cl</file>
    <file>latency.cl</file>
    <file>local-memory.cl</file>
    <file>memory.cl</file>
    <file>printf-conformance.cl</file>
    <file>printf.cl</file>
    <file>sort.cl</file>
    <file>trial.cl</file>
  </gresource>
</gresources>
