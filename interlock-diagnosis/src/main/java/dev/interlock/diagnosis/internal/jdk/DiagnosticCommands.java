package dev.interlock.diagnosis.internal.jdk;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/** Runs a {@code jcmd} command in this JVM without the platform's MBean server. */
public final class DiagnosticCommands {
  static final String PACKAGE = "com.sun.management.internal";

  private static final String RUNNER = PACKAGE + ".DiagnosticCommandImpl";

  private DiagnosticCommands() {}

  /** Returns the output, or null unless {@link JdkInternals#open} has been called. */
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
