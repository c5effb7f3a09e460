package dev.interlock.diagnosis.internal.jdk;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.interlock.diagnosis.internal.Errand;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** The thread dumps of {@code jcmd}, of this JVM. */
public final class DiagnosticCommands {
  static final String PACKAGE = "com.sun.management.internal";

  private static final String RUNNER = PACKAGE + ".DiagnosticCommandImpl";

  private static final Duration SIZE_CHECK = Duration.ofMillis(20);
  private static final Duration REST_AFTER_TOO_MANY = Duration.ofHours(1);

  private static volatile long tooManyUntil = System.nanoTime();

  private DiagnosticCommands() {}

  /**
   * Returns the text of {@code jstack}. It goes round the MBean server where an agent allows, since
   * starting that server starts the host's logging.
   *
   * @param synchronizers whether to add what {@code -l} does, which walks the heap
   */
  public static String threadPrint(boolean synchronizers) throws IOException {
    String direct = run(synchronizers ? "Thread.print -l" : "Thread.print");
    if (direct != null) {
      return direct;
    }
    try {
      ObjectName runner = new ObjectName("com.sun.management:type=DiagnosticCommand");
      Object[] arguments = {synchronizers ? new String[] {"-l"} : new String[0]};
      return (String) ManagementFactory.getPlatformMBeanServer()
          .invoke(runner, "threadPrint", arguments, new String[] {String[].class.getName()});
    } catch (JMException unavailable) {
      throw new IOException(unavailable);
    }
  }

  /**
   * Writes every thread, virtual ones included, to a new file. It fails before JDK 21.
   *
   * <p>The JDK cannot count virtual threads beforehand, nor stop a dump. So one that outgrows
   * {@code maxBytes} has its file emptied as it is written, and none is tried for the next hour.
   *
   * @param format {@code JSON} or {@code TEXT_PLAIN}
   */
  public static void dumpThreads(Path file, String format, long maxBytes) throws IOException {
    if (!areTooManyToDump()) {
      Errand<Path> dump = new Errand<>(() -> dumpThreads(file, format));
      if (staysWithin(dump, file, maxBytes)) {
        dump.result(Duration.ZERO);
        return;
      }
    }
    throw new IOException("there are too many virtual threads for a dump");
  }

  /** Returns whether a dump of the last hour was too large. */
  public static boolean areTooManyToDump() {
    return tooManyUntil - System.nanoTime() > 0;
  }

  private static boolean staysWithin(Errand<?> dump, Path file, long maxBytes) throws IOException {
    boolean fits = true;
    try {
      for (boolean ended = false; !ended; ) {
        ended = dump.endsWithin(SIZE_CHECK);
        if (file.toFile().length() > maxBytes) {
          fits = false;
          tooManyUntil = System.nanoTime() + REST_AFTER_TOO_MANY.toNanos();
          Files.write(file, new byte[0]);
        }
      }
      return fits;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IOException(interrupted);
    }
  }

  private static Path dumpThreads(Path file, String format) throws IOException {
    Class<HotSpotDiagnosticMXBean> type = HotSpotDiagnosticMXBean.class;
    try {
      Class<?> formats = Class.forName(type.getName() + "$ThreadDumpFormat");
      type.getMethod("dumpThreads", String.class, formats)
          .invoke(
              ManagementFactory.getPlatformMXBean(type),
              file.toAbsolutePath().toString(),
              formats.getField(format).get(null));
      return file;
    } catch (ReflectiveOperationException unavailable) {
      throw new IOException(unavailable);
    }
  }

  /** Returns a command's output, or null unless {@link JdkInternals#open} has been called. */
  public static @Nullable String run(String command) {
    // Asking for this bean loads the native library.
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    Object runner = Peek.call(Peek.method(RUNNER, "getDiagnosticCommandMBean"), null);
    return runner == null
        ? null
        : (String) Peek.call(
            Peek.method(RUNNER, "executeDiagnosticCommand", String.class), runner, command);
  }
}
