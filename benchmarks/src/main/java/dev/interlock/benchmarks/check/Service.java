package dev.interlock.benchmarks.check;

import dev.interlock.benchmarks.harness.Workspace;
import dev.interlock.testing.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A generated service that uses Interlock. Each part has a lock and a point, calls the next part
 * under its lock, and tells a listener through an interface.
 */
public final class Service {
  private static final String HEAD = """
      package shop;
      import dev.interlock.lock.*;
      import dev.interlock.point.*;
      interface Listener { void changed(); }
      """;
  private static final String PART = """
      class Part%1$d implements Listener {
        static final Failpoint PUBLISH = Failpoint.of("part%1$d::publish::before_send");
        final Mutex<int[]> state = Mutex.of("part%1$d", new int[1]);
        Part%2$d next;
        public void changed() { state.run(value -> value[0]++); }
        void update() { try (Guard<int[]> guard = state.lock()) { guard.get()[0]++; next.update(); } }
        void publish(Listener listener) { PUBLISH.hit(); changed(); listener.changed(); next.publish(listener); }
      }
      """;
  private static final String LAST =
      "class Part%d { void update() {} void publish(Listener listener) {} }";

  private Service() {}

  /** Writes the source under a folder, and returns its file. */
  static Path write(Path sources, int parts) throws IOException {
    return Files.writeString(
        Files.createDirectories(sources.resolve("shop")).resolve("Service.java"),
        IntStream.range(0, parts)
            .mapToObj(i -> PART.formatted(i, i + 1))
            .collect(Collectors.joining("", HEAD, LAST.formatted(parts))));
  }

  /** Writes the source, and returns the command that compiles it into the same folder. */
  public static List<String> javac(Path folder, int parts) throws IOException {
    return Workspace.javac(
        write(folder, parts),
        Workspace.DISTRIBUTION.resolve("lib/interlock-core.jar").toString(),
        folder);
  }

  /** Returns a folder of its classes. */
  static Path classes(int parts) throws IOException, InterruptedException {
    return Workspace.once(
        "service-" + parts + "-" + Integer.toHexString(PART.hashCode()),
        folder -> Child.of(javac(folder, parts)).output());
  }
}
