package dev.interlock.benchmarks.lock;

import org.openjdk.jmh.annotations.Threads;

/** One lock, four threads. */
@Threads(4)
public class ContendedBenchmark extends MutexBenchmark {}
