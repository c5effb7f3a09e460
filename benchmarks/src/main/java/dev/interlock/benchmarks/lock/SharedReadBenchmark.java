package dev.interlock.benchmarks.lock;

import org.openjdk.jmh.annotations.Threads;

/** One read lock, four threads. */
@Threads(4)
public class SharedReadBenchmark extends ReadBenchmark {}
