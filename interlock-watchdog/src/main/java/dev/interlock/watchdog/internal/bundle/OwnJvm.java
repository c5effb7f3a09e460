package dev.interlock.watchdog.internal.bundle;

import dev.interlock.diagnosis.internal.Errand;
import dev.interlock.diagnosis.internal.jdk.DiagnosticCommands;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;
import java.lang.management.RuntimeMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** This JVM's thread dumps and facts. Its arguments, properties and environment are left out. */
public final class OwnJvm {
  /** Finding the owners of synchronizers walks the whole heap while the JVM is stopped. */
  private static final long MAX_HEAP_TO_WALK = 512L << 20;

  private static final Duration PATIENCE = Duration.ofSeconds(8);
  private static final long MAX_JSON_BYTES = 64 << 20;

  private OwnJvm() {}

  public static void addTo(Draft draft) throws IOException {
    draft.addText("jvm.txt", facts());
    draft.add("threads.txt", out -> out.write(threadPrint().getBytes(StandardCharsets.UTF_8)));
    if (Runtime.version().feature() >= 21) {
      draft.add("threads.json", out -> copyJsonDump(draft.scratch(), out));
    }
  }

  private static String facts() {
    RuntimeMXBean jvm = ManagementFactory.getRuntimeMXBean();
    OperatingSystemMXBean os = ManagementFactory.getOperatingSystemMXBean();
    List<String> lines = new ArrayList<>(List.of(
        "time: " + Instant.now(),
        "pid: " + ProcessHandle.current().pid(),
        "started: " + Instant.ofEpochMilli(jvm.getStartTime()),
        "java: " + Runtime.version() + ", " + jvm.getVmName(),
        "os: " + os.getName() + " " + os.getVersion() + ", " + os.getArch(),
        "processors: " + os.getAvailableProcessors(),
        "load average: " + os.getSystemLoadAverage(),
        "platform threads: " + ManagementFactory.getThreadMXBean().getThreadCount(),
        "heap: " + ManagementFactory.getMemoryMXBean().getHeapMemoryUsage()));
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      lines.add("collector " + collector.getName() + ": " + collector.getCollectionCount()
          + " runs, " + collector.getCollectionTime() + " ms");
    }
    return String.join("\n", lines) + "\n";
  }

  /** It may start the MBean server and so the host's logging, which may be what hangs. */
  private static String threadPrint() throws IOException {
    Runtime runtime = Runtime.getRuntime();
    boolean owners = runtime.totalMemory() - runtime.freeMemory() <= MAX_HEAP_TO_WALK;
    return new Errand<>(() -> DiagnosticCommands.threadPrint(owners)).result(PATIENCE);
  }

  private static void copyJsonDump(Path scratch, OutputStream out) throws IOException {
    try {
      DiagnosticCommands.dumpThreads(scratch, "JSON", MAX_JSON_BYTES);
      Files.copy(scratch, out);
    } finally {
      Files.deleteIfExists(scratch);
    }
  }
}
