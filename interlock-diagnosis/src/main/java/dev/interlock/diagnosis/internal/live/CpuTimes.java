package dev.interlock.diagnosis.internal.live;

import java.io.File;
import java.util.Arrays;

/** Numbers that change whenever a thread runs, read for many threads in one call. */
final class CpuTimes {
  /** Windows counts in ticks of 15 ms, in which a thread can do much unseen. */
  private static final boolean FINE = File.separatorChar == '/';

  private CpuTimes() {}

  /** Where the JVM cannot tell, every thread seems to have run. */
  static long[] of(long[] ids) {
    if (FINE
        && ids.length > 0
        && PlatformThreads.JVM instanceof com.sun.management.ThreadMXBean jvm
        && jvm.isThreadCpuTimeSupported()
        && jvm.isThreadCpuTimeEnabled()) {
      return jvm.getThreadCpuTime(ids);
    }
    long[] unknown = new long[ids.length];
    Arrays.fill(unknown, System.nanoTime());
    return unknown;
  }
}
