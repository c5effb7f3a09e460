package dev.interlock.agent;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Starts the agent in a class loader of its own. This package is compiled for Java 8, so that an
 * older JVM which a command happens to start runs on without the agent.
 */
public final class Premain {
  private static final int OLDEST_CLASS_VERSION = 61;

  private Premain() {}

  /** Called by the JVM for {@code -javaagent:interlock-agent.jar=options}. */
  public static void premain(@Nullable String options, Instrumentation instrumentation)
      throws IOException, URISyntaxException, ReflectiveOperationException {
    if (Double.parseDouble(System.getProperty("java.class.version")) < OLDEST_CLASS_VERSION) {
      complain("the agent needs JDK 17 or later, so this JVM runs without it");
      return;
    }
    File jar = new File(
        Premain.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try {
      Class.forName("dev.interlock.agent.internal.Launch", true, new IsolatedLoader(jar))
          .getMethod("start", String.class, Instrumentation.class)
          .invoke(null, options == null ? "" : options, instrumentation);
    } catch (InvocationTargetException failure) {
      Throwable cause = failure.getCause();
      if (cause instanceof IllegalArgumentException) {
        // Like any other bad flag. Throwing from here would abort the JVM with a crash report.
        complain(String.valueOf(cause.getMessage()));
        System.exit(2);
      }
      complain("the agent could not start, so this JVM runs without it: " + cause);
    }
  }

  private static void complain(String message) throws IOException {
    new FileOutputStream(FileDescriptor.err)
        .write(("interlock: " + message + "\n").getBytes(StandardCharsets.UTF_8));
  }
}
