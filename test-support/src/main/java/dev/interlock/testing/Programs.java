package dev.interlock.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.opentest4j.TestAbortedException;

/** Finds the outside programs that some tests need. */
public final class Programs {
  private Programs() {}

  /**
   * Returns a program on the path. If it is absent the test is skipped, or fails when
   * {@code INTERLOCK_REQUIRE_TOOLS} is {@code true}.
   */
  public static String require(String name) {
    return Pattern.compile(File.pathSeparator, Pattern.LITERAL)
        .splitAsStream(System.getenv().getOrDefault("PATH", ""))
        .map(directory -> Path.of(directory, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> absent(name))
        .toString();
  }

  private static RuntimeException absent(String name) {
    String reason = name + " is not on the path";
    if (Boolean.parseBoolean(System.getenv("INTERLOCK_REQUIRE_TOOLS"))) {
      return new IllegalStateException(reason);
    }
    System.err.println("Skipping a test: " + reason);
    return new TestAbortedException(reason);
  }
}
