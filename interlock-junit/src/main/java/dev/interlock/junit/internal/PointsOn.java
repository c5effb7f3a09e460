package dev.interlock.junit.internal;

import dev.interlock.internal.point.Switch;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Turns points on before any test class is loaded, unless the user has set the property. */
public final class PointsOn implements LauncherSessionListener {
  /** Called by JUnit's service loader. */
  public PointsOn() {}

  @Override
  public void launcherSessionOpened(LauncherSession session) {
    request();
  }

  private static void request() {
    // PROPERTY is a compile-time constant, so naming it does not throw the switch.
    System.getProperties().putIfAbsent(Switch.PROPERTY, "true");
  }

  /** Throws unless points are on. It also serves a launcher that loads no session listeners. */
  static void require() {
    request();
    if (!Switch.ON) {
      throw new IllegalStateException("@InterlockTest needs points, but they are off: "
          + (Boolean.getBoolean(Switch.PROPERTY)
              ? "one was used before JUnit's session began. Start the JVM with -D" + Switch.PROPERTY
                  + "=true."
              : "the system property " + Switch.PROPERTY + " is set, and not to true."));
    }
  }
}
