package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.Errand;
import dev.interlock.diagnosis.internal.Ration;
import dev.interlock.diagnosis.internal.dump.PlainDump;
import dev.interlock.diagnosis.internal.jdk.DiagnosticCommands;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.internal.Daemons;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A thread dump of this JVM, for what {@code ThreadInfo} does not tell. It is costly, so it is
 * rationed; and it loads classes, which may be the very thing that hangs, so a daemon takes it.
 */
final class OwnDump {

  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final int HEAP_PER_DUMP = 8;
  private static final long MAX_BYTES = 32 << 20;

  private final Callable<Snapshot> dumper;
  private final Ration ration = new Ration(20);
  private final AtomicLong cpuNanos = new AtomicLong();
  private @Nullable Errand<Snapshot> running;
  private volatile boolean warm;

  private OwnDump(Callable<Snapshot> dumper) {
    this.dumper = dumper;
  }

  /** The only report that names the class that a thread waits for. */
  static OwnDump ofPlatformThreads() {
    return new OwnDump(OwnDump::print);
  }

  /** The only report of virtual threads that needs no agent. */
  static OwnDump ofAllThreads() {
    return new OwnDump(OwnDump::dumpToFile);
  }

  /** Returns a fresh dump, or null if none is due, or none can be had. */
  @Nullable
  Snapshot take(boolean evenIfNotDue) {
    if ((running != null && !running.isDone()) || !(evenIfNotDue || ration.isDue())) {
      return null;
    }
    running = new Errand<>(this::measured);
    try {
      Snapshot dump = running.result(PATIENCE);
      running = null;
      return dump;
    } catch (IOException unavailable) {
      return null;
    }
  }

  /** Returns the CPU time of the dumps that have ended since the last call, awaited or not. */
  long collectCpuNanos() {
    return cpuNanos.getAndSet(0);
  }

  private Snapshot measured() throws Exception {
    long start = System.nanoTime();
    try {
      return dumper.call();
    } finally {
      // Most of the first dump's time goes on loading classes, which says nothing of the next
      // one's.
      if (warm) {
        ration.spentSince(start);
      }
      warm = true;

      cpuNanos.addAndGet(Math.max(0, PlatformThreads.JVM.getCurrentThreadCpuTime()));
    }
  }

  private static Snapshot print() throws IOException {
    return PlainDump.read(new StringReader(DiagnosticCommands.threadPrint(false)));
  }

  private static Snapshot dumpToFile() throws IOException {
    Path folder = Files.createTempDirectory(Daemons.PREFIX);
    Path file = folder.resolve("threads.txt");
    try {
      DiagnosticCommands.dumpThreads(
          file,
          "TEXT_PLAIN",
          Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / HEAP_PER_DUMP));
      try (Reader text =
          new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8)) {
        return PlainDump.read(text);
      }
    } finally {
      Files.deleteIfExists(file);
      Files.delete(folder);
    }
  }
}
