package dev.interlock.internal.point;

import dev.interlock.internal.Announce;
import dev.interlock.internal.Flags;
import java.util.List;

/**
 * Whether points are on. It is decided once, so that the JIT compiler can fold every test of it.
 */
public final class Switch {
  /** The system property that is read at the first use of any point. */
  public static final String PROPERTY = "interlock.points";

  /** Whether points are on. */
  public static final boolean ON = Flags.isOn(PROPERTY);

  /** The variables that configure failpoints. A later one overrides an earlier one. */
  static final List<String> VARIABLES = List.of("GOFAIL_FAILPOINTS", "FAILPOINTS");

  static {
    if (!ON) {
      warnOfIgnoredVariables();
    }
  }

  private Switch() {}

  /** Throws {@link IllegalStateException} unless points are on. */
  public static void require() {
    if (!ON) {
      throw new IllegalStateException(
          "Points are off, so nothing can be armed. Start the JVM with -D" + PROPERTY
              + "=true, or run under JUnit with interlock-junit on the class path.");
    }
  }

  private static void warnOfIgnoredVariables() {
    String ignored = null;
    for (String variable : VARIABLES) {
      String value = System.getenv(variable);
      if (value != null && !value.isBlank()) {
        ignored = ignored == null ? variable : ignored + " and " + variable;
      }
    }
    if (ignored != null) {
      Announce.warning(ignored + " ignored: points are off without -D" + PROPERTY + "=true");
    }
  }
}
