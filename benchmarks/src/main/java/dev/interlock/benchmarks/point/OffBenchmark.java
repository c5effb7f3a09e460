package dev.interlock.benchmarks.point;

import org.openjdk.jmh.annotations.Fork;

/** The same forms with points off. */
@Fork(value = 1, jvmArgsAppend = "-Dinterlock.points=false")
public class OffBenchmark extends UnarmedBenchmark {}
